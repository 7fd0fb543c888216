"""Runs workers and a scheduler as child processes, and replaces any that dies."""

import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from arena.sandbox.system import apart_from_ctrl_c

# -P keeps a worker.py in the current folder from being taken for the worker.
WORKER = (sys.executable, "-P", "-m", "worker")


GAVE_UP = 75


class Children:
    """With `on_trouble`, a worker that cannot work gives up, and its reason goes there."""

    def __init__(self, quiet: bool, on_trouble: Callable[[str], None] | None = None) -> None:
        self._flags = [
            "--tethered",
            *(["--quiet"] if quiet else []),
            *(["--gives-up"] if on_trouble else []),
        ]
        self._on_trouble = on_trouble
        self._running: list[tuple[Sequence[str], subprocess.Popen[bytes]]] = []
        self._stopping = threading.Event()
        self._minder = threading.Thread(target=self._mind, daemon=True)
        self._minder.start()

    def add_workers(self, count: int) -> None:
        self._running += [((), self._start(())) for _ in range(count)]

    def add_scheduler(self) -> None:
        flags = ["--scheduler"]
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
        return subprocess.Popen(
            [*WORKER, *self._flags, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE if self._on_trouble else 2,
            **apart_from_ctrl_c(),
        )

    def _mind(self) -> None:
        while not self._stopping.wait(2):
            for index, (flags, process) in enumerate(self._running):
                if process.poll() is not None:
                    said = process.communicate()[0]
                    if self._on_trouble and process.returncode == GAVE_UP:
                        self._on_trouble(said.decode(errors="replace").strip())
                        return
                    self._running[index] = flags, self._start(flags)

    def _stop_minding(self) -> None:
        self._stopping.set()
        self._minder.join()
