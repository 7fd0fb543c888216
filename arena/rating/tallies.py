"""Counts of wins, games and forfeits, which are all that the standings need."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from operator import add
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.rating.meeting import Flags, Meeting, without_repeats

Ints = NDArray[np.int64]
Key = TypeVar("Key")
Versus = tuple[int, int, int]  # games together, own wins, the rival's wins


class Seat(NamedTuple):
    player: int
    forfeited: bool


Table = tuple[Seat, ...]  # in order of player
Counts = list[int]  # matches, games, and then the wins of each seat


def totals(meetings: Iterable[Meeting]) -> dict[Table, Counts]:
    """Adds up the meetings that had the same players and the same forfeits."""
    found: dict[Table, Counts] = {}
    for meeting in meetings:
        order = sorted(range(len(meeting.players)), key=meeting.players.__getitem__)
        table = tuple(Seat(meeting.players[place], place in meeting.forfeits) for place in order)
        counts = [1, meeting.games, *(meeting.total_wins[place] for place in order)]
        found[table] = list(map(add, found[table], counts)) if table in found else counts
    return found


@dataclass(frozen=True)
class Tallies:
    """Each array has a row for each tally, and the first three have a column for each seat."""

    players: Ints
    forfeited: Flags
    wins: Ints
    matches: Ints
    games: Ints

    @classmethod
    def of(cls, meetings: Iterable[Meeting]) -> "Tallies":
        found = totals(without_repeats(meetings))
        seats = max(map(len, found), default=2)
        tables = np.array(list(found), np.int64).reshape(-1, seats, 2)
        counts = np.array(list(found.values()), np.int64).reshape(-1, seats + 2)
        return cls(tables[..., 0], tables[..., 1] > 0, counts[:, 2:], counts[:, 0], counts[:, 1])

    @property
    def seats(self) -> int:
        return int(self.players.shape[1])

    def among(self, players: Iterable[int]) -> "Tallies":
        """Keeps the tallies that have only these players, and numbers them by their place."""
        kept = np.fromiter(players, np.int64)
        number = np.full(max(self.players.max(initial=0), kept.max(initial=0)) + 1, -1)
        number[kept] = np.arange(len(kept))
        seated = number[self.players]
        rows = (seated >= 0).all(1)
        counts = (column[rows] for column in (self.wins, self.matches, self.games))
        return Tallies(seated[rows], self.forfeited[rows], *counts)

    def by_player(self, players: int, of_each_seat: Ints | Flags) -> Ints:
        """Adds up a figure over each player's seats."""
        weights = np.broadcast_to(of_each_seat, self.players.shape).ravel()
        return np.bincount(self.players.ravel(), weights, players).astype(np.int64)

    def head_to_head(
        self, players: Sequence[int], without: Sequence[int]
    ) -> dict[int, dict[int, Versus]]:
        """Returns the records of `players`, leaving out the tallies that hold any of `without`."""
        rows = np.isin(self.players, players).any(1) & ~np.isin(self.players, without).any(1)
        columns = (column[rows].tolist() for column in (self.games, self.players, self.wins))
        return head_to_head(zip(*columns, strict=True))


def head_to_head(
    matches: Iterable[tuple[int, Sequence[Key], Sequence[int]]],
) -> dict[Key, dict[Key, Versus]]:
    """Each match is its number of games, who played, and how many games each of them won."""
    versus: dict[Key, dict[Key, Versus]] = defaultdict(dict)
    for games, seated, wins in matches:
        for (player, won), (rival, lost) in permutations(zip(seated, wins, strict=True), 2):
            before = versus[player].get(rival, (0, 0, 0))
            versus[player][rival] = before[0] + games, before[1] + won, before[2] + lost
    return versus
