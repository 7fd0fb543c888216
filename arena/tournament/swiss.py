"""Pairs one round of a Swiss tournament: neighbours in the standings who have not met."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from arena.tournament.groups import Group

_MOST_TABLES_ASKED = 50  # for a swap
_MOST_TRIES = 200_000  # of a bot at a table, in the search beyond two seats


def swiss_round(
    order: Sequence[int], owners: Sequence[object], seats: int, met: Collection[Group]
) -> list[Group]:
    """Returns the tables, from the top. Any bots that are left over join those just above.

    At two seats there are as few rematches as can be. At more, finding that is too hard in
    general, so bots swap tables, and a search for a round with none gives up if it takes long.
    """
    if seats == 2 or len({owners[player] for player in order}) < seats:
        owners = range(len(owners))
    field = _Field(order, owners, seats, met)
    tables = field.from_the_top()
    if not any(map(field.rematches, tables)):
        return tables
    if seats == 2:
        return field.paired_again(tables)
    tables = field.after_swaps(tables)
    return (any(map(field.rematches, tables)) and field.searched()) or tables


class _Field:
    def __init__(
        self, order: Sequence[int], owners: Sequence[object], seats: int, met: Collection[Group]
    ) -> None:
        self._order, self._owners, self._seats = order, owners, seats
        self._place = {player: place for place, player in enumerate(order)}
        self._met: defaultdict[int, set[int]] = defaultdict(set)
        for table in met:
            for player in table:
                self._met[player].update(table)
        self._tries = 0

    def rematches(self, table: Group) -> int:
        return sum(other in self._met[one] for one, other in combinations(table, 2))

    def from_the_top(self) -> list[Group]:
        """Each table takes the best rivals that are left, whatever that leaves for the last."""
        waiting, tables = list(self._order), []
        while waiting:
            table: Group = (waiting.pop(0),)
            while len(table) < self._seats:
                chosen = self._best_for(table, waiting)
                if chosen is None:
                    chosen = self._best_for(table, self._order[::-1])
                assert chosen is not None
                table += (chosen,)
                if chosen in waiting:
                    waiting.remove(chosen)
            tables.append(table)
        return tables

    def paired_again(self, pairs: list[Group]) -> list[Group]:
        """Pairs the bottom of the table anew, and ever more of it while a rematch is left."""
        kept = next(place for place, pair in enumerate(pairs) if self.rematches(pair))
        while True:
            kept = max(0, 2 * kept - len(pairs))
            above = [player for pair in pairs[:kept] for player in pair]
            below = self._matched([p for p in self._order if p not in above])
            if not (kept and any(map(self.rematches, below))):
                return pairs[:kept] + below

    def after_swaps(self, tables: list[Group]) -> list[Group]:
        """Has bots swap with the nearest table for as long as that saves a rematch."""
        tables, to_mend = list(tables), list(range(len(tables)))
        while to_mend:
            here = to_mend.pop()
            if not self.rematches(tables[here]):
                continue
            nearest = sorted(range(len(tables)), key=lambda there: abs(there - here))
            for there in nearest[1:_MOST_TABLES_ASKED]:
                if swapped := self._better_swap(tables[here], tables[there]):
                    tables[here], tables[there] = swapped
                    to_mend += [there, here]
                    break
        return tables

    def _better_swap(self, one: Group, other: Group) -> tuple[Group, Group] | None:
        def rematches_of(player: int, table: Group, leaving: int) -> int:
            return len(self._met[player].intersection(table) - {leaving})

        for out, back in product(one, other):
            before = rematches_of(out, one, out) + rematches_of(back, other, back)
            if rematches_of(back, one, out) + rematches_of(out, other, back) < before:
                first = tuple(back if player == out else player for player in one)
                second = tuple(out if player == back else player for player in other)
                if self._has_no_owner_twice(first) and self._has_no_owner_twice(second):
                    return first, second
        return None

    def _has_no_owner_twice(self, table: Group) -> bool:
        return len({self._owners[player] for player in table}) == len(table)

    def searched(self) -> list[Group] | None:
        """Returns the first round without a rematch, going back to earlier tables when stuck."""
        tables: list[Group] = []
        choices = [self._tables_for(self._order[:1], self._order[1:])]
        while choices:
            del tables[len(choices) - 1 :]
            if (table := next(choices[-1], None)) is None:
                choices.pop()
                continue
            tables.append(table)
            seated = {player for each in tables for player in each}
            waiting = [player for player in self._order if player not in seated]
            if not waiting:
                return tables
            self._tries += len(self._order) // 10  # as long as those two lists take
            if len(waiting) >= self._seats:
                choices.append(self._tables_for(waiting[:1], waiting[1:]))
            else:
                choices.append(self._tables_for(waiting, self._order[::-1]))
        return None

    def _tables_for(self, first: Sequence[int], rivals: Sequence[int]) -> Iterator[Group]:
        table = tuple(first)
        if self.rematches(table) or not self._has_no_owner_twice(table):
            return
        if len(table) == self._seats:
            yield table
            return
        for place, rival in enumerate(rivals):
            self._tries += 1
            if self._tries > _MOST_TRIES:
                return
            if not any(rival in self._met[player] for player in table):
                yield from self._tables_for((*table, rival), rivals[place + 1 :])

    def _best_for(self, table: Group, rivals: Sequence[int]) -> int | None:
        """Returns the first of another owner who has met the fewest at the table."""
        taken = {self._owners[player] for player in table}
        best, fewest = None, len(table) + 1
        for rival in rivals:
            times = sum(rival in self._met[player] for player in table)
            if times < fewest and self._owners[rival] not in taken:
                best, fewest = rival, times
                if not times:
                    break
        return best

    def _matched(self, players: list[int]) -> list[Group]:
        """Has the fewest rematches, and then the nearest rivals. An odd one out gets any rival."""
        import networkx  # slow to load, and most rounds need none of it

        rematch, nobody = len(self._order) ** 3, -1

        def cost(one: int, other: int) -> int:
            distance = self._place[one] - self._place[other]
            return rematch * self.rematches((one, other)) + distance**2

        graph: networkx.Graph[int] = networkx.Graph()
        graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in combinations(players, 2))
        extra: dict[int, int] = {}
        if len(players) % 2:
            for player in players:
                others = (other for other in self._order[::-1] if other != player)
                extra[player] = min(others, key=lambda other: cost(player, other))
                graph.add_edge(player, nobody, weight=cost(player, extra[player]))
        pairs = [
            (max(pair), extra[max(pair)])
            if nobody in pair
            else tuple(sorted(pair, key=self._place.__getitem__))
            for pair in networkx.min_weight_matching(graph)
        ]
        return sorted(pairs, key=lambda pair: self._place[pair[0]])
