"""A worker's life: it reports in, and does jobs until there are none."""

import logging
import os
import shutil
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from arena.errors import ArenaError, DatabaseError
from arena.runtime import queue
from arena.runtime.jobs import JobRunner, MakeWayError
from arena.sandbox.system import is_locked, locked
from arena.service.context import Arena
from arena.store.queries import WORKER_SILENCE

_SECONDS_BETWEEN_LOOKS = 2.0  # for work that no wake-up has announced
_FAILURES_TO_GIVE_UP = 3
_log = logging.getLogger(__name__)


class _LeaseLostError(Exception):
    pass


class Worker:
    def __init__(self, arena: Arena) -> None:
        self.name = f"{socket.gethostname()}-{os.getpid()}"
        self.draining = False
        self._wake_ups = SimpleQueue[None]()  # the one kind of wait that a signal handler may end
        self._failures: list[ArenaError] = []  # of the database, since a job was last recorded
        self._arena = arena
        self._tidying = ExitStack()
        self._folder = self._tidying.enter_context(_own_folder(arena.settings.home / "work"))
        self._runner = JobRunner(arena, self._folder)
        self._busy = False
        self._held: queue.Claim | None = None
        self._lost: queue.Claim | None = None
        self._ended = threading.Event()
        self._reporting = threading.Lock()

    def run(self, has_broker: bool, gives_up: bool) -> None:
        """Until it is drained. A wake-up only shortens a wait, so no broker can stop the work."""
        self._report()
        threading.Thread(target=self._keep_reporting, daemon=True).start()
        while not self.draining:
            self.work()
            if gives_up and len(self._failures) >= _FAILURES_TO_GIVE_UP:
                raise self._failures[-1]
            with suppress(Empty):
                self._wake_ups.get(timeout=_SECONDS_BETWEEN_LOOKS if has_broker else 0.1)
                while True:
                    self._wake_ups.get_nowait()

    def wake(self) -> None:
        self._wake_ups.put(None)

    def drain(self) -> None:
        self.draining = True
        self.wake()

    def work(self) -> int:
        """Returns the number of jobs done."""
        done = 0
        try:
            while not self.draining and (self._busy or queue.has_work(self._arena)):
                with self._reporting:  # so that `end` gives back every job that was claimed
                    claim = self._held = None if self.draining else queue.claim(self._arena)
                if claim is None:
                    break
                self._set_busy(True)
                done += self._do(claim)
        except ArenaError as error:
            self._failures = [*self._failures[-_FAILURES_TO_GIVE_UP:], error]
            _log.warning("work interrupted", extra={"error": str(error)})
        finally:
            self._held = None
            self._set_busy(False)
        return done

    def end(self) -> None:
        self.draining = True
        with self._reporting, suppress(ArenaError):
            self._ended.set()
            queue.sign_off(self._arena, self.name, self._held)
        self._tidying.close()

    def _do(self, claim: queue.Claim) -> bool:
        def stop_if_lost() -> None:
            if self._lost is claim:
                raise _LeaseLostError

        about = {"job": claim.kind.__name__.lower(), "id": claim.id, "worker": self.name}
        try:
            recorded = self._runner.run(claim, stop_if_lost)
        except _LeaseLostError:
            recorded = False
        except MakeWayError:
            with self._arena.db.write() as session:
                queue.give_back(session, claim)
            return False
        except Exception as error:
            if self._ended.is_set():  # its folder was taken away under it, and the job given back
                return False
            # Whatever this is, it is not a bot's doing: the job runs again, or is parked.
            expected = isinstance(error, ArenaError | OSError)
            _log.error("job failed", extra=about | {"error": str(error)}, exc_info=not expected)
            queue.fail(self._arena, claim, str(error) if expected else repr(error))
            if isinstance(error, DatabaseError):
                raise
            self._ended.wait(1)
            return False
        self._failures = []
        _log.info("job recorded" if recorded else "lease lost; result dropped", extra=about)
        return recorded

    def _set_busy(self, busy: bool) -> None:
        if busy != self._busy:
            self._busy = busy
            self._report()

    def _keep_reporting(self) -> None:
        while not self._ended.wait(min(self._arena.settings.lease_seconds, WORKER_SILENCE) / 4):
            self._report()

    def _report(self) -> None:
        with self._reporting:
            held = self._held
            try:
                if self._ended.is_set() or queue.heartbeat(
                    self._arena, self.name, self._busy, held
                ):
                    return
                self._lost = held
            except ArenaError as error:
                _log.warning("cannot report in", extra={"error": str(error)})


@contextmanager
def _own_folder(parent: Path) -> Iterator[Path]:
    """A new folder, locked for as long as this process lives. Those of dead workers are removed."""
    parent.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        with locked(parent / ".lock"):
            for other in parent.glob("worker-*"):
                if not is_locked(other / ".lock"):
                    shutil.rmtree(other, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(prefix="worker-", dir=parent))
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            stack.enter_context(locked(folder / ".lock"))
        yield folder
