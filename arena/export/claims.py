"""Compares what an export says with what it should."""

from math import isclose

from arena.errors import ArenaError


class MismatchError(ArenaError):
    """The export says something that its moves do not bear out."""


def must_agree(what: str, claimed: object, found: object) -> None:
    if isinstance(claimed, float | int) and isinstance(found, float):
        agree = isclose(claimed, found, abs_tol=1e-6)
    else:
        agree = claimed == found
    if not agree:
        raise MismatchError(f"{what}: the export says {claimed}, but it should be {found}")
