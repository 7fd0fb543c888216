"""The tables behind the vector environment, which write their observations as bytes."""

from typing import cast

from arena.engine import Game, policies
from arena.engine.codes import CARD_OF, COLOR_OF, LOWEST
from arena.engine.policies import Dice
from arena.engine.position import Position
from arena.engine.tape import Tape
from arena.referee.batch import Table
from arena.replay.dealing import Dealing
from arena.zoo.layout import (
    ACTIONS,
    COLOR_AT,
    DECISION_AT,
    DISCARDS_AT,
    OBSERVATION_SIZE,
    OUTSIDE,
    REST_AT,
    SELF_PLAY,
    SIZES_AT,
    TOP_AT,
)


class Deals:
    """One table's games, which follow from its own seed."""

    def __init__(self, dealing: Dealing) -> None:
        self.dice, self._dealing, self._dealt = Dice(dealing.seed), dealing, 0

    def next_seat(self) -> int:
        self._dealt += 1
        return (self._dealing.seed + self._dealt) % self._dealing.seats

    def new_game(self, _: int) -> Game:
        return self._dealing.new_game(self._dealt)

    def seat_seeds(self, _: int) -> list[bytes]:
        return self._dealing.seat_seeds(self._dealt)


class Tables:
    """`seats` says whom each table's observation is for. `ranks` has a row for each ended game."""

    def __init__(self, dealings: list[Dealing], opponent: int) -> None:
        count, self._size = len(dealings), dealings[0].seats
        self._deals, self._opponent = [Deals(dealing) for dealing in dealings], opponent
        self._dealt = 0  # at all tables, since a bot tells games apart by this number
        self.round_ends: list[list[bytes]] = []
        self._scratch = None
        if opponent == OUTSIDE:
            self.round_ends, self._scratch = [[] for _ in range(self._size)], Tape(256)
        self.seats, self.ranks = bytearray(count), bytearray(count * self._size)
        self._acted = bytearray(count)
        self.tables = [self._deal(place) for place in range(count)]

    def restart(self, place: int, dealing: Dealing | None) -> None:
        """With no new dealing, the table goes on to its next game."""
        if dealing:
            self._deals[place] = Deals(dealing)
        self.tables[place] = self._deal(place)

    def first_refused(self, actions: bytes) -> int:
        for place, table in enumerate(self.tables):
            if table.position.offered and not table.position.allows(actions[place]):
                return place
        return -1

    def act(self, actions: bytes) -> None:
        """A table whose game has ended starts the next one instead."""
        for place, table in enumerate(self.tables):
            if table.position.offered:
                table.make_move(actions[place], True)
                self._acted[place] = 1
            else:
                self.tables[place] = self._deal(place)

    def advance(self) -> list[Table]:
        """Until the learner decides or the game ends. Returns those that wait for a bot."""
        waiting = []
        for place, table in enumerate(self.tables):
            while not self.ranks[place * self._size]:
                position = table.position
                if not position.offered:
                    table = self._end_round(place, table)
                elif self._opponent == SELF_PLAY or position.to_move == self.seats[place]:
                    self.seats[place] = position.to_move
                    break
                elif self._opponent == OUTSIDE:
                    waiting.append(table)
                    break
                else:
                    dice = self._deals[place].dice
                    table.make_move(policies.choose(position, self._opponent, dice), True)
        return waiting

    def observe(self) -> tuple[bytearray, bytearray]:
        numbers = bytearray(len(self.tables) * OBSERVATION_SIZE)
        masks, legal = bytearray(len(self.tables) * ACTIONS), Tape(32)
        for place, table in enumerate(self.tables):
            _observe(table.position, self.seats[place], numbers, place * OBSERVATION_SIZE)
            legal.size = 0
            table.position.write_legal(legal)
            if not legal.size:
                legal.put(0)  # so that a policy always has something to sample
            for index in range(legal.size):
                masks[place * ACTIONS + legal.data[index]] = 1
        return numbers, masks

    def _deal(self, place: int) -> Table:
        self.seats[place], self._acted[place] = self._deals[place].next_seat(), 0
        table = Table(cast(Dealing, self._deals[place]), self._dealt, self._scratch)
        self.ranks[place * self._size] = 0
        self._dealt += 1
        return table

    def _end_round(self, place: int, table: Table) -> Table:
        table.end_round(self.round_ends)
        if table.position.offered or table.game.ranks is None:
            return table
        if self._acted[place]:
            self.ranks[place * self._size : (place + 1) * self._size] = table.game.ranks
        else:  # an episode needs at least one step
            table = self.tables[place] = self._deal(place)
        return table


def _observe(position: Position, seat: int, numbers: bytearray, at: int) -> None:
    hand = position.hand(seat)
    rest = hand.held
    while rest:
        card = LOWEST[(rest & -rest) % 67]
        rest &= rest - 1
        numbers[at + card - 1] = hand.copies[card]
    discards = position.discards
    for place in range(position.discarded):
        card = discards[place]
        numbers[at + DISCARDS_AT + card - 1] = numbers[at + DISCARDS_AT + card - 1] + 1
    numbers[at + TOP_AT + CARD_OF[position.face] - 1] = 1
    numbers[at + COLOR_AT + COLOR_OF[position.face] - 1] = 1
    if position.offered:
        numbers[at + DECISION_AT + position.decision - 1] = 1
    for place in range(position.seats):
        numbers[at + SIZES_AT + place] = position.hand((seat + place) % position.seats).size
    numbers[at + REST_AT] = position.direction == 1
    numbers[at + REST_AT + 1] = position.pile_size
    numbers[at + REST_AT + 2] = position.pending_draw
