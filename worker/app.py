"""The Celery app, whose one task wakes the worker."""

import logging
import threading
import time
import warnings

from celery import signals
from celery.exceptions import SecurityWarning

from arena.config.settings import Settings
from arena.runtime.broker import WAKE_TASK, celery_app
from arena.runtime.worker import Worker

_log = logging.getLogger("arena.broker")


def listen(settings: Settings, worker: Worker) -> None:
    """In a thread of its own, so that matches go on whatever becomes of the broker."""
    # Celery warns root about pickled tasks. These are JSON, and bots never run as root.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps the arena's own format
    threading.Thread(target=_keep_listening, args=(settings, worker), daemon=True).start()


def _keep_listening(settings: Settings, worker: Worker) -> None:
    def wake() -> None:
        worker.wake()

    while True:
        try:
            app = celery_app(settings)
            app.set_current()  # for this thread, where Celery looks its tasks up
            app.task(name=WAKE_TASK, shared=False)(wake)
            app.WorkController(
                hostname=worker.name,
                pool_cls="solo",
                concurrency=1,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
            ).start()
        except (Exception, SystemExit) as error:
            _log.warning("will listen again", extra={"error": type(error).__name__})
        time.sleep(2)
