"""One game in progress, and what passes between the referee and a seat."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from arena.protocol.encode import turn_head
from arena.replay.dealing import Dealing
from arena.replay.verdict import Verdict


class Table:
    __slots__ = ("deal", "game", "heads", "record", "seeds", "seen", "state")

    def __init__(self, dealing: Dealing, deal: int) -> None:
        self.deal = deal
        self.game = dealing.new_game(deal)
        self.seeds = [dealing.seat_seed(deal, seat) for seat in range(dealing.seats)]
        self.record = bytearray()
        self.begin_round()

    def begin_round(self) -> None:
        game = self.game
        self.state = game.round
        self.heads = [turn_head(self.deal, s, game.round_number, game.scores) for s in self.seeds]
        self.seen = [0] * len(self.seeds)  # events already sent to each seat


@dataclass(frozen=True)
class Reply:
    choices: Sequence[int]
    silent: Collection[int] = ()  # positions at which UNO is not called
    notes: Mapping[int, str] = field(default_factory=dict)


class ForfeitError(Exception):
    """A bot's own fault. `position` is the turn to blame, if one can be named."""

    def __init__(self, verdict: Verdict, message: str, position: int | None = None) -> None:
        self.verdict, self.message, self.position = verdict, message, position


class Seat(Protocol):
    """Asking and answering are apart so that every seat can think at the same time."""

    def ask(self, tables: Sequence[Table], round_ends: Sequence[bytes]) -> None: ...

    def answer(self) -> Reply: ...
