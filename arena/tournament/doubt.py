"""Which games would tell most about a field's order. Players are numbered from best to worst."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from arena.rating.meeting import Flags, Floats
from arena.rating.standings import Row
from arena.tournament.groups import Group, around

_WIDENING = 1.5  # of the doubt about a gap, since a pair that looks settled may yet prove close
_PRIOR = 0.1
_FRESH_LOOKS = 16  # at the doubt that is left, each of which inverts a matrix


@dataclass
class Field:
    owners: Sequence[object]
    seats: int
    strength: Floats  # as log-odds
    met: Floats  # [i, j] is the number of games that one of the two has won against the other
    games: Floats
    linked: list[bool]

    @classmethod
    def of(
        cls,
        rows: Sequence[Row],
        owners: Sequence[object],
        seats: int,
        played: Iterable[tuple[Sequence[int], int]] = (),
    ) -> "Field":
        """`played` has groups with their games. They may go by any numbers, as the rows do."""
        place = {row.player: n for n, row in enumerate(rows)}
        met = np.zeros((len(rows), len(rows)))
        for group, count in played:
            for pair in permutations([place[p] for p in group if p in place], 2):
                met[pair] += 2 * count / seats
        rates = np.array(
            [row.field_win_rate if row.wins or row.linked else 1 / seats for row in rows]
        )
        rates = rates.clip(0.01, 0.99)
        # Walkovers tell nothing. They count a little, or a bot among crashers would play for ever.
        games = np.array([row.games - 0.75 * row.walkovers for row in rows])
        linked = [row.linked for row in rows]
        return cls(owners, seats, np.log(rates / (1 - rates)), met, games, linked)


def for_a_final(field: Field, matches: int, games: int) -> list[Group]:
    """A group comes once for each match that it should play. The top of the table counts most."""
    places = np.arange(1, len(field.games) + 1)
    stakes, groups = 1 / np.minimum.outer(places, places), []
    for batch in np.array_split(range(matches), min(matches, _FRESH_LOOKS)):
        worth = worth_of_pairs(field, games, stakes)
        groups += [book_the_best(field, worth, True, games) for _ in batch]
    return groups


def worth_of_pairs(field: Field, games: int, stakes: Floats | float = 1) -> Floats:
    """For each pair, how far their match would narrow the gaps whose direction is in doubt.

    `stakes` says how much each gap matters.
    """

    def of_each_gap(matrix: Floats) -> Floats:
        return np.asarray(np.diag(matrix)[:, None] + np.diag(matrix) - 2 * matrix)

    def spread_over(pairs: Floats) -> Floats:
        return np.asarray(np.diag(pairs.sum(1)) - pairs)

    size, per_game = len(field.games), 0.5 / field.seats  # the information in one game won
    with_others = (2 * field.games * (1 - 1 / field.seats) - field.met.sum(1)).clip(0)
    precision = spread_over(per_game * field.met) + np.diag(_PRIOR + per_game * with_others)
    covariance = np.linalg.inv(precision).astype(np.float64)
    variance = of_each_gap(covariance) + np.eye(size)
    gaps = np.subtract.outer(field.strength, field.strength)
    doubt = stakes * np.exp(-(gaps**2) / (2 * _WIDENING * variance)) / variance
    np.fill_diagonal(doubt, 0)
    narrowing = of_each_gap(covariance @ spread_over(doubt + 1e-6) @ covariance)
    worth = narrowing / (variance + field.seats / (2 * per_game * games))
    np.fill_diagonal(worth, -np.inf)
    return np.asarray(worth)


def book_the_best(field: Field, worth: Floats, allowed: Flags | bool, games: int) -> Group:
    best = np.where(allowed, worth, -np.inf).argmax()
    player, rival = map(int, np.unravel_index(best, worth.shape))
    group = book(field, player, rival, games)
    worth[list(group)] /= 2  # part of what they could tell has now been asked
    worth[:, list(group)] /= 2
    return group


def book(field: Field, player: int, rival: int, games: int) -> Group:
    apart = field.seats > 2 and field.owners[player] == field.owners[rival]
    members = (player,) if apart else (rival, player)
    group = around(range(len(field.games)), members, field.owners, field.seats)
    field.games[list(group)] += games
    for one, other in permutations(group, 2):
        field.met[one, other] += 2 * games / field.seats
    return group
