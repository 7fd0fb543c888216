"""A win rate's 95% interval, with each deal as one sample however often it was played."""

from math import sqrt

from arena.rating.meeting import Floats

_Z = 1.959964


def win_rate_interval(wins: Floats, games: Floats) -> tuple[float, float]:
    """Wilson's interval, at the number of independent games that would be as informative.

    `wins` and `games` hold one total for each deal.
    """
    total, deals = float(games.sum()), int((games > 0).sum())
    if not total:
        return 0.0, 1.0
    rate = float(wins.sum()) / total
    # One imagined deal of the widest spread keeps a run of identical deals from proving anything.
    imagined = (total / deals) ** 2
    variance = (float(((wins - rate * games) ** 2).sum()) + imagined / 4) / total**2
    samples = (rate * (1 - rate) + 1 / (4 * deals)) / variance
    pull = _Z**2 / samples
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
    return min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))
