"""Computes stored standings afresh from the recorded results."""

import logging
import time
import zlib
from dataclasses import dataclass, field, replace
from itertools import groupby

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.orm import Session

from arena.calls.enums import JobState
from arena.errors import ConflictError, UnavailableError
from arena.rating.figures import Figures
from arena.rating.meeting import Meeting
from arena.rating.standings import Row, standings
from arena.replay.verdict import Verdict
from arena.service.context import Arena
from arena.store.database import Now
from arena.store.models import (
    Board,
    Bot,
    Contest,
    Entrant,
    Match,
    MatchBot,
    Rating,
    RatingPoint,
    Standings,
    Tournament,
    Version,
)
from arena.store.queries import (
    IS_ENTRY,
    IS_OFF_STAGE,
    IS_RATED,
    WAS_ENTRY_AT_THE_FREEZE,
    of_versions,
)
from arena.tournament.bracket import read_bracket
from arena.tournament.formats import checkpoints_for
from arena.tournament.ties import in_finishing_order

# Standings rest this many times as long as they took, which keeps rating a small share of the work.
_REST_FACTOR = 30
_SMALL_GAMES = 300_000
# Troubles that pass by themselves, and are no fault of whatever met them.
PASSING = (UnavailableError, ConflictError)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Results:
    versions: list[int]  # a player's number is its place here
    listed: int  # the first so many get a row
    meetings: list[Meeting]
    positions: dict[int, int] = field(default_factory=dict)  # of players, among the entrants


def entries_changed(session: Session, contest_id: int) -> None:
    _mark(session, _of_boards(Board.contest_id == contest_id), rest_until=0)


def bracket_changed(session: Session, tournament: Tournament) -> None:
    _mark(session, Standings.id == tournament.standings_id, rest_until=0)


def everything_changed(session: Session, contest_id: int) -> int:
    return _mark(session, Standings.contest_id == contest_id, rest_until=0)


def note_new_results(arena: Arena) -> None:
    with arena.db.read() as session:
        if not session.scalar(select(Match.id).filter_by(unrated=True).limit(1)):
            return
    with arena.db.write() as session:
        noted = update(Match).filter_by(unrated=True).values(unrated=False)
        fresh = session.execute(noted.returning(Match.board_id, Match.tournament_id)).all()
        boards = _of_boards(Board.id.in_({board for board, _ in fresh}))
        events = select(Tournament.standings_id).where(
            Tournament.id.in_({t for _, t in fresh if t})
        )
        _mark(session, boards | Standings.id.in_(events))


def refresh_rested(arena: Arena) -> None:
    _refresh_where(arena, Standings.rest_until <= Now())


def refresh_small(arena: Arena, contest_id: int | None = None) -> None:
    """For a caller who will look at once. Large standings are left to the scheduler."""
    note_new_results(arena)
    which = [Standings.contest_id == contest_id] if contest_id else []
    _refresh_where(arena, Standings.games < _SMALL_GAMES, *which)


def refresh_all(arena: Arena) -> None:
    note_new_results(arena)
    _refresh_where(arena)


def refresh_or_mark(arena: Arena, standings_id: int) -> None:
    """Standings that cannot be computed keep their rows and get an error, until the next change."""
    try:
        refresh(arena, standings_id)
    except PASSING:
        raise
    except Exception as error:
        _log.exception("standings failed", extra={"standings": standings_id})
        problem = f"the standings could not be computed ({type(error).__name__})"
        with arena.db.write() as session:
            failed = update(Standings).filter_by(id=standings_id)
            session.execute(failed.values(error=problem, rated=Standings.changes))


def refresh(arena: Arena, standings_id: int) -> list[tuple[int, Row]]:
    """Returns each version's id with its row, best first."""
    began = time.thread_time()
    with arena.db.read() as session:
        stored = session.get_one(Standings, standings_id)
        contest = session.get_one(Contest, stored.contest_id)
        own, is_live = {"contest_id": contest.id, "standings_id": standings_id}, False
        if tournament := session.scalar(select(Tournament).filter_by(**own)):
            looks = checkpoints_for(tournament.budget, tournament.minutes)
            # A tournament keeps the system that it began with.
            method = stored.system, looks, 0, bool(tournament.minutes)
            results = _tournament_results(session, tournament)
        else:
            method = contest.rating_system, 1, contest.ladder_games // 2, False
            its_board = (Board.standings_id == standings_id) | (Board.frozen_id == standings_id)
            board = session.scalars(select(Board).where(its_board)).one()
            is_live = board.standings_id == standings_id
            results = _board_results(session, board, None if is_live else contest.freeze or 0)
    computed = standings(results.listed, results.meetings, *method)
    rows = computed.rows
    if tournament and tournament.bracket:
        rows = in_finishing_order(rows, read_bracket(tournament.bracket), results.positions)
    rest = _REST_FACTOR * (time.thread_time() - began)
    with arena.db.write() as session:
        newest = (
            update(Standings).filter_by(id=standings_id).where(Standings.rated <= stored.changes)
        )
        done = newest.values(rated=stored.changes, games=computed.games, system=method[0], error="")
        if session.scalar(done.values(rest_until=Now() + rest).returning(Standings.id)):
            _save(session, standings_id, results.versions, rows, is_live)
    return [(results.versions[row.player], row) for row in rows]


