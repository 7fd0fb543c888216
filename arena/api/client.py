"""Calls the Arena service with keyword arguments, and returns views."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

import grpc
from pydantic import BaseModel, ValidationError

from arena.api.channels import open_channel, why_unreachable
from arena.api.status import CHUNK_BYTES, ERRORS, EXPLAINED, OWNER_KEY, SERVICE
from arena.errors import ArenaError, InputError, UnavailableError
from arena.protocol.plain import to_message, to_plain
from arena.protocol.v1 import arena_pb2
from arena.replay.file import Replay
from arena.service import views

Kind = TypeVar("Kind", bound=BaseModel)


class Client:
    def __init__(
        self,
        address: str,
        token: str = "",
        tls: bool = False,
        authority: bytes | None = None,
        key: str = "",
    ) -> None:
        """`authority` is the certificate to trust, if not one of the usual ones."""
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token holds characters that no token has")
        self.address = address
        self.contest = ""  # goes into every request that can name one
        self._metadata: tuple[tuple[str, str], ...] = (
            (("authorization", f"Bearer {token}"),) if token else ()
        )
        self._metadata += ((OWNER_KEY, key),) if key else ()
        self._tls = tls or bool(authority)
        self._channel = open_channel(address, self._tls, authority)

    def call(self, method: str, **fields: object) -> dict[str, Any]:
        """The whole response, for the few that hold no view."""
        with self._explained():
            stub = self._stub(self._channel.unary_unary, method)
            return to_plain(stub(self._request(method, fields), metadata=self._metadata))

    def get(self, kind: type[Kind], method: str, **fields: object) -> Kind:
        return _view(kind, self.call(method, **fields))

    def every(self, kind: type[Kind], method: str, **fields: object) -> Iterator[Kind]:
        """The items of a list, through all its pages."""
        paged = "page_size" in _request_type(method).DESCRIPTOR.fields_by_name
        fields = {"page_size": 500} | fields if paged else fields
        while True:
            items, *token = self.call(method, **fields).values()
            yield from (_view(kind, item) for item in items)
            if not any(token):
                return
            fields = fields | {"page_token": token[0]}

    def stream(self, method: str, **fields: object) -> Iterator[dict[str, Any]]:
        with self._explained():
            stub = self._stub(self._channel.unary_stream, method)
            yield from map(to_plain, stub(self._request(method, fields), metadata=self._metadata))

    def watch(self, tournament_id: int) -> Iterator[views.Tournament]:
        for update in self.stream("WatchTournament", tournament_id=tournament_id):
            yield _view(views.Tournament, update)

    def watch_version(self, version: views.Version) -> Iterator[views.Version]:
        which = {"bot": version.full_name, "number": version.number, "contest": version.contest}
        return (_view(views.Version, update) for update in self.stream("WatchVersion", **which))

    def replay(self, match_id: int) -> Replay:
        return Replay.from_bytes(self.call("GetReplay", match_id=match_id)["replay"])

    def submit(self, filename: str, name: str, content: bytes, **fields: object) -> views.Version:
        return _view(
            views.Version, self.upload("SubmitBot", content, filename=filename, name=name, **fields)
        )

    def upload(self, method: str, content: bytes, **fields: object) -> dict[str, Any]:
        first = self._request(method, fields)
        starts = range(0, len(content), CHUNK_BYTES)
        chunks = (type(first)(chunk=content[start : start + CHUNK_BYTES]) for start in starts)
        with self._explained():
            stub = self._stub(self._channel.stream_unary, method)
            return to_plain(stub(chain([first], chunks), metadata=self._metadata))

    def _request(self, method: str, fields: dict[str, object]) -> Any:
        kind = _request_type(method)
        if "contest" in kind.DESCRIPTOR.fields_by_name:
            fields = {"contest": self.contest} | fields
        try:
            return to_message(kind, fields)
        except ValueError as error:
            raise InputError(f"a value cannot be sent: {error}") from None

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
                reason = why_unreachable(self.address, self._tls, details)
                raise UnavailableError(
                    f"cannot reach an arena at {self.address} ({reason})"
                ) from None
            raise ERRORS.get(error.code(), ArenaError)(details) from None


def _request_type(method: str) -> Any:
    return getattr(arena_pb2, f"{method}Request")


def _view(kind: type[Kind], plain: dict[str, Any]) -> Kind:
    """A response with one field only wraps its view."""
    try:
        return kind.model_validate(next(iter(plain.values())) if len(plain) == 1 else plain)
    except ValidationError:
        raise ArenaError(
            "the server runs another release of the arena; install the same one"
        ) from None
