"""Decides whether a bot clearly beats another, which fills every other seat.

A bot that is only equal passes under 1 time in 100. One that wins 2 games in 100 more than its
share passes 99 times in 100. This is Wald's sequential test between those two cases.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import log

import numpy as np

from arena.rating.meeting import Floats

CHECKPOINTS = (200, 500, 1000, 2000, 3000, 4500, 6500, 9000, 12_000)  # laps
_EDGE = 0.02
# The test looks only now and then, and so overshoots this. With the shortcut below, simulation on
# independent games puts each error rate at 0.7% for two seats, and lower for more.
_ENOUGH_EVIDENCE = log(1 / 0.016)
_OBVIOUS = 3.2  # standard errors. Wald's test alone is slow to accept a very large gap
_CLEARLY_BEHIND = 2.6  # standard errors


class Outcome(StrEnum):
    BEATEN = "beaten"
    CLOSE = "close"  # not shown to be better, nor to be worse
    LOST = "lost"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    win_rate: float
    games: int
    laps: int  # that were looked at, with any that do not count


def standard_error(shares: Floats) -> Floats:
    """Along the last axis. An imagined decisive lap keeps a run of ties from proving much."""
    laps = shares.shape[-1]
    return np.asarray(np.sqrt(shares.var(-1) * laps + 1) / laps)


def judge(shares: Floats, seats: int) -> Result | None:
    """None until the laps so far settle it. More laps never change a result.

    `shares` has the bot's share of the games of each lap, in the order of play, and NaN where the
    other bot forfeited.
    """
    for end in CHECKPOINTS:
        if len(shares) < end:
            break
        counted = shares[:end][~np.isnan(shares[:end])]
        if 2 * len(counted) >= end and (outcome := _outcome(counted, seats, end)):
            return Result(outcome, float(counted.mean()), len(counted) * seats, end)
    return None


def _outcome(shares: Floats, seats: int, checkpoint: int) -> Outcome | None:
    lead, error = float(shares.mean()) - 1 / seats, float(standard_error(shares))
    evidence = _EDGE * (lead - _EDGE / 2) / error**2
    needed = 0 if checkpoint == CHECKPOINTS[-1] else _ENOUGH_EVIDENCE
    if evidence > needed or lead > max(_EDGE, _OBVIOUS * error):
        return Outcome.BEATEN
    if evidence <= -needed or lead < min(0, _EDGE - _OBVIOUS * error):
        return Outcome.LOST if lead < -_CLEARLY_BEHIND * error else Outcome.CLOSE
    return None
