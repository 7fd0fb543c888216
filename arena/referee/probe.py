"""Puts the same positions to any bot, and notes what it would do in each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from arena.engine import Round, Rules
from arena.engine.shuffle import derive
from arena.referee.in_process import Scripted, Sparring
from arena.referee.match import Conditions, Player, play_match
from arena.referee.table import Reply, Seat, Table
from arena.replay.dealing import Dealing, decisions_per_game
from arena.replay.playback import steps
from arena.sandbox.spec import Program

_POSITIONS = 4000  # a rough aim: two seats give about twice as many
_SEED = 4


@dataclass(frozen=True)
class _OwnDice(Dealing):
    """Bots that merely roll their dice in the same way must not seem to agree."""

    salt: int = 0

    def seat_seed(self, deal: int, seat: int) -> bytes:
        return derive(super().seat_seed(deal, seat), b"probe", self.salt)[:8]


class _Overruled:
    """Asks the bot, and then makes the recorded move, so that every bot sees the same games."""

    def __init__(
        self, bot: Seat, records: Sequence[bytes], said: dict[tuple[int, int], int]
    ) -> None:
        self._bot, self._script, self._said = bot, Scripted(records), said
        self._tables: Sequence[Table] = ()

    def ask(self, tables: Sequence[Table], round_ends: Sequence[bytes]) -> None:
        self._tables = tables
        self._bot.ask(tables, round_ends)
        self._script.ask(tables, round_ends)

    def answer(self) -> Reply:
        for table, choice in zip(self._tables, self._bot.answer().choices, strict=True):
            if choice < len(table.state.legal):
                self._said[table.deal, len(table.record)] = table.state.legal[choice]
        return self._script.answer()


def positions(rules: Rules, seats: int) -> Iterator[Round]:
    """In the order of `choices`. Each is live, and changes when the next is taken."""
    return (state for _, state in _placed_positions(rules, seats))


def choices(program: Program, rules: Rules, seats: int, conditions: Conditions, salt: int) -> bytes:
    """A move's number for each position, or 0 where the bot gave none."""
    usual, records = _games(rules, seats)
    said: dict[tuple[int, int], int] = {}
    players = [Player("bot", program, lambda seat: _Overruled(seat, records, said))]
    players += [Player("script", Scripted(records)) for _ in range(seats - 1)]
    play_match(
        players, _OwnDice(rules, seats, _SEED, usual.deals, salt=salt), conditions, only_leg=0
    )
    return bytes(said.get(place, 0) for place, _ in _placed_positions(rules, seats))


def _placed_positions(rules: Rules, seats: int) -> Iterator[tuple[tuple[int, int], Round]]:
    dealing, records = _games(rules, seats)
    for deal, record in enumerate(records):
        for step in steps(dealing.new_game(deal), record):
            if step.move and step.state.to_move == 0 and len(step.state.legal) > 1:
                yield (deal, step.at), step.state


@lru_cache(maxsize=8)
def _games(rules: Rules, seats: int) -> tuple[Dealing, list[bytes]]:
    dealing = Dealing(
        rules, seats, _SEED, ceil(_POSITIONS * seats / decisions_per_game(rules, seats))
    )
    players = [Player("sparring", Sparring()) for _ in range(seats)]
    replay = play_match(players, dealing, Conditions(), only_leg=0).replay
    return dealing, [replay.record(0, deal) for deal in range(dealing.deals)]
