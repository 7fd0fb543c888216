"""How a contest ends: a tournament is revealed, and is marked as its result."""

from collections.abc import Sequence

from sqlalchemy import select, update

from arena.calls import messages
from arena.calls.enums import TournamentState
from arena.errors import ConflictError
from arena.service.access import Action
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.outbox import notices
from arena.service.play import boards, staleness, tournaments
from arena.service.results.listing import Listing
from arena.service.scope import Call, Scope
from arena.store.models import Board, Member, Show, Team, Tournament
from arena.store.queries import IS_MEMBER
from arena.store.states import ShowState
from arena.tournament.podium import Finisher, podium


@use_case
def reveal_tournament(call: Call, request: messages.RevealTournamentRequest) -> messages.Tournament:
    with call.write(Action.RUN, (Tournament, request.tournament_id), request.dry_run) as scope:
        tournament = finished(scope, request.tournament_id)
        reveal(scope, tournament)
        return tournaments.whole_view(scope, tournament)


def show_of(tournament: Tournament) -> Show:
    tournament.show = tournament.show or Show(state=ShowState.OPEN, scene=0)
    return tournament.show


def reveal(scope: Scope, tournament: Tournament) -> None:
    show = show_of(tournament)
    if show.state != ShowState.REVEALED:
        if scope.results.is_sealed(tournament):
            notices.queue(scope.session, scope.contest.id, tournament=tournament.id)
            scope.effects.append(f"Everyone then sees the results of {tournament.name}, for good.")
        if show.state == ShowState.SEALED or scope.contest.freeze:
            staleness.recount_boards(scope.session, Board.id == tournament.board_id)
        show.state = ShowState.REVEALED
        scope.log(Event.REVEALED, tournament=tournament.id)
        _thaw_if_decided(scope, tournament)


@use_case
def set_result(call: Call, request: messages.SetResultRequest) -> messages.Tournament:
    """It can be done before the show, since a sealed tournament stays sealed."""
    with call.write(Action.EDIT, (Tournament, request.tournament_id), request.dry_run) as scope:
        tournament = finished(scope, request.tournament_id)
        if not tournaments.kind_of(tournament.format).has_winners:
            raise ConflictError("a grading has marks and no winner; mark another tournament")
        if tournament.is_result and request.undo:
            tournament.is_result = False
            scope.log(Event.UNSET_RESULT, tournament=tournament.id)
        elif not (tournament.is_result or request.undo):
            marked = update(Tournament).filter_by(contest_id=scope.contest.id, is_result=True)
            scope.session.execute(marked.values(is_result=False))
            tournament.is_result = True
            scope.log(Event.SET_RESULT, tournament=tournament.id)
            _thaw_if_decided(scope, tournament)
        return tournaments.whole_view(scope, tournament)


def _thaw_if_decided(scope: Scope, tournament: Tournament) -> None:
    contest = scope.contest
    is_decided = tournament.is_result and not scope.results.is_sealed(tournament)
    if is_decided and contest.is_frozen(scope.now):
        contest.freeze, contest.freeze_zone = None, ""
        contest.revision += 1
        scope.log(Event.SET, what="freeze to none")
        scope.effects.append(
            "The contest is then decided, so the freeze ends and all results show."
        )


def finished(scope: Scope, tournament_id: int) -> Tournament:
    tournament = scope.get(Tournament, tournament_id)
    if tournament.state != TournamentState.FINISHED:
        raise ConflictError(f"tournament {tournament_id} has not finished")
    return tournament


@use_case
def get_result(call: Call, request: messages.GetResultRequest) -> messages.Result | None:
    """While it is sealed not even the staff get it, since their front page may be on a screen."""
    with call.read() as scope:
        marked = select(Tournament).filter_by(contest_id=scope.contest.id, is_result=True)
        tournament = scope.session.scalar(marked)
        if tournament is None or scope.results.is_sealed(tournament):
            return None
        return messages.Result(
            title=scope.contest.title,
            tournament_id=tournament.id,
            tournament_name=tournament.name,
            winners=winners_of(scope, tournament),
        )


def finishers(
    scope: Scope, tournament: Tournament, rows: Sequence[messages.Standing]
) -> list[Finisher]:
    competing = {
        entrant.label for entrant in boards.entrants_of(scope, tournament.id) if entrant.competing
    }
    return [Finisher(r.owner, r.label in competing, r.rank, r.tied_with_next) for r in rows]


def winners_of(scope: Scope, tournament: Tournament) -> list[messages.Winner]:
    rows = Listing(scope, tournament.standings_id).rated()
    agreed = select(Member.credit).join(Member.team).order_by(Member.id)
    agreed = agreed.where(Member.contest_id == scope.contest.id, IS_MEMBER, Member.credit != "")
    return [
        messages.Winner(
            **rows[row].model_dump(include={"owner", "team_title", "name", "version"}),
            place=place,
            close=close,
            members=list(scope.session.scalars(agreed.where(Team.name == rows[row].owner))),
        )
        for row, place, close in podium(finishers(scope, tournament, rows))
    ]
