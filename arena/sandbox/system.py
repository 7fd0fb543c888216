"""What differs between Linux, macOS and Windows, apart from running a bot."""

import os
import shlex
import signal
import subprocess
import sys
import time
from _thread import start_new_thread
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

LINUX, WINDOWS = sys.platform == "linux", os.name == "nt"
_NICENESS = 5


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def command_line(words: Iterable[object]) -> str:
    """As a user would type it here."""
    return (subprocess.list2cmdline if WINDOWS else shlex.join)([str(word) for word in words])


@contextmanager
def locked(path: Path, seconds: float = -1) -> Iterator[None]:
    """Between processes. The lock goes with the process, however that ends."""
    from filelock import FileLock  # slow to load, and most commands need no lock

    with FileLock(path, seconds, thread_local=False):
        yield


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with locked(path, 0):
            return False
    except OSError as error:
        return isinstance(error, TimeoutError)


def apart_from_ctrl_c() -> dict[str, Any]:
    """Options for a child that its parent will end.

    A group of its own, but not a session: Linux would then ignore the child's lower priority.
    """
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"process_group": 0}


def lower_priority() -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error, OSError):
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


def wait_for_input_to_end() -> None:
    if sys.platform == "win32":
        from arena.sandbox.windows import wait_for_pipe_to_close

        wait_for_pipe_to_close(0)
    else:
        os.read(0, 1)


def end_within(seconds: int) -> None:
    """Whatever becomes of the clean-up. It is safe in a signal handler."""
    if sys.platform == "win32":
        start_new_thread(_end_after, (seconds,))
    else:
        signal.alarm(seconds)


def _end_after(seconds: int) -> None:
    time.sleep(seconds)
    os._exit(1)


def allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files is too few for a class that waits."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
