"""Reads the heads of the queues for `order`, and acts on what it decides."""

from collections.abc import Collection, Iterator
from functools import cache, reduce
from operator import add
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    Update,
    bindparam,
    false,
    func,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.orm import Session, aliased

from arena.calls.enums import JobState
from arena.runtime import order
from arena.runtime.order import Head, Load, Running, Work
from arena.runtime.queue import RECENT_USE, Claim, Job
from arena.service.context import Arena
from arena.store.database import Now
from arena.store.editor import Run
from arena.store.models import Contest, Errand, Probe, Review, Tournament, Usage, Version, Worker
from arena.store.queries import (
    ANY_JOB_WAITS,
    CONTESTS_IN_A_FINAL,
    JOB_KINDS,
    PRIORITY,
    WORKER_LIVES,
    JobKind,
)
from arena.store.results import Match, MatchBot
from arena.store.sittings import Sitting
from arena.store.states import SENT, UNDER_WAY, Purpose

_SECONDS_TO_GIVE_WAY = 2  # to the ladder, which may never end
_WORKERS = select(func.count()).select_from(Worker).where(WORKER_LIVES).scalar_subquery()
_KIND_OF: dict[Work, JobKind] = {
    Work.ERRAND: Errand,
    Work.VISITORS_ERRAND: Errand,
    Work.UPLOAD: Version,
    Work.RUN: Run,
    Work.SITTING: Sitting,
    Work.PROBE: Probe,
    Work.REVIEW: Review,
    **{Work[purpose.name]: Match for purpose in Purpose},
}


class _Queue(NamedTuple):
    work: Work
    head: Select[int]
    has_had_its_share: ColumnElement[bool] = false()


def _jobs(kind: JobKind, state: JobState, *which: ColumnElement[bool]) -> Select[int]:
    """Select those of the contest that the outer query is about."""
    query = select(kind.id).where(kind.state == state, kind.contest_id == Contest.id, *which)
    return query.correlate(Contest)


def _oldest(kind: JobKind, *which: ColumnElement[bool]) -> Select[int]:
    return _jobs(kind, JobState.PENDING, *which).order_by(kind.id).limit(1)


def _workers_held(kind: JobKind, *which: ColumnElement[bool]) -> ColumnElement[int]:
    running = _jobs(kind, JobState.RUNNING, *which)
    return running.with_only_columns(func.count(kind.id)).scalar_subquery()


def _has_a_crowding_bot() -> ColumnElement[bool]:
    """One of the match's bots holds half the workers already."""
    running = select(Match.id).where(Match.state == JobState.RUNNING).correlate(None)
    crowding = select(MatchBot.version_id).where(MatchBot.match_id.in_(running)).correlate(None)
    crowding = crowding.group_by(MatchBot.version_id).having(2 * func.count() >= _WORKERS)
    seats = select(MatchBot.match_id).where(MatchBot.match_id == Match.id).correlate(Match)
    return seats.where(MatchBot.version_id.in_(crowding)).exists()


def _contest_queues() -> Iterator[_Queue]:
    untested = select(Version.id).where(Version.state.in_(UNDER_WAY))
    yield _Queue(Work.UPLOAD, _oldest(Version))
    yield _Queue(Work.RUN, _oldest(Run), 2 * _workers_held(Run) >= _WORKERS)
    yield _Queue(Work.PROBE, _oldest(Probe, Probe.version_id.not_in(untested)))
    is_overdue = _jobs(Sitting, JobState.PENDING, Sitting.asked_at < Now() - _SECONDS_TO_GIVE_WAY)
    longest_waiting = _jobs(Sitting, JobState.PENDING).order_by(Sitting.asked_at).limit(1)
    yield _Queue(Work.SITTING, longest_waiting, ~is_overdue.exists() | (_workers_held(Sitting) > 0))
    yield _Queue(Work.REVIEW, _oldest(Review))
    for purpose in Purpose:
        # As a range, which keeps the planner on the index that has the priority in it.
        has_it = Match.priority.between(PRIORITY[purpose], PRIORITY[purpose])
        oldest = _jobs(Match, JobState.PENDING, has_it).order_by(Match.priority, Match.id).limit(1)
        work = Work[purpose.name]
        if work < Work.LADDER:  # so that a slow bot blocks nobody, its matches can be passed over
            yield _Queue(work, oldest, true())
            oldest = oldest.where(~_has_a_crowding_bot())
        yield _Queue(work, oldest)


