"""Makes weights.npz from nothing, by proximal policy optimisation in games against itself.

From the top of a checkout, on Linux:  OPENBLAS_NUM_THREADS=1 python bots/expert/train.py
Two processes play and learn at once, on weights that they share without a lock.
"""

import argparse
import mmap
import multiprocessing
import time
from pathlib import Path

import numpy as np
from network import Weights, layers
from senses import Array, Memory, describe, options

from arena.engine import Round, Rules

TABLES = [2] * 800 + [3] * 50 + [4] * 150  # the seats at each, in one batch
STEPS_PER_BATCH = 16
TRACE, CLIP, CURIOSITY, RATE = 0.75, 0.2, 0.015, 1.5e-3
DECISION_COST = 0.0005  # of a win, so that it prefers the shorter of two equal ways
RULES = Rules(max_turns=300)
# By kind of move. A beginner who draws half the time never finishes a round to learn from.
FIRST_LEANINGS = [0, 0, 0, 0, -1.5, -1.5, -2.5, -2.5, 0, -1]


class Table:
    def __init__(self, seats: int, key: bytes) -> None:
        self.state, self.memory, self.heard = Round(RULES, seats, key), Memory(seats), 0
        self.decisions: list[list[int]] = [[] for _ in range(seats)]

    def advance(self) -> bool:
        """To the next choice. False at the end of the round."""
        state = self.state
        while legal := state.legal:
            seat, sizes = state.to_move, state.hand_sizes
            self.moves = options(legal, sizes[seat]) if len(legal) > 1 else legal
            if len(self.moves) > 1:
                history, direction = state.history, state.direction
                self.memory.learn(history[self.heard :])
                self.heard = len(history)
                self.sight = self.memory.sight(state.hand(seat), sizes, seat, direction)
                self.next_hand = bytes(state.hand((seat + direction) % len(sizes)))
                return True
            state.apply(legal[0])
        return False


def shared_weights(inputs: int, width: int, rng: np.random.Generator) -> Weights:
    shapes = {"first": (inputs, width), "second": (width, 64), "last": (64,), "direct": (inputs,)}
    weights = {}
    for name, shape in (shapes | {"first_bias": (width,), "second_bias": (64,)}).items():
        memory = mmap.mmap(-1, 4 * int(np.prod(shape)))
        weights[name] = np.frombuffer(memory, np.float32).reshape(shape)
        if name in ("first", "second", "last"):
            weights[name][:] = rng.normal(
                0, shape[0] ** -0.5 / (10 if name == "last" else 1), shape
            )
    return weights


class Adam:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.moments = {name: (w * 0, w * 0 + 1e-5) for name, w in weights.items()}

    def climb(self, rows: Array, first: Array, second: Array, slope: Array, rate: float) -> None:
        slope = slope.astype(np.float32)
        upper = slope[:, None] * self.weights["last"] * (second > 0)
        lower = upper @ self.weights["second"].T
        lower *= first > 0
        gradients = {"first": rows.T @ lower, "second": first.T @ upper, "last": slope @ second}
        gradients |= {
            "first_bias": lower.sum(0),
            "second_bias": upper.sum(0),
            "direct": slope @ rows,
        }
        for name, (mean, square) in self.moments.items():
            mean += (gradients[name] - mean) / 10
            square += (gradients[name] ** 2 - square) / 200
            self.weights[name] += rate * mean / (np.sqrt(square) + 1e-8)


def chances_of(scores: Array, starts: Array, counts: Array) -> Array:
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(counts))
    return np.asarray(odds / np.add.reduceat(odds, starts).repeat(counts))


def secrets_of(tables: list[Table]) -> Array:
    """The next seat's hand. Only the critic sees it, to take luck out of its judgement."""
    owners = np.arange(len(tables)).repeat([len(table.next_hand) for table in tables])
    cards = np.frombuffer(b"".join([table.next_hand for table in tables]), np.uint8)
    held = np.bincount(55 * owners + cards, minlength=55 * len(tables)).reshape(-1, 55)
    grid = held[:, 1:53].reshape(-1, 4, 13)
    colors, numbers = grid.sum(2), grid[:, :, :10].sum((1, 2))
    follows = colors[np.arange(len(tables)), [table.memory.color - 1 for table in tables]] > 0
    facts = [
        held[:, 53:],
        grid[:, :, 10:].sum(1),
        np.sort(colors) / 3,
        np.sort(colors) > 0,
        follows,
    ]
    return np.column_stack([*facts, numbers / 4, numbers <= 1]).astype(np.float32)


