"""Starts and ends a program with all its descendants on Linux and macOS, as a process group."""

import socket
import subprocess
import tempfile
from pathlib import Path


def new_scratch() -> Path:
    # Directly under /tmp, because a socket's path must stay near 100 bytes.
    return Path(tempfile.mkdtemp(prefix="arena-", dir="/tmp"))


def new_address(scratch: Path) -> str:
    return f"unix:{scratch}/player.sock"


def is_listening(address: str) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(address.removeprefix("unix:")) == 0


class Tether:
    """A shell that ends its whole process group once its input closes, however the arena ends."""

    def __init__(self) -> None:
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", "read _; kill -9 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self.group = self._shell.pid

    def end(self) -> None:
        assert self._shell.stdin
        self._shell.stdin.close()
        self._shell.wait()


class Family:
    def __init__(self, argv: list[str], folder: Path, settings: dict[str, str]) -> None:
        self._tether = Tether()
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", 'exec "$@"', "bot", *argv],  # which explains a missing program
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=settings,
            process_group=self._tether.group,
        )

    def end(self) -> None:
        self._tether.end()
