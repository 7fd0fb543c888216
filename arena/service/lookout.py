"""Lets hundreds of waiting calls share one look at the database."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from arena.errors import ArenaError

Seen = TypeVar("Seen")
_SHORTEST_PAUSE, _REST_FACTOR = 0.1, 30
_MOST_REMEMBERED = 2000


@dataclass
class _Sight:
    value: Any = None
    taken_at: float = 0.0
    good_until: float = 0.0
    looking: threading.Lock = field(default_factory=threading.Lock)


class Lookout:
    def __init__(self) -> None:
        self.trouble = ""  # why nothing that is waited for will ever happen
        self._sights: dict[Hashable, _Sight] = {}
        self._waiting: set[int] = set()

    def next_sight(self, key: Hashable, look: Callable[[], Seen]) -> Seen:
        """Pauses, and returns what `look` gave to some caller with this key since this call."""
        asked_at = time.monotonic()
        self._waiting.add(threading.get_ident())
        try:
            if len(self._sights) > _MOST_REMEMBERED:
                self._sights.clear()
            sight = self._sights.setdefault(key, _Sight())
            crowd = len(self._waiting) / 400  # seconds, so that waking them all stays cheap
            time.sleep(max(_SHORTEST_PAUSE, crowd, sight.good_until - asked_at))
            with sight.looking:
                if self.trouble:
                    raise ArenaError(self.trouble)
                if sight.taken_at < asked_at:
                    began, cpu = time.monotonic(), time.thread_time()
                    sight.value, sight.taken_at = look(), began
                    sight.good_until = began + _REST_FACTOR * (time.thread_time() - cpu)
                value: Seen = sight.value
                return value
        finally:
            self._waiting.discard(threading.get_ident())
