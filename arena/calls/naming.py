"""What to call a tournament's entrants in front of an audience."""

from collections import Counter
from collections.abc import Sequence

from arena.calls.messages import Entrant


def shown_names(entrants: Sequence[Entrant]) -> list[str]:
    """A team's only bot goes by the team's name, and any other by its own.

    A bot that is disqualified is marked, even if that came after it had played.
    """
    uses = Counter(name for entrant in entrants for name in {entrant.team_title, entrant.label})

    def name_of(entrant: Entrant) -> str:
        is_the_only_one = entrant.competing and uses[entrant.team_title] == 1
        name = entrant.team_title if is_the_only_one else entrant.label
        return f"{name} (disqualified)" if entrant.disqualified else name

    return list(map(name_of, entrants))
