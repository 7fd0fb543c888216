"""The arena beside its peers and its last release.  python -m benchmarks.speed [--pairs N] WORD…

It needs the project's git history, a JDK, the `peers` and `parquet` extras, and
`pip install --no-deps kaggle-environments`, whose own requirements clash with the arena's. The two
sides of a ratio take turns, so that a machine whose speed drifts treats both alike. With words,
only the labels that hold one run.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import environment, ratios, spread

ROOT = Path(__file__).parent.parent
LAST_RELEASE = "e7e3893"
_DATASET_GAMES = 6000
_BESIDE_THE_RELEASE = "bot_starts rollouts greedy_rollouts vector vector_against_greedy"


@dataclass(frozen=True)
class Timing:
    rate: float
    cpu_seconds_each: float = 0.0
    bytes_each: float = 0.0


@dataclass(frozen=True)
class Tree:
    """One version of the source."""

    source: Path
    home: Path
    core: str = ""

    def python(self, *words: object) -> str:
        settings = environment(self.home, PYTHONPATH=str(self.source), ARENA_CORE=self.core)
        settings["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads spin beside a short loop
        command = [sys.executable, "-P", *map(str, words)]
        return subprocess.run(
            command, env=settings, cwd=self.home, capture_output=True, text=True, check=True
        ).stdout

    def loop(self, name: str) -> Timing:
        return Timing(float(self.python(ROOT / "benchmarks/loops.py", name).split()[-1]))

    def command(self, line: str) -> Timing:
        """The whole process, from its start. CPU time is the machine's, so the bots' counts."""
        began, busy = time.perf_counter(), _busy_seconds()
        rounds = json.loads(self.python("-m", "arena.cli", *line.split(), "--json"))["rounds"]
        return Timing(rounds / (time.perf_counter() - began), (_busy_seconds() - busy) / rounds)

    def match(self, games: int, seats: int = 2) -> Timing:
        line = f"match random random --games {games} --seats {seats} --seed 1 --replay last.replay"
        return self.command(line)

    def worker_match(self, bot: str, seats: int, games: int) -> Timing:
        return Timing(float(self.python(ROOT / "benchmarks/worker_match.py", bot, seats, games)))

    def dataset(self, kind: str) -> Timing:
        """Of both bots' choices in a replay."""
        if not (replay := self.home / "dataset.replay").exists():
            self.match(_DATASET_GAMES)
            (self.home / "last.replay").rename(replay)
        began, out = time.perf_counter(), self.home / f"dataset.{kind}"
        self.python("-m", "arena.cli", "dataset", replay, "--out", out)
        rate = _DATASET_GAMES / (time.perf_counter() - began)
        return Timing(rate, bytes_each=out.stat().st_size / _DATASET_GAMES)

    def verify(self) -> Timing:
        return self.command("verify ../export")


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system


def comparisons(now: Tree, then: Tree) -> dict[str, tuple[Callable[[], Timing], ...]]:
    interpreted = Tree(now.source, now.home, "interpreted")

    def loops(
        ours: str, theirs: str, one: Tree = now, other: Tree = now
    ) -> tuple[partial[Timing], ...]:
        return partial(one.loop, ours), partial(other.loop, theirs)

    def worker(*match: Any, trees: tuple[Tree, ...] = (now,)) -> tuple[partial[Timing], ...]:
        return tuple(partial(tree.worker_match, *match) for tree in trees)

    rlcard, kaggle = loops("rlcard_env", "kaggle")
    parquet, played = partial(now.dataset, "parquet"), partial(now.match, _DATASET_GAMES)
    return {
        "stepped engine : RLCard's game loop": loops("stepped", "rlcard_game"),
        "stepped engine : OpenSpiel's Crazy Eights": loops("stepped", "open_spiel"),
        "playouts : RLCard's game loop": loops("playouts", "rlcard_game"),
        "match : RLCard's env.run": (partial(now.match, 20_000), rlcard),
        "worker's long match : RLCard's env.run": (*worker("random", 2, 20_000), rlcard),
        "worker's usual match : RLCard's env.run": (*worker("random", 2, 2000), rlcard),
        "worker's usual match : Kaggle's Crazy Eights": (*worker("random", 2, 2000), kaggle),
        "worker's short match : release": worker("greedy", 2, 50, trees=(now, then)),
        **{
            f"ten seats, {bot} : release": worker(bot, 10, 50, trees=(now, then))
            for bot in ("greedy", "model", "java")
        },
        "dataset : playing its games": (parquet, played),
        "dataset : release": (parquet, partial(then.dataset, "parquet")),
        "dataset as gzipped JSON : playing its games": (partial(now.dataset, "jsonl.gz"), played),
        "verify : release": (now.verify, then.verify),
        **{
            f"{name.replace('_', ' ')} : release": loops(name, name, other=then)
            for name in _BESIDE_THE_RELEASE.split()
        },
        "interpreted engine : compiled": loops("stepped", "stepped", interpreted),
        "interpreted match : compiled": (
            partial(interpreted.match, 2000),
            partial(now.match, 2000),
        ),
    }


def _prepare(work: Path) -> tuple[Tree, Tree]:
    for name in ("release", "now", "then"):
        (work / name).mkdir()
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=work / "release", check=True)
    then = Tree(work / "release", work / "then")
    then.python("-m", "arena.compiled.build")
    then.python("-m", "compileall", "-q", then.source / "arena")
    return Tree(ROOT, work / "now"), then


def _export(tree: Tree) -> None:
    """By the last release, so that both can verify it."""
    for line in (
        "tournament run random greedy first --games 10000 --seed 1",
        "export 1 --out ../export",
    ):
        tree.python("-m", "arena.cli", *line.split())


def _figures(timings: list[Timing]) -> str:
    cpu = [timing.cpu_seconds_each * 1e6 for timing in timings]
    rate = spread([timing.rate for timing in timings], ",.0f")
    more = f", {spread(cpu, ',.0f')} µs of CPU each" if all(cpu) else ""
    size = timings[0].bytes_each
    return f"{rate} a second{more}" + (f", {size:,.0f} bytes each" if size else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--pairs", type=int, default=9)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        now, then = _prepare(Path(work))
        for label, sides in comparisons(now, then).items():
            if not any(word in label for word in given.words):
                continue
            if label.startswith("verify"):
                _export(then)
            pairs = [[take() for take in sides] for _ in range(given.pairs)]
            ours, theirs = ([pair[side] for pair in pairs] for side in (0, 1))
            times = spread(ratios([t.rate for t in ours], [t.rate for t in theirs]), ".2f")
            print(f"{label} = {times}\n  {_figures(ours)}\n  {_figures(theirs)}", flush=True)


if __name__ == "__main__":
    main()
