"""The Celery app and its one task."""

import warnings
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning

from arena.config.settings import Settings
from arena.runtime.broker import WAKE_TASK, celery_app
from arena.runtime.worker import Worker


def run_worker(settings: Settings, worker: Worker) -> None:
    """Returns once SIGTERM has drained the worker."""
    app = celery_app(settings)
    # Celery warns root about pickled tasks. These are JSON, and bots never run as root.
    warnings.filterwarnings("ignore", category=SecurityWarning)

    def work() -> None:
        worker.work()

    def drain(**_: Any) -> None:
        worker.draining = True

    app.task(name=WAKE_TASK)(work)
    signals.worker_shutting_down.connect(drain, weak=False)
    signals.worker_ready.connect(lambda **_: worker.begin(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps the arena's own format
    # gRPC does not survive a fork, so each worker is one process that runs tasks itself.
    app.Worker(
        hostname=worker.name,
        pool_cls="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
