"""Work as rows with leases: add it, claim it, keep it, give it back."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import add
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Update,
    bindparam,
    case,
    delete,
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
    JOB_KINDS,
    PRIORITY,
    WAITING,
    WORK_WAITS,
    WORKER_LIVES,
    JobKind,
    waiting_state,
)
from arena.store.states import Purpose

MAX_ATTEMPTS = 4
_MEMORY_SECONDS = 300  # roughly how long a contest's use of the workers is held against it
# For each second of other work in a contest, its tournaments are owed this much: 30% in all.
_TOURNAMENTS_DUE, _MOST_OWED, _MOST_OVERDRAWN = 0.43, 5.0, 10.0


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
def _taking(kind: JobKind, lease_seconds: float) -> Update:
    taken = update(kind).where(kind.id == bindparam("job")).values(state=JobState.RUNNING)
    taken = taken.values(lease=bindparam("token"), lease_ends=Now() + lease_seconds)
    taken = taken.values(attempts=kind.attempts + 1)
    return taken.returning(Match.tournament_id if kind is Match else null())


def claim(arena: Arena) -> Claim | None:
    """Within a contest uploads come first, because somebody is waiting for the report."""
    lease = secrets.token_hex(8)
    with arena.db.write() as session:
        connection = session.connection()
        for contest_id, kind, query in _candidates(connection):
            if job_id := connection.scalar(query, {"contest": contest_id}):
                taking = _taking(kind, arena.settings.lease_seconds)
                tournament = connection.scalar(taking, {"job": job_id, "token": lease})
                return Claim(kind, job_id, contest_id, lease, bool(tournament))
    return None


def has_work(arena: Arena) -> bool:
    """Unlike a claim, this takes no lock."""
    with arena.db.read() as session:
        return bool(session.scalar(select(WORK_WAITS)))


def somebody_waits(arena: Arena) -> bool:
    """For an upload, a tournament or a challenge, and no worker is free for it."""
    uploads = WAITING[Version]
    matches = WAITING[Match].where(Match.purpose.not_in([Purpose.LADDER, Purpose.PRACTICE]))
    free = select(Worker.name).where(WORKER_LIVES, ~Worker.busy).exists()
    with arena.db.read() as session:
        return bool(session.scalar(select((uploads.exists() | matches.exists()) & ~free)))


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


def heartbeat(arena: Arena, worker: str, busy: bool, held: Claim | None) -> bool:
    """Says that the worker lives, and renews its lease. False if the lease has been lost."""
    with arena.db.write() as session:
        since = case((WORK_WAITS, func.coalesce(Worker.idle_beside_work_since, Now())))
        seen = update(Worker).filter_by(name=worker).values(busy=busy, seen_at=Now())
        seen = seen.values(idle_beside_work_since=None if busy else since)
        if not session.scalar(seen.returning(Worker.name)):
            session.add(Worker(name=worker, busy=busy, seen_at=Now()))
        arena.pulse()
        if held is None:
            return True
        renewal = held.if_still_held().values(lease_ends=Now() + arena.settings.lease_seconds)
        return session.scalar(renewal) is not None


def sign_off(arena: Arena, worker: str, held: Claim | None) -> None:
    with arena.db.write() as session:
        session.execute(delete(Worker).filter_by(name=worker))
        if held:
            give_back(session, held)


def give_back(session: Session, held: Claim) -> None:
    """It does not count as a failure."""
    back = {"state": waiting_state(held.kind), "lease": None, "attempts": held.kind.attempts - 1}
    session.execute(held.if_still_held().values(back))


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
            lost = _after_failure(kind, "its worker stopped answering")
            session.connection().execute(update(kind).where(expired).values(lost))
            session.execute(delete(Worker).where(~WORKER_LIVES))
    arena.pulse()


def wakes_needed(arena: Arena) -> int:
    """How many idle workers there is work for."""
    with arena.db.read() as session:
        idle = session.scalar(
            select(func.count()).select_from(Worker).where(WORKER_LIVES, ~Worker.busy)
        )
        if not idle:
            return 0
        waiting = (session.scalars(jobs.limit(idle)).all() for jobs in WAITING.values())
        return min(idle, sum(map(len, waiting)))


def _after_failure(kind: JobKind, error: str) -> dict[str, Any]:
    state = case((kind.attempts >= MAX_ATTEMPTS, JobState.PARKED.value), else_=waiting_state(kind))
    return {"state": state, "lease": None, "error": error[:2000].replace("\0", "")}
