"""Decides what each team has earned, and what must be played before luck has no say in it.

All teams play the same deals against the same opponent, who fills every other seat. So two teams
are compared deal by deal, and bots that play alike get exactly the same results.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arena.rating.meeting import Floats, Meeting
from arena.rating.separation import Flags

# Against a benchmark, a team plays on to each of these deals until its result is clear.
_CHECKPOINTS = (0, 200, 500, 1000, 2000, 4000, 8000)
_CLEAR = 2.6  # standard errors
_EXACT = 0.001  # a standard error that leaves luck nothing to decide, as between two copies
# For the bonus, those still in the running play the leaders of the moment.
_HEATS = (400, 800, 1600, 3200)  # deals against each leader
_LEADERS = 2
_MOST_DEALS_IN_A_HEAT = 30_000  # all teams together
_CLEARLY_BETTER = 3.2  # standard errors; many pairs are compared, several times
_ALL_DEALS = _CHECKPOINTS[-1] + sum(_HEATS)


class Duel(NamedTuple):
    team: int
    opponent: int
    first_deal: int
    deals: int


@dataclass(frozen=True)
class Result:
    """Of one team against one benchmark."""

    beaten: bool
    win_rate: float
    games: int
    forfeited: bool


@dataclass
class Assessment:
    """Final once nothing is left `to_play`."""

    results: dict[tuple[int, int], Result] = field(default_factory=dict)
    places: dict[int, int] = field(default_factory=dict)  # of those who get a bonus; ties share one
    to_play: list[Duel] = field(default_factory=list)


def standard_error(shares: Floats) -> Floats:
    """Along the last axis. An imagined decisive deal keeps a run of ties from proving much."""
    deals = shares.shape[-1]
    return np.asarray(np.sqrt(shares.var(-1) * deals + 1) / deals)


def is_clear(shares: Floats, seats: int) -> bool:
    error = float(standard_error(shares))
    return error < _EXACT or abs(float(shares.mean()) - 1 / seats) > _CLEAR * error


def assess(
    teams: Sequence[int],
    benchmarks: Sequence[int],
    bonuses: int,
    seats: int,
    played: Iterable[Meeting],
) -> Assessment:
    """In each meeting the team has the first place, and its opponent all the others."""
    record, assessment = _Record(played, seats), Assessment()
    for team in teams:
        for benchmark in benchmarks:
            _against_benchmark(record, team, benchmark, assessment)
    if bonuses and teams:
        _for_the_bonus(record, list(teams), benchmarks, bonuses, assessment)
    return assessment


class _Record:
    def __init__(self, played: Iterable[Meeting], seats: int) -> None:
        self.seats = seats
        self.forfeits: dict[tuple[int, int], int] = {}  # the first deal of the team's first
        self._shares: dict[tuple[int, int], Floats] = {}
        self._spoilt: dict[int, Flags] = {}  # deals on which an opponent forfeited against anyone
        for meeting in played:
            team, opponent = pair = meeting.players[0], meeting.players[1]
            shares = self._shares.setdefault(pair, np.full(_ALL_DEALS, np.nan))
            shares[meeting.span] = meeting.wins()[:, 0] / seats
            if 0 in meeting.forfeits:
                self.forfeits[team, opponent] = min(
                    meeting.first_deal, self.forfeits.get(pair, _ALL_DEALS)
                )
            elif meeting.forfeits:
                self._spoilt.setdefault(opponent, np.zeros(_ALL_DEALS, bool))[meeting.span] = True

    def shares(self, team: int, opponent: int, deals: slice) -> Floats | None:
        """Of the games of each deal. None until all have been played."""
        if team == opponent:
            return np.full(_ALL_DEALS, 1 / self.seats)[deals]
        shares = self._shares.get((team, opponent))
        return None if shares is None or np.isnan(shares[deals]).any() else shares[deals]

    def yardstick(self, teams: list[int], opponents: Sequence[int], deals: slice) -> Floats | None:
        """[team][deal], over all the opponents together. Their own forfeits count for nobody."""
        total = np.zeros((len(teams), deals.stop - deals.start))
        for opponent in opponents:
            rows = [self.shares(team, opponent, deals) for team in teams]
            if any(row is None for row in rows):
                return None
            sound = ~self._spoilt.get(opponent, np.zeros(_ALL_DEALS, bool))[deals]
            total += np.array(rows) * sound
        return total


def _against_benchmark(record: _Record, team: int, benchmark: int, assessment: Assessment) -> None:
    for start, end in pairwise(_CHECKPOINTS):
        shares = record.shares(team, benchmark, slice(0, end))
        if shares is None:
            assessment.to_play.append(Duel(team, benchmark, start, end - start))
            return
        if end == _CHECKPOINTS[-1] or is_clear(shares, record.seats):
            rate, forfeited = (
                float(shares.mean()),
                record.forfeits.get((team, benchmark), end) < end,
            )
            beaten = rate > 1 / record.seats + 1e-9
            assessment.results[team, benchmark] = Result(
                beaten, rate, end * record.seats, forfeited
            )
            return


def _for_the_bonus(
    record: _Record,
    running: list[int],
    benchmarks: Sequence[int],
    bonuses: int,
    assessment: Assessment,
) -> None:
    scores = record.yardstick(running, benchmarks, slice(0, _CHECKPOINTS[1]))
    start = _CHECKPOINTS[-1]
    for heat, most in enumerate((*_HEATS, 0)):
        if scores is None:
            return
        order = np.argsort(-scores.sum(1), kind="stable")
        better = _clearly_better(scores[order])
        kept = better.sum(0) < bonuses
        running, scores, better = (
            [running[n] for n in order[kept]],
            scores[order[kept]],
            better[kept][:, kept],
        )
        # A tie ends only where all above are clearly better than all below.
        breaks = [n for n in range(len(running)) if better[:n, n:].all()]
        places = [1 + max(n for n in breaks if n <= index) for index in range(len(running))]
        alike = all(
            (scores[n] == scores[place - 1]).all()
            for n, place in enumerate(places)
            if place <= bonuses
        )
        if len(running) == 1 or not most or (alike and heat):
            assessment.places = {t: p for t, p in zip(running, places, strict=True) if p <= bonuses}
            return
        deals = max(50, min(most, _MOST_DEALS_IN_A_HEAT // (_LEADERS * len(running))))
        leaders = running[:_LEADERS]
        more = record.yardstick(running, leaders, slice(start, start + deals))
        if more is None:
            pairs = ((team, leader) for team in running for leader in leaders if team != leader)
            assessment.to_play += [Duel(*pair, start, deals) for pair in pairs]
        scores = None if more is None else np.hstack([scores, more])
        start += most


def _clearly_better(scores: Floats) -> Flags:
    gaps = (row - scores for row in scores)
    return np.array([gap.mean(1) > _CLEARLY_BETTER * standard_error(gap) for gap in gaps])
