"""Work as rows with leases: add it, claim it, keep it, give it back."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, Update, case, delete, func, insert, select, update
from sqlalchemy.orm import Session

from arena.service.context import Arena
from arena.store.database import Now
from arena.store.models import JobState, Match, Participant, Tournament, Version, Worker
from arena.tournament.seating import Fixture

MAX_ATTEMPTS = 4
WORKER_SILENCE = 15  # seconds after which a worker counts as gone
JobKind = type[Version] | type[Match]
KINDS: tuple[JobKind, ...] = (Version, Match)


class Priority(IntEnum):
    PLACEMENT = 0
    TOURNAMENT = 1
    BACKGROUND = 2


@dataclass(frozen=True)
class Claim:
    kind: JobKind
    id: int
    lease: str

    def if_still_held(self) -> Update:
        """An update that returns the id, or nothing once the job has gone to someone else."""
        kind = self.kind
        held = (kind.id == self.id) & (kind.lease == self.lease)
        quick = {"synchronize_session": False}
        return update(kind).where(held).returning(kind.id).execution_options(**quick)


def add_matches(
    session: Session,
    versions: Sequence[int],
    fixtures: Sequence[Fixture],
    columns: Sequence[Mapping[str, Any]],
) -> None:
    """`columns` holds the rest of each match's row. Its `number` tells the rows apart."""
    rows = [
        {**extra, "first_deal": f.first_deal, "deals": f.deals, "games": f.deals * len(f.players)}
        for f, extra in zip(fixtures, columns, strict=True)
    ]
    connection = session.connection()
    ids = dict(connection.execute(insert(Match).returning(Match.number, Match.id), rows).all())
    seats = [
        {"match_id": ids[row["number"]], "position": position, "version_id": versions[player]}
        for fixture, row in zip(fixtures, rows, strict=True)
        for position, player in enumerate(fixture.players)
    ]
    connection.execute(insert(Participant), seats)


def _alive() -> ColumnElement[bool]:
    return Worker.seen_at > Now() - WORKER_SILENCE


def live_workers(session: Session) -> int:
    return session.scalar(select(func.count()).select_from(Worker).where(_alive())) or 0


def _next(kind: JobKind) -> Select[int]:
    order = (Match.priority, Match.id) if kind is Match else (Version.id,)
    waiting = select(kind.id).where(kind.state == JobState.PENDING)
    return waiting.order_by(*order).limit(1).with_for_update(skip_locked=True).correlate(None)


def _next_fair_match() -> Select[int]:
    """Passes over any bot that already occupies half the workers, so a slow one blocks nobody."""
    workers = select(func.count()).select_from(Worker).where(_alive()).scalar_subquery()
    running = select(Match.id).where(Match.state == JobState.RUNNING).correlate(None)
    hogs = select(Participant.version_id).where(Participant.match_id.in_(running)).correlate(None)
    hogs = hogs.group_by(Participant.version_id).having(2 * func.count() >= workers)
    with_hog = select(Participant.match_id).where(Participant.match_id == Match.id)
    urgent = Match.priority < Priority.BACKGROUND
    return _next(Match).where(urgent, ~with_hog.where(Participant.version_id.in_(hogs)).exists())


_CANDIDATES: list[tuple[JobKind, Select[int]]] = [
    (Version, _next(Version)),
    (Match, _next_fair_match()),
    (Match, _next(Match)),
]


def claim(arena: Arena) -> Claim | None:
    """Submissions come first, because somebody is waiting for the report."""
    lease = secrets.token_hex(8)
    with arena.db.write() as session:
        connection = session.connection()
        for kind, query in _CANDIDATES:
            if job_id := connection.scalar(query):
                taken = (
                    update(kind)
                    .where(kind.id == job_id)
                    .values(
                        state=JobState.RUNNING,
                        lease=lease,
                        lease_ends=Now() + arena.settings.lease_seconds,
                        attempts=kind.attempts + 1,
                    )
                )
                connection.execute(taken)
                return Claim(kind, job_id, lease)
    return None


def heartbeat(arena: Arena, worker: str, busy: bool, held: Claim | None) -> bool:
    """Says that the worker lives, and renews its lease. False if the lease has been lost."""
    with arena.db.write() as session:
        seen = update(Worker).filter_by(name=worker).values(busy=busy, seen_at=Now())
        if not session.scalar(seen.returning(Worker.name)):
            session.add(Worker(name=worker, busy=busy, seen_at=Now()))
        arena.pulse()
        if held is None:
            return True
        renewal = held.if_still_held().values(lease_ends=Now() + arena.settings.lease_seconds)
        return session.scalar(renewal) is not None


def sign_off(arena: Arena, worker: str, held: Claim | None) -> None:
    """The job in hand goes back without counting as a failure."""
    with arena.db.write() as session:
        session.execute(delete(Worker).filter_by(name=worker))
        if held:
            back = {
                "state": waiting_state(held.kind),
                "lease": None,
                "attempts": held.kind.attempts - 1,
            }
            session.execute(held.if_still_held().values(back))


def fail(arena: Arena, held: Claim, error: str) -> None:
    with arena.db.write() as session:
        session.execute(held.if_still_held().values(_after_failure(held.kind, error)))


def reclaim_expired(arena: Arena) -> None:
    for kind in KINDS:
        expired = (kind.state == JobState.RUNNING) & (kind.lease_ends < Now())
        with arena.db.read() as session:
            if not session.scalar(select(kind.id).where(expired).limit(1)):
                continue
        with arena.db.write() as session:
            lost = _after_failure(kind, "its worker stopped answering")
            session.connection().execute(update(kind).where(expired).values(lost))
            session.execute(delete(Worker).where(~_alive()))
    arena.pulse()


def wakes_needed(arena: Arena) -> int:
    """How many idle workers there is work for."""
    with arena.db.read() as session:
        idle = session.scalar(
            select(func.count()).select_from(Worker).where(_alive(), ~Worker.busy)
        )
        if not idle:
            return 0
        waiting = (
            select(kind.id).where(kind.state == JobState.PENDING).limit(idle) for kind in KINDS
        )
        return min(idle, sum(len(session.scalars(query).all()) for query in waiting))


def waiting_state(kind: JobKind) -> Any:
    if kind is Version:
        return JobState.PENDING
    cancelled = select(Tournament.id).where(Tournament.state == "cancelled")
    return case(
        (Match.tournament_id.in_(cancelled), JobState.CANCELLED.value), else_=JobState.PENDING.value
    )


def _after_failure(kind: JobKind, error: str) -> dict[str, Any]:
    state = case((kind.attempts >= MAX_ATTEMPTS, JobState.PARKED.value), else_=waiting_state(kind))
    return {"state": state, "lease": None, "error": error[:2000].replace("\0", "")}
