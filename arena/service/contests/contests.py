"""Creates, reads, edits and archives contests."""

import re

from sqlalchemy import select, update

from arena.config.contest import ContestSettings, GradingPlan
from arena.config.terms import Terms
from arena.config.times import Moment, local_text, read_moment, utc_text, zone_name
from arena.engine import Rules
from arena.errors import ConflictError, InputError, StaleError
from arena.replay.wording import grading_in_words
from arena.service import views
from arena.service.access import Action, actor_of, administers, states_for
from arena.service.bots import submissions
from arena.service.classroom import benchmarks
from arena.service.contests import starters
from arena.service.context import Page
from arena.service.events import Event
from arena.service.play import boards, rerating
from arena.service.scope import Call, Scope
from arena.service.views import Listing
from arena.store.models import Contest, Match, Member, Tournament, Usage
from arena.store.queries import IS_MEMBER, current_board
from arena.store.states import JobState, Role, TournamentState
from arena.submission.manifest import plain_name

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
# Settings that a new contest takes from the server's environment, beside its limits.
POLICIES = ("ladder_games", "submissions_per_hour", "rating_system")
_PLAIN = (
    "title",
    "description",
    "private",
    "bots_per_team",
    "team_size",
    "challenges_per_hour",
    *POLICIES,
)


def create(call: Call, settings: ContestSettings, sender_zone: str = "") -> views.Contest:
    call.must_administer()
    slug, server = plain_name(call.contest), call.arena.settings
    if not _SLUG.fullmatch(slug):
        raise InputError(
            f"{call.contest[:60]!r} cannot be a slug: use 1 to 40 of a-z, 0-9, '-' and '_'"
        )
    with call.arena.db.write() as session:
        if session.scalar(select(Contest.id).filter_by(slug=slug)):
            raise ConflictError(f"there is a contest {slug} already")
        contest = Contest(slug=slug, title=slug, **{key: getattr(server, key) for key in POLICIES})
        session.add(contest)
        session.flush()
        session.add(Usage(contest_id=contest.id))
        scope = Scope.of(session, call.caller, contest)
        scope.log(Event.CREATED_CONTEST)
        apply(scope, server.terms(), settings, sender_zone)
        submissions.set_house_bots(scope, settings.house_bots is not False)
        return view_of(scope)


def edit(
    call: Call, settings: ContestSettings, sender_zone: str = "", revision: int = 0
) -> views.Contest:
    """With a `revision`, only if that is still the contest's."""
    with call.write(Action.EDIT) as scope:
        if revision not in (0, scope.contest.revision):
            raise StaleError("the settings have changed since you read them, so nothing was saved")
        own = {*settings.given(), *["rules"] * bool(settings.preset or settings.options)}
        scope.contest.inherited = [name for name in scope.contest.inherited if name not in own]
        apply(scope, terms_of(scope), settings, sender_zone)
        if settings.house_bots is not None:
            submissions.set_house_bots(scope, settings.house_bots)
        view = view_of(scope)
    rerating.refresh_small(call.arena, scope.contest.id)
    return view


def apply(scope: Scope, before: Terms, settings: ContestSettings, sender_zone: str = "") -> None:
    """Logs what it changes."""
    contest, given = scope.contest, settings.given()
    changes = {name: given[name] for name in _PLAIN if name in given}
    if "title" in changes:
        changes["title"] = changes["title"].strip() or contest.slug
    if settings.time_zone is not None:
        changes["time_zone"] = settings.time_zone.strip() and zone_name(settings.time_zone)
    changes = {name: value for name, value in changes.items() if getattr(contest, name) != value}
    for name, value in changes.items():
        setattr(contest, name, value)
    told = [name if name == "description" else f"{name} to {v}" for name, v in changes.items()]
    if settings.grading is not None:
        benchmarks.resolve(scope, settings.grading.beats)
    if settings.grading is not None and settings.grading != GradingPlan(**contest.grading):
        contest.grading = settings.grading.model_dump()
        told.append(f"the grading plan to {grading_in_words(settings.grading) or 'none'}")
    for name in ("opens", "deadline"):
        if name in given:
            moment = read_moment(given[name], contest.time_zone or sender_zone, name == "deadline")
            seconds, zone = moment or (None, "")
            if (seconds, zone) != (getattr(contest, name), getattr(contest, f"{name}_zone")):
                setattr(contest, name, seconds)
                setattr(contest, f"{name}_zone", zone)
                told.append(f"{name} to {local_text(seconds, zone) or 'none'}")
    if contest.opens and contest.deadline and contest.deadline <= contest.opens:
        raise InputError("the deadline must come after the opening time")
    board = boards.board_for(scope, settings.applied_to(before))
    if not board.current:
        boards.make_current(scope, board)
        told.append(f"terms to {boards.view_of(board).title}")
    if told:
        rerating.entries_changed(scope.session, contest.id)
        contest.revision += 1
        scope.log(Event.SET, what="; ".join(told))


