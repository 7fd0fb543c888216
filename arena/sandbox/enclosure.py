"""What the arena holds of a running sandbox: its folders and its first process."""

import os
import stat
from contextlib import ExitStack, suppress
from pathlib import Path

from arena.sandbox import layout, pidfd
from arena.sandbox.meter import Meter
from arena.sandbox.output import Output
from arena.sandbox.posix import is_listening
from arena.sandbox.spec import MIB, BadSocketError, Policy, Program, Usage


class Enclosure:
    def __init__(self, policy: Policy) -> None:
        self.output = Output(policy.limits.output_kib * 1024)
        self._handles = ExitStack()
        self._init: int | None = None

    def _take_hold(self, pid: int, program: Program, policy: Policy) -> None:
        """Before the program begins, so that it can neither move nor replace these."""
        _lower_its_session(pid)
        places = ("/proc", layout.SCRATCH, layout.SOCKET_FOLDER, layout.HOME)
        proc, scratch, self._sockets, home = (self._open(f"/proc/{pid}/root{p}") for p in places)
        # The open handle keeps a writable folder's files after the program has gone.
        self.folder = Path(f"/proc/self/fd/{home}")
        charged = [scratch, self._sockets, *([home] if program.writable_mib else [])]
        self._meter = Meter(proc, charged, policy.limits.memory_mib * MIB)

    def _open(self, path: str) -> int:
        handle = os.open(path, os.O_RDONLY)
        self._handles.callback(os.close, handle)
        return handle

    def address(self) -> str | None:
        """Where to reach the program, once it listens.

        The socket is opened without following links and then reached through that handle, so
        whatever the program does to the path later changes nothing.
        """
        try:
            handle = os.open(layout.SOCKET_NAME, os.O_PATH | os.O_NOFOLLOW, dir_fd=self._sockets)
        except FileNotFoundError:
            return None
        except PermissionError:
            raise BadSocketError from None
        with ExitStack() as unless_ready:
            unless_ready.callback(os.close, handle)
            if not stat.S_ISSOCK(os.fstat(handle).st_mode):
                raise BadSocketError
            if not is_listening(f"/proc/self/fd/{handle}"):
                return None
            self._handles.push(unless_ready.pop_all())
        return f"unix:/proc/self/fd/{handle}"

    def usage(self) -> Usage:
        return self._meter.usage()

    def is_runnable(self) -> bool:
        return self._meter.is_runnable()

    def stop(self) -> None:
        """Ends the namespace's first process, whereupon the kernel ends all the others."""
        if self._init is not None:
            init, self._init = self._init, None
            pidfd.kill_and_wait(init)
            os.close(init)

    def close(self) -> None:
        self._handles.close()


def _lower_its_session(pid: int) -> None:
    """Linux may share the cores out by session, so a worker's low priority would not pass on.

    It refuses an ordinary user now and then, which costs only that.
    """
    with suppress(OSError):
        if (niceness := os.nice(0)) > 0 and os.getsid(pid) != os.getsid(0):
            Path(f"/proc/{pid}/autogroup").write_text(str(min(19, 2 * niceness)))
