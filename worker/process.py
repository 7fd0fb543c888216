"""Starts Celery's worker or beat, for `arena worker`, `arena scheduler` and `arena serve`."""

import argparse
import os
import threading
from collections.abc import Callable
from contextlib import nullcontext

from arena.runtime import presence
from arena.sandbox.system import wait_for_input_to_end
from worker.app import app, node, settings


def _end_with_parent(clean_up: Callable[[], None]) -> None:
    """Standard input is a pipe from the parent, and closes however the parent ends."""

    def wait() -> None:
        wait_for_input_to_end()
        try:
            clean_up()
        finally:
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--quiet", "--tethered", "--gives-up"):
        parser.add_argument(flag, action="store_true")
    options, words = parser.parse_known_args()  # the rest is for Celery
    node.verbose, node.gives_up = not options.quiet, options.gives_up
    is_beat = words[0] == "beat"
    if options.tethered:
        _end_with_parent((lambda: None) if is_beat else node.end)
    if not is_beat:
        words += ["--hostname", f"arena-{os.getpid()}@%h", "--without-gossip", "--without-mingle"]
    with presence.announced(settings.home) if is_beat and not options.tethered else nullcontext():
        app.start(["--quiet", *words])
