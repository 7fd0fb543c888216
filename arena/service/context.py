"""What every use case starts from: the arena, who is asking, and which page they want."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute

from arena.config.settings import Settings
from arena.errors import InputError, UnauthenticatedError, UnavailableError
from arena.service.polling import SharedPolls
from arena.service.views import Listing
from arena.store.database import Database
from arena.store.schema import migrate

Item = TypeVar("Item")
Asker = TypeVar("Asker")
Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])
_LARGEST_ID = 2**31 - 1
_LONGEST_PAGE = 500


class Arena:
    """Get one from `opening.open_arena`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = open_database(settings)
        self.site = ""  # the address at which a server on this machine serves it
        self.polls = SharedPolls()
        migrate(self.db)

    def pulse(self) -> None:
        """Tells a container's health check that this process is reaching the database."""
        with suppress(OSError):
            (self.settings.home / "pulse").touch()

    def close(self) -> None:
        self.db.close()


def open_database(settings: Settings) -> Database:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(
            f"ARENA_HOME {settings.home} is unusable: {error.strerror}"
        ) from None
    return Database(settings.database_url or settings.home / "arena.db")


@dataclass(frozen=True)
class Caller:
    id: int = 0  # 0 is anyone at all
    name: str = ""
    admin: bool = False
    unconfined: bool = False  # the machine's own user, who said --no-sandbox
    session: str = ""  # the hash of a browser's session, if that is how they came

    def must_be_known(self) -> None:
        if not self.id:
            raise UnauthenticatedError("this needs a token: run `arena login`, or set ARENA_TOKEN")


ANYONE = Caller()


@dataclass(frozen=True)
class Page:
    """Lists run newest first, and a token is the id at which the next page starts."""

    size: int = 0
    token: str = ""

    @property
    def length(self) -> int:
        return min(self.size or 50, _LONGEST_PAGE)

    def of(self, query: Query, key: InstrumentedAttribute[int]) -> Query:
        """With one row more than is shown, which tells whether another page follows."""
        if self.token and not (self.token.isdecimal() and len(self.token) < 10):
            raise InputError("that page token was not issued by this server")
        if self.token:
            query = query.where(key <= int(self.token))
        return query.order_by(key.desc()).limit(self.length + 1)

    def listing(
        self, found: Sequence[Any], views: Callable[[Sequence[Any]], list[Item]]
    ) -> Listing[Item]:
        token = str(found[-1].id) if len(found) > self.length else ""
        return Listing(items=views(found[: self.length]), next_page_token=token)


def everything(list_page: Callable[[Asker, Page], Listing[Item]], call: Asker) -> list[Item]:
    listing = list_page(call, Page(_LONGEST_PAGE))
    items = list(listing.items)
    while listing.next_page_token:
        listing = list_page(call, Page(_LONGEST_PAGE, listing.next_page_token))
        items += listing.items
    return items


def storable_id(number: int) -> int:
    """A number too large for the database names nothing."""
    return number if 0 <= number <= _LARGEST_ID else -1
