"""The standing ladder's choice of tables. Players are numbered from best to worst."""

from collections.abc import Collection, Sequence

import numpy as np

from arena.rating.standings import Row
from arena.tournament.doubt import Field, book, book_the_best, worth_of_pairs
from arena.tournament.groups import Group

PLACEMENT_MATCHES = 4
_MOST_GAMES, _FEWEST_GAMES, _MATCHES_IN_A_QUOTA = 1000, 200, 8
_SHORTLIST = 100
_ALWAYS_LOSES = -4  # as a bot that only forfeits does, which links nobody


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
            group = book(field, newcomer, rival, _MOST_GAMES)
            groups.append((newcomer, *(other for other in group if other != newcomer)))
    return groups


def shortlist(rows: Sequence[Row]) -> list[Row]:
    """Returns the bots to choose among, in their order: the least played, linked or not."""
    by_games = sorted(rows, key=lambda row: row.games)
    apart = [row for row in by_games if not row.linked][: _SHORTLIST // 2]
    linked = [row for row in by_games if row.linked][: _SHORTLIST - len(apart)]
    chosen = {row.player for row in apart + linked}
    return [row for row in rows if row.player in chosen]


def background(
    field: Field, quota: int, games: int, most: int, under_way: Collection[int] = ()
) -> list[Group]:
    """First those that link the field, and then the matches of `games` that tell most.

    The players in `under_way` have matches that the standings do not show yet.
    """
    if not quota:
        return []
    groups = _linking(field, quota, games, most, under_way)
    worth, everyone = worth_of_pairs(field, games), np.ones(len(field.games), bool)
    while len(groups) < most and (short := field.games < quota).any():
        # The board holds a bot back while it has under half as many games as the most played.
        behind = field.games < min(quota, field.games.max() + games) / 2
        first, second = behind if behind.any() else short, short if short.sum() > 1 else everyone
        groups.append(book_the_best(field, worth, np.outer(first, second), games))
    return groups


def _linking(
    field: Field, quota: int, games: int, most: int, under_way: Collection[int]
) -> list[Group]:
    groups: list[Group] = []
    enough = 2 * (quota + _MOST_GAMES * PLACEMENT_MATCHES)
    hosts = [
        p for p, linked in enumerate(field.linked) if linked and field.strength[p] > _ALWAYS_LOSES
    ]
    hosts = hosts or [0]
    for player, linked in enumerate(field.linked):
        host = min(hosts, key=field.games.__getitem__)
        can_wait = linked or player in under_way or player in hosts
        if not (can_wait or field.games[player] > enough) and len(groups) < most:
            groups.append(book(field, player, host, games))
            hosts.append(player)
    return groups
