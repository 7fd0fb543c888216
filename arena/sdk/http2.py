"""Just enough of a gRPC server to answer the referee, which makes one call at a time.

Importing grpcio takes twice as long as the rest of a bot's start, and a match starts seats² bots.
Headers are never read, since the referee calls only one method. Other callers get grpcio.
"""

import socket
from collections.abc import Callable
from contextlib import suppress

_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM = _ACK = 1
_END_HEADERS, _PADDED = 4, 8
_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_FIRST_WINDOW, _LARGEST_WINDOW, _FRAME = 65_535, 2**31 - 1, 16_384
_WINDOW_SETTING = b"\0\4"
_OUR_SETTINGS = _WINDOW_SETTING + _LARGEST_WINDOW.to_bytes(4) + b"\0\5\0\xff\xff\xff"
_OK = b"\x88\x0f\x10\x10application/grpc"  # :status 200 and content-type, in HPACK
_TRAILERS = b"\0\x0bgrpc-status\x010"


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


def _frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return b"%b%c%c%b%b" % (len(payload).to_bytes(3), kind, flags, stream.to_bytes(4), payload)


class _Connection:
    def __init__(self, peer: socket.socket) -> None:
        peer.settimeout(None)
        self._peer, self._input = peer, peer.makefile("rb")
        self._stream, self._request, self._complete = 0, list[bytes](), False
        # How much the peer will take: on the connection, on any new stream, and on top of that.
        self._room = self._stream_room = _FIRST_WINDOW
        self._stream_extra = 0
        self._received = 0

    def run(self, answer: Callable[[bytes], bytes]) -> None:
        self._read(len(_PREFACE))
        more = _frame(_WINDOW_UPDATE, 0, 0, (_LARGEST_WINDOW - _FIRST_WINDOW).to_bytes(4))
        self._peer.sendall(_frame(_SETTINGS, 0, 0, _OUR_SETTINGS) + more)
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
        head = self._read(9)
        kind, flags, stream = head[3], head[4], int.from_bytes(head[5:])
        payload = self._read(int.from_bytes(head[:3]))
        if kind == _HEADERS:
            self._stream, self._request, self._stream_extra = stream, [], 0
        elif kind == _DATA:
            self._received += len(payload)
            self._request.append(payload[1 : -payload[0] or None] if flags & _PADDED else payload)
            self._complete = bool(flags & _END_STREAM)
        elif kind == _WINDOW_UPDATE and not stream:
            self._room += int.from_bytes(payload)
        elif kind == _WINDOW_UPDATE and stream == self._stream:
            self._stream_extra += int.from_bytes(payload)
        elif kind == _RESET and stream == self._stream and self._complete:
            raise EOFError  # the referee gives a call up only as it leaves
        elif kind == _PING and not flags & _ACK:
            self._peer.sendall(_frame(_PING, _ACK, 0, payload))
        elif kind == _SETTINGS and not flags & _ACK:
            for at in range(0, len(payload), 6):
                if payload[at : at + 2] == _WINDOW_SETTING:
                    self._stream_room = int.from_bytes(payload[at + 2 : at + 6])
            self._peer.sendall(_frame(_SETTINGS, _ACK, 0))

    def _reply(self, message: bytes) -> None:
        stream, rest = self._stream, b"\0" + len(message).to_bytes(4) + message
        frames = [_frame(_HEADERS, _END_HEADERS, stream, _OK)]
        if self._received > _LARGEST_WINDOW // 2:
            frames.append(_frame(_WINDOW_UPDATE, 0, 0, self._received.to_bytes(4)))
            self._received = 0
        while rest:
            size = min(len(rest), _FRAME, self._room, self._stream_room + self._stream_extra)
            if size > 0:
                frames.append(_frame(_DATA, 0, stream, rest[:size]))
                rest = rest[size:]
                self._room -= size
                self._stream_extra -= size
            else:
                self._peer.sendall(b"".join(frames))
                frames = []
                self._take_frame()
        frames.append(_frame(_HEADERS, _END_HEADERS | _END_STREAM, stream, _TRAILERS))
        self._complete = False
        self._peer.sendall(b"".join(frames))
