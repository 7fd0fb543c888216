"""How fast this machine runs Python, to compare a laptop with a server."""

import time
from statistics import median

from arena.engine import DECK


def speed(samples: int) -> float:
    """Passes a second over some work like a bot's. Each sample takes about a tenth of a ms."""
    return 1 / median(_seconds_for_a_pass() for _ in range(samples))


def _seconds_for_a_pass() -> float:
    """It is short, so few passes include a wait for the CPU."""
    began = time.perf_counter()
    max(DECK, key=lambda card: sum(other.color is card.color for other in DECK[:16]))
    return time.perf_counter() - began
