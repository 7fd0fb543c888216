"""Runs workers and a scheduler as child processes, and replaces any that dies."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

# -P keeps a worker.py in the current folder from being taken for the worker.
WORKER = (sys.executable, "-P", "-m", "worker")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Children:
    def __init__(self, quiet: bool) -> None:
        self._flags = ["--tethered", *(["--quiet"] if quiet else [])]
        self._running: list[tuple[Sequence[str], subprocess.Popen[bytes]]] = []
        self._stopping = threading.Event()
        self._minder = threading.Thread(target=self._mind, daemon=True)
        self._minder.start()

    def add_workers(self, count: int) -> None:
        self._running += [((), self._start(())) for _ in range(count)]

    def add_scheduler(self, ladder: bool) -> None:
        flags = ["--scheduler", *(["--ladder"] if ladder else [])]
        self._running.append((flags, self._start(flags)))

    def drain(self) -> None:
        """Lets each worker finish the job in hand."""
        self._stop_minding()
        for _, process in self._running:
            process.terminate()
        for _, process in self._running:
            process.wait()

    def close(self) -> None:
        """Ends them now. Unfinished jobs go back on the queue."""
        self._stop_minding()
        for _, process in self._running:
            assert process.stdin
            process.stdin.close()
        for _, process in self._running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            process.wait()

    def _start(self, flags: Sequence[str]) -> subprocess.Popen[bytes]:
        # In a group of its own, so that Ctrl-C reaches only this process, which then ends it. Not
        # in a session of its own: Linux would then ignore the worker's lower priority.
        command = [*WORKER, *self._flags, *flags]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=2, process_group=0)

    def _mind(self) -> None:
        while not self._stopping.wait(2):
            for index, (flags, process) in enumerate(self._running):
                if process.poll() is not None and process.stdin:
                    process.stdin.close()
                    self._running[index] = flags, self._start(flags)

    def _stop_minding(self) -> None:
        self._stopping.set()
        self._minder.join()
