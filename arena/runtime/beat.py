"""Celery's scheduler, with no file of its own. Any number may run."""

import logging
from contextlib import suppress
from typing import Any

from celery.beat import Scheduler

from arena.config.settings import load_settings
from arena.errors import UnavailableError
from arena.runtime import tasks
from arena.runtime.broker import Broker

_BY_NAME = {task.name: task for task in tasks.PERIODIC}
_log = logging.getLogger(__name__)


class Beat(Scheduler):  # type: ignore[misc]
    producer = None  # Celery's own would wait for the broker without end

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self._pulse = load_settings().home / "pulse"

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes a little early, and then spins until the task is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            Broker(self.app).send_unless_waiting(_BY_NAME[entry.task])
        except UnavailableError as error:
            _log.warning("will try again", extra={"error": str(error)})
            return
        with suppress(OSError):
            self._pulse.touch()  # for a container's health check
