"""The stage: its host steps through a tournament's scenes, and everyone else follows."""

from sqlalchemy import func, select

from arena.calls.enums import TournamentState
from arena.errors import ConflictError, NotFoundError
from arena.service import views
from arena.service.access import Action
from arena.service.play import outcome, rerating, staleness
from arena.service.play.scenes import Show
from arena.service.scope import Call, Scope
from arena.store.models import Board, Change, Tournament
from arena.tournament.formats import Format


def cue(call: Call, tournament_id: int) -> views.Cue:
    """Every phone in the room asks for this each second."""
    with call.read(subject=(Tournament, tournament_id)) as scope:
        tournament = _for_the_stage(scope, tournament_id)
        latest = select(func.max(Change.id)).filter_by(contest_id=scope.contest.id)
        return views.Cue(
            scene=tournament.scene,
            is_ready=tournament.state == TournamentState.FINISHED,
            is_sealed=scope.results.is_sealed(tournament),
            is_host=scope.may(Action.RUN),
            revision=scope.session.scalar(latest) or 0,
        )


def must_be_shown(shown: views.Cue, number: int) -> None:
    """Not even the host sees a scene before the room does."""
    if shown.is_sealed and number > shown.scene:
        raise ConflictError("the host has not shown this yet")


def scene(call: Call, tournament_id: int, number: int) -> views.Scene:
    """The same for everyone who may see it."""
    shown = cue(call, tournament_id)
    must_be_shown(shown, number)
    if shown.is_ready:
        outcome.bring_up_to_date(call, tournament_id)
    with call.read(subject=(Tournament, tournament_id)) as scope:
        show = Show(scope, scope.get(Tournament, tournament_id))
        if not shown.is_ready:
            return show.title()
        # A disqualification can shorten the show, which must not bring the podium forward.
        last = len(show.scenes) - 1
        number = min(number, last - 1 if shown.is_sealed else last)
        return show.scenes[number]().model_copy(update={"number": number, "last": last})


def show_scene(call: Call, tournament_id: int, number: int) -> None:
    """The last one reveals the tournament everywhere."""
    outcome.bring_up_to_date(call, tournament_id)
    with call.write(Action.RUN, (Tournament, tournament_id)) as scope:
        tournament = outcome.finished(scope, _for_the_stage(scope, tournament_id).id)
        last = len(Show(scope, tournament).scenes) - 1
        tournament.scene = max(0, min(number, last))
        if scope.results.is_sealed(tournament) and not tournament.for_stage:
            tournament.for_stage = True  # so that it stays sealed if the freeze is lifted meanwhile
            staleness.recount_boards(scope.session, Board.id == tournament.board_id)
        if tournament.scene == last:
            outcome.reveal(scope, tournament)
    if tournament.scene == last:
        rerating.refresh_small(call.arena, tournament.contest_id)


def _for_the_stage(scope: Scope, tournament_id: int) -> Tournament:
    tournament = scope.get(Tournament, tournament_id)
    if tournament.format == Format.GRADING:
        raise NotFoundError("a grading has no stage")
    return tournament
