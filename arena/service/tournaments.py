"""Creates, reads, cancels and resumes tournaments, and moves them from stage to stage."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from arena.errors import ConflictError, InputError, NotFoundError
from arena.replay.dealing import secret_seed, seed_hash
from arena.service import boards, bots, queue, rerating
from arena.service.context import Arena, Caller, Page, View, storable_id, timestamp
from arena.store.database import Now
from arena.store.models import (
    Bot,
    Entrant,
    JobState,
    Match,
    Participant,
    RatingTable,
    Tournament,
    User,
    Version,
)
from arena.tournament.formats import Format, Schedule, looks_for
from arena.tournament.plan import estimate, read_plan, schedule_for
from arena.tournament.seating import Fixture, longest_match

_log = logging.getLogger(__name__)
_OPEN = (JobState.PENDING, JobState.RUNNING)


class State(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    STALLED = "stalled"  # never stored: it is running, with only parked matches left


def create(arena: Arena, caller: Caller, values: View, dry_run: bool = False) -> View:
    caller.must_be_admin()
    plan = read_plan(values)
    with arena.db.read() as session:
        versions = _entrants(session, plan.bots)
        workers = max(1, queue.live_workers(session))
    schedule, first = schedule_for(plan, [version.bot.owner_id for version in versions])
    guess = estimate(plan, schedule, first, [v.seconds_per_decision for v in versions], workers)
    if dry_run:
        return {"estimate": guess}
    with arena.db.write() as session:
        table = RatingTable(system=arena.settings.rating_system)
        session.add(table)
        session.flush()
        tournament = Tournament(
            name=plan.name
            or f"{plan.format.replace('_', '-')} of {len(versions)} bots".capitalize(),
            format=plan.format,
            state=State.RUNNING,
            board=boards.board_for(session, plan.rules, plan.seats),
            table_id=table.id,
            seed=str(int(plan.seed) if plan.seed else secret_seed()),
            deals=schedule.deals,
            swiss_rounds=schedule.swiss_rounds,
            budget=schedule.budget,
            bank=plan.bank,
            increment=plan.increment,
            unconfined=caller.unconfined,
            created_at=Now(),
        )
        session.add(tournament)
        session.flush()
        ids = [version.id for version in versions]
        session.add_all(
            Entrant(tournament_id=tournament.id, position=p, version_id=v)
            for p, v in enumerate(ids)
        )
        _enqueue(session, tournament, ids, first, 0)
    return {"tournament": get(arena, tournament.id), "estimate": guess}


def _entrants(session: Session, names: Sequence[str]) -> list[Version]:
    if not names:
        return list(session.scalars(rerating.active_versions().with_only_columns(Version)))
    versions: dict[str, Version] = {}
    for word in names:
        name, at, number = word.partition("@")
        bot = bots.find_bot(session, name)
        if at and not (number.isdecimal() and len(number) < 10):
            raise InputError(f"{word!r} should be like {bot.name}@3")
        if bot.disqualified or not (at or bot.active_number):
            raise ConflictError(f"{bot.name} is disqualified or has no active version")
        if bot.name in versions:
            raise InputError(f"{bot.name} is listed twice")
        version = bots.find_version(session, bot, int(number or bot.active_number or 0))
        if version.built is None:
            raise ConflictError(f"{word} has not been built")
        versions[bot.name] = version
    return list(versions.values())


def _enqueue(
    session: Session,
    tournament: Tournament,
    versions: Sequence[int],
    stage: list[Fixture],
    before: int,
) -> None:
    shared = {
        "board_id": tournament.board_id,
        "tournament_id": tournament.id,
        "seed": tournament.seed,
    }
    shared |= {"priority": queue.Priority.TOURNAMENT, "unconfined": tournament.unconfined}
    queue.add_matches(
        session, versions, stage, [shared | {"number": before + n + 1} for n in range(len(stage))]
    )


def _find(session: Session, tournament_id: int, lock: bool = False) -> Tournament:
    query = select(Tournament).filter_by(id=storable_id(tournament_id))
    tournament = session.scalar(
        query.with_for_update(of=Tournament, key_share=True) if lock else query
    )
    if tournament is None:
        raise NotFoundError(f"there is no tournament {tournament_id}")
    return tournament


def get(arena: Arena, tournament_id: int, with_entrants: bool = True) -> View:
    entered = (
        select(
            Bot.name, Version.number.label("version"), User.name.label("owner"), Bot.disqualified
        )
        .select_from(Entrant)
        .join(Version)
        .join(Bot)
        .join(User)
        .where(Entrant.tournament_id == storable_id(tournament_id))
        .order_by(Entrant.position)
    )
    with arena.db.read() as session:
        (view,) = _views(session, [_find(session, tournament_id)])
        if with_entrants:
            view["entrants"] = [row._asdict() for row in session.execute(entered)]
        return view


def list_tournaments(arena: Arena, page: Page) -> View:
    query = select(Tournament).where(Tournament.id <= page.start).order_by(Tournament.id.desc())
    with arena.db.read() as session:
        found, token = page.cut(session.scalars(query.limit(page.limit)).all(), lambda t: t.id)
        return {"tournaments": _views(session, found), "next_page_token": token}


def _views(session: Session, tournaments: Sequence[Tournament]) -> list[View]:
    by_state = select(Match.tournament_id, Match.state, func.count())
    by_state = by_state.where(Match.tournament_id.in_([t.id for t in tournaments]))
    counts: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    for key, state, count in session.execute(by_state.group_by(Match.tournament_id, Match.state)):
        counts[key][state] = count
    return [_view(tournament, counts[tournament.id]) for tournament in tournaments]


def _view(tournament: Tournament, matches: Counter[str]) -> View:
    stuck = matches[JobState.PARKED] and not any(matches[state] for state in _OPEN)
    return {
        "id": tournament.id,
        "name": tournament.name,
        "format": tournament.format,
        "state": State.STALLED if stuck and tournament.state == State.RUNNING else tournament.state,
        "rules": tournament.board.rules,
        "seats": tournament.board.seats,
        "matches": matches.total(),
        "matches_done": matches[JobState.DONE],
        "matches_parked": matches[JobState.PARKED],
        "seed_hash": seed_hash(tournament.seed),
        "seed": tournament.seed if tournament.state == State.FINISHED else "",
        "created_at": timestamp(tournament.created_at),
        "looks": looks_for(tournament.budget),
        "bank": tournament.bank,
        "increment": tournament.increment,
    }


def watch(arena: Arena, tournament_id: int, still_wanted: Callable[[], bool]) -> Iterator[View]:
    last = None
    while still_wanted():
        began = time.monotonic()
        view = get(arena, tournament_id)
        if view != last:
            yield (last := view)
        if view["state"] != State.RUNNING:
            return
        time.sleep(max(0.2, 100 * (time.monotonic() - began) - 0.3))


def cancel(arena: Arena, caller: Caller, tournament_id: int) -> View:
    """Matches already running are still recorded."""
    return _switch(
        arena, caller, tournament_id, State.CANCELLED, [JobState.PENDING], JobState.CANCELLED
    )


def resume(arena: Arena, caller: Caller, tournament_id: int) -> View:
    waiting = [JobState.CANCELLED, JobState.PARKED]
    return _switch(arena, caller, tournament_id, State.RUNNING, waiting, JobState.PENDING)


def _switch(
    arena: Arena,
    caller: Caller,
    tournament_id: int,
    state: State,
    old: list[JobState],
    new: JobState,
) -> View:
    caller.must_be_admin()
    with arena.db.write() as session:
        tournament = _find(session, tournament_id, lock=True)
        if tournament.state == State.FINISHED:
            raise ConflictError(f"tournament {tournament_id} has finished")
        tournament.state = state
        waiting = update(Match).where(Match.tournament_id == tournament_id, Match.state.in_(old))
        session.execute(waiting.values(state=new, attempts=0, error=""))
    return {"tournament": get(arena, tournament_id)}


def advance_all(arena: Arena) -> None:
    """Starts the next stage of each tournament whose matches are all done, or finishes it."""
    unfinished = Match.state.in_([state for state in JobState if state != JobState.DONE])
    busy = select(Match.id).where(Match.tournament_id == Tournament.id, unfinished).exists()
    with arena.db.read() as session:
        ready = session.scalars(
            select(Tournament).filter_by(state=State.RUNNING).where(~busy)
        ).all()
    for tournament in ready:
        _advance(arena, tournament)


def _advance(arena: Arena, tournament: Tournament) -> None:
    rerating.note_new_results(arena)
    ranked = rerating.refresh(arena, tournament.table_id)
    entered = select(Version.id, Bot.owner_id).join(Entrant).join(Bot).order_by(Entrant.position)
    with arena.db.read() as session:
        owners = dict(session.execute(entered.where(Entrant.tournament_id == tournament.id)).all())
        position = {version: index for index, version in enumerate(owners)}
        played = _played(session, tournament.id, position)
    seats = tournament.board.seats
    schedule = Schedule(
        Format(tournament.format),
        list(owners.values()),
        seats,
        tournament.deals,
        longest_match(boards.rules_of(tournament.board), seats, tournament.increment),
        tournament.swiss_rounds,
        tournament.budget,
    )
    table = [replace(row, player=position[version]) for version, row in ranked]
    stage = schedule.next_stage(tournament.stages, played, table)
    if not stage:
        rerating.refresh_small_tables(arena)
    with arena.db.write() as session:
        current = _find(session, tournament.id, lock=True)
        if (current.state, current.stages) != (State.RUNNING, tournament.stages):
            return  # another scheduler was quicker, or an organiser cancelled it
        if stage:
            current.stages += 1
            _enqueue(session, current, list(owners), stage, len(played))
        else:
            current.state = State.FINISHED
    _log.info("stage done", extra={"tournament": tournament.id, "next_matches": len(stage)})


def _played(session: Session, tournament_id: int, position: dict[int, int]) -> list[Fixture]:
    query = select(Match.number, Match.first_deal, Match.deals, Participant.version_id)
    query = query.join(Participant).where(Match.tournament_id == tournament_id)
    rows = session.execute(query.order_by(Match.number, Participant.position))
    return [
        Fixture(tuple(position[seat.version_id] for seat in seats), first_deal, deals)
        for (_, first_deal, deals), seats in groupby(rows, key=lambda row: row[:3])
    ]
