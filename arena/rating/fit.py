"""Ratings that depend on the results alone, not on their order.

One pass of updates weighs late games most. So each game's update is made again from the ratings
that all the other games give, until nothing moves (expectation propagation). Games of one tally
with the same winner and loser then have the same effect, which is worked out once for them all.
"""

from itertools import permutations
from math import isqrt
from typing import NamedTuple

import numpy as np

from arena.rating.curvature import Covariance, Curvature, Dense, Sparse
from arena.rating.meeting import Floats
from arena.rating.systems import NEW_MU, NEW_SIGMA, System
from arena.rating.tallies import Tallies

_PRIOR = NEW_SIGMA**-2
_FIRST_PRECISION = 1.0
_LONGEST_STEP = 4.0  # a longer one can overshoot for ever
_BOLD_PASSES, _MOST_PASSES = 5, 200
_MOST_FOR_EXACT = 400  # players
DIGITS = 8  # so that equal results give equal ratings in spite of rounding errors
_AT_ONCE = 2**14  # few enough for the processor's cache


class Fit(NamedTuple):
    mu: Floats
    sigma: Floats
    covariance: Covariance  # of the means


class _Wins:
    """Who has beaten whom how often, and what one such win teaches at the present ratings."""

    def __init__(self, tallies: Tallies, system: System) -> None:
        """A game's winner beats each of the others, but a seat that forfeited is left out."""
        ahead, behind = map(list, zip(*permutations(range(tallies.seats), 2), strict=True))
        players, played = tallies.players.astype(np.int32), ~tallies.forfeited
        counts = (played & (tallies.wins > 0))[:, ahead] & played[:, behind]
        self.winner, self.loser = players[:, ahead][counts], players[:, behind][counts]
        # One game's wins over several losers are one piece of luck. This weight gives them together
        # the information that picking one winner out of so many seats holds.
        self._weight, self._system = 2 / tallies.seats, system
        self._wins = (tallies.wins * self._weight)[:, ahead][counts]
        self.stiffness = np.zeros(len(self._wins))
        # The winner's lead without this one win is `_lead + _lead_per_gap * gap`.
        self._lead = np.zeros(len(self._wins))
        self._lead_per_gap = np.full(len(self._wins), 2**-0.5 / system.beta)
        self._taught = np.zeros((2, len(self._wins)))  # the precision that it adds to each side

    def first_guess(self, players: int) -> Floats:
        """Returns each mean as if all rivals were average, which saves most of the passes."""
        won, lost = (np.bincount(side, self._wins, players) for side in (self.winner, self.loser))
        lead = self._system.chance.lead_for((won + 0.5) / (won + lost + 1))
        return np.asarray(NEW_MU + (lead - lead.mean()) * 2**0.5 * self._system.beta)

    def precision(self, players: int) -> Floats:
        total = np.full(players, _PRIOR)
        for part in self._parts():
            for side, taught in zip((self.winner, self.loser), self._taught, strict=True):
                total += np.bincount(side[part], self._wins[part] * taught[part], players)
        return total

    def weigh(self, mu: Floats, precision: Floats, share: float) -> Floats:
        """Returns the pull on each mean, and sets how stiffly each win resists a move.

        What each win teaches goes `share` of the way to its new value.
        """
        system, weight, pulls = self._system, self._weight, np.zeros(len(mu))
        for part in self._parts():
            sides = np.array([self.winner[part], self.loser[part]], np.intp)
            gap, wins = np.subtract(*mu.take(sides)), self._wins[part]
            lead = self._lead[part] + self._lead_per_gap[part] * gap
            before = 1 / (precision.take(sides) - weight * self._taught[:, part])  # variances
            doubt = before[0] + before[1]
            variance = doubt + 2 * system.beta**2
            spread, lag = np.sqrt(variance), weight * doubt / variance
            moves, narrows = system.moves(lead), system.narrows(lead)
            # The lead lags behind the gap by what this win adds. This is Newton's step for that.
            give = 1 - lag * narrows
            per_gap, catch_up = 1 / (give * spread), -(lead + lag * moves) / give
            self._lead[part], self._lead_per_gap[part] = lead + catch_up, per_gap
            taught = self._taught[:, part]
            taught += share * (narrows / (variance - before * narrows) - taught)
            self.stiffness[part] = wins * narrows * per_gap / spread
            pull = wins * (moves - narrows * (catch_up + per_gap * gap)) / spread
            pulls += np.bincount(sides[0], pull, len(mu)) - np.bincount(sides[1], pull, len(mu))
        return pulls

    def _parts(self) -> list[slice]:
        return [slice(start, start + _AT_ONCE) for start in range(0, len(self._wins), _AT_ONCE)]


def fitted(players: int, tallies: Tallies, system: System, exact: bool) -> Fit:
    """Unless it must be `exact`, a large fit takes a time in proportion to its tallies."""
    mu, sigma, curvature = _settled(players, _Wins(tallies, system), exact)
    return Fit(mu.round(DIGITS), sigma.round(DIGITS), curvature.covariance())


def _settled(players: int, wins: _Wins, exact: bool) -> tuple[Floats, Floats, Curvature]:
    """Repeated updates would crawl, so all the means move at once by Newton's method."""
    kind = Dense if exact or players <= _MOST_FOR_EXACT else Sparse
    mu, precision = wins.first_guess(players), np.full(players, _FIRST_PRECISION)
    for number in range(_MOST_PASSES):
        # Ever more gently, or the doubt about a bot that never wins can swing for ever.
        share = 1 / (1 + isqrt(number // _BOLD_PASSES))
        pulls = wins.weigh(mu, precision, share) - _PRIOR * (mu - NEW_MU)
        curvature = kind(players, wins.winner, wins.loser, wins.stiffness, _PRIOR)
        step = curvature.solve(pulls).clip(-_LONGEST_STEP, _LONGEST_STEP)
        step += NEW_MU - (mu + step).mean()  # which holds at the end, but is slow to be found
        mu += step
        last, precision = precision, wins.precision(players)
        in_sigmas = step * np.sqrt(precision), np.sqrt(precision / last) - 1
        if np.abs(in_sigmas).max(initial=0) < kind.SETTLED:
            break
    return mu, precision**-0.5, curvature
