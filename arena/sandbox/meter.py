"""Measures a sandbox's whole process tree through the sandbox's own /proc."""

import os
import re
from collections.abc import Iterator, Sequence

from arena.sandbox.spec import Usage

_HELD = re.compile(rb"^(?:RssAnon|VmSwap):\s+(\d+)", re.MULTILINE)
_PAGE_TABLES = re.compile(rb"^VmPTE:\s+(\d+)", re.MULTILINE)
_SHARE_HELD = re.compile(rb"^(?:Pss_Anon|SwapPss):\s+(\d+)", re.MULTILINE)
_BYTES_PER_FILE = 1024  # about what the kernel spends on an empty one


class Meter:
    """`proc` and `scratch` are open folders, which the program can neither move nor replace."""

    def __init__(self, proc: int, scratch: Sequence[int], memory_limit: int) -> None:
        self._proc, self._scratch, self._memory_limit = proc, scratch, memory_limit
        self._last_ticks = 0
        self._last_pids: set[str] = set()
        self._vanished_ticks = 0

    def usage(self) -> Usage:
        pids = self._pids()
        return Usage(self._cpu_ticks(pids) / os.sysconf("SC_CLK_TCK"), self._memory(pids))

    def is_runnable(self) -> bool:
        """Whether any thread is on a CPU or waiting for one, as opposed to asleep."""
        threads = (thread for pid in self._pids() for thread in self._threads(pid))
        return any(self._stat(thread)[:1] == [b"R"] for thread in threads)

    def _cpu_ticks(self, pids: list[str]) -> int:
        ticks = sum(int(field) for pid in pids for field in self._stat(pid)[11:15])
        # A child that ends is normally added to its parent's figure, but a parent can opt out.
        if ticks < self._last_ticks and not self._last_pids.issubset(pids):
            self._vanished_ticks += self._last_ticks - ticks
        self._last_ticks, self._last_pids = ticks, set(pids)
        return ticks + self._vanished_ticks

    def _memory(self, pids: list[str]) -> int:
        total = 0
        for folder in self._scratch:
            disk = os.fstatvfs(folder)
            total += (disk.f_blocks - disk.f_bfree) * disk.f_frsize
            total += (disk.f_files - disk.f_ffree) * _BYTES_PER_FILE
        held = {}
        for pid in set(pids) - {"1"}:  # which is the sandbox's own
            place, status = self._status(pid)
            total += _kib(_PAGE_TABLES, status)
            held[place] = _kib(_HELD, status)
        if total + sum(held.values()) <= self._memory_limit:
            return total + sum(held.values())
        # Forked processes share pages. Counting each once is slow, so it waits until it matters.
        shares = (_kib(_SHARE_HELD, self._read(f"{p}/smaps_rollup")) or held[p] for p in held)
        return total + sum(shares)

    def _status(self, pid: str) -> tuple[str, bytes]:
        status = self._read(f"{pid}/status")
        if not _HELD.search(status):  # its first thread has ended; the others still hold memory
            for thread in self._threads(pid):
                if _HELD.search(status := self._read(f"{thread}/status")):
                    return thread, status
        return pid, status

    def _pids(self) -> list[str]:
        return [name for name in os.listdir(self._proc) if name.isdigit()]

    def _threads(self, pid: str) -> Iterator[str]:
        try:
            folder = os.open(f"{pid}/task", os.O_RDONLY, dir_fd=self._proc)
        except OSError:
            return
        try:
            names = os.listdir(folder)
        except OSError:
            names = []
        finally:
            os.close(folder)
        yield from (f"{pid}/task/{name}" for name in names)

    def _stat(self, place: str) -> list[bytes]:
        """The fields after the name, which the program chooses and may fill with brackets."""
        return self._read(f"{place}/stat").rpartition(b")")[2].split()

    def _read(self, path: str) -> bytes:
        """Empty if the process has just ended."""
        try:
            file = os.open(path, os.O_RDONLY, dir_fd=self._proc)
            try:
                return os.read(file, 4096)
            finally:
                os.close(file)
        except OSError:
            return b""


def _kib(pattern: re.Pattern[bytes], text: bytes) -> int:
    return 1024 * sum(map(int, pattern.findall(text)))
