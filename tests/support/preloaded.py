"""Runs `arena` in a fork of a process that has done the imports, which are most of a command."""

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

_STREAMS = ("stdin", "stdout", "stderr")
_idle = []


def suits(environment):
    """Any other change, such as TZ or PYTHONPATH, may matter to a process as it starts."""
    changed = {name for name, _ in set(environment.items()) ^ set(os.environ.items())}
    read_later = ("ARENA_", "PATH", "PYTEST_")
    return all(name.startswith(read_later) and name != "ARENA_CORE" for name in changed)


def run(command, folder, environment, stdin):
    parent = _idle.pop() if _idle else _start_parent()
    with TemporaryDirectory() as streams:
        Path(streams, "stdin").write_text(stdin)
        print(
            json.dumps([command, str(folder), environment, streams]), file=parent.stdin, flush=True
        )
        child = int(parent.stdout.readline())
        try:
            code = int(parent.stdout.readline())
        except BaseException:  # the test ran out of time
            os.kill(child, signal.SIGKILL)
            raise
        printed = [Path(streams, name).read_text(errors="replace") for name in _STREAMS[1:]]
    _idle.append(parent)
    return subprocess.CompletedProcess(command, code, *printed)


def _start_parent():
    """It ends when its input does."""
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # a fork keeps no threads
    return subprocess.Popen(command, env=settings, stdin=pipe, stdout=pipe, text=True)


def _warm_up():
    """Does what every command would do, and leaves no thread or connection behind."""
    for module in ("celery.beat", "arena.cli.connection", "arena.runtime.embedded"):
        import_module(module)
    sys.path.append(str(Path(__file__).resolve().parents[2]))
    for name in ("compiled_sql", "migrated"):
        import_module(f"tests.support.{name}").share()
    sys.path.pop()
    from arena.config.settings import Settings
    from arena.service.contests.opening import open_arena
    from arena.service.direct import Direct
    from arena.service.people.accounts import local_user
    from arena.service.scope import Call

    with TemporaryDirectory() as home, closing(open_arena(Settings(home=home))) as arena:
        api = Direct(Call(arena, local_user(arena), ""))
        api.add_user(name="ann"), api.get_contest(), api.get_leaderboard(), api.list_members()


def _fork_for_each_request():
    """Returns only in a child, with its request."""
    _warm_up()
    gc.freeze()
    while request := sys.stdin.readline():
        if not (child := os.fork()):
            return json.loads(request)
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _become(command, folder, environment, streams):
    for number, name in enumerate(_STREAMS):
        with Path(streams, name).open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    import_module("arena.cli").main()


if __name__ == "__main__":
    _become(*_fork_for_each_request())
