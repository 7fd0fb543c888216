"""Sizes the matches of a tournament that plays against the clock, by its bots' measured pace."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from math import ceil, inf, sqrt
from statistics import median

from arena.tournament.groups import Group
from arena.tournament.seating import Fixture, seat_orders

_SECONDS_FOR_EACH_PROCESS = 0.04  # with its part of queueing and recording the match
_PIECES, _LONGEST_PIECE = 3, 10  # so that little is lost when a stage is cut short


@dataclass(frozen=True)
class Timetable:
    seats: int
    trial_deals: int  # for a group with a bot whose pace is not known yet
    seconds: float = 0  # the whole slot
    left: float = 0
    workers: int = 1
    pace: Mapping[int, float] = field(default_factory=dict)  # seconds for a deal, by player

    @property
    def shortest_match(self) -> float:
        """That is worth starting its bots for."""
        return 2 * _SECONDS_FOR_EACH_PROCESS * self.seats**2

    def groups_that_fit(self, seconds: float) -> int:
        return max(1, int(seconds * self.workers / self.shortest_match))

    def usual_games(self, seconds: float) -> int:
        """That the workers play in so long, if the bots are of middling pace."""
        pace = median(self.pace.values() or [inf])
        return max(1, int(self.seats * seconds * self.workers / pace))

    def trials(self, groups: Sequence[Group], first_deal: int) -> list[Fixture]:
        return [Fixture(group, first_deal, self.trial_deals) for group in groups]

    def fixtures(
        self, groups: Sequence[Group], first_deal: int, seconds: float, most_deals: float = inf
    ) -> list[Fixture]:
        """They keep the workers busy for about so long. Slow groups come last in each lap.

        Sharing the time by the root of each group's cost leaves the least doubt in all. A group
        that is named several times gets as many shares.
        """
        shares = Counter(groups)
        costs = {g: self._seconds_per_deal(g) for g in shares if self.pace.keys() >= set(g)}
        roots, pieces = sum(shares[group] * sqrt(cost) for group, cost in costs.items()), []
        for number, group in enumerate(sorted(costs, key=costs.__getitem__)):
            share = shares[group] * seconds * self.workers / roots
            deals = ceil(min(most_deals, share / sqrt(costs[group])))
            count = self._piece_count(deals * costs[group], seconds)
            pieces.append(self._pieces(group, first_deal, deals, count, first_deal + number))
        laps = [fixture for lap in zip_longest(*pieces) for fixture in lap if fixture]
        return laps + self.trials([group for group in shares if group not in costs], first_deal)

    def _seconds_per_deal(self, group: Group) -> float:
        """Each bot adds what it takes beyond the quickest of all."""
        quickest = min(self.pace.values())
        return quickest + sum(self.pace[player] - quickest for player in group)

    def _piece_count(self, work: float, stage: float) -> int:
        """If there is time, a multiple of the orders in which a group can sit."""
        length = min(stage / _PIECES, work / self.workers, _LONGEST_PIECE)
        count = ceil(work / max(length, 2 * self.shortest_match))
        orders = len(seat_orders(self.seats))
        return orders * ceil(count / orders) if work >= orders * self.shortest_match else count

    def _pieces(
        self, group: Group, first_deal: int, deals: int, count: int, first_order: int
    ) -> list[Fixture]:
        orders = seat_orders(self.seats)
        bounds = sorted({first_deal + deals * piece // count for piece in range(count + 1)})
        return [
            Fixture(tuple(group[place] for place in orders[n % len(orders)]), start, end - start)
            for n, (start, end) in enumerate(pairwise(bounds), first_order)
        ]


def paces(played: Iterable[tuple[Fixture, float]]) -> dict[int, float]:
    """From matches and their seconds. A bot's quickest says the most, since any rival adds time."""
    found: dict[int, float] = {}
    for fixture, seconds in played:
        for player in fixture.players:
            found[player] = min(found.get(player, inf), seconds / fixture.deals)
    return found
