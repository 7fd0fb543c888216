"""Runs `arena` as a user would, and summarises repeated measurements."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil

ARENA = str(Path(sys.executable).with_name("arena"))


def environment(home: Path, **settings: str) -> dict[str, str]:
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ARENA_")}
    return clean | {"ARENA_HOME": str(home)} | settings


def arena_json(home: Path, *words: object, **settings: str) -> Any:
    command = [ARENA, *map(str, words), "--json"]
    done = subprocess.run(
        command, env=environment(home, **settings), capture_output=True, check=True
    )
    return json.loads(done.stdout)


@contextmanager
def server(
    home: Path, *words: object, **settings: str
) -> Iterator[tuple[str, str, psutil.Process]]:
    """Yields the site's address, the gRPC address and the process."""
    home.mkdir(parents=True, exist_ok=True)
    log = home / "server.log"
    command = [ARENA, "serve", "--grpc-port", "0", "--http-port", "0", *map(str, words)]
    settings = {"ARENA_LADDER_GAMES": "0"} | settings
    with (
        log.open("w") as file,
        subprocess.Popen(command, env=environment(home, **settings), stderr=file) as process,
    ):
        try:
            while not (found := re.search(r"Site: (\S+)  gRPC: (\S+)", log.read_text())):
                if process.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.1)
            yield found[1], found[2], psutil.Process(process.pid)
        finally:
            process.kill()


def peak_mib(process: psutil.Process) -> float:
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0.0


def spread(values: Sequence[float], form: str) -> str:
    """The median, then the least and the most."""
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    return [one / other for one, other in zip(ours, theirs, strict=True)]