def _errand_queues() -> Iterator[_Queue]:
    """These belong to no contest, since even an archived one can be read."""
    waiting = select(Errand.id).filter_by(state=JobState.PENDING).order_by(Errand.id).limit(1)
    other = aliased(Errand)
    is_recent = (other.state == JobState.RUNNING) | (other.rest_until > Now())
    yield _Queue(Work.ERRAND, waiting.where(Errand.key == ""))
    has_had_its_share = select(other.id).where(other.key != "", is_recent).exists()
    yield _Queue(Work.VISITORS_ERRAND, waiting.where(Errand.key != ""), has_had_its_share)


def _columns(queues: list[_Queue]) -> Iterator[ColumnElement[Any]]:
    for number, queue in enumerate(queues):
        yield queue.head.scalar_subquery()
        yield queue.has_had_its_share.label(f"share_{number}")


def _loads() -> Select[*tuple[Any, ...]]:
    """Select the fields of a `Load`, for each contest that has work waiting."""
    in_tournaments = _workers_held(Match, Match.purpose == Purpose.TOURNAMENT)
    are_owed = (Usage.owed > 0) & (3 * in_tournaments < _WORKERS)
    held = reduce(add, map(_workers_held, JOB_KINDS))
    loads = select(Contest.id, held, RECENT_USE, Contest.id.in_(CONTESTS_IN_A_FINAL), are_owed)
    waits = or_(*(_jobs(kind, JobState.PENDING).exists() for kind in JOB_KINDS))
    return loads.join_from(Contest, Usage).where(~Contest.archived, waits)


_CONTEST_QUEUES, _ERRAND_QUEUES = list(_contest_queues()), list(_errand_queues())
_OF_CONTESTS = _loads().add_columns(*_columns(_CONTEST_QUEUES))
_OF_ERRANDS = select(*_columns(_ERRAND_QUEUES))


def _heads(session: Session, kinds: Collection[JobKind]) -> list[Head]:
    connection = session.connection()
    found = [(_CONTEST_QUEUES, Load(*row[:5]), row[5:]) for row in connection.execute(_OF_CONTESTS)]
    found.append((_ERRAND_QUEUES, Load(), connection.execute(_OF_ERRANDS).one()))
    return [
        Head(queue.work, job_id, load, bool(has_had_its_share))
        for queues, load, cells in found
        for queue, job_id, has_had_its_share in zip(queues, cells[::2], cells[1::2], strict=True)
        if job_id and _KIND_OF[queue.work] in kinds
    ]


def any_may_start(session: Session, kinds: Collection[JobKind]) -> bool:
    """Return whether a free worker would be given one of these kinds of job now."""
    return bool(session.scalar(select(ANY_JOB_WAITS)) and order.ranked(_heads(session, kinds)))


@cache
def _sending(kind: JobKind, lease_seconds: float) -> Update:
    waiting = select(kind.id).where(kind.id == bindparam("job"), kind.state == JobState.PENDING)
    unlocked = waiting.with_for_update(skip_locked=True).correlate(None).scalar_subquery()
    sent = update(kind).where(kind.id == unlocked).returning(kind.id)
    return sent.values(state=JobState.RUNNING, lease=SENT, lease_ends=Now() + lease_seconds)


def mark_next_as_sent(arena: Arena, session: Session, kinds: Collection[JobKind]) -> Job | None:
    """Take the first job of these kinds, passing over any that another transaction is changing."""
    for head in order.ranked(_heads(session, kinds)):
        kind = _KIND_OF[head.work]
        sending = _sending(kind, arena.settings.lease_seconds)
        if session.connection().scalar(sending, {"job": head.job_id}):
            return Job(kind, head.job_id)
    return None


def must_make_way(arena: Arena, held: Claim, kinds: Collection[JobKind]) -> bool:
    """Only a match or a review can, and only for the kinds of job that its worker takes."""
    if held.kind not in (Match, Review):
        return False
    with arena.db.read() as session:
        running = Running(Work.REVIEW, held.contest_id)
        if held.kind is Match and (match := session.get(Match, held.id)):
            tournament = session.get(Tournament, match.tournament_id or 0)
            must_finish = bool(tournament and (tournament.minutes or tournament.is_paid_for))
            work = Work[Purpose(match.purpose).name]
            running = Running(work, held.contest_id, held.has_overrun(match), must_finish)
        return order.must_make_way(running, _heads(session, kinds))
