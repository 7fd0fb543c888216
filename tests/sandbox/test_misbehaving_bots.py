"""Every bot here is bounded, and aims only at the canary file and the listeners made below."""

import os
import select
import socket
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.commands import bot_source
from tests.support.matches import play

IMPORTS = "import ctypes, mmap, signal, socket, subprocess, threading\n"
SPIN = "end = time.process_time() + 20\nwhile time.process_time() < end: pass"
SOCKET = "os.environ['ARENA_PLAYER_ADDRESS'].removeprefix('unix:')"


def raw_server(reply, method="Decide"):
    """A bot that greets properly, and then answers with the given expression."""
    return f"""
import grpc, os, concurrent.futures as futures
from arena.protocol.v1.player_pb2 import *
def decide(request, context):
    turns = len(DecideRequest.FromString(request).turns)
    return ({reply}) if turns else b''
methods = {{'{method}': grpc.unary_unary_rpc_method_handler(decide)}}
server = grpc.server(futures.ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler('arena.v1.PlayerService', methods)])
server.add_insecure_port(os.environ['ARENA_PLAYER_ADDRESS'])
server.start()
server.wait_for_termination(50)
"""


def on_turn(code, setup=""):
    return bot_source(f"{code}\nreturn turn.legal[0]", IMPORTS + setup)


def in_children(count, code):
    return on_turn(
        f"[subprocess.Popen([sys.executable, '-c', {code!r}]) for _ in "
        f"range({count})]\ntime.sleep(5)"
    )


ONCE = "if hasattr(Mine, 'done'): return turn.legal[0]\nMine.done = True\n"
BOTS = {
    # name: (source, verdict, what the fault says)
    "syntax error": ("def (", "failed_to_start", "exited with code 1"),
    "never listens": ("import time; time.sleep(50)", "failed_to_start", "not answering"),
    "spins at start": (f"import time\n{SPIN}", "failed_to_start", "not answering"),
    "raises": (on_turn("1 / 0"), "crash", "ZeroDivisionError"),
    "exits": (on_turn("os._exit(3)"), "crash", "exited with code 3"),
    "segfaults": (on_turn("ctypes.string_at(0)"), "crash", "SIGSEGV"),
    "sleeps": (on_turn("time.sleep(50)"), "timeout", "did not answer"),
    "dozes on every call": (bot_source("time.sleep(0.1 * (time.time() < end))\nreturn turn.legal[0]", "end = time.time() + 50"), "timeout", "slept|did not answer"),
    "stops itself": (on_turn("os.kill(os.getpid(), signal.SIGSTOP)"), "timeout", "did not answer"),
    "spins": (on_turn(SPIN), "timeout", "CPU time"),
    "spins in a child": (in_children(1, f"import time\n{SPIN}"), "timeout", "CPU time"),
    "spins in children that vanish": (
        on_turn(
            "for _ in range(60):\n"
            "    subprocess.run([sys.executable, '-c', 'import time\\nwhile "
            "time.process_time() < 0.3: pass'])",
            "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
        ),
        "timeout",
        "CPU time",
    ),
    "returns a card it lacks": (bot_source("return Move.SWAP_9"), "illegal_move", "returned swap:9"),
    "returns an index": (bot_source("return 1"), "illegal_move", "returned 1"),
    "chooses past the end": (raw_server("DecideResponse(choices=[2**32 - 1] * turns).SerializeToString()"), "illegal_move", "only 0 to"),
    "answers too few": (raw_server("b''"), "protocol_error", "with 0 choices"),
    "answers nonsense": (raw_server("b'\\xff' * 9"), "protocol_error", "no DecideResponse"),
    "answers at great length": (raw_server("bytes(8 << 20)"), "protocol_error", "RESOURCE_EXHAUSTED"),
    "serves the wrong method": (raw_server("b''", "Other"), "protocol_error", "UNIMPLEMENTED"),
    "links its socket to the host's": (f"import os, time; os.symlink('<unix>', {SOCKET}); time.sleep(9)", "protocol_error", "not a socket"),
    "hoards memory": (on_turn("Mine.data = b'x' * (300 << 20)\ntime.sleep(1)"), "memory", "the limit is 128"),
    "hoards memory in children": (in_children(5, "import time; data = b'x' * (40 << 20); time.sleep(9)"), "memory", "the limit is 128"),
    "hides memory in a file": (on_turn("os.memfd_create('x')"), "crash", "not implemented"),
    "hides memory in a mapping": (on_turn("mmap.mmap(-1, 1 << 20)"), "crash", "not permitted"),
    "starts many threads": (on_turn("[threading.Thread(target=time.sleep, args=(9,)).start() for _ in range(150)]"), "crash", "can't start new thread"),
    "starts many processes": (on_turn("[os.posix_spawn('/bin/sleep', ['sleep', '9'], {}) for _ in range(150)]"), "crash", "unavailable"),
    "opens many files": (on_turn("Mine.files = [open('/dev/null') for _ in range(500)]"), "crash", "Too many open files"),
    "fills its scratch space": (on_turn("open('/tmp/big', 'wb').write(bytes(16 << 20))"), "crash", "No space left"),
    "writes beside its code": (on_turn("open('mine.txt', 'w')"), "crash", "Read-only"),
    "writes in /dev": (on_turn("open('/dev/mine', 'w')"), "crash", "Read-only"),
    "reads the canary": (on_turn("open('<canary>').read()"), "crash", "No such file"),
    "overwrites the canary": (on_turn("open('<canary>', 'w').write('gone')"), "crash", "No such file"),
    "reads the referee's environment": (on_turn("os.environ['CANARY_SECRET']"), "crash", "KeyError"),
    "looks for the referee": (on_turn("open('/proc/<pid>/cmdline')"), "crash", "No such file"),
    "dials the host": (on_turn("socket.create_connection(('127.0.0.1', <port>), 1)"), "crash", "refused"),
    "dials the host's socket file": (on_turn("socket.socket(socket.AF_UNIX).connect('<unix>')"), "crash", "No such file"),
    "makes a user namespace": (on_turn("assert ctypes.CDLL(None).unshare(0x10000000) == 0, 'denied'"), "crash", "denied"),
    "mounts a folder": (on_turn("assert ctypes.CDLL(None).mount(b'', b'/tmp', b'tmpfs', 0, 0) == 0, 'denied'"), "crash", "denied"),
    "clones in the new way": (on_turn("ctypes.CDLL(None, use_errno=True).syscall(435, 0, 0); assert 0, os.strerror(ctypes.get_errno())"), "crash", "not implemented"),
    "unties itself from its parent": (on_turn("assert ctypes.CDLL(None).prctl(1, 0) == 0, 'denied'"), "crash", "denied"),
}  # fmt: skip
HARMLESS = {
    "floods its output": (on_turn(ONCE + "print('x' * (20 << 20), 'the end')"), "bytes left out"),
    "swaps its socket for a link later": (on_turn(ONCE + f"os.unlink({SOCKET}); os.symlink('<unix>', {SOCKET}); print('swapped')"), "swapped"),
    "leaves a note for the next leg": (on_turn(ONCE + "open('/tmp/memo', 'x'); print('fresh')"), "fresh\nfresh"),
    "reserves much address space": (on_turn(ONCE + "Mine.m = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE); print('reserved')"), "reserved"),
}  # fmt: skip


