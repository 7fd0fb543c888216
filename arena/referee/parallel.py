"""Shares one long match among several referee processes, with the same result as one."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from itertools import pairwise
from typing import Any

from arena.referee.match import Conditions, Entrant, MatchResult, Spending, play_match
from arena.replay.file import Entry, MoveWriter, Replay, note_key
from arena.replay.results import Tally, settle
from arena.replay.terms import Terms

_games_done: Any = None


def play_in_parts(
    entrants: Sequence[Entrant],
    terms: Terms,
    conditions: Conditions,
    workers: int,
    on_game: Callable[[], None],
) -> MatchResult:
    workers = min(workers, terms.deals)
    if workers == 1:
        return play_match(entrants, terms, conditions, on_game)
    began = time.perf_counter()
    bounds = [terms.deals * part // workers for part in range(workers + 1)]
    parts = [
        replace(terms, first_deal=terms.first_deal + a, deals=b - a) for a, b in pairwise(bounds)
    ]
    context = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
    counter, reported = context.Value("q"), 0
    with context.Pool(workers, _prepare_child, (counter,)) as pool:
        jobs = [(entrants, part, conditions, _count_game) for part in parts]
        results = pool.starmap_async(play_match, jobs)
        while not results.ready():
            results.wait(0.1)
            for _ in range(counter.value - reported):
                reported += 1
                on_game()
        return _joined(terms, results.get(), time.perf_counter() - began)


def _prepare_child(counter: Any) -> None:
    global _games_done
    _games_done = counter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the pool


def _count_game() -> None:
    with _games_done.get_lock():
        _games_done.value += 1


def _joined(terms: Terms, parts: list[MatchResult], seconds: float) -> MatchResult:
    moves = MoveWriter()
    for leg in range(terms.seats):
        for replay in (part.replay for part in parts):
            offset, deals = replay.terms.first_deal - terms.first_deal, replay.terms.deals
            for deal in range(deals):
                moves.add(leg * terms.deals + offset + deal, replay.games[leg * deals + deal])
    bots = range(terms.seats)
    entries = [_joined_entry(terms, parts, bot) for bot in bots]
    tallies = [
        Tally(*map(sum, zip(*(astuple(p.tallies[b]) for p in parts), strict=True))) for b in bots
    ]
    ranks = bytearray().join(part.ranks for part in parts)
    return MatchResult(
        replay=Replay(terms, tuple(entries), moves.finish()),
        ranks=settle(ranks, tallies, [bot for bot in bots if entries[bot].fault]),
        tallies=tallies,
        spending=[sum((part.spending[bot] for part in parts), Spending()) for bot in bots],
        rounds=sum(part.rounds for part in parts),
        seconds=seconds,
        sandboxed=parts[0].sandboxed,
    )


def _joined_entry(terms: Terms, parts: list[MatchResult], bot: int) -> Entry:
    fault, notes = None, {}
    for replay in (part.replay for part in parts):
        entry, offset = replay.bots[bot], replay.terms.first_deal - terms.first_deal
        if entry.fault and not fault:
            deal = entry.fault.deal
            fault = replace(entry.fault, deal=None if deal is None else deal + offset)
        for key, note in entry.notes.items():
            leg, deal, step = map(int, key.split("."))
            notes[note_key(leg, deal + offset, step)] = note
    return Entry(entry.name, fault, notes)
