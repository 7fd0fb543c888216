"""The arena's Celery tasks by name, and their queues. `worker.app` gives them their work."""

from typing import NamedTuple

from arena.store.models import Errand, Match, Probe, Review, Run, Version
from arena.store.queries import JobKind
from arena.store.states import ERRANDS


class Task(NamedTuple):
    name: str
    queue: str
    every: float = 0  # seconds, if beat sends it


KIND_OF: dict[Task, JobKind] = {
    Task("arena.qualify_version", "build"): Version,
    Task("arena.play_match", "play"): Match,
    Task("arena.run_draft", "play"): Run,
    Task("arena.probe_version", "review"): Probe,
    Task("arena.review_version", "review"): Review,
    Task("arena.find_copies", ERRANDS): Errand,
    Task("arena.gather_evidence", ERRANDS): Errand,
    Task("arena.unpack_handins", ERRANDS): Errand,
    Task("arena.weigh_round", ERRANDS): Errand,
}
QUEUE_OF = {kind: task.queue for task, kind in KIND_OF.items()}
# Each has a queue of its own, so that beat can see whether the last one still waits.
SCHEDULE = Task("arena.schedule", "schedule", 1)
LADDERS = Task("arena.tend_ladders", "ladders", 1)
STANDINGS = Task("arena.publish_standings", "standings", 1)
HOUSEKEEPING = Task("arena.keep_house", "housekeeping", 3600)
PERIODIC = (SCHEDULE, LADDERS, STANDINGS, HOUSEKEEPING)
QUEUES = sorted({task.queue for task in (*KIND_OF, *PERIODIC)})


def kinds_on(queues: set[str]) -> list[JobKind]:
    return [kind for kind, queue in QUEUE_OF.items() if queue in queues]


def task_for(kind: JobKind, errand: str = "") -> Task:
    return next(task for task, own in KIND_OF.items() if own is kind and task.name.endswith(errand))
