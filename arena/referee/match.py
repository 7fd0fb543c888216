"""Plays a match: the same deals once per seat rotation, with fresh bot processes for each leg."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from arena.protocol.encode import request_head
from arena.referee.clock import Clock
from arena.referee.in_process import PythonPlayer, StandIn
from arena.referee.leg import Leg, Record
from arena.referee.remote import AttachedPlayer, SupervisedPlayer
from arena.referee.table import ForfeitError, Player
from arena.referee.watch import Watch, Watched
from arena.replay.file import Entry, Replay
from arena.replay.results import Tally
from arena.replay.terms import Terms, TimeControl, Verdict
from arena.sandbox.launch import start
from arena.sandbox.spec import Policy, Program
from arena.sdk import Bot
from arena.settings import Settings

TABLES_AT_ONCE = 1024


@dataclass(frozen=True)
class Entrant:
    """`bot` is a program to start, an address to call, a class to run here, or a ready player."""

    name: str
    bot: Program | str | type[Bot] | StandIn


@dataclass(frozen=True)
class Conditions:
    policy: Policy = field(default_factory=Policy)
    time_control: TimeControl = field(default_factory=TimeControl)
    tables_at_once: int = TABLES_AT_ONCE


def conditions_for(
    settings: Settings,
    confined: bool,
    bank: float = TimeControl.bank,
    increment: float = TimeControl.increment,
) -> Conditions:
    control = TimeControl(bank, increment, settings.startup_seconds, settings.stall_seconds)
    return Conditions(settings.policy(confined), control)


@dataclass(frozen=True)
class Spending:
    decisions: int = 0
    cpu_seconds: float = 0.0
    peak_memory: int = 0
    output: str = ""

    def __add__(self, other: "Spending") -> "Spending":
        return Spending(
            self.decisions + other.decisions,
            self.cpu_seconds + other.cpu_seconds,
            max(self.peak_memory, other.peak_memory),
            self.output + other.output,
        )


@dataclass(frozen=True)
class MatchResult:
    replay: Replay
    ranks: bytes  # indexed [deal][leg][bot]
    tallies: list[Tally]
    spending: list[Spending]
    rounds: int
    seconds: float
    sandboxed: bool

    def verdict(self, bot: int) -> Verdict:
        fault = self.replay.bots[bot].fault
        return fault.verdict if fault else Verdict.OK


def play_match(
    entrants: Sequence[Entrant],
    terms: Terms,
    conditions: Conditions,
    on_game: Callable[[], None] = lambda: None,
    only_leg: int | None = None,
) -> MatchResult:
    began = time.perf_counter()
    record = Record(terms, on_game)
    spending = [Spending() for _ in entrants]
    for number in range(terms.seats):
        if only_leg not in (None, number) or record.decided:
            record.moves.skip_to((number + 1) * terms.deals)
        else:
            _play_leg(entrants, record, number, conditions, spending)
    ranks, tallies = record.scores.finish(record.faults)
    entries = [Entry(e.name, record.faults.get(i), record.notes[i]) for i, e in enumerate(entrants)]
    kinds = [entrant.bot for entrant in entrants if not isinstance(entrant.bot, StandIn)]
    return MatchResult(
        replay=Replay(terms, tuple(entries), record.moves.finish()),
        ranks=ranks,
        tallies=tallies,
        spending=spending,
        rounds=record.scores.rounds,
        seconds=time.perf_counter() - began,
        sandboxed=conditions.policy.confined and all(isinstance(k, Program) for k in kinds),
    )


def _play_leg(
    entrants: Sequence[Entrant],
    record: Record,
    number: int,
    conditions: Conditions,
    spending: list[Spending],
) -> None:
    terms, watch = record.terms, Watch()
    watched: dict[int, Watched] = {}
    players: list[Player] = []

    def dismiss(seat: int) -> None:
        if seat in watched:
            watch.watched.remove(watched[seat])
            watched[seat].process.stop()

    with ExitStack() as ending:
        for seat in range(terms.seats):
            index = terms.bot_at(seat, number)
            bot = StandIn() if index in record.faults else entrants[index].bot
            head = request_head(terms.rules, terms.seats, seat)
            if isinstance(bot, Program):
                process = ending.enter_context(closing(start(bot, conditions.policy)))
                limit = conditions.policy.limits.memory_mib
                watched[seat] = Watched(process, Clock(conditions.time_control), limit)
                watch.watched.append(watched[seat])
                player = SupervisedPlayer(head, watched[seat], watch)
                players.append(ending.enter_context(closing(player)))
            elif isinstance(bot, str):
                attached = ending.enter_context(closing(AttachedPlayer(head)))
                attached.attach(bot)
                players.append(attached)
            else:
                players.append(bot if isinstance(bot, StandIn) else PythonPlayer(head, bot))
        leg = Leg(record, number, players, dismiss)
        for seat, starting in enumerate(players):
            try:
                if isinstance(starting, SupervisedPlayer):
                    starting.start()
            except ForfeitError as error:
                leg.forfeit(seat, error)
        leg.play(conditions.tables_at_once)
        for seat, finished in watched.items():
            if finished in watch.watched:
                finished.sample()
                if finished.fault:
                    leg.forfeit(seat, finished.fault)
    for seat, finished in watched.items():
        clock, output = finished.clock, finished.process.output.text()
        spent = Spending(clock.decisions, clock.used, finished.peak_memory, output)
        spending[terms.bot_at(seat, number)] += spent
