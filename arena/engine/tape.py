"""Bytes written one after another. A bytearray's own `append` resizes it every time."""


class Tape:
    def __init__(self, room: int) -> None:
        self.data = bytearray(room)
        self.size = 0

    def put(self, byte: int) -> None:
        if self.size >= len(self.data):
            self._grow()
        self.data[self.size] = byte
        self.size += 1

    def put_two(self, first: int, second: int) -> None:
        data, at = self.data, self.size
        if at + 2 > len(data):
            self._grow()
        data[at] = first
        data[at + 1] = second
        self.size = at + 2

    def extend(self, more: bytes) -> None:
        while self.size + len(more) > len(self.data):
            self._grow()
        data, at = self.data, self.size
        for byte in more:
            data[at] = byte
            at += 1
        self.size = at

    def written(self) -> bytes:
        return bytes(self.data[: self.size])

    def _grow(self) -> None:
        self.data.extend(bytes(len(self.data) + 2))
