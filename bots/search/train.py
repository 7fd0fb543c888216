"""Fits weights.npz by proximal policy optimisation against `greedy`, at two seats under `quick`.

From the top of a checkout:  python bots/search/train.py --minutes 12
"""

import argparse
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from policy import Array, Watcher, Weights, candidates, count_cards, features, forward

from arena.engine import Move, Round, Rules
from arena.local import load_bot

HERE = Path(__file__).parent
GREEDY = load_bot("greedy")()
GAMES_PER_UPDATE = 2048
TRACE_DECAY = 0.75
CLIP = 0.2
DECISION_COST = 0.004  # against 2 for a win, so that quick games are preferred


class GreedyTurn:
    """The few fields that `greedy` reads, straight from the engine, which saves time."""

    def __init__(self, state: Round) -> None:
        self.state, self.legal, self.next_seat = state, state.legal, 1 - state.to_move
        self.plays = [move for move in state.legal if move.card]

    def __getattr__(self, name: str) -> Any:
        return self.state.hand(1 - self.next_seat) if name == "hand" else getattr(self.state, name)


@dataclass
class Table:
    state: Round
    seat: int
    watcher: Watcher = field(default_factory=lambda: Watcher(2))
    watched: int = 0
    decisions: list[int] = field(default_factory=list)

    def advance(self) -> bool:
        """Plays on to the learner's next choice; False if the round ends first."""
        state = self.state
        while not state.over:
            if len(state.legal) == 1:
                state.apply(state.legal[0])
            elif state.to_move != self.seat:
                state.apply(GREEDY.decide(GreedyTurn(state)))  # type: ignore[arg-type]
            else:
                history = state.history
                self.watcher.watch(history[self.watched :])
                self.watched = len(history)
                return True
        return False


class Network:
    def __init__(self, inputs: int, width: int, rng: np.random.Generator) -> None:
        shapes = {"w1": (inputs, width), "w2": (width, width // 2), "w3": (width // 2,)}
        self.weights: Weights = {
            name: (rng.normal(size=shape) / shape[0] ** 0.5).astype(np.float32)
            for name, shape in shapes.items()
        }
        self.weights |= {"b1": np.zeros(width, np.float32), "b2": np.zeros(width // 2, np.float32)}
        self._mean = {name: w * 0 for name, w in self.weights.items()}
        self._square = {name: w * 0 + 1e-6 for name, w in self.weights.items()}

    def ascend(self, inputs: Array, first: Array, second: Array, slope: Array, rate: float) -> None:
        """One Adam step, given the objective's slope in each row's score."""
        slope = slope.astype(np.float32)
        back2 = np.outer(slope, self.weights["w3"]) * (second > 0)
        back1 = back2 @ self.weights["w2"].T * (first > 0)
        gradients = {"w3": second.T @ slope, "w2": first.T @ back2, "w1": inputs.T @ back1}
        gradients |= {"b2": back2.sum(0), "b1": back1.sum(0)}
        for name, gradient in gradients.items():
            self._mean[name] += 0.1 * (gradient - self._mean[name])
            self._square[name] += 0.005 * (gradient**2 - self._square[name])
            self.weights[name] += rate * self._mean[name] / (np.sqrt(self._square[name]) + 1e-8)


def softmax(scores: Array, counts: Array) -> Array:
    starts = np.cumsum(counts) - counts
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), counts))
    return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts), counts))


def critic_view(rows: Array, tables: list[Table]) -> Array:
    """The critic also sees the other hand, which takes much of the luck out of its estimates."""
    other = count_cards([bytes(t.state.hand(1 - t.seat)) for t in tables])
    grid = other[:, 1:53].reshape(-1, 4, 13)
    length = grid.sum(2)
    in_force = length[np.arange(len(tables)), [t.state.color - 1 for t in tables]]
    extra = [
        other[:, 53:],
        grid[:, :, 10:].sum(1),
        np.sort(length) / 3,
        length.all(1),
        in_force > 0,
    ]
    return np.column_stack([rows, *extra, (length > 0).sum(1) / 2]).astype(np.float32)


