"""Says what a grading must play next, and in the end what it has found."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from arena.rating.beating import CHECKPOINTS, Result, judge
from arena.rating.bonus import Ranking, rank
from arena.rating.duels import Duel, Duels


@dataclass
class Assessment:
    """Final once nothing is left `to_play`."""

    ranking: Ranking
    results: dict[tuple[int, int], Result] = field(default_factory=dict)  # by team and benchmark
    to_play: list[Duel] = field(default_factory=list)
    unfit: set[int] = field(default_factory=set)  # benchmarks that forfeit too often to judge by


def assess(
    duels: Duels,
    teams: Sequence[int],
    benchmarks: Sequence[int],
    bonuses: int,
    judged: Collection[tuple[int, int]],
    ranking: Ranking,
) -> Assessment:
    """The pairs that are `judged`, and the `ranking`, stand from earlier gradings."""
    found = Assessment(ranking)
    for team in teams:
        for benchmark in benchmarks:
            if (team, benchmark) not in judged:
                _against_benchmark(duels, team, benchmark, found)
    if bonuses:
        ranked = rank(duels, teams, benchmarks, bonuses, ranking)
        if isinstance(ranked, Ranking):
            found.ranking = ranked
        else:
            found.to_play = list(dict.fromkeys(found.to_play + ranked))
    return found


def _against_benchmark(duels: Duels, team: int, benchmark: int, found: Assessment) -> None:
    shares = duels.shares(team, benchmark)
    if result := judge(shares, duels.seats):
        found.results[team, benchmark] = result
    elif end := next((end for end in CHECKPOINTS if end > len(shares)), None):
        found.to_play.append(Duel(team, benchmark, len(shares), end - len(shares)))
    else:
        found.unfit.add(benchmark)