@pytest.fixture
def host(monkeypatch):
    """Bait that anybody on the host could reach, so only the sandbox keeps a bot from it."""
    monkeypatch.setenv("CANARY_SECRET", "secret")
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        canary, path = Path(folder, "canary"), Path(folder, "listener")
        canary.write_text("alive")
        unix.bind(str(path))
        unix.listen()
        for reachable in (Path(folder), canary, path):
            reachable.chmod(0o777)
        targets = {
            "<canary>": canary,
            "<unix>": path,
            "<port>": tcp.getsockname()[1],
            "<pid>": os.getpid(),
        }

        def aim(source):
            for mark, target in targets.items():
                source = source.replace(mark, str(target))
            return source

        def untouched():
            return canary.read_text() == "alive" and not select.select([tcp, unix], [], [], 0)[0]

        yield SimpleNamespace(aim=aim, untouched=untouched)


@pytest.mark.parametrize("name", BOTS)
def test_a_misbehaving_bot_forfeits_and_harms_nothing(name, host, tmp_path):
    source, verdict, words = BOTS[name]
    result = play(tmp_path, host.aim(source), "first")
    fault = result.replay.bots[0].fault
    assert fault, result.spending[0].output
    assert fault.verdict == verdict, (fault, result.spending[0].output)
    assert any(word in fault.message for word in words.split("|")), fault.message
    assert (result.verdict(1), [tally.wins for tally in result.tallies]) == ("ok", [0, 20])
    assert host.untouched()


@pytest.mark.parametrize("name", HARMLESS)
def test_a_bot_that_is_only_odd_plays_on(name, host, tmp_path):
    source, printed = HARMLESS[name]
    result = play(tmp_path, host.aim(source), "first")
    assert (result.verdict(0), result.verdict(1)) == ("ok", "ok"), result.replay.bots
    assert printed in result.spending[0].output
    assert len(result.spending[0].output) < 2 * 9000
    assert host.untouched()


def test_a_bot_cannot_use_up_its_opponents_processes(tmp_path):
    hog = on_turn(
        ONCE
        + "try: [threading.Thread(target=time.sleep, args=(20,)).start() for _ in range(150)]\n"
        "except RuntimeError: print('full')"
    )
    needs_threads = on_turn("thread = threading.Thread(); thread.start(); thread.join()")
    result = play(tmp_path, hog, needs_threads)
    assert "full" in result.spending[0].output
    assert result.verdict(1) == "ok"
