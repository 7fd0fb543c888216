"""The standing ladder's choice of tables. Players are numbered from best to worst."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from arena.rating.meeting import Floats
from arena.rating.standings import Row
from arena.tournament.groups import Group, around

PLACEMENT_MATCHES = 4
_MOST_GAMES, _FEWEST_GAMES, _MATCHES_IN_A_QUOTA = 1000, 200, 8
_WIDENING = 1.5  # of the doubt about a gap, since a pair that looks settled may yet prove close
_PRIOR = 0.1
_ALWAYS_LOSES = -4  # as a bot that only forfeits does, which links nobody


@dataclass
class Field:
    owners: Sequence[object]
    seats: int
    strength: Floats  # as log-odds
    met: Floats  # [i, j] is the number of games that one of the two has won against the other
    games: Floats
    linked: list[bool]

    @classmethod
    def of(cls, rows: Sequence[Row], owners: Sequence[object], seats: int) -> "Field":
        """The rows' players and rivals may go by any numbers."""
        place = {row.player: n for n, row in enumerate(rows)}
        met = np.zeros((len(rows), len(rows)))
        for n, row in enumerate(rows):
            for rival in row.versus.keys() & place.keys():
                met[n, place[rival]] = sum(row.versus[rival][1:])
        rates = np.array([row.field_win_rate if row.games else 1 / seats for row in rows])
        rates = rates.clip(0.01, 0.99)
        # Walkovers tell nothing. They count a little, or a bot among crashers would play for ever.
        games = np.array([row.games - 0.75 * row.walkovers for row in rows])
        linked = [row.linked for row in rows]
        return cls(owners, seats, np.log(rates / (1 - rates)), met, games, linked)


def games_per_match(quota: int) -> int:
    """Few enough for a bot to meet several rivals within its quota."""
    return min(_MOST_GAMES, max(_FEWEST_GAMES, quota // _MATCHES_IN_A_QUOTA))


def placement(newcomer: int, field: Field) -> list[Group]:
    """A rival from each quarter of the board, which brackets any strength: its least played.

    The newcomer sits first. Its first rival is from the middle, which tells the most.
    """
    others = [player for player in range(len(field.games)) if player != newcomer]
    linked = [player for player in others if field.linked[player]]
    quarters = np.array_split(
        linked if len(linked) >= PLACEMENT_MATCHES else others, PLACEMENT_MATCHES
    )
    groups = []
    for quarter in (*quarters[1:], quarters[0]):
        if len(quarter):
            rival = int(quarter[field.games[quarter].argmin()])
            group = _book(field, newcomer, rival, _MOST_GAMES)
            groups.append((newcomer, *(other for other in group if other != newcomer)))
    return groups


def background(field: Field, quota: int, games: int, most: int) -> list[Group]:
    """First those that link the field, and then the matches of `games` that tell most."""
    if not quota:
        return []
    if groups := _linking(field, quota, games, most):
        return groups
    worth, everyone = _worth(field, games), np.ones(len(field.games), bool)
    while len(groups) < most and (short := field.games < quota).any():
        # The board holds a bot back while it has under half as many games as the most played.
        behind = field.games < min(quota, field.games.max() + games) / 2
        first, second = behind if behind.any() else short, short if short.sum() > 1 else everyone
        able = np.where(np.outer(first, second), worth, -np.inf)
        player, rival = map(int, np.unravel_index(able.argmax(), able.shape))
        groups.append(group := _book(field, player, rival, games))
        worth[list(group)] /= 2  # part of what they could tell has now been asked
        worth[:, list(group)] /= 2
    return groups


def _linking(field: Field, quota: int, games: int, most: int) -> list[Group]:
    groups: list[Group] = []
    hosts = [
        p for p, linked in enumerate(field.linked) if linked and field.strength[p] > _ALWAYS_LOSES
    ]
    hosts = hosts or [0]
    for player, linked in enumerate(field.linked):
        is_hopeless = field.games[player] > 2 * (quota + _MOST_GAMES * PLACEMENT_MATCHES)
        if not (linked or is_hopeless or player in hosts) and len(groups) < most:
            groups.append(_book(field, player, min(hosts, key=field.games.__getitem__), games))
            hosts.append(player)
    return groups


def _worth(field: Field, games: int) -> Floats:
    """For each pair, how far their match would narrow the gaps whose direction is in doubt."""

    def of_each_gap(matrix: Floats) -> Floats:
        return np.asarray(np.diag(matrix)[:, None] + np.diag(matrix) - 2 * matrix)

    def spread_over(pairs: Floats) -> Floats:
        return np.asarray(np.diag(pairs.sum(1)) - pairs)

    size, per_game = len(field.games), 0.5 / field.seats  # the information in one game won
    precision = spread_over(per_game * field.met) + _PRIOR * np.eye(size)
    covariance = np.linalg.inv(precision).astype(np.float64)
    variance = of_each_gap(covariance) + np.eye(size)
    gaps = np.subtract.outer(field.strength, field.strength)
    doubt = np.exp(-(gaps**2) / (2 * _WIDENING * variance)) / variance
    np.fill_diagonal(doubt, 0)
    narrowing = of_each_gap(covariance @ spread_over(doubt + 1e-6) @ covariance)
    worth = narrowing / (variance + field.seats / (2 * per_game * games))
    np.fill_diagonal(worth, -np.inf)
    return np.asarray(worth)


def _book(field: Field, player: int, rival: int, games: int) -> Group:
    apart = field.seats > 2 and field.owners[player] == field.owners[rival]
    members = (player,) if apart else (rival, player)
    group = around(range(len(field.games)), members, field.owners, field.seats)
    field.games[list(group)] += games
    for one, other in permutations(group, 2):
        field.met[one, other] += 2 * games / field.seats
    return group
