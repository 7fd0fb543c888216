"""Failures that are explained to the user in one message. Each front door maps them to a status."""

import logging

ESCAPE_IT = "In a password write %2F for /, %40 for @, %23 for #, %3F for ? and %25 for %."


class ArenaError(Exception):
    """The arena could not do what was asked."""


class InputError(ArenaError):
    """What the user gave is wrong."""


class NotFoundError(InputError):
    """What the user named does not exist."""


class ConflictError(InputError):
    """The request is well formed, but not possible in the present state."""


class StaleError(ConflictError):
    """The request rests on something that has changed since the user saw it."""


class TooLargeError(InputError):
    """It is past a stated limit of size."""


class UnauthenticatedError(ArenaError):
    """The token is missing or unknown."""


class DeniedError(ArenaError):
    """The user is known but may not do this."""


class RateLimitedError(ArenaError):
    """The user must wait before trying again."""


class UnavailableError(ArenaError):
    """Something the arena relies on is down, full or missing."""


class DatabaseError(UnavailableError):
    """Its text says where the database is, which is not for strangers."""

    def __init__(self, place: str, reason: str, is_plain: bool = False) -> None:
        super().__init__(f"the database at {place} failed: {reason}")
        self.public = f"the database failed: {reason if is_plain else 'the log says why'}"


def for_strangers(error: Exception) -> str:
    """What a server may tell anyone. The rest goes to its log."""
    if isinstance(error, DatabaseError):
        logging.getLogger("arena").warning("request failed", extra={"error": str(error)})
        return error.public
    return str(error)
