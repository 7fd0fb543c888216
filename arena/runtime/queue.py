"""Jobs as rows: which goes next, and the lease by which a worker holds one."""

import secrets
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import add
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Update,
    bindparam,
    case,
    false,
    func,
    null,
    or_,
    select,
    update,
)
from sqlalchemy.orm import Session

from arena.calls.enums import JobState
from arena.service.context import Arena
from arena.store.database import Now
from arena.store.models import Contest, Match, MatchBot, Probe, Review, Usage, Version, Worker
from arena.store.queries import (
    IS_RATED,
    JOB_KINDS,
    PRIORITY,
    WAITING,
    WORKER_LIVES,
    JobKind,
    waiting_state,
)
from arena.store.states import SENT, Purpose

MAX_ATTEMPTS = 4
_MEMORY_SECONDS = 300  # roughly how long a contest's use of the workers is held against it
# For each second of other work in a contest, its tournaments are owed this much: 30% in all.
_TOURNAMENTS_DUE, _MOST_OWED, _MOST_OVERDRAWN = 0.43, 5.0, 10.0


class Job(NamedTuple):
    kind: JobKind
    id: int


@dataclass(frozen=True)
class Claim:
    kind: JobKind
    id: int
    contest_id: int
    lease: str
    for_a_tournament: bool = False
    began: float = field(default_factory=time.monotonic)

    def if_still_held(self) -> Update:
        """An update that returns the id, or nothing once the job has gone to someone else."""
        kind = self.kind
        held = (kind.id == self.id) & (kind.lease == self.lease)
        quick = {"synchronize_session": False}
        return update(kind).where(held).returning(kind.id).execution_options(**quick)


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


def _neediest_contests() -> Select[int, bool]:
    """Those with work waiting: by the workers they hold now, then by their recent use of them."""

    def jobs(kind: JobKind, state: JobState, *columns: Any) -> Select[*tuple[Any, ...]]:
        return select(*columns).where(kind.state == state, kind.contest_id == Contest.id)

    waits = or_(*(jobs(kind, JobState.PENDING, kind.id).exists() for kind in JOB_KINDS))
    held = (
        jobs(kind, JobState.RUNNING, func.count(kind.id)).scalar_subquery() for kind in JOB_KINDS
    )
    contests = select(Contest.id, _tournaments_are_owed()).join_from(Contest, Usage)
    return contests.where(~Contest.archived, waits).order_by(reduce(add, held), _RECENT_USE)


_RECENT_USE = Usage.seconds / (1 + (Now() - Usage.at) / _MEMORY_SECONDS)
_BEING_TESTED = select(Version.id).where(Version.state.in_([JobState.PENDING, JobState.RUNNING]))
_CONTESTS = _neediest_contests()
_OWED_MATCH = _next(Match).where(Match.priority == PRIORITY[Purpose.TOURNAMENT])
_CANDIDATES: list[tuple[JobKind, Select[int]]] = [
    (Version, _next(Version)),
    (Probe, _next(Probe).where(Probe.version_id.not_in(_BEING_TESTED))),
    (Match, _next_fair_match()),
    (Match, _next(Match).where(Match.priority < PRIORITY[Purpose.CHALLENGE])),
]
# These wait for the rated work of every contest.
_LAST_CANDIDATES: list[tuple[JobKind, Select[int]]] = [
    (Match, _next(Match)),
    (Review, _next(Review)),
]


def _candidates(connection: Connection) -> Iterator[tuple[int, JobKind, Select[int]]]:
    contests = connection.execute(_CONTESTS).all()
    for contest_id, is_owed in contests:
        # Asked apart: as a condition on the matches, SQLite would try it on all that wait.
        if is_owed:
            yield contest_id, Match, _OWED_MATCH
        yield from ((contest_id, *candidate) for candidate in _CANDIDATES)
    for contest_id, _ in contests:
        yield from ((contest_id, *candidate) for candidate in _LAST_CANDIDATES)


@cache
def _sending(kind: JobKind, lease_seconds: float) -> Update:
    sent = update(kind).where(kind.id == bindparam("job")).values(state=JobState.RUNNING)
    return sent.values(lease=SENT, lease_ends=Now() + lease_seconds)


@cache
def _claiming(kind: JobKind, lease_seconds: float) -> Update:
    taken = update(kind).where(kind.id == bindparam("job"), kind.lease == SENT)
    taken = taken.values(lease=bindparam("token"), lease_ends=Now() + lease_seconds)
    taken = taken.values(attempts=kind.attempts + 1)
    return taken.returning(kind.contest_id, Match.tournament_id if kind is Match else null())


