"""Asks the person at the terminal before a change that costs something. No script is asked."""

import sys
from collections.abc import Callable, Sequence

from typer import confirm

from arena.calls.base import CostlyAnswer
from arena.cli.output import tame


def can_ask(*unwanted: bool) -> bool:
    """Return whether a person is at the terminal, and has given none of these options."""
    return sys.stdin.isatty() and not any(unwanted)


def agree_to(effects: Sequence[str]) -> None:
    """Name what a change will cost, and end the command unless the person goes on."""
    if effects:
        confirm(tame(" ".join([*effects, "Go on?"])), abort=True, err=True)


def after_asking(change: Callable[..., CostlyAnswer], *unwanted: bool) -> CostlyAnswer:
    """Make a change, once any person at the terminal has agreed to its costs."""
    if can_ask(*unwanted):
        agree_to(change(dry_run=True).effects)
    return change()
