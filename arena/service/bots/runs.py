"""Runs from the site's editor: unrated, short, and seen only by the team and the staff."""

from sqlalchemy import delete, select, update

from arena.calls import messages
from arena.calls.enums import JobState
from arena.errors import ConflictError, DeniedError, NotFoundError
from arena.replay.file import Replay
from arena.replay.story import tell
from arena.service import allowance
from arena.service.access import Action
from arena.service.bots import bots, drafts, submissions
from arena.service.catalog import use_case
from arena.service.context import Arena
from arena.service.people import teams
from arena.service.scope import HOUR, Call, Scope
from arena.store.database import Now
from arena.store.editor import Run
from arena.store.models import Tournament, Version
from arena.store.queries import CONTESTS_IN_A_FINAL
from arena.store.states import UNTESTED
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.manifest import as_name

_HOURS_KEPT = 6


@use_case
def start_run(call: Call, request: messages.StartRunRequest) -> messages.Run:
    """It takes the place of any of the caller's that has not ended."""
    with call.read(Action.CHALLENGE) as scope:
        _must_be_allowed(scope)
        files = drafts.bot_of(scope, request.text, as_name(request.name) or "bot")
    submissions.must_take_strangers_code(call)
    with call.write(Action.CHALLENGE) as scope:
        _must_be_allowed(scope)
        whose = {"contest_id": scope.contest.id, "user_id": scope.caller.id}
        earlier = update(Run).filter_by(**whose).where(Run.state.in_(UNTESTED))
        scope.session.execute(earlier.values(state=JobState.CANCELLED, lease=None, files=None))
        run = Run(
            **whose, team_id=teams.acting_for(scope).id, rival_id=_rival(scope, request.rival).id
        )
        run.asked_at, run.files = scope.now, files
        scope.session.add(run)
        scope.session.flush()
        return _view(scope, run)


@use_case
def get_run(call: Call, request: messages.GetRunRequest) -> messages.Run:
    with call.read(Action.READ_OWN, (Run, request.run_id)) as scope:
        return _view(scope, _readable(scope, request.run_id))


@use_case
def get_run_story(call: Call, request: messages.GetRunStoryRequest) -> messages.Story:
    with call.read(Action.READ_OWN, (Run, request.run_id)) as scope:
        if not (replay := _readable(scope, request.run_id).replay):
            raise NotFoundError(f"run {request.run_id} has no games to show")
    return messages.Story.model_validate(tell(Replay.from_bytes(replay), request.round))


def forget_old(arena: Arena) -> None:
    with arena.db.write() as session:
        session.execute(delete(Run).where(Run.asked_at < Now() - _HOURS_KEPT * HOUR))


def _must_be_allowed(scope: Scope) -> None:
    contest = scope.contest
    if not contest.runs_per_hour:
        raise ConflictError(f"runs are switched off in {contest.slug}")
    must_be_outside_a_final(scope)
    recent = select(Run.asked_at).filter_by(contest_id=contest.id, user_id=scope.caller.id)
    times = scope.session.scalars(recent.where(Run.asked_at > scope.now - allowance.MEMORY)).all()
    allowance.require(scope, "runs", contest.runs_per_hour, times)


def must_be_outside_a_final(scope: Scope) -> None:
    """Refuse work that somebody waits for, since a final would keep it from starting."""
    if scope.session.scalar(CONTESTS_IN_A_FINAL.where(Tournament.contest_id == scope.contest.id)):
        raise ConflictError("the final is being played, and has all the workers; try afterwards")


def _rival(scope: Scope, word: str) -> Version:
    if word in HOUSE_BOTS:
        return submissions.house_version(scope, word)
    if word not in [rival.name for rival in drafts.rivals_for(scope)]:
        raise ConflictError(f"{word[:90]} cannot be played now; load the page again to see who can")
    bot = bots.find(scope, word)
    return bots.find_version(scope, bot, bot.active_number or 0)


def _readable(scope: Scope, run_id: int) -> Run:
    run = scope.get(Run, run_id)
    if not scope.may_read(run.team_id):
        raise DeniedError(f"run {run_id} is another team's")
    return run


def _view(scope: Scope, run: Run) -> messages.Run:
    rival = scope.session.get_one(Version, run.rival_id).bot.name
    return messages.Run.model_validate(
        {"id": run.id, "state": run.state, "rival": rival, "outcome": run.outcome}
    )
