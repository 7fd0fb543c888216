"""Lets hundreds of waiting calls share one look at the database."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from arena.errors import ArenaError

Seen = TypeVar("Seen")
_SHORTEST_PAUSE, _REST_FACTOR = 0.1, 30
# A crowd is woken so many threads a second at most: for news, and to notice clients that have gone.
_WAKES_FOR_NEWS, _WAKES_FOR_NOTHING = 400, 100
_MOST_REMEMBERED = 2000


@dataclass
class _Sight:
    value: Any = None
    taken_at: float = 0.0
    good_until: float = 0.0
    shift_over: threading.Event | None = None  # while one of the callers looks for all


class SharedPolls:
    def __init__(self) -> None:
        self.trouble = ""  # why nothing that is waited for will ever happen
        self._sights: dict[Hashable, _Sight] = {}
        self._waiting: set[int] = set()
        self._choosing = threading.Lock()

    def next_answer(self, key: Hashable, look: Callable[[], Seen]) -> Seen:
        """What `look` gave to some caller with this key, once that has changed or after a while.

        It was taken since this call, and is the very same object for as long as it is equal.
        """
        asked_at = time.monotonic()
        self._waiting.add(threading.get_ident())
        try:
            if len(self._sights) > _MOST_REMEMBERED:
                self._sights.clear()
            sight = self._sights.setdefault(key, _Sight())
            while sight.taken_at <= asked_at:
                self._look_or_sleep(sight, look)
            value: Seen = sight.value
            return value
        finally:
            self._waiting.discard(threading.get_ident())

    def _look_or_sleep(self, sight: _Sight, look: Callable[[], object]) -> None:
        with self._choosing:
            is_first = sight.shift_over is None
            shift_over = sight.shift_over = sight.shift_over or threading.Event()
        if not is_first:
            shift_over.wait()
            return
        try:
            self._look_until_news(sight, look)
        finally:
            sight.shift_over = None
            shift_over.set()

    def _look_until_news(self, sight: _Sight, look: Callable[[], object]) -> None:
        since = time.monotonic()
        while True:
            crowd = len(self._waiting) / _WAKES_FOR_NEWS
            time.sleep(max(_SHORTEST_PAUSE, crowd, sight.good_until - time.monotonic()))
            if self.trouble:
                raise ArenaError(self.trouble)
            began, cpu = time.monotonic(), time.thread_time()
            if is_news := (value := look()) != sight.value:
                sight.value = value
            sight.taken_at = began
            sight.good_until = began + _REST_FACTOR * (time.thread_time() - cpu)
            if is_news or began - since > len(self._waiting) / _WAKES_FOR_NOTHING:
                return
