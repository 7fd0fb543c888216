"""Turns groups into matches: who sits after whom, on which laps, in pieces of bounded length."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from arena.engine import Rules
from arena.replay.dealing import decisions_per_game
from arena.tournament.groups import Group

_FEW_SEATINGS = 240
_LONGEST_MATCH_SECONDS = 180
_TRIAL_DECISIONS = 1600


class Fixture(NamedTuple):
    players: Group  # in seat order
    first_lap: int
    laps: int


def fixtures(groups: Sequence[Group], first_lap: int, laps: int, longest: int) -> list[Fixture]:
    """Every group plays the same laps, at most `longest` of them in one match."""
    orders = seat_orders(len(groups[0])) if groups else []
    # A few groups each go through all the orders; many groups take one each and even out together.
    each = min(len(orders), laps) if len(groups) * len(orders) <= _FEW_SEATINGS else 1
    pieces = each * ceil(laps / longest / max(each, 1))
    bounds = [first_lap + laps * piece // pieces for piece in range(pieces + 1)] if groups else []
    follows: Counter[tuple[int, int]] = Counter()
    result = []
    for piece, (start, end) in enumerate(pairwise(bounds)):
        for group in groups:
            seatings = [tuple(group[place] for place in order) for order in orders]
            if each == len(orders):
                seating = seatings[piece % each]
            else:
                seating = min(seatings, key=lambda s: sum(map(follows.__getitem__, _follows(s))))
                follows.update(_follows(seating))
            if end > start:
                result.append(Fixture(seating, start, end - start))
    return result


def lap_after(played: Sequence[Fixture]) -> int:
    return max((fixture.first_lap + fixture.laps for fixture in played), default=0)


def seat_orders(seats: int) -> list[Group]:
    """Orders round a table in which everyone sits after everyone else equally often.

    One player stays put while the others follow the zigzag 0, 1, -1, 2, -2, ... turned one step
    each time (Walecki's construction).
    """
    ring = seats - 1
    zigzag = [(step + 1) // 2 * (1 if step % 2 else -1) for step in range(ring)]
    orders = [(0, *(1 + (place + turn) % ring for place in zigzag)) for turn in range(ring)]
    if ring % 2 and seats > 2:
        orders += [(0, *order[:0:-1]) for order in orders]
    return orders


def longest_match(rules: Rules, seats: int, increment: float) -> int:
    """The most laps that keep a match to a few minutes even if every bot uses its whole clock."""
    seconds_per_lap = seats * decisions_per_game(rules, seats) * max(increment, 0.001)
    return max(1, int(_LONGEST_MATCH_SECONDS / seconds_per_lap))


def trial_laps(rules: Rules, seats: int) -> int:
    """So few that they take a second or two even at full clocks."""
    return ceil(_TRIAL_DECISIONS / seats / decisions_per_game(rules, seats))


def _follows(seating: Group) -> list[tuple[int, int]]:
    return list(pairwise((*seating, seating[0])))
