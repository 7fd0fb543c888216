"""What lies under the typed methods: a way to get a request to its use case."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from arena.calls.base import Input
from arena.calls.declaration import METHODS, Method

LONGEST_PAGE = 500
_CHUNK_BYTES = 2**20


def in_chunks(content: bytes) -> Iterator[bytes]:
    """Each fits in a gRPC message."""
    for start in range(0, len(content), _CHUNK_BYTES):
        yield content[start : start + _CHUNK_BYTES]


class Transport(ABC):
    contest = ""  # goes into every request that can name one, and does not

    @abstractmethod
    def send(self, method: Method, request: Input, chunks: Iterable[bytes]) -> Any:
        """Returns the result, or for a stream an iterator of them."""

    def _call(self, name: str, fields: dict[str, Any], chunks: Iterable[bytes] = ()) -> Any:
        if "contest" in fields:
            fields["contest"] = fields["contest"] or self.contest
        return self.send(METHODS[name], METHODS[name].read(fields), chunks)

    def _all(self, name: str, fields: dict[str, Any]) -> Iterator[Any]:
        fields["page_size"] = fields["page_size"] or LONGEST_PAGE
        while True:
            (_, items), (_, token) = self._call(name, fields)
            yield from items
            if not token:
                return
            fields["page_token"] = token
