"""A transport for Celery that needs no server: a folder for each queue, a file for each message.

Kombu's own needs pywin32 on Windows, and lets a worker read a message that is half written.
"""

import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual

from arena.runtime.tasks import QUEUE_OF

_SECONDS_ALERT = 15
_folder_in = cache(Path)


class Channel(virtual.Channel):
    do_restore = False  # beat sends again whatever is lost

    def _folder(self, queue: str) -> Path:
        return _folder_in(self.connection.client.transport_options["folder"], queue)

    def _waiting(self, queue: str) -> list[Path]:
        """Returns the oldest first. An idle worker asks hundreds of times a second."""
        folder = self._folder(queue)
        try:
            return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(".json")]
        except FileNotFoundError:
            return []

    def _new_queue(self, queue: str, **_: Any) -> None:
        self._folder(queue).mkdir(mode=0o700, parents=True, exist_ok=True)

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        self._new_queue(queue)
        draft = self._folder(queue) / f"{time.time_ns()}-{secrets.token_hex(4)}.draft"
        draft.write_text(json.dumps(message))
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        has_room: Callable[[], bool] = self.connection.client.transport_options["has_room"]
        for path in self._waiting(queue):
            if has_room():
                with suppress(OSError, ValueError):  # another worker was quicker, or it is damaged
                    content = path.read_bytes()
                    path.unlink()
                    if queue in QUEUE_OF.values():
                        self.connection.last_job_at = time.monotonic()
                    return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        for path in (waiting := self._waiting(queue)):
            path.unlink(missing_ok=True)
        return len(waiting)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folders"
    last_job_at = time.monotonic()  # a worker is often started for one

    @property
    def polling_interval(self) -> float:  # type: ignore[override]
        """It looks often only while jobs are coming, so that an idle server costs little."""
        return 0.01 if time.monotonic() < self.last_job_at + _SECONDS_ALERT else 0.1
