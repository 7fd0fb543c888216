"""The order of work: which job goes next, and when one that runs must make way."""

from collections.abc import Collection, Iterator
from functools import cache, reduce
from operator import add
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Update,
    bindparam,
    func,
    or_,
    select,
    update,
)
from sqlalchemy.orm import Session, aliased

from arena.calls.enums import JobState
from arena.runtime.queue import RECENT_USE, Claim, Job
from arena.service.context import Arena
from arena.store.database import Now
from arena.store.models import (
    Contest,
    Errand,
    Match,
    MatchBot,
    Probe,
    Review,
    Run,
    Tournament,
    Usage,
    Version,
    Worker,
)
from arena.store.queries import (
    CONTESTS_IN_A_FINAL,
    JOB_KINDS,
    PRIORITY,
    WAITING,
    WORKER_LIVES,
    JobKind,
)
from arena.store.states import SENT, Purpose


def _next(kind: JobKind) -> Select[int]:
    order = (Match.priority, Match.id) if kind is Match else (kind.id,)
    waiting = select(kind.id).filter_by(state=JobState.PENDING, contest_id=bindparam("contest"))
    return waiting.order_by(*order).limit(1).with_for_update(skip_locked=True).correlate(None)


_WORKERS = select(func.count()).select_from(Worker).where(WORKER_LIVES).scalar_subquery()


def _tournaments_are_owed() -> ColumnElement[bool]:
    """So that no rush of uploads stops a tournament, and no tournament holds up the uploads."""
    playing = select(func.count(Match.id)).filter_by(
        state=JobState.RUNNING, contest_id=Contest.id, purpose=Purpose.TOURNAMENT
    )
    return (Usage.owed > 0) & (3 * playing.scalar_subquery() < _WORKERS)


def _next_fair_match() -> Select[int]:
    """Passes over any bot that already occupies half the workers, so a slow one blocks nobody."""
    running = select(Match.id).where(Match.state == JobState.RUNNING).correlate(None)
    hogs = select(MatchBot.version_id).where(MatchBot.match_id.in_(running)).correlate(None)
    hogs = hogs.group_by(MatchBot.version_id).having(2 * func.count() >= _WORKERS)
    with_hog = select(MatchBot.match_id).where(MatchBot.match_id == Match.id)
    urgent = Match.priority < PRIORITY[Purpose.LADDER]
    return _next(Match).where(urgent, ~with_hog.where(MatchBot.version_id.in_(hogs)).exists())


def _neediest_contests() -> Select[int, bool, bool, bool]:
    """Those with work waiting: by the workers they hold now, then by their recent use of them."""

    def jobs(kind: JobKind, state: JobState, *columns: Any) -> Select[*tuple[Any, ...]]:
        return select(*columns).where(kind.state == state, kind.contest_id == Contest.id)

    waits = or_(*(jobs(kind, JobState.PENDING, kind.id).exists() for kind in JOB_KINDS))
    held = (
        jobs(kind, JobState.RUNNING, func.count(kind.id)).scalar_subquery() for kind in JOB_KINDS
    )
    running = jobs(Run, JobState.RUNNING, func.count(Run.id)).scalar_subquery()
    runs_have_room = jobs(Run, JobState.PENDING, Run.id).exists() & (2 * running < _WORKERS)
    has_a_final = Contest.id.in_(CONTESTS_IN_A_FINAL)
    contests = select(Contest.id, has_a_final, _tournaments_are_owed(), runs_have_room)
    contests = contests.join_from(Contest, Usage)
    return contests.where(~Contest.archived, waits).order_by(reduce(add, held), RECENT_USE)


_BEING_TESTED = select(Version.id).where(Version.state.in_([JobState.PENDING, JobState.RUNNING]))
_CONTESTS = _neediest_contests()
Candidates = list[tuple[JobKind, Select[int]]]
_FINAL: Candidates = [
    (Match, matches.where(Match.priority == PRIORITY[Purpose.FINAL]))
    for matches in (_next_fair_match(), _next(Match))
]
_OWED: Candidates = [(Match, _next(Match).where(Match.priority == PRIORITY[Purpose.TOURNAMENT]))]
_UPLOADS: Candidates = [(Version, _next(Version))]
_RUNS: Candidates = [
    (Match, _next(Match).where(Match.priority <= PRIORITY[Purpose.FIRST_GAMES])),
    (Run, _next(Run)),
]


def _others_before(purpose: Purpose) -> Candidates:
    return [
        (Probe, _next(Probe).where(Probe.version_id.not_in(_BEING_TESTED))),
        (Match, _next_fair_match()),
        (Match, _next(Match).where(Match.priority < PRIORITY[purpose])),
    ]


