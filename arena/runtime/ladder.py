"""Each contest's standing ladder: places new versions at once, and plays on in the background."""

import logging
import time
from random import Random

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from arena.calls.enums import JobState
from arena.rating.standings import Row
from arena.replay.dealing import laps_for, secret_seed
from arena.service.classroom import progress
from arena.service.context import Arena
from arena.service.play import boards, pace, rerating
from arena.service.scope import lock_contest
from arena.store.models import (
    Board,
    Bot,
    Contest,
    Match,
    MatchBot,
    Placement,
    Rating,
    Standings,
    Team,
    Version,
)
from arena.store.queries import (
    IS_RATED,
    add_matches,
    current_board,
    entries,
    live_workers,
)
from arena.store.states import Purpose, TeamKind
from arena.tournament import ladder
from arena.tournament.doubt import Field
from arena.tournament.groups import Group

_GAMES_PER_MATCH = 1000
_FIRST_GAMES = 50  # few, so that a whole class has ratings soon after a deadline
_BACKGROUND_MATCHES_PER_WORKER = 4
# A version in so many parked matches sits out until they are retried, or it would park ever more.
_PARKED_TO_SIT_OUT = 3
_SECONDS_BETWEEN_VISITS = 10  # to a ladder whose standings have not moved
_log = logging.getLogger(__name__)


class Ladders:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._visited: dict[int, tuple[object, float]] = {}

    def tend(self) -> None:
        query = select(Board.contest_id, Board.standings_id, Standings.changes, Standings.rated)
        query = query.join(Board.standings).join(Contest, Contest.id == Board.contest_id)
        with self._arena.db.read() as session:
            live = session.execute(query.where(Board.current, ~Contest.archived)).all()
            workers = live_workers(session)
        for row in live:
            seen, due = self._visited.get(row.contest_id, (None, 0.0))
            if seen != (row, workers) or time.monotonic() > due:
                self._visit(row.contest_id, row.standings_id)
                self._visited[row.contest_id] = (
                    (row, workers),
                    time.monotonic() + _SECONDS_BETWEEN_VISITS,
                )

    def _visit(self, contest_id: int, standings_id: int) -> None:
        try:
            _tend(self._arena, contest_id)
        except rerating.PASSING:
            raise
        except Exception as error:
            _log.exception("ladder failed", extra={"contest": contest_id})
            problem = f"the ladder could not choose its matches ({type(error).__name__})"
            with self._arena.db.write() as session:
                session.execute(update(Standings).filter_by(id=standings_id).values(error=problem))


class _Field:
    """The entries from best to worst. A player's number is its place in `versions`."""

    def __init__(self, session: Session, board: Board) -> None:
        parked = (
            select(MatchBot.version_id)
            .join(Match)
            .where(
                Match.board_id == board.id,
                Match.state == JobState.PARKED,
                Match.tournament_id.is_(None),
                IS_RATED,
            )
        )
        out = parked.group_by(MatchBot.version_id).having(func.count() >= _PARKED_TO_SIT_OUT)
        able = entries(board.contest_id, Version.id, Bot.team_id).where(
            Version.id.not_in(out), ~Version.erased
        )
        owners = dict(session.execute(able).all())
        stored = select(Rating).filter_by(standings_id=board.standings_id).order_by(Rating.place)
        rows = {
            own.version_id: Row.model_validate(
                own.figures | {"player": own.version_id, "versus": own.versus}
            )
            for own in session.scalars(stored)
            if own.version_id in owners
        }
        for version in sorted(owners.keys() - rows.keys()):
            rows[version] = Row(player=version, versus={}, rank=0, best_rank=0, worst_rank=0)
        self.versions, self.seats = list(rows), boards.terms_of(board).seats
        self.known = Field.of(list(rows.values()), [owners[v] for v in rows], self.seats)
        self.quota = session.get_one(Contest, board.contest_id).ladder_games

    def seated(self, groups: list[Group]) -> list[list[int]]:
        return [[self.versions[player] for player in group] for group in groups]


