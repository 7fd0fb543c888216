"""Prints hashes of what seeded matches send, record and count, and of sampled rounds.

It uses only what the first release had, so that release made tests/fixtures/golden/games.txt.
"""

from hashlib import sha256
from itertools import product
from random import Random

from arena.engine import Move, Round, Rules, sample_round
from arena.local import play_match
from arena.referee import in_process
from arena.sdk import Bot

CHANGES = [
    {},
    {"wild_draw_four": "strict", "draw_to_match": True},
    {"wild_draw_four": "free", "stacking": "same", "max_turns": 40},
    {"scoring": "lowest", "target": 200, "jump_in": True, "hand_size": 2},
    {"hand_size": 9, "seven_o": True, "uno_penalty": 20},
]
TABLES = [
    (preset, changes, seats)
    for preset, changes, seats in product(("quick", "classic", "party"), CHANGES, (2, 3, 10))
]


class Erratic(Bot):
    def decide(self, turn):
        if self.rng.random() < 0.4:
            turn.skip_uno_call()
        legal = turn.legal if self.rng.random() < 0.25 else turn.plays or turn.legal
        return self.rng.choice(legal)


def of_a_match(rules, seats):
    digest, plain = sha256(), in_process.request_bodies

    def overheard(tables, round_ends):
        bodies = plain(tables, round_ends)
        digest.update(repr(bodies).encode())
        return bodies

    in_process.request_bodies = overheard
    try:
        games = (24 if rules.scoring == "single" else 2) if seats < 10 else 1
        match = play_match([Erratic] * seats, games, rules, seed=seats)
    finally:
        in_process.request_bodies = plain
    counted = [(b.wins, b.points, b.cards_played, b.cards_drawn) for b in match.bots]
    digest.update(repr((match._replay.moves_hash(), counted)).encode())
    return digest.hexdigest()[:12]


def of_samples(rules, seats):
    digest, rng, state = sha256(), Random(1), Round(rules, seats, 5)
    for step in range(150):
        if state.over:
            break
        if step % 10 == 0 or Move.CHALLENGE in state.legal:
            guess = sample_round(state.view(state.to_move), rng)
            guess.apply(guess.legal[-1])
            digest.update(repr((guess.history, guess.draw_pile, guess.legal)).encode())
        state.apply(rng.choice(state.legal), rng.random() < 0.5)
    return digest.hexdigest()[:12]


def perft(state, depth):
    """The number of ways to make the next `depth` moves, with and without calling UNO."""
    if not depth or state.over:
        return 1
    total, one_left = 0, len(state.hand(state.to_move)) == 2
    for move in state.legal:
        for call_uno in (True, False) if one_left and move.card else (True,):
            after = state.copy()
            after.apply(move, call_uno)
            total += perft(after, depth - 1)
    return total


def lines():
    for preset, changes, seats in TABLES:
        rules = Rules.preset(preset).with_options(changes)
        name = " ".join([preset, *(f"{k}={v}" for k, v in changes.items()), f"seats={seats}"])
        yield f"{of_a_match(rules, seats)} {of_samples(rules, seats)} {name}"


if __name__ == "__main__":
    print(*lines(), sep="\n")
