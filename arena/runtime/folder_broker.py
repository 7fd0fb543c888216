"""A transport for Celery that needs no server: a folder for each queue, a file for each message.

Kombu's own needs pywin32 on Windows, and lets a worker read a message that is half written.
"""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual


class Channel(virtual.Channel):
    do_restore = False  # beat sends again whatever is lost

    def _folder(self, queue: str) -> Path:
        return Path(self.connection.client.transport_options["folder"], queue)

    def _new_queue(self, queue: str, **_: Any) -> None:
        self._folder(queue).mkdir(mode=0o700, parents=True, exist_ok=True)

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        self._new_queue(queue)
        draft = self._folder(queue) / f"{time.time_ns()}-{secrets.token_hex(4)}.draft"
        draft.write_text(json.dumps(message))
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        has_room: Callable[[], bool] = self.connection.client.transport_options["has_room"]
        for path in sorted(self._folder(queue).glob("*.json")) if has_room() else []:
            with suppress(OSError, ValueError):  # another worker was quicker, or it is damaged
                content = path.read_bytes()
                path.unlink()
                return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(list(self._folder(queue).glob("*.json")))

    def _purge(self, queue: str) -> int:
        waiting = list(self._folder(queue).glob("*.json"))
        for path in waiting:
            path.unlink(missing_ok=True)
        return len(waiting)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folders"
    polling_interval = 0.02
