"""What every use case is given: the arena, and who is asking."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from arena.config.settings import Settings
from arena.errors import DeniedError, InputError, UnauthenticatedError, UnavailableError
from arena.store.database import Database
from arena.store.schema import migrate

View = dict[str, Any]
Item = TypeVar("Item")
LARGEST_ID = 2**31 - 1


class Arena:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = open_database(settings)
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
    return Database(settings.database_url or f"sqlite:///{settings.home / 'arena.db'}")


@dataclass(frozen=True)
class Caller:
    id: int = 0  # 0 is anyone at all
    name: str = ""
    admin: bool = False
    unconfined: bool = False  # the machine's own user, who said --no-sandbox

    def must_be_known(self) -> None:
        if not self.id:
            raise UnauthenticatedError("this needs a token: run `arena login`, or set ARENA_TOKEN")

    def must_be_admin(self) -> None:
        self.must_be_known()
        if not self.admin:
            raise DeniedError("only an organiser may do this")

    def owns(self, owner_id: int) -> bool:
        return self.admin or self.id == owner_id


ANYONE = Caller()


@dataclass(frozen=True)
class Page:
    """Lists run newest first, and a token is the id at which the next page starts."""

    size: int = 0
    token: str = ""

    @property
    def limit(self) -> int:
        """One more than is shown, which tells whether another page follows."""
        return min(self.size or 50, 500) + 1

    @property
    def start(self) -> int:
        if self.token and not (self.token.isdecimal() and len(self.token) < 10):
            raise InputError("that page token was not issued by this server")
        return int(self.token or LARGEST_ID)

    def cut(
        self, found: Sequence[Item], id_of: Callable[[Item], int]
    ) -> tuple[Sequence[Item], str]:
        if len(found) < self.limit:
            return found, ""
        return found[:-1], str(id_of(found[-1]))


def storable_id(number: int) -> int:
    """A number too large for the database names nothing."""
    return number if 0 <= number <= LARGEST_ID else -1


def timestamp(seconds: float | None) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if seconds else ""
