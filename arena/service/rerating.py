"""Computes stored tables afresh from the recorded results."""

import time
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, update
from sqlalchemy.orm import Session

from arena.rating.meeting import Meeting
from arena.rating.standings import Row, standings
from arena.replay.verdict import Verdict
from arena.service.context import Arena, Caller, View
from arena.store.database import Now
from arena.store.models import (
    Board,
    Bot,
    Entrant,
    JobState,
    Match,
    Participant,
    Rating,
    RatingPoint,
    RatingTable,
    Tournament,
    Version,
)
from arena.tournament.formats import looks_for

# A table rests this many times as long as it took, which keeps rating a small share of the work.
_REST_FACTOR = 30
_SMALL_TABLE_GAMES = 300_000


@dataclass(frozen=True)
class _Results:
    versions: list[int]  # a player's number is its place here
    meetings: list[Meeting]
    faults: Counter[int]


def active_versions() -> Select[int]:
    return (
        select(Version.id)
        .select_from(Version)
        .join(Bot)
        .where(Bot.active_number == Version.number, ~Bot.disqualified)
        .order_by(Version.id)
    )


def field_changed(session: Session) -> None:
    """The set of active versions is not what it was."""
    _mark(session, RatingTable.id.in_(select(Board.table_id)), rest_until=0)


def everything_changed(session: Session) -> None:
    _mark(session, RatingTable.id > 0, rest_until=0)


def _mark(session: Session, which: ColumnElement[bool], **values: float) -> None:
    # Locked in one order, so that two processes cannot deadlock.
    locked = session.scalars(
        select(RatingTable.id).where(which).order_by(RatingTable.id).with_for_update()
    )
    change = update(RatingTable).where(RatingTable.id.in_(locked.all()))
    session.execute(change.values(changes=RatingTable.changes + 1, **values))


def note_new_results(arena: Arena) -> None:
    with arena.db.read() as session:
        if not session.scalar(select(Match.id).filter_by(news=True).limit(1)):
            return
    with arena.db.write() as session:
        told = update(Match).filter_by(news=True).values(news=False)
        news = session.execute(told.returning(Match.board_id, Match.tournament_id)).all()
        boards = select(Board.table_id).where(Board.id.in_({board for board, _ in news}))
        events = select(Tournament.table_id).where(Tournament.id.in_({t for _, t in news if t}))
        _mark(session, RatingTable.id.in_(boards) | RatingTable.id.in_(events))


def refresh_rested_tables(arena: Arena) -> None:
    _refresh_where(arena, RatingTable.rest_until <= Now())


def refresh_small_tables(arena: Arena) -> None:
    """For a caller who will look at once. Large tables are left to the scheduler."""
    note_new_results(arena)
    _refresh_where(arena, RatingTable.games < _SMALL_TABLE_GAMES)


def refresh_all(arena: Arena) -> int:
    note_new_results(arena)
    return _refresh_where(arena, RatingTable.id > 0)


def rebuild(arena: Arena, caller: Caller) -> View:
    caller.must_be_admin()
    with arena.db.write() as session:
        everything_changed(session)
        tables = session.scalar(select(func.count(RatingTable.id)))
    refresh_all(arena)
    return {"tables": tables}


def _refresh_where(arena: Arena, which: ColumnElement[bool]) -> int:
    query = select(RatingTable.id).where(RatingTable.changes > RatingTable.rated, which)
    with arena.db.read() as session:
        tables = session.scalars(query).all()
    for table_id in tables:
        refresh(arena, table_id)
    return len(tables)


