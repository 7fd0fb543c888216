"""How much time a bot takes."""

from typing import NamedTuple


class Pace(NamedTuple):
    """Seconds of a bot's own: its CPU time, and its sleep while the referee waits."""

    start: float
    per_match: float  # however short, since a bot may have to warm up
    per_decision: float

    def seconds_for(self, decisions: int) -> float:
        """Returns the time for a match with so many decisions, without the start."""
        return max(self.per_match, self.per_decision * decisions)
