"""What a tournament plays first, and what it plays once a stage is done."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from math import ceil, log2
from typing import TYPE_CHECKING

from arena.tournament import groups as grouping
from arena.tournament.groups import Group
from arena.tournament.seating import Fixture, fixtures

if TYPE_CHECKING:  # numpy is slow to load, and a client needs only the formats' names
    from arena.rating.standings import Row

MAX_CHECKPOINTS = 32
_GROWTH = 1.25  # of a stage's length when playing until settled


class Format(StrEnum):
    ROUND_ROBIN = "round_robin"
    GAUNTLET = "gauntlet"
    SWISS = "swiss"
    GRADING = "grading"  # has no schedule here: rating/grading.py says what to play


def checkpoints_for(budget: int) -> int:
    """How often a tournament may consult its standings, which the error rates must allow for."""
    return MAX_CHECKPOINTS if budget else 1


@dataclass(frozen=True)
class Schedule:
    format: Format
    owners: Sequence[object]
    seats: int
    deals: int  # for each group
    longest: int
    swiss_rounds: int = 0
    budget: int = 0  # games; above 0, neighbours play on until they are told apart

    @property
    def planned_stages(self) -> int:
        if self.format is not Format.SWISS:
            return 1
        return self.swiss_rounds or min(len(self.owners) - 1, ceil(log2(len(self.owners))) + 2)

    @property
    def checkpoints(self) -> int:
        return checkpoints_for(self.budget)

    def first_stage(self) -> list[Fixture]:
        if self.format is Format.SWISS:
            groups = grouping.swiss_round(range(len(self.owners)), self.owners, self.seats, [])
        elif self.format is Format.GAUNTLET:
            groups = grouping.gauntlet(self.owners, self.seats)
        else:
            groups = grouping.round_robin(self.owners, self.seats)
        return fixtures(groups, 0, self.deals, self.longest)

    def next_stage(
        self, stages: int, played: Sequence[Fixture], standings: "Sequence[Row]"
    ) -> list[Fixture]:
        """Nothing, if the tournament is over after `stages` stages."""
        order = [row.player for row in standings]
        if len(order) < self.seats or not played:
            return []
        fresh_deal = max(fixture.first_deal + fixture.deals for fixture in played)
        if stages < self.planned_stages:
            met = [fixture.players for fixture in played]
            # By score: after one round, no table is linked to another, so they have no ranks.
            order = [row.player for row in sorted(standings, key=lambda row: -row.score)]
            groups = grouping.swiss_round(order, self.owners, self.seats, met)
            return fixtures(groups, fresh_deal, self.deals, self.longest)
        extra = stages - self.planned_stages + 1
        groups = self._unsettled(standings, order)
        if not groups or extra >= self.checkpoints:
            return []
        left = self.budget // self.seats - sum(fixture.deals for fixture in played)
        deals = min(ceil(self.deals * _GROWTH**extra), left // len(groups))
        return fixtures(groups, fresh_deal, deals, self.longest) if deals > 0 else []

    def _unsettled(self, standings: "Sequence[Row]", order: list[int]) -> list[Group]:
        pairs = [(a.player, b.player) for a, b in pairwise(standings) if a.tied_with_next]
        tables = []
        for pair in pairs:
            same_owner = self.owners[pair[0]] == self.owners[pair[1]]
            apart = (
                self.seats > 2 and same_owner and len({self.owners[p] for p in order}) >= self.seats
            )
            for members in [pair[:1], pair[1:]] if apart else [pair]:
                tables.append(grouping.around(order, members, self.owners, self.seats))
        return list(dict.fromkeys(tuple(sorted(group)) for group in tables))
