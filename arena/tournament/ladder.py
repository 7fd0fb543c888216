"""The standing ladder's choice of tables. `order` lists the entrants from best to worst."""

from collections.abc import Mapping, Sequence
from random import Random

from arena.tournament.groups import Group, around

PLACEMENT_MATCHES = 4


def placement(
    newcomer: int, order: Sequence[int], owners: Sequence[object], seats: int
) -> list[Group]:
    """Opponents from the top of the board to the bottom, which brackets any strength.

    The newcomer sits first. Its first opponent is from the middle, which tells the most.
    """
    others = [player for player in order if player != newcomer]
    steps = range(PLACEMENT_MATCHES)
    spread = [others[(len(others) - 1) * step // (PLACEMENT_MATCHES - 1)] for step in steps]
    rivals = dict.fromkeys([*spread[1:], spread[0]])
    groups = (_table(newcomer, rival, [*others, newcomer], owners, seats) for rival in rivals)
    return [(newcomer, *(other for other in group if other != newcomer)) for group in groups]


def background(
    order: Sequence[int],
    games: Mapping[int, int],
    quota: int,
    owners: Sequence[object],
    seats: int,
    rng: Random,
) -> Group | None:
    """The entrant furthest short of its quota meets a rival, most often a near one."""
    player = min(order, key=games.__getitem__)
    if games[player] >= quota:
        return None
    place = order.index(player)
    rivals = [rival for rival in order if rival != player]
    nearness = [1 / abs(order.index(rival) - place) for rival in rivals]
    group = list(_table(player, rng.choices(rivals, nearness)[0], order, owners, seats))
    rng.shuffle(group)
    return tuple(group)


def _table(
    player: int, rival: int, order: Sequence[int], owners: Sequence[object], seats: int
) -> Group:
    apart = seats > 2 and owners[player] == owners[rival]
    return around(order, (player,) if apart else (rival, player), owners, seats)
