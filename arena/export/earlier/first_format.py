"""Standings as export format 1 computed them: one pass of updates over sets of twelve laps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import exp, sqrt

import numpy as np

from arena.export.earlier.separation import clearly_better, fit_of
from arena.export.earlier.skill import NEWCOMER, Skill
from arena.export.earlier.third_format import rows_of
from arena.rating.meeting import Meeting
from arena.rating.standings import Standings

_LAPS_PER_SET = 12
_TieBreak = Callable[[list[int], list[float]], list[int]]
_Update = Callable[[list[Skill], list[int]], list[Skill]]


def possible_standings(
    players: int, meetings: Sequence[Meeting], system: str, checkpoints: int
) -> Iterator[Standings]:
    """The export does not say which version of OpenSkill wrote it, and they treat ties apart."""
    plain = [replace(meeting, forfeits=()) for meeting in meetings]
    better = clearly_better(fit_of(players, plain, players), checkpoints)
    played = {player for meeting in meetings for player in meeting.players}
    faults = [m.players[place] for m in meetings for place in m.forfeits]
    variants = [partial(_openskill, break_ties=way) for way in _TIE_BREAKS]
    for update in variants if system == "openskill" else [_trueskill()]:
        skills = [NEWCOMER] * players
        for _, _, seated, costs in _interleaved_sets(meetings):
            updated = update([skills[p] for p in seated], [sorted(costs).index(c) for c in costs])
            for player, skill in zip(seated, updated, strict=True):
                skills[player] = skill
        order = sorted(range(players), key=lambda p: (p not in played, -skills[p].score))
        ranks = [order.index(player) + 1 for player in range(players)]
        rows = rows_of(plain, skills, ranks, better, np.zeros(players, bool))
        rows = [row.model_copy(update={"faults": faults.count(row.player)}) for row in rows]
        yield Standings(rows, sum(meeting.games for meeting in meetings))


def _interleaved_sets(
    meetings: Sequence[Meeting],
) -> list[tuple[int, int, tuple[int, ...], list[int]]]:
    sets = []
    for meeting in meetings:
        ranks = meeting.rank_grid().astype(np.int64)
        starts = range(0, max(1, meeting.laps - _LAPS_PER_SET // 2), _LAPS_PER_SET)
        # Most wins take the set; placings break ties.
        costs = np.add.reduceat((ranks - 100_000 * (ranks == 1)).sum(1), starts).tolist()
        for start, cost in zip(starts, costs, strict=True):
            scrambled = (meeting.order + start + 1) * 0x9E3779B97F4A7C15 % 2**64
            sets.append((meeting.first_lap + start, scrambled, meeting.players, cost))
    return sorted(sets)


def _trueskill() -> _Update:
    import trueskill

    system = trueskill.TrueSkill(tau=0, draw_probability=0.2)

    def update(skills: list[Skill], ranks: list[int]) -> list[Skill]:
        with suppress(FloatingPointError):  # an upset too unlikely for floating point is left out
            teams = system.rate([[system.create_rating(*skill)] for skill in skills], ranks)
            return [Skill(rating.mu, rating.sigma) for (rating,) in teams]
        return skills

    return update


def _later_seat_loses_a_tie_for_first(ranks: list[int], _: list[float]) -> list[int]:
    costs, places = [rank or place for place, rank in enumerate(ranks)], [0]
    for place in range(1, len(costs)):
        places.append(place if costs[place - 1] < costs[place] else places[-1])
    return places


def _lower_score_loses_a_tie(ranks: list[int], scores: list[float]) -> list[int]:
    keys = [(rank, -score) for rank, score in zip(ranks, scores, strict=True)]
    return [0 if key == min(keys) else keys.index(key) for key in keys]


# Each takes a set's ranks in order, with the bots' scores, and gives the places that counted.
_TIE_BREAKS: list[_TieBreak] = [
    lambda ranks, _: ranks,  # OpenSkill 6.2
    _later_seat_loses_a_tie_for_first,  # 6.1.2 and 6.1.3
    _lower_score_loses_a_tie,  # 6.1.1
    lambda ranks, _: list(range(len(ranks))),  # 6.0.0 to 6.1.0
]


def _openskill(skills: list[Skill], ranks: list[int], break_ties: _TieBreak) -> list[Skill]:
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    counted = break_ties(sorted(ranks), [skills[seat].score for seat in order])
    places = dict(zip(order, counted, strict=True))
    updated = []
    for seat, (mu, sigma) in enumerate(skills):
        move = narrowing = 0.0
        for other, rival in enumerate(skills):
            if other != seat:
                spread = sqrt(sigma**2 + rival.sigma**2 + 2 * (NEWCOMER.sigma / 2) ** 2)
                chance = 1 / (1 + exp((rival.mu - mu) / spread))
                outcome = (places[seat] < places[other]) + (places[seat] == places[other]) / 2
                move += sigma**2 / spread * (outcome - chance)
                narrowing += (sigma / spread) ** 3 * chance * (1 - chance)
        updated.append(Skill(mu + move, sigma * sqrt(max(1 - narrowing, 1e-4))))
    return updated
