"""TrueSkill or OpenSkill ratings, from sets of deals taken in a fixed, interleaved order."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from arena.rating.meeting import Meeting

# One update costs about as much as a round, so updating per set keeps rating cheap, and a set is
# still short enough for the weaker bot to win many.
DEALS_PER_SET = 12
_DRAW_PROBABILITY = 0.2  # about how often two equal bots tie a set
_Rate = Callable[[list[list[Any]], list[int]], Sequence[Sequence[Any]]]


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def score(self) -> float:
        return self.mu - 3 * self.sigma


NEWCOMER = Skill(25, 25 / 3)  # where both systems start


def rate(players: int, meetings: Sequence[Meeting], system: str) -> list[Skill]:
    newcomer, update = _openskill() if system == "openskill" else _trueskill()
    ratings = [newcomer() for _ in range(players)]
    for _, _, seated, costs in _interleaved_sets(meetings):
        ordered = sorted(costs)
        updated = update([[ratings[p]] for p in seated], [ordered.index(cost) for cost in costs])
        for player, (rating,) in zip(seated, updated, strict=True):
            ratings[player] = rating
    return [Skill(rating.mu, rating.sigma) for rating in ratings]


def _interleaved_sets(
    meetings: Sequence[Meeting],
) -> list[tuple[int, int, tuple[int, ...], list[int]]]:
    """All first sets come before any second set, or the earliest pairings would weigh more."""
    sets = []
    for meeting in meetings:
        ranks = meeting.rank_grid().astype(np.int64)
        starts = range(0, max(1, meeting.deals - DEALS_PER_SET // 2), DEALS_PER_SET)
        # Most wins take the set; placings break ties.
        costs = np.add.reduceat((ranks - 100_000 * (ranks == 1)).sum(1), starts).tolist()
        for start, cost in zip(starts, costs, strict=True):
            scrambled = (meeting.order + start + 1) * 0x9E3779B97F4A7C15 % 2**64
            sets.append((meeting.first_deal + start, scrambled, meeting.players, cost))
    return sorted(sets)


def _trueskill() -> tuple[Callable[[], Any], _Rate]:
    import trueskill

    # A version never changes, so nothing should be forgotten: tau is 0.
    system = trueskill.TrueSkill(tau=0, draw_probability=_DRAW_PROBABILITY)

    def update(teams: list[list[Any]], ranks: list[int]) -> Sequence[Sequence[Any]]:
        try:
            return list(system.rate(teams, ranks))
        except FloatingPointError:  # an upset too unlikely for floating point: leave it out
            return teams

    return system.create_rating, update


def _openskill() -> tuple[Callable[[], Any], _Rate]:
    from openskill.models import BradleyTerryFull

    system = BradleyTerryFull(tau=0)
    return system.rating, lambda teams, ranks: system.rate(teams, ranks=list(map(float, ranks)))
