"""Seats played inside the referee's own process."""

import time
from collections.abc import Sequence
from hashlib import sha256

from arena.config.terms import TimeControl
from arena.engine import Decision, Move, Round
from arena.protocol.encode import clock_field
from arena.referee.messages import read_replies, request_bodies
from arena.referee.table import Reply, Table
from arena.replay.file import NO_UNO_CALL
from arena.sdk import Bot
from arena.sdk.dispatch import Dispatcher


class PythonSeat:
    """Gets the very bytes that would go over gRPC. A bot's exception reaches the caller.

    It shows the bot the default clock, running, but does not hold it to it.
    """

    def __init__(self, head: bytes, bot_class: type[Bot]) -> None:
        self._head, self._dispatcher = head, Dispatcher(bot_class)
        self._bodies: list[tuple[bytes, int]] = []
        self._time_left = TimeControl.bank

    def ask(self, tables: Sequence[Table], round_ends: Sequence[bytes]) -> None:
        self._bodies = request_bodies(tables, round_ends)

    def answer(self) -> Reply:
        return read_replies([(self._call(body, turns), turns) for body, turns in self._bodies])

    def _call(self, body: bytes, turns: int) -> bytes:
        self._time_left += TimeControl.increment * turns
        clock, began = clock_field(self._time_left, TimeControl.increment), time.process_time()
        reply = self._dispatcher.decide(self._head + clock + body)
        self._time_left = max(0.0, self._time_left - (time.process_time() - began))
        return reply


class StandIn:
    """Finishes a forfeited seat, favouring nobody: any card it can play, else the ordinary move."""

    def __init__(self) -> None:
        self._tables: Sequence[Table] = ()

    def ask(self, tables: Sequence[Table], round_ends: Sequence[bytes]) -> None:
        self._tables = tables

    def answer(self) -> Reply:
        return Reply([self._choose(table) for table in self._tables])

    def _choose(self, table: Table) -> int:
        state = table.state
        options = len(state.legal) if state.decision is Decision.SWAP else _plays(state)
        return _roll(table) % options if options else 0


class Sparring(StandIn):
    """Also forgets UNO and challenges, so that a bot under test meets every kind of decision."""

    def answer(self) -> Reply:
        forgetful = {at for at, table in enumerate(self._tables) if _roll(table) & 256}
        return Reply(super().answer().choices, forgetful)

    def _choose(self, table: Table) -> int:
        legal = table.state.legal
        challenges = legal[-1] is Move.CHALLENGE and _roll(table) & 512
        return len(legal) - 1 if challenges else super()._choose(table)


class Scripted(StandIn):
    """Repeats the moves of recorded games, for as long as a game follows its record."""

    def __init__(self, records: Sequence[bytes]) -> None:
        super().__init__()
        self._records = records

    def answer(self) -> Reply:
        silent = {at for at, table in enumerate(self._tables) if self._next(table) > NO_UNO_CALL}
        return Reply(super().answer().choices, silent)

    def _choose(self, table: Table) -> int:
        move, legal = self._next(table) & ~NO_UNO_CALL, table.state.legal
        return legal.index(Move(move)) if move in legal else super()._choose(table)

    def _next(self, table: Table) -> int:
        record, done = self._records[table.deal], len(table.record)
        return record[done] if done < len(record) and record.startswith(table.record) else 0


def _plays(state: Round) -> int:
    return sum(move.card is not None for move in state.legal)


def _roll(table: Table) -> int:
    seed = table.seeds[table.state.to_move]
    return int.from_bytes(sha256(b"%b %d" % (seed, len(table.record))).digest()[:8])
