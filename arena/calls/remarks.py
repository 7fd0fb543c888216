"""What the site and the command both say below standings."""

from collections.abc import Sequence
from itertools import pairwise

from arena.calls.messages import Standing

WHY_A_HIGHER_RATE_IS_LOWER = (
    "A bot can stand below one with a lower rate: it has played fewer games, so less is sure of it."
)


def has_a_higher_rate_below(rows: Sequence[Standing]) -> bool:
    """By as much as shows, and because of doubt."""
    return any(
        round(below.field_win_rate, 3) > round(above.field_win_rate, 3)
        and below.sigma > above.sigma
        for above, below in pairwise(row for row in rows if row.linked)
    )
