"""Ranks a class for its bonuses. What play has settled between two teams is never played again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from arena.rating.beating import CHECKPOINTS, standard_error
from arena.rating.duels import HEATS, Duel, Duels
from arena.rating.meeting import Flags, Floats

_LEADERS = 2
_SPARE_PLACES = 2  # are settled too, so that a bonus that falls free can pass on without play
_MOST_LAPS_IN_A_HEAT = 30_000  # all teams together
_FEWEST_LAPS = 50
_CLEARLY_BETTER = 3.2  # standard errors; many pairs are compared, several times


@dataclass(frozen=True)
class Ranking:
    behind: Mapping[int, frozenset[int]] = field(default_factory=dict)  # those clearly better
    finalists: frozenset[int] = frozenset()  # two of them are tied unless one is behind the other

    def places(self, teams: Sequence[int], bonuses: int) -> dict[int, int]:
        """Of those who get a bonus. Teams that are too close to separate share the higher place."""
        contenders = self._contenders([team for team in teams if team in self.behind], bonuses)
        places, place = {}, 1
        for index, team in enumerate(contenders):
            above = set(contenders[:index])
            if all(above <= self.behind[other] for other in contenders[index:]):
                place = index + 1
            if place <= bonuses:
                places[team] = place
        return places

    def unsettled(self, teams: Sequence[int], bonuses: int) -> set[int]:
        """The new teams, and those who dropped out early and are now in reach of a bonus."""
        known = [team for team in teams if team in self.behind]
        contenders = self._contenders(known, bonuses)
        return set(teams) - set(known) | {
            team
            for team in set(contenders) - self.finalists
            if not all(self._are_apart(team, other) for other in contenders if other != team)
        }

    def _contenders(self, teams: Sequence[int], bonuses: int) -> list[int]:
        present = set(teams)
        ahead = {team: len(self.behind[team] & present) for team in teams}
        return sorted((team for team in teams if ahead[team] < bonuses), key=ahead.__getitem__)

    def _are_apart(self, one: int, other: int) -> bool:
        return one in self.behind[other] or other in self.behind[one]


def rank(
    duels: Duels, teams: Sequence[int], benchmarks: Sequence[int], bonuses: int, known: Ranking
) -> Ranking | list[Duel]:
    """The new ranking, or what must be played first. Every such duel has an unsettled team."""
    if not (unsettled := known.unsettled(teams, bonuses)):
        return known
    if to_play := duels.lacking(teams, benchmarks, 0, CHECKPOINTS[0]):
        return to_play
    ids = np.array(teams)
    better = np.array([[one in known.behind.get(other, ()) for other in teams] for one in teams])
    is_new = np.isin(ids, list(unsettled))
    is_open = (is_new[:, None] | is_new) & ~(better | better.T | np.eye(len(ids), dtype=bool))
    running, start = np.arange(len(ids)), CHECKPOINTS[-1]
    scores = duels.yardstick(teams, benchmarks, 0, CHECKPOINTS[0])
    for most in (*HEATS, 0):
        block = np.ix_(running, running)
        better[block] = np.where(is_open[block], _clearly_better(scores), better[block])
        kept = better[:, running].sum(0) < bonuses + _SPARE_PLACES
        running, scores = running[kept], scores[kept]
        in_doubt = (is_open & ~better & ~better.T)[np.ix_(running, running)]
        if not (most and in_doubt.any()):
            break
        best_first = running[np.argsort(-scores.sum(1), kind="stable")]
        leaders = ids[best_first[is_new[best_first]]][:_LEADERS].tolist()
        laps = max(_FEWEST_LAPS, min(most, _MOST_LAPS_IN_A_HEAT // (_LEADERS * len(running))))
        heat_of = ids[running].tolist(), leaders, start, laps
        if to_play := duels.lacking(*heat_of):
            return to_play
        scores = np.hstack([scores, duels.yardstick(*heat_of)])
        start += most
    return Ranking(
        {team: frozenset(ids[better[:, n]].tolist()) for n, team in enumerate(teams)},
        frozenset(ids[running].tolist()) & (known.finalists | unsettled),
    )


def _clearly_better(scores: Floats) -> Flags:
    gaps = (row - scores for row in scores)
    return np.array([gap.mean(1) > _CLEARLY_BETTER * standard_error(gap) for gap in gaps])
