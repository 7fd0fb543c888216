"""Creates, reads, edits and archives contests."""

import re
from functools import lru_cache
from typing import Any

from sqlalchemy import delete, select, update

from arena.calls import messages
from arena.calls.enums import JobState, Role, TournamentState
from arena.calls.messages import ContestSettings
from arena.config.grading import GradingPlan
from arena.config.settings import Settings
from arena.config.terms import Terms
from arena.config.times import Moment, local_text, read_time, utc_text, zone_name
from arena.errors import ConflictError, InputError, StaleError
from arena.replay.wording import grading_in_words, nearest_preset
from arena.service.access import Action, administers
from arena.service.bots import entries, submissions
from arena.service.catalog import use_case
from arena.service.classroom import benchmarks
from arena.service.contests import announcements, costs, seasons, starters
from arena.service.events import Event
from arena.service.paging import page_of
from arena.service.people import divisions, teams
from arena.service.play import boards, dropouts, staleness
from arena.service.scope import Call, Scope
from arena.store.models import Contest, Placement, Tournament, Usage
from arena.store.queries import contests_of, current_board
from arena.store.results import Match, MatchBot
from arena.store.states import PLACING
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.manifest import plain_name
from arena.tournament.plan import Plan
from arena.tournament.recurring import as_toml, read_schedule

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_TIMES = ("opens", "deadline", "freeze")
# Settings that are stored just as they are given, in the column of their name.
_PLAIN = [
    name
    for name in ContestSettings.model_fields
    if name in Contest.__table__.c
    and name not in (*_TIMES, "time_zone", "grading", "divisions", "schedule")
]


def policies_of(server: Settings) -> dict[str, Any]:
    """Return the settings that a new contest takes from the server's, beside its limits."""
    return server.model_dump(include={"ladder_games", "submissions_per_hour", "rating_system"})


@use_case
def create_contest(call: Call, request: messages.CreateContestRequest) -> messages.Contest:
    call.must_administer()
    slug, server = plain_name(call.contest), call.arena.settings
    if not _SLUG.fullmatch(slug):
        raise InputError(
            f"{call.contest[:60]!r} cannot be a slug: use 1 to 40 of a-z, 0-9, '-' and '_'"
        )
    with call.arena.db.write() as session:
        if session.scalar(select(Contest.id).filter_by(slug=slug)):
            raise ConflictError(f"there is a contest {slug} already")
        contest = Contest(slug=slug, title=slug, **policies_of(server))
        session.add(contest)
        session.flush()
        session.add(Usage(contest_id=contest.id))
        scope = Scope.of(session, call.caller, contest)
        scope.log(Event.CREATED_CONTEST)
        terms, settings = server.terms(), request.settings
        if request.like:
            terms, settings = _take_over(scope, request.like, settings)
        apply(scope, terms, settings, request.sender_zone)
        _must_be_joinable(contest, server)
        submissions.set_house_bots(scope, settings.house_bots is not False)
        return view_of(scope)


def _take_over(scope: Scope, slug: str, given: ContestSettings) -> tuple[Terms, ContestSettings]:
    """Make this contest that one's next season, and return the terms and settings to give it."""
    last = seasons.follow(scope, slug)
    kept = view_of(last).settings.model_dump(
        exclude={*_TIMES, "title", *terms_as_settings(terms_of(last))}
    )
    beats = kept["grading"]["beats"]  # the staff's own bots are not here yet
    kept["grading"]["beats"] = {name: beats[name] for name in beats if name in HOUSE_BOTS}
    kept["time_zone"] = last.contest.zone
    kept["house_bots"] = bool(entries.in_play(last, teams.house(last)))
    return terms_of(last), ContestSettings.model_validate(kept | given.given())


@use_case
def edit_contest(call: Call, request: messages.EditContestRequest) -> messages.Contest:
    """A request with a `revision` is refused unless that is still the contest's."""
    with call.write(Action.EDIT, dry_run=request.dry_run) as scope:
        if request.revision not in (0, scope.contest.revision):
            raise StaleError("the settings have changed since you read them, so nothing was saved")
        with costs.noted(scope):
            apply(scope, terms_of(scope), request.settings, request.sender_zone)
        if request.settings.given().keys() & {"sign_up", "private"}:
            _must_be_joinable(scope.contest, call.arena.settings)
        if request.settings.house_bots is not None:
            submissions.set_house_bots(scope, request.settings.house_bots)
        return view_of(scope)


