"""The arena's Celery tasks by name, and their queues. `worker.app` gives them their work."""

from typing import NamedTuple

from arena.store.models import Match, Probe, Review, Version
from arena.store.queries import JobKind


class Task(NamedTuple):
    name: str
    queue: str
    every: float = 0  # seconds, if beat sends it


FOR_JOBS: dict[JobKind, Task] = {
    Version: Task("arena.qualify_version", "build"),
    Match: Task("arena.play_match", "play"),
    Probe: Task("arena.probe_version", "review"),
    Review: Task("arena.review_version", "review"),
}
KIND_OF = {task: kind for kind, task in FOR_JOBS.items()}
# Each has a queue of its own, so that beat can see whether the last one still waits.
SCHEDULE = Task("arena.schedule", "schedule", 1)
LADDERS = Task("arena.tend_ladders", "ladders", 1)
STANDINGS = Task("arena.publish_standings", "standings", 1)
HOUSEKEEPING = Task("arena.keep_house", "housekeeping", 3600)
PERIODIC = (SCHEDULE, LADDERS, STANDINGS, HOUSEKEEPING)
QUEUES = sorted({task.queue for task in (*FOR_JOBS.values(), *PERIODIC)})


def kinds_on(queues: set[str]) -> list[JobKind]:
    return [kind for kind, task in FOR_JOBS.items() if task.queue in queues]
