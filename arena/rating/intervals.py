"""A win rate's 95% interval. A sample is a lap, with any on the same cards, or a forfeit."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from arena.rating.meeting import Floats, Meeting, by_deck

Z = 1.959964
# A little under 5%, which leaves room for the normal approximation and for the test of forfeits.
FALSE_ALARMS = 0.04


def win_rate_interval(wins: Floats, games: Floats) -> tuple[float, float]:
    """Wilson's interval, at the number of independent games that would be as informative.

    `wins` and `games` hold one total for each sample.
    """
    total, laps = float(games.sum()), int((games > 0).sum())
    if not total:
        return 0.0, 1.0
    rate = float(wins.sum()) / total
    # One imagined lap of the widest spread keeps a run of identical laps from proving anything.
    imagined = (total / laps) ** 2
    variance = (float(((wins - rate * games) ** 2).sum()) + imagined / 4) / total**2
    return wilson(rate, (rate * (1 - rate) + 1 / (4 * laps)) / variance)


def wilson(rate: float, samples: float) -> tuple[float, float]:
    pull = Z**2 / samples
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
    return min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))


def student(z: float, laps: Floats) -> Floats:
    """A variance from few laps is itself uncertain: this widens `z` to Student's t, by series."""
    freedom = (laps - 1).clip(0.5)
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return np.asarray(t * np.sqrt(1 + 1 / freedom))


def samples_of(players: int, meetings: Sequence[Meeting]) -> list[tuple[Floats, Floats]]:
    """The wins and the games of each of the first `players` players, one total for each sample."""
    parts: list[list[Floats]] = [[np.zeros((2, 0))] for _ in range(players)]
    for meeting in meetings:
        for player, won in zip(meeting.players, meeting.total_wins, strict=True):
            if meeting.forfeits and player < players:
                parts[player].append(np.array([[won], [meeting.games]], float))
    for group in by_deck([meeting for meeting in meetings if not meeting.forfeits]):
        laps = max(meeting.span.stop for meeting in group)
        totals = {p: np.zeros((2, laps)) for p in {p for m in group for p in m.players}}
        for meeting in group:
            for player, wins in zip(meeting.players, meeting.wins().T, strict=True):
                totals[player][0, meeting.span] += wins
                totals[player][1, meeting.span] += len(meeting.players)
        for player, total in totals.items():
            if player < players:
                parts[player].append(total)
    return [(wins, games) for wins, games in map(np.hstack, parts)]
