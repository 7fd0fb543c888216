"""The referee's gRPC client: one call at a time to one bot, which it does not trust.

`benchmarks.transport` compares it with grpcio and h2.
This never blocks for longer than it is told to, and holds a bounded amount whatever the bot sends.
"""

import selectors
import socket
import zlib
from contextlib import suppress
from urllib.parse import unquote

from hpack import Decoder, Encoder, HPACKError, NeverIndexedHeaderTuple

from arena.protocol import frames
from arena.protocol.encode import DECIDE_METHOD
from arena.protocol.frames import frame
from arena.referee.messages import MAX_REPLY_BYTES

_STATUSES = """OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS
    PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED
    INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED"""
_BY_NUMBER = {b"%d" % number: name for number, name in enumerate(_STATUSES.split())}
_FROM_THE_SDK = {frames.OK_HEADERS: {}, frames.OK_TRAILERS: {b"grpc-status": b"0"}}
_REQUEST = {
    ":method": "POST",
    ":scheme": "http",
    ":path": DECIDE_METHOD,
    ":authority": "localhost",
    "content-type": "application/grpc",
    "te": "trailers",
    "grpc-accept-encoding": "identity,deflate,gzip",
}
# A table of size 0 suits any server's settings, and lets every call send the same bytes.
_NO_TABLE = b"\x20"
_HEADER_BLOCK = Encoder().encode(
    [NeverIndexedHeaderTuple(*pair) for pair in _REQUEST.items()], huffman=False
)
_ERROR_CODES = """NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT
    STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR
    ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED"""
_STATUS_OF_A_RESET = {
    "REFUSED_STREAM": "UNAVAILABLE",
    "CANCEL": "CANCELLED",
    "ENHANCE_YOUR_CALM": "RESOURCE_EXHAUSTED",
    "INADEQUATE_SECURITY": "PERMISSION_DENIED",
}
_NO_PUSH = b"\0\2\0\0\0\0"
_MOST_HEADER_BYTES, _MOST_UNSENT_BYTES = 2**16, 2**24


class CallError(Exception):
    def __init__(self, status: str, details: str) -> None:
        self.status, self.details = status, details


