"""Which function serves which call of the Arena service."""

from collections.abc import Callable
from typing import Any, TypeVar

UseCase = TypeVar("UseCase", bound=Callable[..., Any])
USE_CASES: dict[type, Callable[..., Any]] = {}


def use_case(function: UseCase) -> UseCase:
    """It serves the call whose request it takes."""
    USE_CASES[function.__annotations__["request"]] = function
    return function
