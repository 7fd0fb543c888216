"""How an error is told over HTTP."""

import re

from arena import errors
from arena.sandbox.spec import SandboxError

_STATUSES = (
    (errors.NotFoundError, 404),
    (errors.ConflictError, 409),
    (errors.TooLargeError, 413),
    (errors.InputError, 400),
    (errors.UnauthenticatedError, 401),
    (errors.DeniedError, 403),
    (errors.RateLimitedError, 429),
)


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 503)


def in_browser(error: Exception) -> str:
    """A sentence for someone who has no terminal."""
    message = re.sub(r"[,;] [^,;]*`arena [^`]*`.*", "", errors.for_strangers(error))
    if isinstance(error, errors.UnauthenticatedError):
        message = (
            "your session has ended or never began, so nothing was done. Sign in, and try again"
        )
    elif isinstance(error, SandboxError):
        message = "this server cannot run bots at the moment; tell whoever runs it"
    is_a_word = message.partition(" ")[0].isalpha()  # and not a file's name
    return (message[0].upper() + message[1:] if is_a_word else message) + "."
