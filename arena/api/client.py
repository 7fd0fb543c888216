"""Calls the Arena service with keyword arguments, and returns plain dicts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from arena.api.status import CHUNK_BYTES, ERRORS, EXPLAINED, SERVICE
from arena.errors import ArenaError, InputError, UnavailableError
from arena.protocol.plain import to_message, to_plain
from arena.protocol.v1 import arena_pb2

View = dict[str, Any]
_OPTIONS = [
    ("grpc.max_receive_message_length", 64 * 2**20),
    ("grpc.max_reconnect_backoff_ms", 2000),
]


class Client:
    def __init__(
        self, address: str, token: str = "", tls: bool = False, authority: bytes | None = None
    ) -> None:
        """`authority` is the certificate to trust, if not one of the usual ones."""
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token holds characters that no token has")
        self.address = address
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        if tls or authority:
            self._channel = grpc.secure_channel(
                address, grpc.ssl_channel_credentials(authority), _OPTIONS
            )
        else:
            self._channel = grpc.insecure_channel(address, _OPTIONS)

    def call(self, method: str, **fields: Any) -> View:
        with self._explained():
            stub = self._stub(self._channel.unary_unary, method)
            return to_plain(stub(_request(method, fields), metadata=self._metadata))

    def stream(self, method: str, **fields: Any) -> Iterator[View]:
        with self._explained():
            stub = self._stub(self._channel.unary_stream, method)
            yield from map(to_plain, stub(_request(method, fields), metadata=self._metadata))

    def every(self, method: str, key: str, **fields: Any) -> Iterator[View]:
        """The items under `key` of all pages of a list."""
        token = ""
        while True:
            page = self.call(method, page_token=token, **{"page_size": 500} | fields)
            yield from page[key]
            if not (token := page["next_page_token"]):
                return

    def submit(self, filename: str, name: str, content: bytes) -> View:
        def requests() -> Iterator[arena_pb2.SubmitBotRequest]:
            yield arena_pb2.SubmitBotRequest(filename=filename, name=name)
            for start in range(0, len(content), CHUNK_BYTES):
                yield arena_pb2.SubmitBotRequest(chunk=content[start : start + CHUNK_BYTES])

        with self._explained():
            stub = self._stub(self._channel.stream_unary, "SubmitBot")
            return to_plain(stub(requests(), metadata=self._metadata).version)

    def close(self) -> None:
        self._channel.close()

    @staticmethod
    def _stub(kind: Any, method: str) -> Any:
        request, response = (getattr(arena_pb2, method + end) for end in ("Request", "Response"))
        return kind(
            f"/{SERVICE.full_name}/{method}", request.SerializeToString, response.FromString
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            details = error.details() or error.code().name
            trailers: Any = error.trailing_metadata() or ()
            ours = EXPLAINED in map(tuple, trailers)
            if error.code() is grpc.StatusCode.UNAVAILABLE and not ours:
                reason = details.rpartition("last error: ")[2]
                raise UnavailableError(
                    f"cannot reach an arena at {self.address} ({reason})"
                ) from None
            raise ERRORS.get(error.code(), ArenaError)(details) from None


def _request(method: str, fields: View) -> Any:
    try:
        return to_message(getattr(arena_pb2, f"{method}Request"), fields)
    except ValueError as error:
        raise InputError(f"a value cannot be sent: {error}") from None