def mark_next_as_sent(arena: Arena, session: Session, kinds: Collection[JobKind]) -> Job | None:
    """Within a contest uploads come first, because somebody is waiting for the report."""
    connection = session.connection()
    for contest_id, kind, query in _candidates(connection):
        if kind in kinds and (job_id := connection.scalar(query, {"contest": contest_id})):
            connection.execute(_sending(kind, arena.settings.lease_seconds), {"job": job_id})
            return Job(kind, job_id)
    return None


def claim(arena: Arena, job: Job, worker: str) -> Claim | None:
    """None if the job's message is late or a repeat."""
    lease = f"{worker} {secrets.token_hex(8)}"
    with arena.db.write() as session:
        claiming = _claiming(job.kind, arena.settings.lease_seconds)
        row = session.connection().execute(claiming, {"job": job.id, "token": lease}).first()
    return Claim(job.kind, job.id, row[0], lease, bool(row[1])) if row else None


def renew(arena: Arena, held: Claim) -> None:
    with arena.db.write() as session:
        session.execute(
            held.if_still_held().values(lease_ends=Now() + arena.settings.lease_seconds)
        )


def is_held(arena: Arena, held: Claim) -> bool:
    """Not once it has gone to another worker, or been cancelled."""
    with arena.db.read() as session:
        return bool(session.scalar(select(held.kind.id).filter_by(id=held.id, lease=held.lease)))


def must_make_way(arena: Arena, held: Claim, kinds: Collection[JobKind]) -> bool:
    """Whether it is unrated, and rated work of these kinds has found no worker."""
    rated = WAITING | {Match: WAITING[Match].where(Match.priority < PRIORITY[Purpose.LADDER])}
    waits = or_(false(), *(rated[kind].exists() for kind in kinds if kind is not Review))
    if held.kind is Match:
        waits &= select(Match.id).where(Match.id == held.id, ~IS_RATED).exists()
    elif held.kind is not Review:
        return False
    with arena.db.read() as session:
        return bool(session.scalar(select(waits)))


@cache
def _charging() -> Update:
    owed = Usage.owed + bindparam("due")
    kept = case(
        (owed > _MOST_OWED, _MOST_OWED), (owed < -_MOST_OVERDRAWN, -_MOST_OVERDRAWN), else_=owed
    )
    used = update(Usage).filter_by(contest_id=bindparam("contest"))
    return used.values(seconds=_RECENT_USE + bindparam("spent"), at=Now(), owed=kept)


def charge(session: Session, held: Claim) -> None:
    """Adds the time since the job was claimed to its contest's use."""
    spent = time.monotonic() - held.began
    due = spent * (-1 if held.for_a_tournament else _TOURNAMENTS_DUE)
    session.connection().execute(
        _charging(), {"contest": held.contest_id, "spent": spent, "due": due}
    )


def give_back(arena: Arena, held: Claim) -> None:
    """It does not count as a failure."""
    with arena.db.write() as session:
        session.execute(held.if_still_held().values(_put_back(held.kind, uncounted=1)))
        charge(session, held)


def give_back_all(session: Session, worker: str) -> None:
    """With all that is sent, since the worker may have been about to publish or claim it."""
    for kind in JOB_KINDS:
        running = update(kind).filter_by(state=JobState.RUNNING)
        own = running.where(kind.lease.startswith(f"{worker} ", autoescape=True))
        session.connection().execute(own.values(_put_back(kind, uncounted=1)))
        session.connection().execute(running.filter_by(lease=SENT).values(_put_back(kind)))


def unsend(arena: Arena, jobs: Collection[Job]) -> None:
    with arena.db.write() as session:
        for kind, job_id in jobs:
            session.execute(update(kind).filter_by(id=job_id, lease=SENT).values(_put_back(kind)))


def _put_back(kind: JobKind, uncounted: int = 0) -> dict[str, Any]:
    return {"state": waiting_state(kind), "lease": None, "attempts": kind.attempts - uncounted}


def fail(arena: Arena, held: Claim, error: str) -> None:
    with arena.db.write() as session:
        session.execute(held.if_still_held().values(_after_failure(held.kind, error)))
        charge(session, held)


def reclaim_expired(arena: Arena) -> None:
    for kind in JOB_KINDS:
        expired = (kind.state == JobState.RUNNING) & (kind.lease_ends < Now())
        with arena.db.read() as session:
            if not session.scalar(select(kind.id).where(expired).limit(1)):
                continue
        with arena.db.write() as session:
            unheard = update(kind).where(expired, kind.lease == SENT)
            session.connection().execute(unheard.values(_put_back(kind)))
            lost = _after_failure(kind, "its worker stopped answering")
            session.connection().execute(update(kind).where(expired).values(lost))


def _after_failure(kind: JobKind, error: str) -> dict[str, Any]:
    state = case((kind.attempts >= MAX_ATTEMPTS, JobState.PARKED.value), else_=waiting_state(kind))
    return {"state": state, "lease": None, "error": error[:2000].replace("\0", "")}