def _drop_placements_of_the_replaced(arena: Arena, contest_id: int) -> None:
    """A version that comes back is placed anew."""
    waiting = select(Match.id, Match.board_id, MatchBot.version_id).join(MatchBot)
    waiting = waiting.where(
        Match.state == JobState.PENDING,
        Match.contest_id == contest_id,
        Match.purpose.in_([Purpose.FIRST_GAMES, Purpose.PLACEMENT]),
        MatchBot.position == 0,
        MatchBot.version_id.not_in(entries(contest_id, Version.id)),
    )
    with arena.db.read() as session:
        if not session.execute(waiting.limit(1)).first():
            return
    with arena.db.write() as session:
        lock_contest(session, contest_id)
        for match, board, version in session.execute(waiting).all():
            dropped = update(Match).filter_by(id=match, state=JobState.PENDING)
            session.execute(dropped.values(state=JobState.CANCELLED))
            session.execute(delete(Placement).filter_by(board_id=board, version_id=version))


def _tend(arena: Arena, contest_id: int) -> None:
    _drop_placements_of_the_replaced(arena, contest_id)
    with arena.db.read() as session:
        board = current_board(session, contest_id)
        field = _Field(session, board)
        placements = _placements(session, board, field)
        idle = not placements and _is_idle(session, board)
        practice = progress.practice_wanted(session, board, _per_visit(session)) if idle else []
        background = practice or (_background(session, field) if idle else [])
    if not (placements or background):
        return
    with arena.db.write() as session:
        if lock_contest(session, contest_id).archived:
            return
        # If another scheduler has placed one of them meanwhile, this fails and is tried again.
        session.add_all(Placement(board_id=board.id, version_id=version) for version in placements)
        lowest = Purpose.PRACTICE if practice else Purpose.LADDER
        wanted = [(seated, lowest) for seated in background] + [
            (seated, Purpose.PLACEMENT if place else Purpose.FIRST_GAMES)
            for own in placements.values()
            for place, seated in enumerate(own)
        ]
        games = {
            Purpose.FIRST_GAMES: _FIRST_GAMES,
            Purpose.LADDER: ladder.games_per_match(field.quota),
        }

        def laps(seated: list[int], purpose: Purpose) -> int:
            most = laps_for(games.get(purpose, _GAMES_PER_MATCH), field.seats)
            return pace.laps_that_fit(session, board, seated, most)

        matches = (
            (
                seated,
                {"number": n, "purpose": purpose, "seed": str(secret_seed())}
                | {"first_lap": 0, "laps": laps(seated, purpose)},
            )
            for n, (seated, purpose) in enumerate(wanted)
        )
        add_matches(session, board, matches)


def _placements(session: Session, board: Board, field: _Field) -> dict[int, list[list[int]]]:
    placed = select(Placement.version_id).filter_by(board_id=board.id)
    newcomers = entries(board.contest_id, Version.id).where(
        Version.id.not_in(placed), Team.kind != TeamKind.HOUSE
    )
    return {
        version: field.seated(ladder.placement(field.versions.index(version), field.known))
        for version in session.scalars(newcomers)
        if version in field.versions and len(field.versions) >= field.seats
    }


def _is_idle(session: Session, board: Board) -> bool:
    """The contest has nothing else waiting, and its board has caught up with play."""
    in_hand = Match.state.in_([JobState.PENDING, JobState.RUNNING]) & (
        Match.contest_id == board.contest_id
    )
    # Adding 0 keeps the planner on the index of the few unrated matches.
    unrated = Match.unrated.is_(True) & (Match.contest_id + 0 == board.contest_id)
    waiting = (select(Match.id).where(which).limit(1) for which in (in_hand & IS_RATED, unrated))
    return board.standings.rated >= board.standings.changes and not any(
        map(session.scalar, waiting)
    )


def _per_visit(session: Session) -> int:
    return _BACKGROUND_MATCHES_PER_WORKER * live_workers(session)


def _background(session: Session, field: _Field) -> list[list[int]]:
    if len(field.versions) < field.seats:
        return []
    games = ladder.games_per_match(field.quota)
    groups = ladder.background(field.known, field.quota, games, _per_visit(session))
    return [Random().sample(seated, len(seated)) for seated in field.seated(groups)]
