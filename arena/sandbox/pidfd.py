"""Handles to Linux processes. Python's own functions for them are missing from some builds."""

import ctypes
import os
import select
import signal

_SEND_SIGNAL, _OPEN = 424, 434  # the same on every architecture that bubblewrap runs on


def open_process(pid: int) -> int:
    return _call(_OPEN, pid, 0)


def kill_and_wait(handle: int) -> None:
    try:
        _call(_SEND_SIGNAL, handle, signal.SIGKILL, 0, 0)
    except ProcessLookupError:
        return
    ended = select.poll()
    ended.register(handle, select.POLLIN)
    ended.poll()


def _call(*numbers: int) -> int:
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, numbers))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
