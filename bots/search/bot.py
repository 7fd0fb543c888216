"""Plays the move that a trained network scores highest, for all tables in one pass."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from policy import Observation, Watcher, candidates, features, forward

from arena.sdk import Bot, Decision, Move, RoundEnd, Turn, serve

# The last bits of a matrix product vary with its size, and a game must not: so scores are
# computed in double precision and then rounded.
WEIGHTS = {k: w.astype(float) for k, w in np.load(Path(__file__).with_name("weights.npz")).items()}
LEARNED = (Decision.TURN, Decision.DRAWN_CARD)


class Search(Bot):
    watcher: Watcher | None = None

    @classmethod
    def decide_batch(cls, bots: Sequence[Self], turns: Sequence[Turn]) -> list[Move]:
        seen = [bot.observe(turn) for bot, turn in zip(bots, turns, strict=True)]
        options = [candidates(turn.legal, turn.hand_sizes[turn.seat]) for turn in turns]
        scores = forward(WEIGHTS, features(seen, options))[2]
        rounded = np.round(scores, 4).tolist()
        moves, start = [], 0
        for turn, legal in zip(turns, options, strict=True):
            own = rounded[start : start + len(legal)]
            start += len(own)
            best = legal[own.index(max(own))]
            moves.append(best if turn.decision in LEARNED else by_rule(turn))
        return moves

    def observe(self, turn: Turn) -> Observation:
        self.watcher = self.watcher or Watcher(turn.seats)
        self.watcher.watch(turn.events)
        return self.watcher.observe(turn.hand, turn.next_seat, turn.hand_sizes[turn.next_seat])

    def round_ended(self, end: RoundEnd) -> None:
        self.watcher = None


def by_rule(turn: Turn) -> Move:
    """Stack, catch and jump in whenever possible, and swap for the smallest hand."""
    if turn.decision is not Decision.SWAP:
        colors = [card.color for card in turn.hand]
        return max(turn.plays, key=lambda move: colors.count(move.color), default=turn.legal[0])
    sizes = turn.hand_sizes
    best = min(turn.legal[:-1], key=lambda move: sizes[move.swap_with or 0])
    return best if sizes[best.swap_with or 0] < sizes[turn.seat] else Move.DECLINE


if __name__ == "__main__":
    serve(Search)
