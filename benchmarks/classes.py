"""How fair the grades are, and what a class costs.  python -m benchmarks.classes [--whole]"""

import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from arena.rating.grading import Assessment, assess
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.seating import Fixture
from benchmarks.harness import arena_json
from benchmarks.simulated import World
from benchmarks.students import disguised, own_bot, simple_bot

_PLAN = "[grading]\nbeats = {random = 40, greedy = 30, counter = 20}\nrank_bonus = [10, 6, 3]\n"


def graded(edges: Sequence[float], seed: int, bonuses: int = 0) -> tuple[Assessment, int]:
    """Teams 1, 2, … against the benchmark 0, and the games that it took."""
    world = World([0, *edges], seed)
    while (found := assess(range(1, len(edges) + 1), [0], bonuses, 2, world.meetings)).to_play:
        for team, opponent, first, deals in dict.fromkeys(found.to_play):
            world.play(Fixture((team, opponent), first, deals))
    return found, world.games


def judged_rightly(runs: int, edge: float) -> float:
    return mean(graded([edge], seed)[0].results[1, 0].beaten == (edge > 0) for seed in range(runs))


def equals_share_a_bonus(runs: int, equals: int) -> float:
    places = (graded([0.05] * equals + [-0.05], seed, 3)[0].places for seed in range(runs))
    return mean(all(found.get(team) == 1 for team in range(1, equals + 1)) for found in places)


def best_stands_alone(runs: int, lead: float) -> float:
    places = (graded([0.05 + lead, 0.05, 0.05, 0], seed, 1)[0].places for seed in range(runs))
    return mean(found == {1: 1} for found in places)


def whole_class(top: Path, size: int = 120) -> None:
    sources = {f"simple{n}": simple_bot(n) for n in range(size // 4)}
    sources |= {f"own{n}": own_bot(n) for n in range(size - len(sources) - 5)}
    sources |= {f"copy{n}": disguised(own_bot(n)) for n in range(4)}
    sources["copycounter"] = disguised((HOUSE_BOTS["counter"] / "bot.py").read_text())
    for name, source in sources.items():
        (top / "handins" / name).mkdir(parents=True)
        (top / "handins" / name / "bot.py").write_text(source)
    (top / "roster.csv").write_text("\n".join(["login", *sources]))
    (top / "plan.toml").write_text(_PLAN)

    def timed(*words: object) -> dict[str, list[dict[str, str]]]:
        start = time.perf_counter()
        found: dict[str, list[dict[str, str]]] = arena_json(
            top / "home", *words, ARENA_CONTEST="ai"
        )
        print(f"arena {words[0]}: {time.perf_counter() - start:.0f} s", flush=True)
        return found

    timed("contest", "create", "ai", top / "plan.toml")
    timed("roster", "import", top / "roster.csv")
    timed("collect", top / "handins")
    for pair in timed("similar")["pairs"]:  # which first qualifies them all
        print("  {a} and {b}: code {code}, play {play}, by {flagged_by}".format(**pair))
    timed("grade")


def main() -> None:
    for edge in (0.02, -0.02):
        print(f"{edge:+.0%} is judged rightly: {judged_rightly(500, edge):.2%}")
    for equals in (2, 5):
        print(f"{equals} equals share the first bonus: {equals_share_a_bonus(100, equals):.1%}")
    print(f"a lead of 3 points takes it alone: {best_stands_alone(100, 0.03):.1%}", flush=True)
    if "--whole" in sys.argv:
        with tempfile.TemporaryDirectory() as top:
            whole_class(Path(top))


if __name__ == "__main__":
    main()