def refresh(arena: Arena, table_id: int) -> list[tuple[int, Row]]:
    """Returns each version's id with its row, best first."""
    began, settings = time.thread_time(), arena.settings
    with arena.db.read() as session:
        table = session.get_one(RatingTable, table_id)
        changes = table.changes
        tournament = session.scalar(select(Tournament).filter_by(table_id=table_id))
        if tournament:
            # A tournament keeps the system it began with, so a published table never changes.
            system, established = table.system, 0
            looks = looks_for(tournament.budget)
            results = _tournament_results(session, tournament.id)
        else:
            system, established, looks = settings.rating_system, settings.ladder_games // 2, 1
            results = _board_results(session, table_id)
    computed = standings(len(results.versions), results.meetings, system, looks, established)
    rows, games = computed.rows, computed.games
    rest = _REST_FACTOR * (time.thread_time() - began)
    with arena.db.write() as session:
        done = {"rated": changes, "games": games, "system": system, "rest_until": Now() + rest}
        newest = update(RatingTable).where(RatingTable.id == table_id, RatingTable.rated <= changes)
        if session.scalar(newest.values(done).returning(RatingTable.id)):
            _save(session, table_id, results, rows, keep_history=tournament is None)
    return [(results.versions[row.player], row) for row in rows]


def _tournament_results(session: Session, tournament_id: int) -> _Results:
    entered = select(Version.id).join(Entrant).join(Bot).where(~Bot.disqualified)
    entered = entered.where(Entrant.tournament_id == tournament_id).order_by(Entrant.position)
    versions = list(session.scalars(entered))
    return _results(
        session, versions, Match.tournament_id == tournament_id, Match.number.label("n")
    )


def _board_results(session: Session, table_id: int) -> _Results:
    board = select(Board.id).filter_by(table_id=table_id).scalar_subquery()
    active = list(session.scalars(active_versions()))
    played = select(Participant.version_id).join(Match).distinct()
    present = set(
        session.scalars(played.where(Match.board_id == board, Match.state == JobState.DONE))
    )
    versions = [version for version in active if version in present]
    return _results(session, versions, Match.board_id == board, Match.id.label("n"))


def _results(
    session: Session, versions: list[int], which: ColumnElement[bool], order: ColumnElement[int]
) -> _Results:
    """Matches count only if everyone at the table is one of `versions`."""
    number = {version: index for index, version in enumerate(versions)}
    query = (
        select(
            order,
            Match.seed,
            Match.first_deal,
            Match.ranks,
            Participant.version_id,
            Participant.verdict,
        )
        .join(Participant)
        .where(which, Match.state == JobState.DONE)
        .order_by(order, Participant.position)
    )
    results = _Results(versions, [], Counter())
    decks: dict[str, int] = {}
    for place, group in groupby(session.execute(query), key=lambda row: row.n):
        seats = list(group)
        if all(seat.version_id in number for seat in seats):
            match, players = seats[0], tuple(number[seat.version_id] for seat in seats)
            deck, ranks = decks.setdefault(match.seed, len(decks)), zlib.decompress(match.ranks)
            out = tuple(n for n, seat in enumerate(seats) if seat.verdict != Verdict.OK)
            results.meetings.append(Meeting(place, players, ranks, deck, match.first_deal, out))
            results.faults.update(seat.version_id for seat in seats if seat.verdict != Verdict.OK)
    return results


def _save(
    session: Session, table_id: int, results: _Results, rows: list[Row], keep_history: bool
) -> None:
    ids = results.versions
    before = dict(
        session.execute(select(Rating.version_id, Rating.games).filter_by(table_id=table_id)).all()
    )
    session.execute(delete(Rating).filter_by(table_id=table_id))
    same = ("rank", "mu", "sigma", "score", "games", "wins", "best_rank", "worst_rank")
    ratings: list[View] = [
        {name: getattr(row, name) for name in (*same, "tied_with_next", "provisional")}
        | {"table_id": table_id, "version_id": ids[row.player]}
        | {"low": row.interval[0], "high": row.interval[1]}
        | {"faults": results.faults[ids[row.player]]}
        | {"versus": {str(ids[rival]): record for rival, record in row.versus.items()}}
        for row in rows
    ]
    if ratings:
        session.execute(insert(Rating), ratings)
    kept = ("table_id", "version_id", "mu", "sigma", "score", "games")
    moved = [r for r in ratings if r["games"] and r["games"] != before.get(r["version_id"])]
    if keep_history and moved:
        now = session.scalar(select(Now()))
        session.execute(insert(RatingPoint), [{k: r[k] for k in kept} | {"at": now} for r in moved])