def play(actor: Network, rng: np.random.Generator) -> tuple[list[Table], list[Array]]:
    tables = [Table(Round(Rules(), 2, rng.bytes(32)), n % 2) for n in range(GAMES_PER_UPDATE)]
    live, batches, decisions = tables, [], 0
    while live := [table for table in live if table.advance()]:
        legal = [candidates(t.state.legal, len(t.state.hand(t.seat))) for t in live]
        seen = [
            t.watcher.observe(t.state.hand(t.seat), 1 - t.seat, t.state.hand_sizes[1 - t.seat])
            for t in live
        ]
        rows, counts = features(seen, legal), np.array([len(moves) for moves in legal])
        chances = softmax(forward(actor.weights, rows)[2], counts)
        starts = np.cumsum(counts) - counts
        noisy = np.log(chances + 1e-12) + rng.gumbel(size=len(chances))
        picked = np.flatnonzero(noisy == np.repeat(np.maximum.reduceat(noisy, starts), counts))
        expected = np.add.reduceat(rows * chances[:, None], starts)
        batches.append(
            (rows, counts, picked - starts, chances[picked], critic_view(expected, live))
        )
        for table, choice in zip(live, (picked - starts).tolist(), strict=True):
            table.state.apply(table.state.legal[choice])
            table.decisions.append(decisions)
            decisions += 1
    return tables, [np.concatenate(column) for column in zip(*batches, strict=True)]


def advantages(tables: list[Table], values: list[float]) -> Array:
    result = [0.0] * len(values)
    for table in tables:
        following, trace = (1.0 if table.state.winner == table.seat else -1.0), 0.0
        for index in reversed(table.decisions):
            trace = following - DECISION_COST - values[index] + TRACE_DECAY * trace
            result[index], following = trace, values[index]
    return np.array(result)


def improve(actor: Network, critic: Network, rng: np.random.Generator, left: float) -> float:
    tables, (rows, counts, choices, old_chances, states) = play(actor, rng)
    values = forward(critic.weights, states)[2]
    gains = advantages(tables, values.tolist())
    starts, rate = np.cumsum(counts) - counts, 1.5e-3 * left + 5e-5
    for batch in np.array_split(rng.permutation(len(counts)), 16):
        sizes = counts[batch]
        offsets = np.cumsum(sizes) - sizes
        inputs = rows[np.repeat(starts[batch] - offsets, sizes) + np.arange(sizes.sum())]
        first, second, scores = forward(actor.weights, inputs)
        chances, picked = softmax(scores, sizes), offsets + choices[batch]
        ratio, gain = chances[picked] / old_chances[batch], gains[batch] / gains.std()
        push = gain * ratio * ((ratio - 1) * np.sign(gain) < CLIP)
        surprise = -np.log(chances + 1e-9)
        entropy = np.repeat(np.add.reduceat(chances * surprise, offsets), sizes)
        slope = chances * (0.01 * left * (surprise - entropy) - np.repeat(push, sizes))
        slope[picked] += push
        actor.ascend(inputs, first, second, slope / len(batch), rate)
        first, second, guess = forward(critic.weights, states[batch])
        error = values[batch] + gains[batch] - guess
        critic.ascend(states[batch], first, second, error / len(batch), rate)
    return float(np.mean([table.state.winner == table.seat for table in tables]))


def discourage_drawing(weights: Weights, probe: Table) -> None:
    """A learner that draws at random never wins, and so never learns what to do more of."""
    seen = probe.watcher.observe(probe.state.hand(0), 1, 7)
    rows = features([seen], [[Move.DRAW, Move.PASS]])
    weights["w1"][:, 0] = 2 * (rows[0] != rows[1])
    weights["w2"][:, 0] = 0
    weights["w2"][0, 0], weights["w3"][0] = 1.5, -1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=12, help="of CPU time")
    parser.add_argument("--out", type=Path, default=HERE / "weights.npz")
    arguments = parser.parse_args()
    rng = np.random.default_rng(0)
    probe = Table(Round(Rules(), 2), 0)
    probe.advance()
    row = features([probe.watcher.observe(probe.state.hand(0), 1, 7)], [[Move.DRAW]])
    actor = Network(row.shape[1], 96, rng)
    critic = Network(critic_view(row, [probe]).shape[1], 64, rng)
    discourage_drawing(actor.weights, probe)
    rates = []
    while (left := 1 - time.process_time() / (60 * arguments.minutes)) > 0:
        rates.append(improve(actor, critic, rng, left))
        if len(rates) % 20 == 0:
            print(
                f"{len(rates) * GAMES_PER_UPDATE:,} games: {np.mean(rates[-20:]):.1%}", flush=True
            )
            np.savez(arguments.out, **actor.weights)  # type: ignore[arg-type]
    np.savez(arguments.out, **actor.weights)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
