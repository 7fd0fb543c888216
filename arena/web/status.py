"""Which HTTP status stands for which error."""

from arena import errors

_STATUSES = (
    (errors.NotFoundError, 404),
    (errors.ConflictError, 409),
    (errors.InputError, 400),
    (errors.UnauthenticatedError, 401),
    (errors.DeniedError, 403),
    (errors.RateLimitedError, 429),
)


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 503)
