"""Chooses the groups that share a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import ceil, comb

Group = tuple[int, ...]
_FEW_GROUPS = 200


def round_robin(owners: Sequence[object], seats: int) -> list[Group]:
    """Every group while they are few; otherwise a design in which pairs meet about evenly."""
    count = len(owners)
    if seats == 2:
        # By distance, so that every bot plays from the start and live standings mean something.
        return sorted(combinations(range(count), 2), key=lambda pair: (pair[1] - pair[0], pair))
    owners = _owners_to_part(owners, seats)
    if comb(count, seats) <= _FEW_GROUPS:
        return [
            g for g in combinations(range(count), seats) if len({owners[p] for p in g}) == seats
        ]
    tables = max(_FEW_GROUPS, ceil(2 * comb(count, 2) / comb(seats, 2)))
    return _balanced(owners, seats, tables)


def gauntlet(owners: Sequence[object], seats: int) -> list[Group]:
    """Entrant 0 at every table, and each of the others about equally often."""
    field = len(owners) - 1
    if seats == 2:
        return [(0, other) for other in range(1, field + 1)]
    # The leader's owner is at every table, so its other bots cannot be kept away.
    rivals = [object(), *owners[1:]]
    tables = min(field, comb(field, seats - 1))
    return _balanced(_owners_to_part(rivals, seats), seats, tables, leader=0)


def around(order: Sequence[int], members: Group, owners: Sequence[object], seats: int) -> Group:
    """Fills a table for `members` with their nearest neighbours, of other owners if possible."""
    group = list(members)
    place = order.index(group[0])

    def nearest() -> Iterator[int]:
        for step in range(1, len(order)):
            yield from (order[n] for n in (place - step, place + step) if 0 <= n < len(order))

    while len(group) < seats:
        taken = {owners[p] for p in group}
        strangers = (p for p in nearest() if owners[p] not in taken)
        group.append(next(chain(strangers, (p for p in nearest() if p not in group))))
    return tuple(group)


def _owners_to_part(owners: Sequence[object], seats: int) -> Sequence[object]:
    """With fewer owners than seats, no table can keep their bots apart."""
    return owners if len(set(owners)) >= seats else range(len(owners))


def _balanced(
    owners: Sequence[object], seats: int, tables: int, leader: int | None = None
) -> list[Group]:
    """Greedy: each seat goes to whoever has met the table least, and then has played least."""
    players = range(len(owners))
    met = [[0] * len(owners) for _ in players]
    played: Counter[int] = Counter()
    groups = []
    for _ in range(tables):
        group = [min(players, key=played.__getitem__) if leader is None else leader]
        cost = [played[p] for p in players]
        free = list(players)
        while len(group) < seats:
            last = group[-1]
            free = [p for p in free if owners[p] != owners[last]]
            for player in free:
                cost[player] += seats * met[last][player]
            group.append(min(free, key=cost.__getitem__))
        played.update(group)
        for one, other in combinations(group, 2):
            met[one][other] += 1
            met[other][one] += 1
        groups.append(tuple(group))
    return groups
