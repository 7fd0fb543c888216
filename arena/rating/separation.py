"""Which bots can be told apart.

A rating's sigma is a belief, and has no error rate. So this fits the Bradley-Terry model to the
games won, and takes the fit's variance from how much whole deals scatter around it.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from arena.rating.meeting import Floats, Meeting

# A little under 5%, which leaves room for the normal approximation.
FALSE_ALARMS = 0.04
_PRIOR = 0.05  # ties the strengths down, since only their differences are measured
# Spread over a bot's matches. Without them, a bot that won or lost every game would get so
# extreme and uncertain a strength that it could be told apart from nobody.
_IMAGINED_WINS = 2


def clearly_better(players: int, meetings: Sequence[Meeting], looks: int = 1) -> NDArray[np.bool_]:
    """`[i, j]` is true if i beats j, with the error rate shared among all pairs and all looks."""
    strength, information = _fit(players, meetings)
    inverse = np.linalg.inv(information)
    scatter, deals = _scatter(players, meetings, strength)
    covariance = inverse @ scatter @ inverse
    own = np.diag(covariance)
    variance = own[:, None] + own - 2 * covariance
    comparisons = max(1, players * (players - 1) // 2) * looks
    normal = NormalDist().inv_cdf(1 - FALSE_ALARMS / comparisons / 2)
    threshold = _student(normal, np.minimum(deals[:, None], deals))
    return np.asarray(strength[:, None] - strength > threshold * np.sqrt(variance.clip(1e-12)))


def _student(z: float, deals: Floats) -> Floats:
    """A variance from few deals is itself uncertain: this widens `z` to Student's t, by series."""
    freedom = (deals - 1).clip(0.5)
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return np.asarray(t * np.sqrt(1 + 1 / freedom))


def _chances(strength: Floats) -> Floats:
    odds = np.exp(strength - strength.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _fit(players: int, meetings: Sequence[Meeting]) -> tuple[Floats, Floats]:
    """Newton's method. A bot's chance to win a game is proportional to exp(strength)."""
    strength, information = np.zeros(players), _PRIOR * np.eye(players)
    if not meetings:
        return strength, information
    seated = np.array([meeting.players for meeting in meetings])
    wins = np.array([meeting.wins().sum(0) for meeting in meetings])
    wins += _IMAGINED_WINS / np.bincount(seated.ravel())[seated].min(1, keepdims=True)
    decided = wins.sum(1, keepdims=True)
    cells = (seated[:, :, None] * players + seated[:, None, :]).ravel()
    for _ in range(100):
        chance = _chances(strength[seated])
        surplus = np.bincount(seated.ravel(), (wins - decided * chance).ravel(), players)
        curve = (decided * chance)[:, :, None] * (np.eye(seated.shape[1]) - chance[:, None, :])
        observed = np.bincount(cells, curve.ravel(), players**2).reshape(players, players)
        information = observed + _PRIOR * np.eye(players)
        step = np.linalg.solve(information, surplus - _PRIOR * strength)
        strength = strength + step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-7:
            break
    return strength, information


def _scatter(players: int, meetings: Sequence[Meeting], strength: Floats) -> tuple[Floats, Floats]:
    """Also returns how many distinct deals each bot has played."""
    # As in the intervals, each bot starts with a little imagined scatter.
    scatter, samples = np.eye(players), np.zeros(players)
    for group in by_deck(meetings):
        present = sorted({player for meeting in group for player in meeting.players})
        column = {player: index for index, player in enumerate(present)}
        surplus = np.zeros((max(m.first_deal + m.deals for m in group), len(present)))
        played = np.zeros(surplus.shape, bool)
        for meeting in group:
            wins = meeting.wins()
            expected = wins.sum(1, keepdims=True) * _chances(strength[list(meeting.players)])
            deals = slice(meeting.first_deal, meeting.first_deal + meeting.deals)
            columns = [column[player] for player in meeting.players]
            surplus[deals, columns] += wins - expected
            played[deals, columns] = True
        scatter[np.ix_(present, present)] += surplus.T @ surplus
        samples[present] += played.sum(0)
    return scatter, samples


def by_deck(meetings: Sequence[Meeting]) -> list[list[Meeting]]:
    groups = defaultdict(list)
    for meeting in meetings:
        groups[meeting.deck].append(meeting)
    return list(groups.values())
