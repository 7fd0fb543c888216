"""Keeps the start and the end of what a program prints, and drops the middle."""

import os


class Output:
    def __init__(self, limit_bytes: int) -> None:
        self._head_size = limit_bytes // 4
        self._tail_size = limit_bytes - self._head_size
        self._head = self._tail = b""
        self._total = 0

    def drain(self, pipe: int) -> None:
        """Reads until every writer is gone, so that printing never blocks."""
        while chunk := os.read(pipe, 65536):
            self._total += len(chunk)
            room = self._head_size - len(self._head)
            self._head += chunk[:room]
            self._tail = (self._tail + chunk[room:])[-self._tail_size :]

    def text(self) -> str:
        dropped = self._total - len(self._head) - len(self._tail)
        gap = b"\n[%d bytes left out]\n" % dropped if dropped > 0 else b""
        return (self._head + gap + self._tail).decode(errors="replace").replace("\0", "\ufffd")
