"""Plays by a network that learnt from games against itself. `train.py` made it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from network import layers
from senses import Memory, describe, options

from arena.sdk import Bot, Move, RoundEnd, Turn, serve

with np.load(Path(__file__).with_name("weights.npz")) as stored:
    # In double precision, and rounded below, a score does not depend on the size of its batch.
    WEIGHTS = {name: stored[name].astype(float) for name in stored}


class Expert(Bot):
    memory: Memory | None = None

    def decide(self, turn: Turn) -> Move:
        return self.decide_batch([self], [turn])[0]

    @classmethod
    def decide_batch(cls, bots: Sequence[Self], turns: Sequence[Turn]) -> list[Move]:
        sights = [bot.look(turn) for bot, turn in zip(bots, turns, strict=True)]
        choices = [
            options(turn.legal, len(turn.hand)) or [under_house_rules(turn)] for turn in turns
        ]
        # Any move will do to describe a choice that has been made already.
        described = [own if len(own) > 1 else [Move.DRAW] for own in choices]
        scores = iter(layers(WEIGHTS, describe(sights, described))[2].round(4).tolist())
        return [max(own, key=lambda _: next(scores)) for own in choices]

    def look(self, turn: Turn) -> bytes:
        news = turn.events if self.memory else turn.history
        self.memory = self.memory or Memory(turn.seats)
        self.memory.learn(news)
        return self.memory.sight(turn.hand, turn.hand_sizes, turn.seat, turn.direction)

    def round_ended(self, end: RoundEnd) -> None:
        self.memory = None


def under_house_rules(turn: Turn) -> Move:
    """It always stacks, catches and jumps in, and swaps for a smaller hand."""
    if turn.legal[0].swap_with is None:
        held = [card.color for card in turn.hand]
        return max(turn.plays, key=lambda move: held.count(move.color), default=turn.legal[0])
    sizes = dict(enumerate(turn.hand_sizes))
    return min(turn.legal[::-1], key=lambda move: sizes.get(move.swap_with, sizes[turn.seat]))  # type: ignore[arg-type]


if __name__ == "__main__":
    serve(Expert)
