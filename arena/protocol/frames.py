"""HTTP/2's frames, as far as one gRPC call at a time needs them (RFC 9113)."""

DATA, HEADERS, RESET, SETTINGS, PING, GO_AWAY, WINDOW_UPDATE, CONTINUATION = 0, 1, 3, 4, 6, 7, 8, 9
END_STREAM = ACK = 1
END_HEADERS, PADDED, PRIORITY = 4, 8, 32
PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEAD_BYTES, FRAME_BYTES = 9, 16_384
OK_HEADERS = b"\x88\x0f\x10\x10application/grpc"  # :status 200 and content-type, in HPACK
OK_TRAILERS = b"\0\x0bgrpc-status\x010"
_FIRST_WINDOW, _LARGEST_WINDOW = 65_535, 2**31 - 1
_WINDOW_SETTING = b"\0\4"


def frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return b"%b%c%c%b%b" % (len(payload).to_bytes(3), kind, flags, stream.to_bytes(4), payload)


def greeting(more_settings: bytes) -> bytes:
    """It lets the peer send as much as it likes."""
    settings = frame(SETTINGS, 0, 0, _WINDOW_SETTING + _LARGEST_WINDOW.to_bytes(4) + more_settings)
    return settings + frame(WINDOW_UPDATE, 0, 0, (_LARGEST_WINDOW - _FIRST_WINDOW).to_bytes(4))


def unpadded(flags: int, payload: bytes) -> bytes:
    return payload[1 : -payload[0] or None] if flags & PADDED and payload else payload


class Flow:
    """The message that one side is sending, and how much of it the peer will take."""

    def __init__(self) -> None:
        self.stream, self.unsent = 0, memoryview(b"")
        # On the connection, on any new stream, and on top of that on this one.
        self._room = self._stream_room = _FIRST_WINDOW
        self._stream_extra = self._received = 0

    def begin(self, stream: int) -> None:
        self.stream, self._stream_extra = stream, 0

    def queue(self, message: bytes) -> None:
        self.unsent = memoryview(b"\0%b%b" % (len(message).to_bytes(4), message))

    def data_frames(self, last_flags: int) -> bytes:
        frames = []
        while size := max(0, min(len(self.unsent), FRAME_BYTES, self._room, self._left())):
            part, self.unsent = self.unsent[:size], self.unsent[size:]
            frames.append(frame(DATA, 0 if self.unsent else last_flags, self.stream, bytes(part)))
            self._room -= size
            self._stream_extra -= size
        return b"".join(frames)

    def hear(self, kind: int, flags: int, stream: int, payload: bytes) -> bytes:
        """Any frame from the peer. Returns what must be sent back."""
        if kind == DATA:
            self._received += len(payload)
            if self._received > _LARGEST_WINDOW // 2:
                used, self._received = self._received, 0
                return frame(WINDOW_UPDATE, 0, 0, used.to_bytes(4))
        elif kind == WINDOW_UPDATE and not stream:
            self._room += int.from_bytes(payload[:4])
        elif kind == WINDOW_UPDATE and stream == self.stream:
            self._stream_extra += int.from_bytes(payload[:4])
        elif kind == PING and not flags & ACK:
            return frame(PING, ACK, 0, payload[:8])
        elif kind == SETTINGS and not flags & ACK:
            for at in range(0, len(payload), 6):
                if payload[at : at + 2] == _WINDOW_SETTING:
                    self._stream_room = int.from_bytes(payload[at + 2 : at + 6])
            return frame(SETTINGS, ACK, 0)
        return b""

    def _left(self) -> int:
        return self._stream_room + self._stream_extra