def apply(scope: Scope, before: Terms, settings: ContestSettings, sender_zone: str = "") -> None:
    """Store the settings that are given, and log those that differ from before."""
    contest = scope.contest
    told = [
        *_set_plain_ones(scope, settings),
        *_set_grading(scope, settings.grading),
        *_set_times(scope, settings, sender_zone),
        *divisions.set_listed(scope, settings.divisions),
        *_set_schedule(scope, settings.schedule, sender_zone),
    ]
    board = boards.board_for(scope, before.with_settings(settings.given()))
    if not board.current:
        boards.make_current(scope, board)
        dropouts.bring_back(scope.session, contest.id)  # the new terms may suit them
        told.append(f"terms to {boards.view_of(board).title}")
    if told:
        staleness.entries_changed(scope.session, contest.id)
        contest.revision += 1
        scope.log(Event.SET, what="; ".join(told))


def _set_plain_ones(scope: Scope, settings: ContestSettings) -> list[str]:
    contest, given = scope.contest, settings.given()
    changes = {name: given[name] for name in _PLAIN if name in given}
    if "title" in changes:
        changes["title"] = changes["title"].strip() or contest.slug
    if settings.time_zone is not None:
        changes["time_zone"] = settings.time_zone.strip() and zone_name(settings.time_zone)
    changes = {name: value for name, value in changes.items() if getattr(contest, name) != value}
    if "front_page" in changes:
        scope.require(Action.ADMINISTER)
        scope.session.execute(update(Contest).filter_by(front_page=True).values(front_page=False))
    for name, value in changes.items():
        setattr(contest, name, value)
    return [name if name == "description" else f"{name} to {v}" for name, v in changes.items()]


def _set_grading(scope: Scope, plan: GradingPlan | None) -> list[str]:
    if plan is None:
        return []
    benchmarks.resolve(scope, plan.beats)
    if plan == GradingPlan(**scope.contest.grading):
        return []
    scope.contest.grading = plan.model_dump()
    return [f"the grading plan to {grading_in_words(plan) or 'none'}"]


def _set_schedule(scope: Scope, text: str | None, sender_zone: str) -> list[str]:
    """A tournament that stays in it keeps its place in time, so none is missed or repeated."""
    if text is None:
        return []
    contest, schedule = scope.contest, list[dict[str, Any]]()
    for cron, plan in read_schedule(text):
        divisions.find(scope, plan.get("division", ""))
        Plan.model_validate(plan).applied_to(Terms())
        same = (old for old in contest.schedule if (old["cron"], old["plan"]) == (cron, plan))
        schedule.append(next(same, {"cron": cron, "plan": plan, "after": scope.now}))
    if schedule == contest.schedule:
        return []
    contest.schedule = schedule
    if schedule and not contest.zone:
        contest.time_zone = zone_name(sender_zone or "UTC")
    return [f"the schedule to {'; '.join(entry['cron'] for entry in schedule) or 'none'}"]


def _must_be_joinable(contest: Contest, server: Settings) -> None:
    if contest.sign_up != "invite" and contest.private:
        raise InputError(
            "a private contest can be joined only by invitation; set sign_up to invite"
        )
    if contest.sign_up != "invite" and not (server.smtp_url or server.oidc_issuer):
        raise InputError(
            "sign-up needs confirmed addresses, so the server must have ARENA_SMTP_URL or "
            "ARENA_OIDC_ISSUER"
        )


def _set_times(scope: Scope, settings: ContestSettings, sender_zone: str) -> list[str]:
    contest, told, freeze_before = scope.contest, [], scope.contest.freeze
    for name, typed in settings.model_dump(include=set(_TIMES), exclude_none=True).items():
        usual_zone = contest.time_zone or sender_zone
        moment = read_time(typed, usual_zone, scope.now, day_ends=name != "opens")
        seconds, zone = moment or (None, "")
        if (seconds, zone) != (getattr(contest, name), getattr(contest, f"{name}_zone")):
            setattr(contest, name, seconds)
            setattr(contest, f"{name}_zone", zone)
            told.append(f"{name} to {local_text(seconds, zone) or 'none'}")
    if contest.opens and contest.deadline and contest.deadline <= contest.opens:
        raise InputError("the deadline must come after the opening time")
    if contest.freeze and contest.freeze != freeze_before:
        boards.prepare_freeze(scope)
    return told


