"""Creates, reads, cancels and resumes tournaments."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import func, select, update

from arena.calls import messages
from arena.calls.enums import ContestState, JobState, TournamentState
from arena.config.pace import Pace
from arena.config.terms import Terms
from arena.config.times import local_text, utc_text
from arena.errors import ConflictError, InputError
from arena.replay.dealing import seed_hash
from arena.service.access import Action
from arena.service.catalog import use_case
from arena.service.classroom.grading import GradingKind
from arena.service.contests import contests
from arena.service.context import ANYONE
from arena.service.events import Event
from arena.service.paging import page_of
from arena.service.play import boards, entrants, steps
from arena.service.play.arguments import arguments_of
from arena.service.play.kinds import Kind, Knockout
from arena.service.play.steps import Step
from arena.service.scope import Call, Scope
from arena.store.models import (
    Clock,
    Contest,
    Entrant,
    Member,
    Show,
    Tournament,
    Version,
)
from arena.store.queries import IS_MEMBER, IS_STUDENT, live_workers
from arena.store.results import Match
from arena.store.states import UNDER_WAY, ShowState
from arena.tournament.bracket import described, read_bracket
from arena.tournament.formats import Format, Schedule, checkpoints_for
from arena.tournament.plan import Plan
from arena.tournament.sizing import USUAL_PACE, estimate, schedule_for

_MOST_TRIAL_BOTS = 2000
_KINDS = {Format.KNOCKOUT: Knockout(), Format.GRADING: GradingKind()}


def kind_of(form: str) -> Kind:
    return _KINDS.get(Format(form), Kind())


@use_case
def create_tournament(
    call: Call, request: messages.CreateTournamentRequest
) -> messages.CreateTournamentResponse:
    return create(call, request, lambda scope: None)


def create(
    call: Call, request: messages.CreateTournamentRequest, on_storing: Callable[[Scope], None]
) -> messages.CreateTournamentResponse:
    """A dry run with `trial_bots` plans for so many bots of usual speed, not stored ones."""
    if request.trial_bots > _MOST_TRIAL_BOTS or (request.trial_bots and not request.dry_run):
        raise InputError(f"trial_bots is for a dry run, and at most {_MOST_TRIAL_BOTS:,}")
    plan, kind = request.plan, kind_of(request.plan.format)
    with call.read(Action.RUN) as scope:
        call, terms = call.about(scope.contest.slug), plan.applied_to(contests.terms_of(scope))
        field = (
            []
            if request.trial_bots
            else entrants.field_of(scope, plan.bots, plan.teams_only, plan.division)
        )
        field = kind.seeded(scope, terms, field)
        likely = entrants.load(scope.session, [prospect.likeliest for prospect in field])
        workers, warnings = live_workers(scope.session), warnings_for(scope, field, not plan.bots)
    likely = kind.admitted(terms, likely)
    if len(likely) < len(field):
        warnings.append("at more than two seats, each team enters only its best bot")
    # Outside any transaction, since a large design takes a while.
    owners = [version.bot.team_id for version in likely] or range(request.trial_bots)
    schedule, first = schedule_for(plan, terms, owners)
    paces = list(map(_pace_in_qualifying, likely)) or [USUAL_PACE] * len(owners)
    guess = estimate(terms, schedule, first.fixtures, paces, request.workers or workers or 1)
    if request.dry_run:
        if terms.move_seconds:
            warnings.append("the time leaves out all waiting, such as for a language model")
        return messages.CreateTournamentResponse(tournament=None, estimate=guess, warnings=warnings)
    with call.write(Action.RUN) as scope:
        on_storing(scope)
        if earlier := _begun_before(scope, plan, terms, schedule, likely):
            _resume(scope, earlier)
            warnings.append(f"it goes on with tournament {earlier.id}, which is the same")
            view = whole_view(scope, earlier)
            return messages.CreateTournamentResponse(
                tournament=view, estimate=guess, warnings=warnings
            )
        tournament = _store(scope, plan, terms, schedule)
        if any(prospect.uploads for prospect in field):
            tournament.plan = plan.model_dump(mode="json", exclude={"bots", "seed"})
            tournament.prospects = field
        else:
            step = Step([version.id for version in likely], first, budget=schedule.budget)
            steps.take(scope.session, tournament, step)
        view = whole_view(scope, tournament)
    return messages.CreateTournamentResponse(tournament=view, estimate=guess, warnings=warnings)


def _begun_before(
    scope: Scope, plan: Plan, terms: Terms, schedule: Schedule, versions: list[Version]
) -> Tournament | None:
    """Return an unfinished tournament just like this one, if its moves may have been paid for."""
    size = {name: getattr(schedule, name) for name in ("format", "laps", "budget", "swiss_rounds")}
    alike = select(Tournament).filter_by(
        board_id=boards.board_for(scope, terms).id,
        unconfined=scope.caller.unconfined,
        is_final=plan.is_final,
        **size,
    )
    unfinished = alike.where(Tournament.state != TournamentState.FINISHED)
    wanted = [version.id for version in versions]
    for earlier in scope.session.scalars(unfinished.order_by(Tournament.id.desc())):
        has_its_seed = not plan.seed or int(plan.seed) == int(earlier.seed)
        if earlier.is_paid_for and has_its_seed and _has_the_entrants(scope, earlier, wanted):
            return earlier
    return None


def _has_the_entrants(scope: Scope, tournament: Tournament, versions: list[int]) -> bool:
    """Their order matters only in a gauntlet, whose first bot meets all the others."""
    positions = select(Entrant.version_id).filter_by(tournament_id=tournament.id)
    entered = scope.session.scalars(positions.order_by(Entrant.position)).all()
    if set(entered) != set(versions):
        return False
    return tournament.format != Format.GAUNTLET or entered[0] == versions[0]


def _store(scope: Scope, plan: Plan, terms: Terms, schedule: Schedule) -> Tournament:
    usual_name = f"{plan.format.replace('_', '-')} of {len(schedule.owners)} bots".capitalize()
    seed = int(plan.seed) if plan.seed else None
    tournament = steps.create(scope, plan.name or usual_name, plan.format, terms, seed)
    tournament.laps, tournament.budget = schedule.laps, schedule.budget
    tournament.swiss_rounds, tournament.is_final = schedule.swiss_rounds, plan.is_final
    tournament.clock = Clock(minutes=plan.minutes) if plan.minutes else None
    tournament.show = Show(state=ShowState.SEALED) if plan.stage else None
    return tournament


def _pace_in_qualifying(version: Version) -> Pace:
    return Pace(
        start=version.start_seconds or USUAL_PACE.start,
        per_match=0,
        per_decision=version.seconds_per_decision or USUAL_PACE.per_decision,
    )


@use_case
def get_tournament(call: Call, request: messages.GetTournamentRequest) -> messages.Tournament:
    with call.read(subject=(Tournament, request.tournament_id)) as scope:
        return whole_view(scope, scope.get(Tournament, request.tournament_id))


@use_case
def list_tournaments(
    call: Call, request: messages.ListTournamentsRequest
) -> messages.ListTournamentsResponse:
    with call.read() as scope:
        query = select(Tournament).filter_by(contest_id=scope.contest.id)
        rows, token = page_of(request, scope.session.scalars, query, Tournament.id)
        return messages.ListTournamentsResponse(
            tournaments=_views(scope, rows), next_page_token=token
        )


@use_case
def watch_tournament(
    call: Call, request: messages.WatchTournamentRequest
) -> Iterator[messages.Tournament]:
    again = messages.GetTournamentRequest(tournament_id=request.tournament_id)
    with call.read(subject=(Tournament, request.tournament_id)) as scope:
        is_staff = scope.may(Action.INSPECT)
    yield (last := get_tournament(call, again))

    def look() -> tuple[messages.Tournament, set[int] | None]:
        """With the members, if the contest is private."""
        with call.arena.db.read() as session:
            tournament = session.get_one(Tournament, request.tournament_id)
            contest = session.get_one(Contest, tournament.contest_id)
            members = select(Member.user_id).where(Member.contest_id == contest.id, IS_MEMBER)
            view = whole_view(Scope.of(session, ANYONE, contest), tournament)
            return view, set(session.scalars(members)) if contest.private else None

    while last.state is TournamentState.RUNNING and call.still_wanted():
        view, members = call.arena.polls.next_answer((Tournament, request.tournament_id), look)
        is_an_outsider = members is not None and call.caller.id not in members
        if is_an_outsider or (view.sealed and is_staff):
            view = get_tournament(call, again)  # which refuses whoever may no longer see it
        if view is not last and view != last:
            yield view
        last = view


@use_case
def cancel_tournament(call: Call, request: messages.CancelTournamentRequest) -> messages.Tournament:
    with call.write(Action.RUN, (Tournament, request.tournament_id)) as scope:
        tournament = _unfinished(scope, request.tournament_id)
        steps.cancel(scope, tournament)
        return whole_view(scope, tournament)


@use_case
def resume_tournament(call: Call, request: messages.ResumeTournamentRequest) -> messages.Tournament:
    with call.write(Action.RUN, (Tournament, request.tournament_id)) as scope:
        tournament = _unfinished(scope, request.tournament_id)
        _resume(scope, tournament)
        return whole_view(scope, tournament)


def _resume(scope: Scope, tournament: Tournament) -> None:
    kind_of(tournament.format).must_be_resumable(scope, tournament)
    entered = select(Version.id).join(Entrant).filter_by(tournament_id=tournament.id)
    if scope.session.scalar(entered.where(Version.erased)):
        raise ConflictError("one of its bots was erased with its author; start a new tournament")
    tournament.state, tournament.error = TournamentState.RUNNING, ""
    stopped = update(Match).where(Match.state.in_([JobState.CANCELLED, JobState.PARKED]))
    stopped = stopped.filter_by(tournament_id=tournament.id)
    scope.session.execute(stopped.values(state=JobState.PENDING, attempts=0, error=""))
    for version in entrants.awaited(scope.session, tournament):
        if version.state == JobState.PARKED:
            version.state, version.attempts, version.error = JobState.PENDING, 0, ""
    scope.log(Event.RESUMED, tournament=tournament.id)


def warnings_for(scope: Scope, field: Sequence[entrants.Prospect], everyone: bool) -> list[str]:
    warnings = []
    if waiting := sum(len(prospect.uploads) for prospect in field):
        warnings.append(f"it waits for uploads that are still being tested: {waiting}")
    if scope.state() in (ContestState.LATE, ContestState.CLOSED) and everyone:
        students = select(Member).where(Member.contest_id == scope.contest.id, IS_STUDENT)
        extensions = {
            (member.team.name, extension)
            for member in scope.session.scalars(students)
            if member.team and (extension := scope.extension(member.team, member))
        }
        ends = {team: scope.late_until(until) or until for team, until in sorted(extensions)}
        if common := scope.late_until(scope.deadline()):
            ends = {"any team": common} | ends
        warnings += [
            f"{team} may still submit until {local_text(*end)}, "
            "and what it sends from now on does not play here"
            for team, end in ends.items()
            if end.seconds > scope.now
        ]
    return warnings


def _unfinished(scope: Scope, tournament_id: int) -> Tournament:
    tournament = scope.get(Tournament, tournament_id)
    if tournament.state == TournamentState.FINISHED:
        raise ConflictError(f"tournament {tournament_id} has finished")
    return tournament


def whole_view(scope: Scope, tournament: Tournament) -> messages.Tournament:
    entered, bracket = boards.entrants_of(scope, tournament.id), []
    if scope.results.is_withheld(tournament):  # a knockout's order is that of the live board
        entered = sorted(entered, key=lambda entrant: entrant.label)
    elif tournament.bracket:
        bracket = bracket_of(tournament, entered)
    notes = entrants.notes_on(scope.session, tournament)
    view = _views(scope, [tournament])[0]
    return view.model_copy(
        update={"entrants": entered, "notes": notes, "bracket": bracket, "effects": scope.effects}
    )


def bracket_of(
    tournament: Tournament, entered: Sequence[messages.Entrant]
) -> list[messages.KnockoutRound]:
    names = [(entrant.label, entrant.team_title) for entrant in entered]
    seats = boards.terms_of(tournament.board).seats
    told = described(read_bracket(tournament.bracket), seats, names)
    return [messages.KnockoutRound.model_validate(played) for played in told]


def _views(scope: Scope, tournaments: Sequence[Tournament]) -> list[messages.Tournament]:
    by_state = select(Match.tournament_id, Match.state, func.count())
    by_state = by_state.where(
        Match.tournament_id.in_([t.id for t in tournaments]), Match.number > 0
    )
    counts: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    for key, state, count in scope.session.execute(
        by_state.group_by(Match.tournament_id, Match.state)
    ):
        counts[key][state] = count
    return [_view(scope, tournament, counts[tournament.id]) for tournament in tournaments]


def _view(scope: Scope, tournament: Tournament, matches: Counter[str]) -> messages.Tournament:
    uploads = Counter(version.state for version in entrants.awaited(scope.session, tournament))
    jobs, state = matches + uploads, TournamentState(tournament.state)
    stuck = tournament.error or (
        jobs[JobState.PARKED] and not any(jobs[each] for each in UNDER_WAY)
    )
    terms, is_running = boards.terms_of(tournament.board), state is TournamentState.RUNNING
    clock = tournament.clock
    is_public = state is TournamentState.FINISHED and not scope.results.is_withheld(tournament)
    return messages.Tournament(
        id=tournament.id,
        name=tournament.name,
        format=Format(tournament.format),
        state=TournamentState.STALLED if stuck and is_running else state,
        matches=matches.total(),
        matches_done=matches[JobState.DONE] + matches[JobState.VOID],
        matches_parked=matches[JobState.PARKED],
        seed_hash=seed_hash(tournament.seed),
        seed=tournament.seed if is_public else "",
        created_at=utc_text(tournament.created_at),
        entrants=[],
        looks=checkpoints_for(tournament.budget, tournament.minutes),
        contest=scope.contest.slug,
        terms=terms,
        waiting_for=uploads.total(),
        error=tournament.error,
        notes=[],
        minutes=tournament.minutes,
        ends_at=utc_text(clock.ends_at) if clock and is_running and not stuck else "",
        sealed=scope.results.is_sealed(tournament),
        is_result=tournament.is_result,
        arena_version=tournament.arena_version,
        arguments=arguments_of(tournament, terms),
    )
