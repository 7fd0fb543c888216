"""Runs one worker or one scheduler, for `arena worker`, `arena scheduler` and `arena serve`."""

import argparse
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext

from arena.config.settings import load_settings
from arena.errors import ArenaError
from arena.runtime import logs, presence, scheduler
from arena.runtime.worker import Worker
from arena.service.opening import open_arena
from worker.app import run_worker

_NICENESS = 5  # so that the site stays quick while every core plays


def _end_with_parent(clean_up: Callable[[], None]) -> None:
    """Standard input is a pipe from the parent, and closes however the parent ends."""

    def wait() -> None:
        os.read(0, 1)
        try:
            clean_up()
        finally:
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--scheduler", "--ladder", "--quiet", "--tethered"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    logs.configure(verbose=not options.quiet)
    gc.set_threshold(20_000)  # a match makes objects by the million, and hardly any cycles
    os.nice(_NICENESS)
    arena = open_arena(load_settings())
    if options.scheduler:
        stop = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        signal.signal(signal.SIGINT, lambda *_: stop.set())
        if options.tethered:
            _end_with_parent(stop.set)
        with nullcontext() if options.tethered else presence.announced(arena.settings.home):
            scheduler.run(arena, stop, options.ladder)
        return
    worker = Worker(arena)
    if options.tethered:
        _end_with_parent(worker.end)
    try:
        run_worker(arena.settings, worker)
    finally:
        worker.end()


if __name__ == "__main__":
    try:
        main()
    except ArenaError as error:
        sys.exit(f"error: {error}")