@use_case
def archive_contest(call: Call, request: messages.ArchiveContestRequest) -> messages.Contest:
    """Jobs that are running still finish."""
    with call.write(Action.ARCHIVE, dry_run=request.dry_run) as scope:
        contest, session = scope.contest, scope.session
        if contest.archived == request.undo:
            contest.archived = not request.undo
            scope.log(Event.UNARCHIVED if request.undo else Event.ARCHIVED)
        if contest.archived:
            running = update(Tournament).filter_by(
                contest_id=contest.id, state=TournamentState.RUNNING
            )
            cancelling = running.values(state=TournamentState.CANCELLED).returning(Tournament.name)
            for name in sorted(session.scalars(cancelling)):
                scope.effects.append(f"The tournament {name} is cancelled before its end.")
            waiting = update(Match).filter_by(contest_id=contest.id, state=JobState.PENDING)
            # Whoever loses a placement match is placed anew if the contest is opened again.
            unplaced = (
                select(MatchBot.version_id)
                .join(Match)
                .where(
                    Match.contest_id == contest.id,
                    Match.state == JobState.PENDING,
                    Match.purpose.in_(PLACING),
                    MatchBot.position == 0,
                )
            )
            session.execute(delete(Placement).where(Placement.version_id.in_(unplaced)))
            session.execute(waiting.values(state=JobState.CANCELLED))
        staleness.entries_changed(session, contest.id)  # which wakes its ladder
        return view_of(scope)


@use_case
def get_contest(call: Call, request: messages.GetContestRequest) -> messages.Contest:
    with call.read() as scope:
        return view_of(scope)


@use_case
def list_contests(
    call: Call, request: messages.ListContestsRequest
) -> messages.ListContestsResponse:
    query = select(Contest)
    if not administers(call.caller):
        query = query.where(~Contest.private | Contest.id.in_(contests_of(call.caller.id)))
    with call.arena.db.read() as session:
        rows, token = page_of(request, session.scalars, query, Contest.id)
        contests = [view_of(Scope.of(session, call.caller, row)) for row in rows]
        return messages.ListContestsResponse(contests=contests, next_page_token=token)


def terms_of(scope: Scope) -> Terms:
    return boards.terms_of(current_board(scope.session, scope.contest.id))


@lru_cache(maxsize=256)  # every page needs them
def terms_as_settings(terms: Terms) -> dict[str, Any]:
    preset, changes = nearest_preset(terms.rules)
    return terms.model_dump(exclude={"rules", "move_seconds"}) | {  # which only a tournament has
        "preset": preset,
        "options": dict(change.split("=") for change in changes),
        "packages": " ".join(terms.packages),
    }


def view_of(scope: Scope) -> messages.Contest:
    contest, never = scope.contest, Moment(0, "")
    extension = scope.extension(scope.team, scope.member) or never
    late_until = scope.late_until(scope.deadline(scope.team, scope.member)) or never
    role = Role(scope.member.role) if scope.member else None
    terms = terms_of(scope)
    settings = ContestSettings(
        **{name: getattr(contest, name) for name in ("time_zone", "grading", *_PLAIN)},
        **terms_as_settings(terms),
        divisions=", ".join(contest.divisions),
        schedule=as_toml([{"cron": entry["cron"]} | entry["plan"] for entry in contest.schedule]),
        opens=local_text(contest.opens, contest.opens_zone),
        deadline=local_text(contest.deadline, contest.deadline_zone),
        freeze=local_text(contest.freeze, contest.freeze_zone),
    )
    return messages.Contest(
        slug=contest.slug,
        title=contest.title,
        revision=contest.revision,
        settings=settings,
        state=scope.state(),
        own_state=scope.own_state,
        opens=utc_text(contest.opens),
        opens_local=local_text(contest.opens, contest.opens_zone),
        deadline=utc_text(contest.deadline),
        deadline_local=local_text(contest.deadline, contest.deadline_zone),
        terms=terms,
        role=Role.ORGANISER if scope.may(Action.ARCHIVE) else role,
        team=scope.team.name if scope.team else "",
        extension=utc_text(extension.seconds),
        extension_local=local_text(*extension),
        late_until=utc_text(late_until.seconds),
        late_until_local=local_text(*late_until),
        team_title=scope.team.title if scope.team else "",
        freeze=utc_text(contest.freeze),
        freeze_local=local_text(contest.freeze, contest.freeze_zone),
        frozen=contest.is_frozen(scope.now),
        announcements=announcements.standing(scope),
        on_stage=scope.results.on_stage(),
        next_season=seasons.next_slug(scope),
        notices=[service for service, _ in contest.notices] if administers(scope.caller) else [],
        has_starter=bool(starters.current(scope)),
        left_ladder=dropouts.of_team(scope.session, scope.team.id) if scope.team else [],
        effects=scope.effects,
    )
