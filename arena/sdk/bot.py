"""The class that a Python bot extends."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Self

from arena.engine import Event, Move
from arena.sdk.turn import Turn


@dataclass(frozen=True, slots=True)
class RoundEnd:
    seat: int  # your own
    winner: int
    scores: tuple[int, ...]
    ranks: tuple[int, ...]  # by seat, 1 being best; empty unless the game is over too
    events: tuple[Event, ...]  # since your last turn


class Bot:
    """Override `decide`. The arena makes one instance for each game, with no arguments."""

    _seed = 0

    @cached_property
    def rng(self) -> Random:
        """Use this for every random choice, and a match can be repeated from its seed."""
        return Random(self._seed)

    def decide(self, turn: Turn) -> Move:
        """Return one of `turn.legal`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method decide(self, turn)")

    @classmethod
    def decide_batch(cls, bots: Sequence[Self], turns: Sequence[Turn]) -> Sequence[Move]:
        """Override this to answer many tables in one pass. `bots[i]` plays `turns[i]`."""
        return [bot.decide(turn) for bot, turn in zip(bots, turns, strict=True)]

    def round_ended(self, end: RoundEnd) -> None:
        """Override this to hear how each round ended."""


def seeded(bot_class: type[Bot], seed: int) -> Bot:
    bot = bot_class.__new__(bot_class)
    bot._seed = seed  # noqa: SLF001 (before __init__, which may want self.rng)
    bot.__init__()  # type: ignore[misc]
    return bot
