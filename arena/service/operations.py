"""For operators: status, retries, pruning, backup and restore."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import delete, func, select, update

from arena.config.settings import Settings
from arena.errors import NotFoundError
from arena.service import queue
from arena.service.context import Arena, Caller, View, open_database, storable_id
from arena.service.tournaments import State
from arena.store import backup
from arena.store.database import Now
from arena.store.models import JobState, Log, Match, ReplayFile, Tournament, Version, Worker

_PARKED_LISTED = 100


def status(arena: Arena, caller: Caller) -> View:
    caller.must_be_admin()
    return measurements(arena)


def measurements(arena: Arena) -> View:
    silence = Now() - Worker.seen_at
    workers = select(Worker.name, Worker.busy, silence.label("seen_seconds_ago")).order_by(
        Worker.name
    )
    unqualified = Version.state.in_([JobState.PENDING, JobState.RUNNING])
    with arena.db.read() as session:
        counts = dict(
            session.execute(select(Match.state, func.count()).group_by(Match.state)).all()
        )
        recent = session.scalar(select(func.sum(Match.games)).where(Match.finished_at > Now() - 60))
        matches = session.scalars(
            select(Match).filter_by(state=JobState.PARKED).limit(_PARKED_LISTED)
        )
        parked = [{"match_id": m.id, "what": f"match {m.id}", "error": m.error} for m in matches]
        versions = select(Version).filter_by(state=JobState.PARKED).limit(_PARKED_LISTED)
        parked += [
            {"what": f"{version.bot.name} v{version.number}", "error": version.error}
            for version in session.scalars(versions)
        ]
        return {
            "workers": [
                w._asdict() for w in session.execute(workers.where(silence < queue.WORKER_SILENCE))
            ],
            "matches": {state.value: counts.get(state, 0) for state in JobState},
            **{state: counts.get(state, 0) for state in ("pending", "running", "done")},
            "submissions_waiting": session.scalar(
                select(func.count(Version.id)).where(unqualified)
            ),
            "games_per_second": (recent or 0) / 60,
            "parked": parked,
        }


def retry_parked(arena: Arena, caller: Caller, match_id: int) -> View:
    caller.must_be_admin()
    retried = 0
    with arena.db.write() as session:
        for kind in (Match,) if match_id else queue.KINDS:
            again = update(kind).where(kind.state == JobState.PARKED)
            if match_id:
                again = again.where(kind.id == storable_id(match_id))
            again = again.values(state=queue.waiting_state(kind), attempts=0, error="")
            retried += len(session.connection().scalars(again.returning(kind.id)).all())
    if match_id and not retried:
        raise NotFoundError(f"match {match_id} is not parked")
    return {"retried": retried}


def prune(arena: Arena, caller: Caller, older_than_days: int) -> View:
    """An unfinished tournament keeps its replays, since nobody could have exported them yet."""
    caller.must_be_admin()
    finished = select(Tournament.id).filter_by(state=State.FINISHED)
    old = select(Match.id).where(
        Match.finished_at < Now() - older_than_days * 86400.0,
        Match.tournament_id.is_(None) | Match.tournament_id.in_(finished),
    )
    with arena.db.write() as session:
        connection = session.connection()
        connection.execute(delete(Log).where(Log.match_id.in_(old)))
        gone = connection.execute(delete(ReplayFile).where(ReplayFile.match_id.in_(old)))
        return {"pruned": gone.rowcount}


def write_backup(arena: Arena, path: Path) -> int:
    return backup.write_backup(arena.db, path)


def restore_backup(settings: Settings, path: Path) -> int:
    with closing(open_database(settings)) as database:
        return backup.restore_backup(database, path)
