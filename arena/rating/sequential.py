"""Decides whether one bot is better than another, in as few laps as it can.

Two of Wald's tests run side by side on the mean score of a lap: 50% against 50% plus the margin,
and 50% against 50% minus it. Both use the normal approximation with the observed variance, so they
hold whether or not the games of a lap share their cards.
"""

from enum import StrEnum
from math import log

from arena.rating.meeting import Floats

# Wald's bounds assume a known variance, so these aim a little under the 5% that is promised.
_FALSE_ALARMS = _MISSES = 0.04
_ACCEPT = log((1 - _MISSES) / (_FALSE_ALARMS / 2))
_REJECT = log(_MISSES / (1 - _FALSE_ALARMS / 2))


class Finding(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    NO_DIFFERENCE = "no_difference"
    UNDECIDED = "undecided"
    FAULT = "fault"  # a bot forfeited, which says nothing of how well it plays


class SequentialTest:
    def __init__(self, margin: float) -> None:
        self.laps = 0
        self._margin = margin
        self._sum = self._squares = 0.0

    def add(self, scores: Floats) -> None:
        """One score from 0 to 1 for each lap."""
        self.laps += len(scores)
        self._sum += float((scores - 0.5).sum())
        self._squares += float(((scores - 0.5) ** 2).sum())

    @property
    def finding(self) -> Finding:
        evidence = self._log_likelihood_ratio()
        if evidence >= _ACCEPT:
            return Finding.BETTER if self._sum > 0 else Finding.WORSE
        return Finding.NO_DIFFERENCE if evidence <= _REJECT else Finding.UNDECIDED

    @property
    def progress(self) -> float:
        """How far the evidence has come towards the nearer bound, from 0 to 1."""
        evidence = self._log_likelihood_ratio()
        return min(1.0, evidence / (_ACCEPT if evidence > 0 else _REJECT))

    def _log_likelihood_ratio(self) -> float:
        """Of whichever test the results lean towards; if that one rejects, so does the other."""
        # Four imagined decisive laps give a variance even when every real lap is a tie.
        spread = self._squares - self._sum**2 / max(1, self.laps) + 1
        variance = spread / (self.laps + 4)
        return self._margin * (abs(self._sum) - self.laps * self._margin / 2) / variance
