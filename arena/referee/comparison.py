"""Plays one bot against copies of another until the sequential test has its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from arena.rating.intervals import samples_of, win_rate_interval
from arena.rating.sequential import Finding, SequentialTest
from arena.referee.match import Conditions, MatchResult, Player
from arena.referee.parallel import play_in_parts
from arena.referee.summary import meeting_of
from arena.replay.dealing import Dealing

_FIRST_DEALS, _MOST_DEALS = 400, 4000  # in one step


@dataclass(frozen=True)
class Comparison:
    """Of the first player, so far."""

    finding: Finding
    progress: float
    games: int
    win_rate: float
    interval: tuple[float, float]
    latest: MatchResult


def compare_bots(
    players: Sequence[Player], most: Dealing, conditions: Conditions, workers: int, margin: float
) -> Iterator[Comparison]:
    """Yields after each step, and plays no more deals than `most` has."""
    test, meetings, finding = SequentialTest(margin), [], Finding.UNDECIDED
    while finding is Finding.UNDECIDED and (left := most.deals - test.pairs):
        deals = min(left, _MOST_DEALS, max(_FIRST_DEALS, test.pairs // 2))
        step = replace(most, deals=deals, first_deal=test.pairs)
        result = play_in_parts(players, step, conditions, workers, lambda: None)
        meetings.append(meeting_of(result))
        won = meetings[-1].wins()
        test.add(0.5 + (won[:, 0] - won.mean(1)) / most.seats)
        finding = Finding.FAULT if result.replay.forfeits else test.finding
        ((wins, games),) = samples_of(1, meetings)
        rate, interval = float(wins.sum() / games.sum()), win_rate_interval(wins, games)
        yield Comparison(finding, test.progress, int(games.sum()), rate, interval, result)
