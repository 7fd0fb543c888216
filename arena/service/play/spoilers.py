"""Which results are kept from all but the staff: those after a freeze, or awaiting the stage."""

from math import inf

from sqlalchemy import ColumnElement, bindparam, func, select, true, update

from arena.calls.enums import TournamentState
from arena.service.access import Action
from arena.service.play import staleness
from arena.service.scope import Scope
from arena.store.models import Board, Bot, Match, Standings, Tournament
from arena.store.queries import AWAITS_THE_STAGE, IS_OFF_STAGE

_REVEALED = select(Tournament.id).where(Tournament.revealed).correlate(None)
_ON_STAGE = select(func.max(Tournament.id)).where(
    Tournament.contest_id == bindparam("contest"),
    Tournament.state != TournamentState.CANCELLED,
    AWAITS_THE_STAGE,
)


def frozen_at(scope: Scope) -> float | None:
    """Where the board stops for the caller."""
    is_frozen = scope.contest.is_frozen(scope.now) and not scope.may(Action.INSPECT)
    return scope.contest.freeze if is_frozen else None


def is_sealed(scope: Scope, tournament: Tournament) -> bool:
    contest = scope.contest
    is_frozen = contest.is_frozen(min(scope.now, tournament.finished_at or inf))
    return (tournament.for_stage or is_frozen) and not tournament.revealed


def is_withheld(scope: Scope, tournament: Tournament) -> bool:
    return is_sealed(scope, tournament) and not scope.may(Action.INSPECT)


def on_stage(scope: Scope) -> int:
    """The id of the newest tournament that awaits the stage, or 0."""
    return scope.session.scalar(_ON_STAGE, {"contest": scope.contest.id}) or 0


def unspoilt(scope: Scope) -> ColumnElement[bool]:
    """Of matches: those that give nothing away to the caller."""
    if scope.may(Action.INSPECT):
        return true()
    if freeze := frozen_at(scope):
        return IS_OFF_STAGE & ((Match.finished_at <= freeze) | Match.tournament_id.in_(_REVEALED))
    return IS_OFF_STAGE


def standings_of(scope: Scope, board: Board) -> Standings:
    return board.frozen if board.frozen and frozen_at(scope) else board.standings


def prepare_freeze(scope: Scope, was_frozen: bool) -> None:
    """After the freeze has been set or moved. Until it comes, frozen standings follow the live."""
    session, here = scope.session, {"contest_id": scope.contest.id}
    if not (was_frozen and scope.contest.is_frozen(scope.now)):
        session.execute(update(Bot).filter_by(**here).values(frozen_number=Bot.active_number))
    for board in session.scalars(select(Board).filter_by(frozen_id=None, **here)).all():
        board.frozen = Standings(**here)
    session.flush()
    staleness.recount_boards(session, Board.contest_id == scope.contest.id)
