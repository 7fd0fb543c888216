"""Plays one bot against copies of another until the sequential test has its answer."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from arena.rating.intervals import samples_of, win_rate_interval
from arena.rating.sequential import Finding, SequentialTest
from arena.referee.match import Conditions, MatchResult, Player, play_match
from arena.referee.parallel import joined, play_in_parts
from arena.referee.summary import meeting_of
from arena.replay.dealing import Dealing

_FIRST_DEALS, _MOST_DEALS = 400, 4000  # in one step
CHALLENGE_MARGIN = 0.02
_SECONDS_TO_SETTLE = 60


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
        finding = weigh(test, result)
        ((wins, games),) = samples_of(1, meetings)
        rate, interval = float(wins.sum() / games.sum()), win_rate_interval(wins, games)
        yield Comparison(finding, test.progress, int(games.sum()), rate, interval, result)


def weigh(test: SequentialTest, result: MatchResult) -> Finding:
    """Adds these games to what is known of the first player."""
    won = meeting_of(result).wins()
    test.add(0.5 + (won[:, 0] - won.mean(1)) / won.shape[1])
    return Finding.FAULT if result.replay.forfeits else test.finding


def play_until_settled(
    players: Sequence[Player],
    step: Dealing,
    conditions: Conditions,
    most_games: int,
    on_beat: Callable[[], None],
) -> MatchResult:
    """One match, of as many such steps as it takes."""
    test, parts, began = SequentialTest(CHALLENGE_MARGIN), list[MatchResult](), time.perf_counter()
    while True:
        part = replace(step, first_deal=step.first_deal + test.pairs)
        parts.append(play_match(players, part, conditions, on_beat=on_beat))
        finding, seconds = weigh(test, parts[-1]), time.perf_counter() - began
        is_spent = (len(parts) + 1) * step.games > most_games or seconds > _SECONDS_TO_SETTLE
        if finding is not Finding.UNDECIDED or is_spent:
            return joined(replace(step, deals=test.pairs), parts, seconds)
