"""Keeps the arena moving. Every step can be repeated, so any number of schedulers may run."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache, partial

from arena.errors import ArenaError
from arena.runtime import queue, stages
from arena.runtime.broker import Waker, has_broker
from arena.runtime.ladder import Ladders
from arena.service.context import Arena
from arena.service.play import rerating

_TICK = 0.1
_SECONDS_BETWEEN_WAKES = 0.5
_log = logging.getLogger(__name__)
_Duty = tuple[Callable[[], None], float]  # and the seconds between its runs


def run(arena: Arena, stop: threading.Event, with_ladder: bool) -> None:
    waker = cache(partial(Waker, arena.settings))

    def wake_workers() -> None:
        if needed := queue.wakes_needed(arena):
            waker().wake(needed)
            stop.wait(_SECONDS_BETWEEN_WAKES)

    dispatching: list[_Duty] = [(partial(queue.reclaim_expired, arena), 1.0)]
    if with_ladder:
        dispatching.append((Ladders(arena).tend, 0.5))
    rating: list[_Duty] = [
        (partial(stages.advance_all, arena), 0.2),
        (partial(rerating.note_new_results, arena), 0.5),
        (partial(rerating.refresh_rested, arena), 0.5),
    ]
    waking: list[_Duty] = [(wake_workers, _TICK)] if has_broker(arena.settings) else []
    # Large standings take a while to compute, and a broker can hang. Neither may stop the rest.
    others = [
        threading.Thread(target=_repeat, args=(own, stop), daemon=True) for own in (rating, waking)
    ]
    for thread in others:
        thread.start()
    _repeat(dispatching, stop)
    for thread in others:
        thread.join(2)


def _repeat(duties: list[_Duty], stop: threading.Event) -> None:
    due = [0.0] * len(duties)
    while not stop.wait(_TICK):
        for index, (duty, interval) in enumerate(duties):
            if time.monotonic() < due[index]:
                continue
            try:
                duty()
                due[index] = time.monotonic() + interval - _TICK
            except Exception as error:
                expected = isinstance(error, ArenaError | OSError)
                _log.warning("will try again", extra={"error": str(error)}, exc_info=not expected)
                due[index] = time.monotonic() + 2
