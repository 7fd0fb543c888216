"""How long people wait for a verdict.  python -m benchmarks.verdicts [grades] [final] [compare]

Each is timed as a whole command, with made-up students' bots.
"""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from arena.submission.bundled import HOUSE_BOTS
from benchmarks.harness import arena_json, spread
from benchmarks.students import disguised, own_bot, simple_bot

_PLAN = "[grading]\nbeats = {random = 40, greedy = 30, counter = 20}\nrank_bonus = [10, 6, 3]\n"
_SOMETIMES_CARELESS = """plays = turn.plays
        if len(plays) > 1 and self.rng.random() < 0.07:
            return self.rng.choice(plays)
"""


def timed(top: Path, *words: object, **settings: str) -> tuple[Any, float]:
    began = time.perf_counter()
    return arena_json(top / "home", *words, **settings), time.perf_counter() - began


def grades(top: Path, size: int = 120) -> None:
    sources = {f"simple{n}": simple_bot(n) for n in range(size // 4)}
    sources |= {f"own{n}": own_bot(n) for n in range(size - len(sources) - 5)}
    sources |= {f"copy{n}": disguised(own_bot(n)) for n in range(4)}
    sources["copycounter"] = disguised((HOUSE_BOTS["counter"] / "bot.py").read_text())
    for name, source in sources.items():
        (top / "handins" / name).mkdir(parents=True)
        (top / "handins" / name / "bot.py").write_text(source)
    (top / "roster.csv").write_text("\n".join(["login", *sources]))
    (top / "plan.toml").write_text(_PLAN)

    def step(*words: object) -> Any:
        found, seconds = timed(top, *words, ARENA_CONTEST="ai")
        print(f"arena {words[0]}: {seconds:.0f} s", flush=True)
        return found

    step("contest", "create", "ai", top / "plan.toml")
    step("roster", "import", top / "roster.csv")
    step("collect", top / "handins")
    for pair in step("similar")["pairs"]:  # which first qualifies them all
        print("  {a} and {b}: code {code}, play {play}, by {flagged_by}".format(**pair))
    step("grade")
    played = arena_json(top / "home", "matches", "--limit", 100_000, ARENA_CONTEST="ai")["matches"]
    print(f"graded on {sum(match['games'] for match in played):,} games in {len(played)} matches")


def final(top: Path, size: int = 30) -> None:
    bots = [top / f"own{number}.py" for number in range(size)]
    for number, bot in enumerate(bots):
        bot.write_text(own_bot(number))
    found, seconds = timed(
        top, "tournament", "run", *bots, "--games", 100, "--until-settled", "--seed", 1
    )
    print(f"a final of {size}: {seconds:.0f} s, {found['games']:,} games")


def compare(top: Path) -> None:
    """`greedy` against itself with a flaw."""
    source = (HOUSE_BOTS["greedy"] / "bot.py").read_text()
    (flawed := top / "flawed.py").write_text(
        source.replace("plays = turn.plays\n", _SOMETIMES_CARELESS)
    )
    truth = arena_json(top / "home", "match", "greedy", flawed, "--games", 100_000, "--seed", 99)
    runs = [timed(top, "compare", "greedy", flawed, "--seed", seed) for seed in range(9)]
    right = sum(found["decision"] == "better" for found, _ in runs)
    print(
        f"a bot that wins {truth['bots'][0]['win_rate']:.1%}: called better in {right} of 9,",
        end=" ",
    )
    print(f"after {spread([seconds for _, seconds in runs], '.1f')} s")


if __name__ == "__main__":
    for part in (grades, final, compare):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))
