"""Ends the arena at random moments.  python -m tests.support.signals match|worker TIMES

It prints each process that hung or stayed behind, and nothing if all is well.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from random import Random

import psutil

# It does nothing but start and end sandboxes, where a worker's moments of risk are.
STARTER = """import contextlib
from arena.sandbox.launch import start
from arena.sandbox.spec import Policy, Program
from arena.submission.bundled import HOUSE_BOTS
print(flush=True)
while True:
    with contextlib.closing(start(Program(("sleep", "50"), HOUSE_BOTS["first"]), Policy())):
        pass
"""
MATCH = """import arena.cli.play.matches
print(flush=True)
arena.cli.main()
"""
KINDS = {
    "worker": ([STARTER], signal.SIGKILL, 0.15),
    "match": ([MATCH, "match", "first", "first", "--games", "40"], signal.SIGTERM, 0.8),
}


def trouble(kind, seconds, folder):
    """What it starts is known by its session, or as a descendant just before the signal."""
    words, how, _ = KINDS[kind]
    settings = os.environ | {"TMPDIR": folder, "ARENA_HOME": folder}
    command = [sys.executable, "-c", *words]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "start_new_session": True}
    with subprocess.Popen(command, env=settings, **options) as process:
        if not process.stdout.readline():
            yield "it never started"
        time.sleep(seconds)
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            yield "it hung"
    deadline = time.monotonic() + 10
    while (left := list(_remains(process.pid, family))) and time.monotonic() < deadline:
        time.sleep(0.02)
    for each in left:
        yield f"{each.name()} stayed behind after a signal at {seconds:.3f} s, under {each.ppid()}"
        each.kill()


def _remains(session, family):
    for each in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            ours = each in family or os.getsid(each.pid) == session
            if ours and each.status() != psutil.STATUS_ZOMBIE:
                yield each


if __name__ == "__main__":
    kind, rng = sys.argv[1], Random(1)
    for _ in range(int(sys.argv[2])):
        with tempfile.TemporaryDirectory() as folder:
            for problem in trouble(kind, rng.uniform(0, KINDS[kind][2]), folder):
                print(problem, flush=True)