_WITH_THE_LADDER, _WITHOUT_THE_LADDER = map(_others_before, (Purpose.CHALLENGE, Purpose.LADDER))
# These wait for the rated work of every contest.
_LAST_CANDIDATES: Candidates = [
    (Run, _next(Run)),
    (Match, _next(Match)),
    (Review, _next(Review)),
]
_URGENT: Candidates = [
    (Version, WAITING[Version]),
    (Match, WAITING[Match].where(Match.priority < PRIORITY[Purpose.TOURNAMENT])),
    (Run, WAITING[Run]),
    (Errand, WAITING[Errand].filter_by(key="")),
]
_RATED: Candidates = [
    *_URGENT,
    (Probe, WAITING[Probe]),
    (Match, WAITING[Match].where(Match.priority == PRIORITY[Purpose.TOURNAMENT])),
]
_ANY_ERRAND = WAITING[Errand].order_by(Errand.id).limit(1).with_for_update(skip_locked=True)


def _errand_that_goes_first() -> Select[int]:
    """Visitors' go one at a time and rest in between, or they could take every worker."""
    other = aliased(Errand)
    has_its_turn = (other.state == JobState.RUNNING) | (other.rest_until > Now())
    return _ANY_ERRAND.where(
        (Errand.key == "") | ~select(other.id).where(other.key != "", has_its_turn).exists()
    )


_FIRST_ERRAND = _errand_that_goes_first()


def _candidates(connection: Connection) -> Iterator[tuple[int, JobKind, Select[int]]]:
    yield 0, Errand, _FIRST_ERRAND
    contests = connection.execute(_CONTESTS).all()
    # Nobody is waiting for a ladder, so none takes a worker from a final in any contest.
    others = _WITHOUT_THE_LADDER if any(own[1] for own in contests) else _WITH_THE_LADDER
    for contest_id, has_a_final, is_owed, runs_have_room in contests:
        if has_a_final:
            own = _FINAL + _UPLOADS
        else:
            # Asked apart: as a condition on the matches, SQLite would try it on all that wait.
            own = (_OWED if is_owed else []) + _UPLOADS + (_RUNS if runs_have_room else []) + others
        yield from ((contest_id, *candidate) for candidate in own)
    yield 0, Errand, _ANY_ERRAND
    for contest_id, has_a_final, *_ in contests:
        if not has_a_final:
            yield from ((contest_id, *candidate) for candidate in _LAST_CANDIDATES)


@cache
def _sending(kind: JobKind, lease_seconds: float) -> Update:
    sent = update(kind).where(kind.id == bindparam("job")).values(state=JobState.RUNNING)
    return sent.values(lease=SENT, lease_ends=Now() + lease_seconds)


def mark_next_as_sent(arena: Arena, session: Session, kinds: Collection[JobKind]) -> Job | None:
    """Within a contest uploads come first, because somebody is waiting for the report."""
    connection = session.connection()
    for contest_id, kind, query in _candidates(connection):
        if kind in kinds and (job_id := connection.scalar(query, {"contest": contest_id})):
            connection.execute(_sending(kind, arena.settings.lease_seconds), {"job": job_id})
            return Job(kind, job_id)
    return None


def must_make_way(arena: Arena, held: Claim, kinds: Collection[JobKind]) -> bool:
    """Unrated work does for any rated work of these kinds that has found no worker.

    A rated match does only once it has run too long, and only for what somebody is waiting for.
    A final displaces at once all matches of its own contest, and the ladders of the others.
    A timed tournament's match never does, or a bot could have one dealt anew by stalling it.
    """
    if held.kind not in (Match, Review):
        return False
    with arena.db.read() as session:
        match = session.get(Match, held.id) if held.kind is Match else None
        if match and session.scalar(select(Tournament.minutes).filter_by(id=match.tournament_id)):
            return False
        waiting = _RATED if match is None else _goes_before(held, match)
        waits = [jobs.exists() for kind, jobs in waiting if kind in kinds]
        return bool(waits and session.scalar(select(or_(*waits))))


def _goes_before(held: Claim, match: Match) -> Candidates:
    if match.purpose == Purpose.CHALLENGE:
        return _RATED
    urgent = _URGENT if held.has_overrun(match) else []
    if match.purpose == Purpose.FINAL:
        return [(kind, jobs.where(kind.contest_id != match.contest_id)) for kind, jobs in urgent]
    finals = WAITING[Match].where(Match.priority == PRIORITY[Purpose.FINAL])
    if match.priority < PRIORITY[Purpose.LADDER]:
        finals = finals.where(Match.contest_id == match.contest_id)
    return [(Match, finals), *urgent]
