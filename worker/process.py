"""Runs one worker or one scheduler, for `arena worker`, `arena scheduler` and `arena serve`."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress

from arena.config.settings import load_settings
from arena.errors import ArenaError
from arena.runtime import logs, presence, scheduler
from arena.runtime.broker import has_broker
from arena.runtime.children import GAVE_UP
from arena.runtime.worker import Worker
from arena.sandbox.system import lower_priority, wait_for_input_to_end
from arena.service.contests.opening import open_arena
from worker.app import listen


def _end_with_parent(clean_up: Callable[[], None]) -> None:
    """Standard input is a pipe from the parent, and closes however the parent ends."""

    def wait() -> None:
        wait_for_input_to_end()
        try:
            clean_up()
        finally:
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _run() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--scheduler", "--quiet", "--tethered", "--gives-up"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    logs.configure(verbose=not options.quiet)
    lower_priority()  # so that the site stays quick while every core plays
    arena = open_arena(load_settings())
    if options.scheduler:
        stop = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        signal.signal(signal.SIGINT, lambda *_: stop.set())
        if options.tethered:
            _end_with_parent(stop.set)
        with nullcontext() if options.tethered else presence.announced(arena.settings.home):
            scheduler.run(arena, stop, with_ladder=True)
        return
    worker = Worker(arena)
    if options.tethered:
        _end_with_parent(worker.end)
    signal.signal(signal.SIGTERM, lambda *_: worker.drain())
    if has_broker(arena.settings):
        listen(arena.settings, worker)
    try:
        with suppress(KeyboardInterrupt):
            worker.run(has_broker(arena.settings), options.gives_up)
    finally:
        worker.end()


def main() -> None:
    try:
        _run()
    except (ArenaError, OSError) as error:
        if "--gives-up" not in sys.argv:
            sys.exit(f"error: {error}")
        print(error, flush=True)  # to the command that waits for this worker
        os._exit(GAVE_UP)
