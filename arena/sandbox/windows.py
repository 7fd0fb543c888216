"""Starts and ends a program with all its descendants on Windows, where a job object holds them."""

import ctypes
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
_EXTENDED_LIMITS, _END_WITH_THE_LAST_HANDLE, _NO_CRASH_DIALOG = 9, 0x2000, 0x400
_LIMITS_BYTES, _FLAGS_AT = 144 if sys.maxsize > 2**32 else 112, 16
_SUSPENDED, _MAY_ASSIGN_AND_RESUME = 0x4, 0x901
# Without these, Windows' own libraries and many runtimes do not start.
_NEEDED = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "APPDATA", "LOCALAPPDATA")


def new_scratch() -> Path:
    return Path(tempfile.mkdtemp(prefix="arena-"))


def new_address(scratch: Path) -> str:
    """Below the ports that outgoing connections are given, one of which could take it meanwhile."""
    for _ in range(200):
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return f"127.0.0.1:{port}"
    raise OSError("no free port was found for a bot")


def is_listening(address: str) -> bool:
    # Windows takes two seconds to report a closed port.
    with suppress(OSError), socket.create_connection(("127.0.0.1", int(address[10:])), 0.25):
        return True
    return False


class Family:
    """The job ends when its handle closes, which happens however the arena ends."""

    def __init__(self, argv: list[str], folder: Path, settings: dict[str, str]) -> None:
        scratch = dict.fromkeys(("TEMP", "TMP", "USERPROFILE"), settings["TMPDIR"])
        settings = settings | scratch | {name: os.environ.get(name, "") for name in _NEEDED}
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (_LIMITS_BYTES // 4))()
        limits[_FLAGS_AT // 4] = _END_WITH_THE_LAST_HANDLE | _NO_CRASH_DIALOG
        if not _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES):
            raise ctypes.WinError(ctypes.get_last_error())
        self.process = subprocess.Popen(
            _command(argv, folder, settings["PATH"]),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=settings,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | _SUSPENDED,
        )
        handle = wintypes.HANDLE(_kernel.OpenProcess(_MAY_ASSIGN_AND_RESUME, 0, self.process.pid))
        try:
            if not _kernel.AssignProcessToJobObject(self._job, handle):
                raise ctypes.WinError(ctypes.get_last_error())
            if status := ctypes.WinDLL("ntdll").NtResumeProcess(handle):
                raise OSError(f"the program could not be resumed ({status:#x})")
        except BaseException:
            self.process.kill()
            raise
        finally:
            _kernel.CloseHandle(handle)

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        _kernel.CloseHandle(self._job)


def _command(argv: list[str], folder: Path, path: str) -> list[str] | str:
    """What is no program here goes to cmd, which runs it or says that it cannot."""
    is_a_path = "/" in argv[0] or "\\" in argv[0]
    if program := shutil.which(str(folder / argv[0]) if is_a_path else argv[0], path=path):
        return [program, *argv[1:]]
    line = argv[2] if argv[:2] == ["sh", "-c"] else subprocess.list2cmdline(argv)
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{line}"'


def wait_for_pipe_to_close(descriptor: int) -> None:
    """By peeking: a pending read would block every library that looks at the same handle."""
    import msvcrt

    pipe = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
    while _kernel.PeekNamedPipe(pipe, None, 0, None, None, None):
        time.sleep(0.1)