def archive(call: Call, undo: bool = False) -> views.Contest:
    """Jobs that are running still finish."""
    with call.write(Action.ARCHIVE) as scope:
        contest, session = scope.contest, scope.session
        if contest.archived == undo:
            contest.archived = not undo
            scope.log(Event.UNARCHIVED if undo else Event.ARCHIVED)
        if contest.archived:
            running = update(Tournament).filter_by(
                contest_id=contest.id, state=TournamentState.RUNNING
            )
            session.execute(running.values(state=TournamentState.CANCELLED))
            waiting = update(Match).filter_by(contest_id=contest.id, state=JobState.PENDING)
            session.execute(waiting.values(state=JobState.CANCELLED))
        return view_of(scope)


def get(call: Call) -> views.Contest:
    with call.read() as scope:
        return view_of(scope)


def require(call: Call, action: Action) -> None:
    with call.read(action):
        pass


def permissions(call: Call, contest: views.Contest | None) -> frozenset[str]:
    """The names of the actions that the caller may take now, so that a page offers only those."""
    actor, state = (
        actor_of(call.caller, contest.role if contest else None),
        contest.own_state if contest else None,
    )
    if state is None:
        return frozenset([Action.ADMINISTER.name] * administers(call.caller))
    return frozenset(action.name for action in Action if state in states_for(actor, action))


def list_contests(call: Call, page: Page) -> Listing[views.Contest]:
    query = select(Contest)
    if not administers(call.caller):
        own = select(Member.contest_id).where(Member.user_id == call.caller.id, IS_MEMBER)
        query = query.where(~Contest.private | Contest.id.in_(own))
    with call.arena.db.read() as session:
        found = session.scalars(page.of(query, Contest.id)).all()
        return page.listing(
            found, lambda rows: [view_of(Scope.of(session, call.caller, row)) for row in rows]
        )


def terms_of(scope: Scope) -> Terms:
    return boards.terms_of(current_board(scope.session, scope.contest.id))


def tournament_terms(scope: Scope) -> Terms:
    """ARENA_LADDER_RULES and ARENA_LADDER_SEATS speak for the ladder alone."""
    usual = {"rules": Rules(), "seats": Terms().seats}
    return terms_of(scope).changed(
        **{k: v for k, v in usual.items() if k in scope.contest.inherited}
    )


def view_of(scope: Scope) -> views.Contest:
    contest, never = scope.contest, Moment(0, "")
    extension = scope.extension(scope.team, scope.member) or never
    late_until = scope.late_until(scope.deadline(scope.team, scope.member)) or never
    role = Role(scope.member.role) if scope.member else None
    return views.Contest(
        **{name: getattr(contest, name) for name in ("slug", "time_zone", "revision", *_PLAIN)},
        state=scope.state(),
        own_state=scope.own_state,
        opens=utc_text(contest.opens),
        opens_local=local_text(contest.opens, contest.opens_zone),
        deadline=utc_text(contest.deadline),
        deadline_local=local_text(contest.deadline, contest.deadline_zone),
        terms=terms_of(scope),
        grading=GradingPlan(**contest.grading),
        role=Role.ORGANISER if scope.may(Action.ARCHIVE) else role,
        team=scope.team.name if scope.team else "",
        extension=utc_text(extension.seconds),
        extension_local=local_text(*extension),
        late_until=utc_text(late_until.seconds),
        late_until_local=local_text(*late_until),
        has_starter=bool(starters.current(scope)),
    )