class Line:
    """`address` is unix:PATH or HOST:PORT. A server that hangs up between calls is called again."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._socket: socket.socket | None = None
        self._selector = selectors.DefaultSelector()
        self._outcome: bytes | CallError | None = b""
        self._may_repeat = False

    def send(self, request: bytes) -> None:
        self.tend()
        self._request, self._outcome, self._may_repeat = request, None, True
        self._begin_call()

    def reply(self, seconds: float | None) -> bytes | None:
        """None if it has not all come yet."""
        if self._outcome is None:
            self.tend(seconds)
        if isinstance(self._outcome, CallError):
            raise self._outcome
        return self._outcome

    def tend(self, seconds: float | None = 0) -> None:
        """Takes in what has come and sends what is due, since servers expect answers to pings."""
        if self._socket is None or not self._selector.select(seconds):
            return
        try:
            with suppress(BlockingIOError):
                if not (received := self._socket.recv(2**17)):
                    raise ConnectionError
                self._take_frames(received)
            self._flush()
        except OSError:
            self._hang_up(CallError("UNAVAILABLE", f"it closed the connection{self._farewell}"))
        except HPACKError:
            self._hang_up(CallError("INTERNAL", "its headers cannot be read"))
        except CallError as error:
            self._hang_up(error)
        if self._outcome is None and self._turned_away and self._may_repeat:
            self._may_repeat = False
            self._begin_call()

    def close(self) -> None:
        self._hang_up(None)
        self._selector.close()

    def _begin_call(self) -> None:
        try:
            if self._socket is None or self._going_away:
                self._hang_up(None)
                self._connect()
            stream = (self._flow.stream + 1) | 1
            self._flow.begin(stream)
            self._flow.queue(self._request)
            self._body = bytearray()
            block = _NO_TABLE + _HEADER_BLOCK if stream == 1 else _HEADER_BLOCK
            self._output += frame(frames.HEADERS, frames.END_HEADERS, stream, block)
            self._flush()
        except (OSError, ValueError, OverflowError) as error:
            self._hang_up(CallError("UNAVAILABLE", getattr(error, "strerror", "") or str(error)))

    def _connect(self) -> None:
        self._socket = _dial(self._address)
        self._selector.register(self._socket, selectors.EVENT_READ)
        self._flow, self._headers = frames.Flow(), Decoder(_MOST_HEADER_BYTES)
        self._input, self._block, self._farewell = b"", b"", ""
        self._output = bytearray(frames.PREFACE + frames.greeting(_NO_PUSH))
        self._going_away = self._turned_away = self._block_ends_call = False
        self._waits_to_write = False

    def _hang_up(self, error: CallError | None) -> None:
        if self._socket:
            self._selector.unregister(self._socket)
            self._socket.close()
            self._socket = None
            if self._turned_away and self._may_repeat:
                return
        if self._outcome is None:
            self._outcome = error

    def _flush(self) -> None:
        assert self._socket
        if self._outcome is None and self._flow.unsent:
            self._output += self._flow.data_frames(frames.END_STREAM)
        if self._output:
            with suppress(BlockingIOError):
                del self._output[: self._socket.send(self._output)]
        if bool(self._output) != self._waits_to_write:
            self._waits_to_write = bool(self._output)
            writing = selectors.EVENT_WRITE if self._output else 0
            self._selector.modify(self._socket, selectors.EVENT_READ | writing)

    def _take_frames(self, received: bytes) -> None:
        data, at = self._input + received, 0
        while (start := at + frames.HEAD_BYTES) <= len(data):
            size = int.from_bytes(data[at : at + 3])
            if size > frames.FRAME_BYTES:
                raise CallError("INTERNAL", "it does not speak gRPC over plain HTTP/2")
            if start + size > len(data):
                break
            stream = int.from_bytes(data[at + 5 : start]) % 2**31
            self._take(data[at + 3], data[at + 4], stream, data[start : start + size])
            at = start + size
        self._input = data[at:]
        if len(self._output) > _MOST_UNSENT_BYTES or len(self._block) > _MOST_HEADER_BYTES:
            raise CallError("RESOURCE_EXHAUSTED", "it sends much more than an answer")

    def _take(self, kind: int, flags: int, stream: int, payload: bytes) -> None:
        self._output += self._flow.hear(kind, flags, stream, payload)
        ours = stream == self._flow.stream and self._outcome is None
        if kind in (frames.HEADERS, frames.CONTINUATION):
            if kind == frames.HEADERS:
                payload = frames.unpadded(flags, payload)[5 if flags & frames.PRIORITY else 0 :]
                self._block_ends_call = bool(flags & frames.END_STREAM)
            self._block += payload
            if flags & frames.END_HEADERS:
                block, self._block = self._block, b""
                # Even another call's headers change the table that later ones refer to.
                if (fields := _FROM_THE_SDK.get(block)) is None:
                    fields = {_raw(k): _raw(v) for k, v in self._headers.decode(block, raw=True)}
                if ours and self._block_ends_call:
                    self._end_call(fields)
        elif kind == frames.DATA and ours:
            self._body += frames.unpadded(flags, payload)
            if len(self._body) > MAX_REPLY_BYTES + 5:
                raise CallError("RESOURCE_EXHAUSTED", "its reply is larger than 1 MiB")
            if flags & frames.END_STREAM:
                self._end_call({})
        elif kind == frames.RESET and ours:
            code = _error_code(payload[:4])
            self._turned_away = code == "REFUSED_STREAM"  # it was not looked at, so it can go again
            raise CallError(_STATUS_OF_A_RESET.get(code, "INTERNAL"), f"it reset the call ({code})")
        elif kind == frames.GO_AWAY:
            self._going_away = True
            self._turned_away = int.from_bytes(payload[:4]) < self._flow.stream
            if (code := _error_code(payload[4:8])) != "NO_ERROR":
                why = payload[8:208].decode(errors="replace")
                self._farewell = f" ({code}: {why})" if why else f" ({code})"

    def _end_call(self, trailers: dict[bytes, bytes]) -> None:
        status, body = _BY_NUMBER.get(trailers.get(b"grpc-status", b"")), self._body
        if status is None:
            raise CallError("INTERNAL", "its answer has no gRPC status")
        if status != "OK":
            raise CallError(status, unquote(trailers.get(b"grpc-message", b"")))
        if len(body) < 5 or int.from_bytes(body[1:5]) != len(body) - 5:
            raise CallError("INTERNAL", "its answer is not one whole message")
        self._going_away |= bool(self._flow.unsent)  # it answered before it had heard all
        self._outcome = _unpacked(body[5:]) if body[0] else bytes(body[5:])


def _error_code(field: bytes) -> str:
    number = int.from_bytes(field)
    return dict(enumerate(_ERROR_CODES.split())).get(number, f"error {number}")


def _unpacked(message: bytearray) -> bytes:
    stream = zlib.decompressobj(32 + zlib.MAX_WBITS)  # gzip or deflate
    with suppress(zlib.error):
        plain = stream.decompress(message, MAX_REPLY_BYTES + 1)
        if stream.eof and len(plain) <= MAX_REPLY_BYTES:
            return plain
    raise CallError("RESOURCE_EXHAUSTED", "its reply does not unpack to 1 MiB or less")


def _raw(text: bytes | str) -> bytes:
    return text.encode() if isinstance(text, str) else bytes(text)


def _dial(address: str) -> socket.socket:
    if address.startswith("unix:"):
        peer = socket.socket(socket.AF_UNIX)
        peer.settimeout(5)
        try:
            peer.connect(address.removeprefix("unix:").removeprefix("//"))
        except OSError:
            peer.close()
            raise
    else:
        for scheme in ("dns:", "ipv4:", "ipv6:"):
            address = address.removeprefix(scheme)
        host, _, port = address.lstrip("/").rpartition(":")
        if not port.isdecimal():
            raise ValueError("an address is written HOST:PORT")
        peer = socket.create_connection((host.strip("[]"), int(port)), 5)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    peer.setblocking(False)
    return peer
