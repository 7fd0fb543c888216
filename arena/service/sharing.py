"""While a crowd of visitors reads, all who ask the same thing get the same recent answer."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from sqlalchemy import select

from arena.service.events import Event
from arena.store.database import Database
from arena.store.models import Change

Answer = TypeVar("Answer")
SHARED_CALLS = {"GetLeaderboard", "GetMatch", "GetStory", "GetTournament"}
SHARED_CALLS |= {"ListBoards", "ListMatches", "ListTournaments", "ListVersions"}
_CROWD_ASKS, _CROWD_SECONDS = 50, 5
_SECONDS_FRESH, _SECONDS_USABLE = 1, 3  # in between, it is made anew while it is still given out
# Any other change may have made something private, and must show at once.
_LATEST_CHANGE = select(Change.id).where(Change.event != Event.SUBMITTED.name.lower())
_LATEST_CHANGE = _LATEST_CHANGE.order_by(Change.id.desc()).limit(1)


@dataclass
class _Kept:
    wanted_at: float = 0.0
    made: tuple[float, Any] | None = None  # when it was begun, and the answer
    making: threading.Lock = field(default_factory=threading.Lock)
    is_renewing: bool = False

    def younger_than(self, seconds: float) -> tuple[float, Any] | None:
        made = self.made
        return made if made and time.monotonic() < made[0] + seconds else None

    def renew(self, make: Callable[[], Any]) -> Any:
        with self.making:
            try:
                if not (made := self.younger_than(_SECONDS_FRESH)):
                    made = self.made = time.monotonic(), make()
                return made[1]
            finally:
                self.is_renewing = False


class SharedAnswers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._asks: deque[float] = deque(maxlen=_CROWD_ASKS)
        self._kept: dict[Hashable, _Kept] = {}  # the longest unwanted first
        self._lock = threading.Lock()
        self._renewer = ThreadPoolExecutor(1)

    def answer(self, question: Hashable, make: Callable[[], Answer]) -> Answer:
        """Only for what anyone at all may see."""
        self._asks.append(now := time.monotonic())
        if len(self._asks) < _CROWD_ASKS or now > self._asks[0] + _CROWD_SECONDS:
            return make()
        with self._database.explained(), self._database.reader.connect() as connection:
            kept = self._kept_for((question, connection.scalar(_LATEST_CHANGE)), now)
        if not (made := kept.younger_than(_SECONDS_USABLE)):
            return cast(Answer, kept.renew(make))
        if now > made[0] + _SECONDS_FRESH and not kept.is_renewing:
            kept.is_renewing = True
            self._renewer.submit(kept.renew, make)
        return cast(Answer, made[1])

    def _kept_for(self, key: Hashable, now: float) -> _Kept:
        with self._lock:
            kept = self._kept[key] = self._kept.pop(key) if key in self._kept else _Kept()
            kept.wanted_at = now
            while self._kept[oldest := next(iter(self._kept))].wanted_at < now - _SECONDS_USABLE:
                del self._kept[oldest]
            return kept
