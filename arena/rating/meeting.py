"""A match as the statistics see it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Meeting:
    order: int  # any number that is unique and does not depend on when the match finished
    players: tuple[int, ...]
    ranks: bytes  # indexed [lap][game of the lap][player]
    deck: int = 0  # meetings with the same deck play the same cards in laps of the same number
    first_lap: int = 0
    forfeits: tuple[int, ...] = ()  # places in `players`

    @property
    def laps(self) -> int:
        return len(self.ranks) // len(self.players) ** 2

    @property
    def games(self) -> int:
        return len(self.ranks) // len(self.players)

    @property
    def span(self) -> slice:
        return slice(self.first_lap, self.first_lap + self.laps)

    @property
    def finishers(self) -> tuple[int, ...]:
        return tuple(p for place, p in enumerate(self.players) if place not in self.forfeits)

    def rank_grid(self) -> NDArray[np.uint8]:
        seats = len(self.players)
        return np.frombuffer(self.ranks, np.uint8).reshape(-1, seats, seats)

    def wins(self) -> Floats:
        """Games won, indexed [lap][player]."""
        return np.asarray(np.einsum("dlp->dp", self.rank_grid() == 1, dtype=float))

    @cached_property
    def total_wins(self) -> list[int]:
        seats = len(self.players)
        return [self.ranks[place::seats].count(1) for place in range(seats)]


def by_deck(meetings: Sequence[Meeting]) -> list[list[Meeting]]:
    groups = defaultdict(list)
    for meeting in meetings:
        groups[meeting.deck].append(meeting)
    return list(groups.values())


def without_repeats(meetings: Iterable[Meeting]) -> list[Meeting]:
    """In order. Cards that the same bots play again in the same seating count only once."""
    played: defaultdict[object, list[slice]] = defaultdict(list)
    kept = []
    for meeting in sorted(meetings, key=lambda meeting: meeting.order):
        players, span = meeting.players, meeting.span
        if len(set(players)) < len(players):
            continue  # a bot against several copies of another says nothing that standings can use
        lead = players.index(min(players))  # a lap goes through every rotation anyway
        earlier = played[meeting.deck, players[lead:] + players[:lead]]
        overlaps = [s for s in earlier if s.start < span.stop and span.start < s.stop]
        kept += _outside(meeting, overlaps) if overlaps else [meeting]
        earlier.append(span)
    return kept


def _outside(meeting: Meeting, spans: list[slice]) -> list[Meeting]:
    size, parts = len(meeting.players) ** 2, []
    laps = range(meeting.span.start, meeting.span.stop)
    for repeated, run in groupby(laps, lambda lap: any(s.start <= lap < s.stop for s in spans)):
        if not repeated:
            fresh = list(run)
            start = (fresh[0] - meeting.first_lap) * size
            ranks = meeting.ranks[start : start + len(fresh) * size]
            parts.append(replace(meeting, ranks=ranks, first_lap=fresh[0]))
    return parts
