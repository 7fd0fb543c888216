"""A worker's life: it reports in, and when woken does jobs until there are none."""

import fcntl
import logging
import os
import shutil
import socket
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.runtime import queue
from arena.runtime.jobs import JobRunner
from arena.service.context import Arena
from arena.store.queries import WORKER_SILENCE

# A wake-up is acknowledged only when its task returns, so a task takes no new job after this.
SECONDS_PER_WAKE = 60
_log = logging.getLogger(__name__)


class _LeaseLostError(Exception):
    pass


class Worker:
    def __init__(self, arena: Arena) -> None:
        self.name = f"{socket.gethostname()}-{os.getpid()}"
        self.draining = False
        self._arena = arena
        self._folder = _own_folder(arena.settings.home / "work")
        self._runner = JobRunner(arena, self._folder)
        self._busy = False
        self._held: queue.Claim | None = None
        self._lost: queue.Claim | None = None
        self._ended = threading.Event()
        self._reporting = threading.Lock()

    def begin(self) -> None:
        self._report()
        threading.Thread(target=self._keep_reporting, daemon=True).start()

    def work(self) -> int:
        """Returns the number of jobs done."""
        done, until = 0, time.monotonic() + SECONDS_PER_WAKE
        try:
            while not self.draining and time.monotonic() < until:
                with self._reporting:  # so that `end` gives back every job that was claimed
                    claim = self._held = None if self.draining else queue.claim(self._arena)
                if claim is None:
                    break
                self._set_busy(True)
                done += self._do(claim)
        except ArenaError as error:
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
        shutil.rmtree(self._folder, ignore_errors=True)

    def _do(self, claim: queue.Claim) -> bool:
        def stop_if_lost() -> None:
            if self._lost is claim:
                raise _LeaseLostError

        about = {"job": claim.kind.__name__.lower(), "id": claim.id, "worker": self.name}
        try:
            recorded = self._runner.run(claim, stop_if_lost)
        except _LeaseLostError:
            recorded = False
        except Exception as error:
            if self._ended.is_set():  # its folder was taken away under it, and the job given back
                return False
            # Whatever this is, it is not a bot's doing: the job runs again, or is parked.
            expected = isinstance(error, ArenaError | OSError)
            _log.error("job failed", extra=about | {"error": str(error)}, exc_info=not expected)
            queue.fail(self._arena, claim, str(error) if expected else repr(error))
            self._ended.wait(1)
            return False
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


def _own_folder(parent: Path) -> Path:
    """A new folder, locked for as long as this process lives. Those of dead workers are removed."""
    parent.mkdir(mode=0o700, exist_ok=True)
    with (parent / ".lock").open("w") as one_at_a_time:
        fcntl.flock(one_at_a_time, fcntl.LOCK_EX)
        for other in parent.glob("worker-*"):
            with suppress(OSError):
                handle = os.open(other, os.O_RDONLY)
                try:
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(other)
                finally:
                    os.close(handle)
        folder = Path(tempfile.mkdtemp(prefix="worker-", dir=parent))
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX)
    return folder
