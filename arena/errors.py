"""Failures that are explained to the user in one message. Each front door maps them to a status."""


class ArenaError(Exception):
    """The arena could not do what was asked."""


class InputError(ArenaError):
    """What the user gave is wrong."""


class NotFoundError(InputError):
    """What the user named does not exist."""


class ConflictError(InputError):
    """The request is well formed, but not possible in the present state."""


class UnauthenticatedError(ArenaError):
    """The token is missing or unknown."""


class DeniedError(ArenaError):
    """The user is known but may not do this."""


class RateLimitedError(ArenaError):
    """The user must wait before trying again."""


class UnavailableError(ArenaError):
    """Something the arena relies on is down, full or missing."""
