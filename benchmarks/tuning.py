"""Whether `arena tune` recovers a detuned `counter`.  python -m benchmarks.tuning [SEED]"""

import sys
import tempfile
import time
from pathlib import Path

from arena.submission.bundled import HOUSE_BOTS
from benchmarks.harness import arena_json

# Each weight's wrong default, and the range to search.
_DETUNED = {
    "wild": (2.0, -20, 5),
    "action": (3.0, -10, 6),
    "answered in danger": (4.0, -25, 5),
    "action with a partner": (2.0, -10, 4),
}


def detuned_counter() -> str:
    lines = [
        f"WEIGHTS[{name!r}] = parameter({name.replace(' ', '_')!r}, *{numbers})"
        for name, numbers in _DETUNED.items()
    ]
    source = (HOUSE_BOTS["counter"] / "bot.py").read_text()
    added = "\n".join(["from arena.sdk import parameter", *lines, "class Counter("])
    return source.replace("class Counter(", added)


def main(seed: str = "1") -> None:
    with tempfile.TemporaryDirectory() as top:
        (bot := Path(top, "detuned.py")).write_text(detuned_counter())
        began = time.perf_counter()
        found = arena_json(Path(top), "tune", bot, "--seed", seed)
        print(f"{time.perf_counter() - began:.0f} s: {found}", flush=True)
        words = ("--games", 20_000, "--workers", 2, "--seed", 1000)
        tuned = arena_json(Path(top), "match", found["bot"], "counter", *words)["bots"][0]
        print("against counter: {win_rate:.1%} {interval}".format(**tuned))


if __name__ == "__main__":
    main(*sys.argv[1:])
