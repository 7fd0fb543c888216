"""Just enough of a gRPC server to answer the referee, which makes one call at a time.

Importing grpcio takes twice as long as the rest of a bot's start, which every match pays for.
Headers are never read, since the referee calls only one method. Other callers get grpcio.
"""

import socket
from collections.abc import Callable
from contextlib import suppress

from arena.protocol import frames
from arena.protocol.frames import frame

_LARGE_FRAMES = b"\0\5\0\xff\xff\xff"


def answer_calls(address: str, answer: Callable[[bytes], bytes]) -> None:
    if address.startswith("unix:"):
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(address.removeprefix("unix:"))
    else:
        host, _, port = address.rpartition(":")
        listener = socket.socket()
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, int(port)))
    listener.listen()
    while True:
        with listener.accept()[0] as peer, suppress(EOFError, ConnectionError):
            _Connection(peer).run(answer)


class _Connection:
    def __init__(self, peer: socket.socket) -> None:
        peer.settimeout(None)
        self._peer, self._input = peer, peer.makefile("rb")
        self._flow, self._request, self._complete = frames.Flow(), list[bytes](), False

    def run(self, answer: Callable[[bytes], bytes]) -> None:
        self._read(len(frames.PREFACE))
        self._peer.sendall(frames.greeting(_LARGE_FRAMES))
        while True:
            self._take_frame()
            if self._complete:
                self._reply(answer(b"".join(self._request)[5:]))

    def _read(self, size: int) -> bytes:
        data = self._input.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def _take_frame(self) -> None:
        head = self._read(frames.HEAD_BYTES)
        kind, flags, stream = head[3], head[4], int.from_bytes(head[5:])
        payload = self._read(int.from_bytes(head[:3]))
        if kind == frames.HEADERS:
            self._flow.begin(stream)
            self._request = []
        elif kind == frames.DATA:
            self._request.append(frames.unpadded(flags, payload))
            self._complete = bool(flags & frames.END_STREAM)
        elif kind == frames.RESET and stream == self._flow.stream and self._complete:
            raise EOFError  # the referee gives a call up only as it leaves
        if owed := self._flow.hear(kind, flags, stream, payload):
            self._peer.sendall(owed)

    def _reply(self, message: bytes) -> None:
        flow = self._flow
        flow.queue(message)
        ready = frame(
            frames.HEADERS, frames.END_HEADERS, flow.stream, frames.OK_HEADERS
        ) + flow.data_frames(0)
        while flow.unsent:
            self._peer.sendall(ready)
            self._take_frame()
            ready = flow.data_frames(0)
        self._complete, last = False, frames.END_HEADERS | frames.END_STREAM
        self._peer.sendall(ready + frame(frames.HEADERS, last, flow.stream, frames.OK_TRAILERS))