def self_play(actor: Weights, rng: np.random.Generator) -> tuple[list[Table], list[Array]]:
    live = tables = [Table(seats, rng.bytes(32)) for seats in TABLES]
    steps, made = [], 0
    while live := [table for table in live if table.advance()]:
        moves = [table.moves for table in live]
        rows = describe([table.sight for table in live], moves)
        counts = np.array([len(own) for own in moves])
        starts = counts.cumsum() - counts
        chances = chances_of(layers(actor, rows)[2], starts, counts)
        ticket = np.arange(len(live)) + rng.random(len(live))
        choices = (chances.cumsum(dtype=float).searchsorted(ticket) - starts).clip(0, counts - 1)
        outlook = np.hstack([np.add.reduceat(rows * chances[:, None], starts), secrets_of(live)])
        steps.append((rows, counts, choices, chances[starts + choices], outlook))
        for table, choice in zip(live, choices.tolist(), strict=True):
            table.decisions[table.state.to_move].append(made)
            table.state.apply(table.moves[choice])
            made += 1
    return tables, [np.concatenate(part) for part in zip(*steps, strict=True)]


def surprises(tables: list[Table], values: list[float]) -> Array:
    """How much better than the critic expected each decision turned out."""
    found = [0.0] * len(values)
    for table in tables:
        for seat, own in enumerate(table.decisions):
            target = float(seat == table.state.winner)
            for index in own[::-1]:
                found[index] = target - DECISION_COST - values[index]
                target = values[index] + TRACE * found[index]
    return np.array(found, np.float32)


def learn(actor: Adam, critic: Adam, rng: np.random.Generator, left: float) -> int:
    tables, (rows, counts, choices, then, outlooks) = self_play(actor.weights, rng)
    values = layers(critic.weights, outlooks)[2]
    gains = surprises(tables, values.tolist())
    firsts, rate, usual_gain = counts.cumsum() - counts, RATE * (left + 0.02), gains.std()
    for some in np.array_split(rng.permutation(len(counts)), STEPS_PER_BATCH):
        sizes = counts[some]
        starts = sizes.cumsum() - sizes
        own = rows[(firsts[some] - starts).repeat(sizes) + np.arange(sizes.sum())]
        *hidden, scores = layers(actor.weights, own)
        now, made = chances_of(scores, starts, sizes), starts + choices[some]
        change = now[made] / (then[some] + 1e-9)
        unclipped = np.where(gains[some] > 0, change < 1 + CLIP, change > 1 - CLIP)
        pull = unclipped * np.minimum(change, 3) * gains[some] / usual_gain
        logs = np.log(now + 1e-9)
        variety = np.add.reduceat(now * logs, starts).repeat(sizes) - logs
        slope = now * (CURIOSITY * left * variety - pull.repeat(sizes))
        slope[made] += pull
        actor.climb(own, hidden[0], hidden[1], slope / len(some), rate)
        *hidden, guess = layers(critic.weights, own := outlooks[some])
        critic.climb(own, hidden[0], hidden[1], (values + gains)[some] - guess, rate / 2)
    return len(counts)


def train(actor: Weights, critic: Weights, minutes: float, seed: int, out: Path) -> None:
    rng, learners, batches = np.random.default_rng(seed), (Adam(actor), Adam(critic)), 0
    while (left := 1 - time.process_time() / (60 * minutes)) > 0:
        decisions, batches = learn(*learners, rng, left), batches + 1
        if seed == 1 and batches % 20 == 0:
            print(f"{batches * len(TABLES):,} games, {decisions / len(TABLES):.0f} decisions each")
            np.savez(out, **actor)  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=14, help="of CPU time in each process")
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("weights.npz"))
    given, rng = parser.parse_args(), np.random.default_rng(0)
    (table := Table(2, bytes(32))).advance()
    inputs = describe([table.sight], [table.moves]).shape[1]
    actor = shared_weights(inputs, 128, rng)
    critic = shared_weights(inputs + secrets_of([table]).shape[1], 96, rng)
    actor["direct"][: len(FIRST_LEANINGS)] = FIRST_LEANINGS
    fork = multiprocessing.get_context("fork")
    other = fork.Process(target=train, args=(actor, critic, given.minutes, 2, given.out))
    other.start()
    train(actor, critic, given.minutes, 1, given.out)
    other.join()
    np.savez(given.out, **actor)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
