"""The order of a table, and which of its bots can be told apart."""

from enum import IntEnum
from math import comb
from statistics import NormalDist

import numpy as np

from arena.rating.field import in_blocks
from arena.rating.fit import Fit
from arena.rating.intervals import FALSE_ALARMS, student
from arena.rating.meeting import Flags, Floats
from arena.rating.tallies import Ints


class Part(IntEnum):
    """The parts of a table, from the top."""

    RANKED = 0
    APART = 1  # no chain of results leads to the largest group
    ONLY_FORFEITS = 2
    UNPLAYED = 3


def clearly_better(fit: Fit, laps: Floats, checkpoints: int) -> Flags:
    """`[i, j]` is true if i beats j. The error rate is shared among all pairs and checkpoints.

    `laps` says how much each of the bots to compare has played.
    """
    size = len(laps)
    mu, covariance = fit.mu[:size], fit.covariance.of(np.arange(size))
    normal = NormalDist().inv_cdf(1 - FALSE_ALARMS / max(1, comb(size, 2)) / checkpoints / 2)
    needed, better = student(normal, laps) ** 2, np.zeros((size, size), bool)
    for rows in in_blocks(size):
        gap = mu[rows, None] - mu
        least = np.maximum(needed[rows, None], needed) * covariance.of_gaps(rows)
        better[rows] = (gap > 0) & (gap**2 > least)
    return better


def ranks_of(part: Ints, scores: Floats, provisional: Flags, better: Flags) -> Ints:
    """A provisional bot comes below every established one that it has not clearly beaten.

    Otherwise resubmitting one bot again and again would buy a lucky start at the top.
    """
    is_ranked, held_back = part == Part.RANKED, scores.copy()
    established = is_ranked & ~provisional
    for player in np.flatnonzero(is_ranked & provisional):
        held_back[player] = scores[established & ~better[player]].min(initial=scores[player])
    merits = (is_ranked * merit for merit in (-held_back, provisional, -scores))
    _, group, sizes = np.unique(
        np.column_stack([part, *merits]), axis=0, return_inverse=True, return_counts=True
    )
    return np.asarray((sizes.cumsum() - sizes + 1)[group.ravel()])
