"""Lists run newest first, and a page token is the id at which the next page starts."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute

from arena.calls.transport import LONGEST_PAGE
from arena.errors import InputError

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])
Found = TypeVar("Found")
_USUAL_PAGE = 50


class Paged(Protocol):
    @property
    def page_size(self) -> int: ...
    @property
    def page_token(self) -> str: ...


def page_length(request: Paged) -> int:
    return min(request.page_size or _USUAL_PAGE, LONGEST_PAGE)


def position_of(token: str) -> int:
    if token and not (token.isdecimal() and len(token) < 10):
        raise InputError("that page token was not issued by this server")
    return int(token or 0)


def paged(request: Paged, query: Query, key: InstrumentedAttribute[int]) -> Query:
    """With one row more than is shown, which tells whether another page follows."""
    if request.page_token:
        query = query.where(key <= position_of(request.page_token))
    return query.order_by(key.desc()).limit(page_length(request) + 1)


def page_of(
    request: Paged,
    run: Callable[[Query], Iterable[Found]],
    query: Query,
    key: InstrumentedAttribute[int],
) -> tuple[list[Found], str]:
    """The rows, and the next page's token."""
    rows = list(run(paged(request, query, key)))
    if len(rows) <= page_length(request):
        return rows, ""
    return rows, str(getattr(rows.pop(), key.key))
