"""Counts false timeouts on a busy machine.  python -m benchmarks.clocks [SHARE | java]

The bots use 80% of what their clocks earn.
Those are SHARE of the usual ones: a smaller clock takes less time, and leaves less room for error.
`java` plays the Java kit instead, with 1 ms of work added to each decision.
"""

import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from arena.config.terms import TimeControl
from arena.sandbox.system import usable_cores
from arena.submission.manifest import read_manifest
from benchmarks.harness import arena_json

_JAVA_WORK = "    for (long end = System.nanoTime() + 1_000_000; System.nanoTime() < end; ) {}\n"
_THINKER = """import time
from arena.sdk import Bot, serve
class Thinker(Bot):
    until = time.process_time()
    def decide(self, turn):
        Thinker.until += 0.8 * turn.increment
        while time.process_time() < Thinker.until:
            pass
        return turn.legal[0]
serve(Thinker)
"""


def thinkers(top: Path, share: float) -> Iterator[tuple[object, ...]]:
    clock = ("--bank", share * TimeControl.bank, "--increment", share * TimeControl.increment)
    (bot := top / "thinker.py").write_text(_THINKER)
    for _ in range(20):
        yield bot, bot, "--games", 1000, *clock


def java_bots(top: Path) -> Iterator[tuple[object, ...]]:
    arena_json(top / "home", "new", bot := top / "jvm", "--language", "java")
    source, first_line = bot / "src/main/java/MyBot.java", "    Move best ="
    source.write_text(source.read_text().replace(first_line, _JAVA_WORK + first_line))
    pace = arena_json(top / "home", "check", bot)["seconds_per_decision"]
    print(f"arena check finds {1000 * pace:.2f} ms a decision", flush=True)
    subprocess.run(shlex.split((manifest := read_manifest(bot)).build), cwd=bot, check=True)
    (bot / "bot.toml").write_text(manifest.model_copy(update={"build": ""}).to_toml())
    for seats in [2] * 80 + [4] * 10 + [10] * 10:
        yield bot, *["first"] * (seats - 1), "--games", 40


def main(word: str) -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as load:
        top = Path(folder)
        matches = list(java_bots(top) if word == "java" else thinkers(top, float(word)))
        for _ in range(usable_cores()):
            spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            load.enter_context(spinner)
            load.callback(spinner.kill)

        def play(seed: int) -> Any:
            return arena_json(top / "home", "match", *matches[seed], "--seed", seed)

        with ThreadPoolExecutor(2 * usable_cores()) as pool:
            played = list(pool.map(play, range(len(matches))))
    verdicts = Counter(bot["verdict"] for match in played for bot in match["bots"])
    games = sum(match["games"] for match in played)
    print(f"{games:,} games in {len(played)} matches: {dict(verdicts)}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "1")