def _of_boards(which: ColumnElement[bool]) -> ColumnElement[bool]:
    live, frozen = (select(own).where(which) for own in (Board.standings_id, Board.frozen_id))
    return Standings.id.in_(live.union(frozen))


def _mark(session: Session, which: ColumnElement[bool], **values: float) -> int:
    # Locked in one order, so that two processes cannot deadlock.
    in_order = select(Standings.id).where(which).order_by(Standings.id)
    locked = session.scalars(in_order.with_for_update(key_share=True)).all()
    change = update(Standings).where(Standings.id.in_(locked))
    session.execute(change.values(changes=Standings.changes + 1, **values))
    return len(locked)


def _refresh_where(arena: Arena, *which: ColumnElement[bool]) -> None:
    query = select(Standings.id).where(Standings.changes > Standings.rated, *which)
    with arena.db.read() as session:
        stale = session.scalars(query).all()
    for standings_id in stale:
        refresh_or_mark(arena, standings_id)


def _tournament_results(session: Session, tournament: Tournament) -> _Results:
    entered = of_versions(Version.id, Entrant.position).join(Entrant).order_by(Entrant.position)
    entered = entered.where(Entrant.tournament_id == tournament.id, ~Bot.disqualified)
    position = dict(session.execute(entered).all())
    played = meetings_of(session, Match.tournament_id == tournament.id, set(position))
    results = _numbered(list(position), [], played)
    return replace(results, positions=dict(enumerate(position.values())))


def _board_results(session: Session, board: Board, freeze: float | None) -> _Results:
    """Replaced and retired versions get no row, but their games stay as evidence."""
    listed, counted = IS_ENTRY, (Match.board_id == board.id) & IS_RATED & IS_OFF_STAGE
    if freeze is not None:
        listed, counted = WAS_ENTRY_AT_THE_FREEZE, counted & (Match.finished_at <= freeze)
    own = of_versions(Version.id, listed).where(
        Bot.contest_id == board.contest_id, ~Bot.disqualified
    )
    is_entry = dict(session.execute(own).all())
    played = meetings_of(session, counted, set(is_entry))
    present = sorted({version for meeting in played for version in meeting.players})
    return _numbered(
        [v for v in present if is_entry[v]], [v for v in present if not is_entry[v]], played
    )


def meetings_of(session: Session, which: ColumnElement[bool], versions: set[int]) -> list[Meeting]:
    """The matches among `versions`, whose ids stand for the players."""
    dealt = Match.seed, Match.number, Match.times_dealt, Match.first_lap
    query = select(Match.id, *dealt, Match.ranks, MatchBot.version_id, MatchBot.verdict)
    query = query.join(MatchBot).where(which, Match.state == JobState.DONE)
    rows = session.connection().execute(query.order_by(Match.id, MatchBot.position))
    decks: dict[object, int] = {}
    meetings = []
    for _, group in groupby(rows, key=lambda row: row.id):
        match, *_ = seats = list(group)
        seated = tuple(seat.version_id for seat in seats)
        if versions.issuperset(seated):
            forfeits = tuple(n for n, seat in enumerate(seats) if seat.verdict != Verdict.OK)
            cards = (
                (match.seed, match.number, match.times_dealt) if match.times_dealt else match.seed
            )
            deck, ranks = decks.setdefault(cards, len(decks)), zlib.decompress(match.ranks)
            meetings.append(Meeting(match.id, seated, ranks, deck, match.first_lap, forfeits))
    return meetings


def _numbered(listed: list[int], unlisted: list[int], played: list[Meeting]) -> _Results:
    number = {version: index for index, version in enumerate(listed + unlisted)}
    meetings = [replace(m, players=tuple(map(number.__getitem__, m.players))) for m in played]
    return _Results(list(number), len(listed), meetings)


def _save(
    session: Session, standings_id: int, ids: list[int], rows: list[Row], keep_history: bool
) -> None:
    own = {"standings_id": standings_id}
    earlier = session.execute(select(Rating.version_id, Rating.figures).filter_by(**own))
    games_before = {version: figures["games"] for version, figures in earlier}
    session.execute(delete(Rating).filter_by(**own))
    ratings = [
        {
            **own,
            "version_id": ids[row.player],
            "place": place,
            "figures": row.model_dump(include=set(Figures.model_fields)),
            "versus": {str(ids[rival]): record for rival, record in row.versus.items()},
        }
        for place, row in enumerate(rows, 1)
    ]
    points = [
        own
        | row.model_dump(include={"mu", "sigma", "score", "games"})
        | {"version_id": ids[row.player]}
        for row in rows
        if keep_history and row.games != games_before.get(ids[row.player])
    ]
    if ratings:
        session.execute(insert(Rating), ratings)
    if points:
        session.execute(insert(RatingPoint).values(at=Now()), points)
