"""Numbers in a bot that a match can set and `arena tune` can search."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, overload

VARIABLE = "ARENA_PARAMETER_"  # and the name in capitals
LISTING = "ARENA_LIST_PARAMETERS"  # asks `serve` to print this word and `declared`, and return
declared: dict[str, dict[str, float]] = {}
_given: list[Mapping[str, str]] = [os.environ]


@overload
def parameter(name: str, default: int, low: int, high: int) -> int: ...
@overload
def parameter(name: str, default: float, low: float, high: float) -> float: ...
def parameter(name: str, default: Any, low: Any, high: Any) -> Any:
    """Call it as the bot loads. The value is a whole number if all three here are."""
    if not (name.isascii() and name.isidentifier()):
        raise ValueError(f"a parameter is named like a variable, not {name!r}")
    if not low <= default <= high:
        raise ValueError(f"the default of {name} must be from {low} to {high}, not {default}")
    declared[name.lower()] = {"default": default, "low": low, "high": high}
    value = float(_given[-1].get(VARIABLE + name.upper(), default))
    return round(value) if {type(default), type(low), type(high)} == {int} else value


@contextmanager
def given(variables: Mapping[str, str]) -> Iterator[None]:
    """In place of the environment, for a bot that is loaded into this process."""
    declared.clear()
    _given.append(variables)
    try:
        yield
    finally:
        _given.pop()
