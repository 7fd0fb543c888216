"""Plays a contest's grading plan as a tournament, and turns its outcome into marks."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from arena.classroom.gradebook import Mark
from arena.config.contest import GradingPlan
from arena.errors import ConflictError, InputError
from arena.rating.grading import Result, assess
from arena.service import (
    boards,
    contests,
    entrants,
    entries,
    members,
    progress,
    rerating,
    submissions,
    tournaments,
    views,
)
from arena.service.access import Action
from arena.service.entrants import Candidates
from arena.service.scope import Call, Scope
from arena.store.models import Entrant, Match, Member, Tournament, Version
from arena.store.states import Role, TournamentState
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.formats import Format
from arena.tournament.seating import Fixture, longest_match


def start(call: Call, again: bool = False) -> views.Grading:
    """Marks must not change by asking twice, so a run that still fits is returned as it is."""
    with call.write(Action.RUN) as scope:
        plan = GradingPlan(**scope.contest.grading)
        if not (plan.beats or plan.rank_bonus):
            raise ConflictError(
                f"{scope.contest.slug} has no grading plan; an organiser can set one"
            )
        for name in HOUSE_BOTS.keys() & plan.beats:
            submissions.house_version(scope, name)
        field = _field(scope, plan)
        run = _last_run(scope, Tournament.state != TournamentState.CANCELLED)
        if again or run is None or run.error or _is_outdated(scope, run, plan):
            if run and run.state == TournamentState.RUNNING:
                tournaments.stop(scope, run)
            run = tournaments.add(scope, "Grading", Format.GRADING, contests.terms_of(scope))
            run.plan, run.candidates = _shape_of(plan), field
        warnings = tournaments.warnings_for(scope, field, everyone=True)
        if scope.contest.deadline and scope.contest.deadline > scope.now:
            warnings.append("the deadline has not passed, so teams may still change their entries")
        return views.Grading(tournament=tournaments.whole_view(scope, run), warnings=warnings)


def get(call: Call) -> views.Grades:
    """From the last finished run, at today's points, for today's members."""
    with call.read(Action.INSPECT) as scope:
        plan = GradingPlan(**scope.contest.grading)
        run = _last_run(scope, Tournament.state == TournamentState.FINISHED)
        if run is None or run.outcome is None:
            return views.Grades(
                tournament_id=0, outdated=False, possible=plan.possible, students=[]
            )
        graded = {
            v.bot.team_id: v for v in entrants.load(scope.session, list(map(int, run.outcome)))
        }
        reasons = entries.why_no_entry(scope)
        students = select(Member).filter_by(contest_id=scope.contest.id, role=Role.PARTICIPANT)
        marks = []
        for member in scope.session.scalars(students.order_by(Member.id)):
            version = graded.get(member.team_id or 0)
            earned = (
                _earned(plan, version, run.outcome[str(version.id)])
                if version
                else _NOTHING | {"reason": _why_ungraded(scope, member, reasons)}
            )
            platform = {
                name: member.platform.get(name, "") for name in ("login", "canvas_id", "section")
            }
            marks.append(Mark(**dict(members.view_of(member)), **platform, **earned))
        outdated = _is_outdated(scope, run, plan)
        return views.Grades(
            tournament_id=run.id, outdated=outdated, possible=plan.possible, students=marks
        )


def latest_run(call: Call) -> views.Tournament | None:
    with call.read(Action.INSPECT) as scope:
        run = _last_run(scope)
        return tournaments.whole_view(scope, run) if run else None


def begin(session: Session, run: Tournament) -> None:
    """Once no upload is awaited. The benchmarks are the first entrants."""
    field, names = entrants.stored_field(run), (run.plan or {})["beats"]
    for name, own in zip(names, field, strict=False):
        if not entrants.settled(session, [own]):
            raise InputError(
                f"{name}, which the plan names, did not qualify under the contest's terms"
            )
    tournaments.begin(
        session, run, [version.id for version in entrants.settled(session, field)], []
    )


def assess_run(
    session: Session, run: Tournament
) -> tuple[list[int], list[Fixture], int, dict[str, Any]]:
    """The entrants, their next matches, how many they have played, and the outcome."""
    shape, terms = run.plan or {}, boards.terms_of(run.board)
    entered = select(Entrant.version_id).filter_by(tournament_id=run.id).order_by(Entrant.position)
    versions = list(session.scalars(entered))
    benchmarks, teams = versions[: len(shape["beats"])], versions[len(shape["beats"]) :]
    played = rerating.meetings_of(session, Match.tournament_id == run.id, set(versions))
    found = assess(teams, benchmarks, shape["bonuses"], terms.seats, played)
    longest, place = longest_match(terms.rules, terms.seats, terms.increment), versions.index
    stage = [
        Fixture(
            (place(team), *[place(opponent)] * (terms.seats - 1)),
            start,
            min(longest, first + deals - start),
        )
        for team, opponent, first, deals in dict.fromkeys(found.to_play)
        for start in range(first, first + deals, longest)
    ]
    outcome = {
        str(team): {
            "place": found.places.get(team, 0),
            "results": {
                name: asdict(found.results[team, bot])
                for name, bot in zip(shape["beats"], benchmarks, strict=True)
            },
        }
        for team in ([] if stage else teams)
    }
    return versions, stage, len(played), outcome


_NOTHING: dict[str, Any] = {"bot": "", "points": 0, "passed": [], "bonus": 0}


def _earned(plan: GradingPlan, version: Version, outcome: dict[str, Any]) -> dict[str, Any]:
    bot = {"bot": f"{version.bot.name}@{version.number}"}
    if version.bot.disqualified:
        return _NOTHING | bot | {"reason": f"{version.bot.name} is disqualified"}
    results = {
        name: Result(**outcome["results"][name])
        for name in plan.beats
        if name in outcome["results"]
    }
    passed = [name for name, result in results.items() if result.beaten]
    bonus = (
        plan.rank_bonus[outcome["place"] - 1] if 0 < outcome["place"] <= len(plan.rank_bonus) else 0
    )
    points = sum(plan.beats[name] for name in passed) + bonus
    missed = [
        f"it won {result.win_rate:.1%} of {result.games:,} games against {name}"
        + ", with a forfeit" * result.forfeited
        for name, result in results.items()
        if not result.beaten and (result.forfeited or not points)
    ]
    reason = "; ".join(missed) or "it ranks too low for a bonus" * (not points)
    return bot | {"points": points, "passed": passed, "bonus": bonus, "reason": reason}


def _why_ungraded(scope: Scope, member: Member, reasons: dict[int, str]) -> str:
    if member.team and member.team_id not in reasons and entries.in_play(scope, member.team):
        return "its bot came after the grading"
    return reasons.get(member.team_id or 0, entries.NOTHING_SENT)


def _field(scope: Scope, plan: GradingPlan) -> list[Candidates]:
    benchmarks = []
    for name in plan.beats:
        version = progress.benchmark(scope.session, scope.contest.id, name)
        if version is None:
            raise ConflictError(
                f"the plan names {name}, which is no house bot and no active bot of the staff's"
            )
        benchmarks.append(
            Candidates([], version.id) if version.qualified else Candidates([version.id], None)
        )
    return benchmarks + list(entrants.one_for_each_team(scope.session, scope.contest.id).values())


def _shape_of(plan: GradingPlan) -> dict[str, Any]:
    """What decides the games. The points can change afterwards."""
    return {"beats": list(plan.beats), "bonuses": len(plan.rank_bonus)}


def _last_run(scope: Scope, *which: Any) -> Tournament | None:
    runs = select(Tournament).filter_by(contest_id=scope.contest.id, format=Format.GRADING)
    return scope.session.scalar(runs.where(*which).order_by(Tournament.id.desc()).limit(1))


def _is_outdated(scope: Scope, run: Tournament, plan: GradingPlan) -> bool:
    shape = run.plan or {}
    if (set(shape["beats"]), shape["bonuses"]) != (
        set(plan.beats),
        len(plan.rank_bonus),
    ) or not run.board.current:
        return True
    try:
        now = {own.likeliest for own in _field(scope, plan)}
    except ConflictError:
        return True
    then = entrants.stored_field(run)
    if run.stages:
        return now != set(
            scope.session.scalars(select(Entrant.version_id).filter_by(tournament_id=run.id))
        )
    return not now <= {version for own in then for version in (*own.uploads, own.otherwise)}
