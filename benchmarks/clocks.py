"""Counts false timeouts on a busy machine.  python -m benchmarks.clocks [SHARE]

The bots use 80% of what their clocks earn. Those are SHARE of the usual ones: a smaller clock takes
less time, and leaves less room for error.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from arena.config.terms import TimeControl
from arena.sandbox.system import usable_cores
from benchmarks.harness import arena_json

MATCHES, GAMES = 20, 1000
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


def main(share: float) -> None:
    clock = ("--bank", share * TimeControl.bank, "--increment", share * TimeControl.increment)
    with tempfile.TemporaryDirectory() as top, ExitStack() as load:
        (bot := Path(top, "thinker.py")).write_text(_THINKER)
        for _ in range(usable_cores()):
            spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            load.enter_context(spinner)
            load.callback(spinner.kill)

        def play(seed: int) -> list[str]:
            words = ("match", bot, bot, "--games", GAMES, "--seed", seed, *clock)
            return [own["verdict"] for own in arena_json(Path(top, "home"), *words)["bots"]]

        with ThreadPoolExecutor(2 * usable_cores()) as pool:
            verdicts = Counter(one for own in pool.map(play, range(MATCHES)) for one in own)
    print(f"{MATCHES * GAMES:,} games in {MATCHES} matches: {dict(verdicts)}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
