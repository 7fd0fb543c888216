"""What to call a tournament's entrants in front of an audience."""

from collections import Counter
from collections.abc import Sequence

from arena.calls.messages import Entrant


def shown_names(entrants: Sequence[Entrant]) -> list[str]:
    """A team's only bot goes by the team's name, and any other by its own."""
    uses = Counter(name for own in entrants for name in {own.team_title, own.label})
    return [
        own.team_title if own.competing and uses[own.team_title] == 1 else own.label
        for own in entrants
    ]
