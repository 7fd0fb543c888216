"""Prints the WEIGHTS of bot.py: those under which `counter` best predicts the moves of `search`.

From the top of a checkout:  python -m bots.counter.fit
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arena.local import load_bot, play_match
from arena.sdk import Move, Turn
from bots.counter.bot import Reading

GAMES = 4000
Search: Any = load_bot("search")
examples: list[tuple[list[dict[str, float]], int]] = []


class Teacher(Search):  # type: ignore[misc]
    @classmethod
    def decide_batch(cls, bots: Sequence[Any], turns: Sequence[Turn]) -> list[Move]:
        moves: list[Move] = super().decide_batch(bots, turns)
        for turn, move in zip(turns, moves, strict=True):
            if move.card and len(turn.plays) > 1:
                options = list(map(Reading(turn).features, turn.plays))
                examples.append((options, turn.plays.index(move)))
        return moves


def main() -> None:
    play_match([Teacher, "greedy"], GAMES)
    options = [option for choices, _ in examples for option in choices]
    # `greedy` never challenges, so these games cannot price that risk; bot.py does.
    names = sorted({name for option in options for name in option} - {"risk of a challenge"})
    rows = np.array([[option.get(name, 0) for name in names] for option in options], float)
    counts = np.array([len(choices) for choices, _ in examples])
    starts = np.cumsum(counts) - counts
    chosen = rows[starts + [choice for _, choice in examples]].sum(0)
    weights = np.zeros(len(names))
    for _ in range(30):  # Newton's method on a softmax, with a light pull towards zero
        odds = np.exp(rows @ weights)
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), counts))[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ rows - means.T @ means + np.eye(len(names))
        weights += 0.5 * np.linalg.solve(curvature, chosen - means.sum(0) - weights)
    for name, weight in zip(names, weights, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
