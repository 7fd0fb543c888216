"""Whether reviews find planted flaws.  python -m benchmarks.reviews [--runs N] [KIND...]

A flaw's true cost is the sound bot's win rate less the flawed one's, on the same deals.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.analysis.review import laps_to_review, review
from arena.local import play_match
from arena.replay.file import read_replay
from benchmarks.flaws import FLAWS, Counter
from benchmarks.harness import spread

_GAMES_FOR_THE_TRUTH = 6000


def costs_found(kind: str, flawed: bool, effort: float, seed: int) -> dict[str, float]:
    bot, rules, rival = FLAWS[kind]
    games = 2 * laps_to_review(rules, 2, effort)
    with TemporaryDirectory() as top:
        path = Path(top, "replay")
        play_match([bot if flawed else Counter, rival], games, rules, seed).save_replay(path)
        found = review(read_replay(path), [0], effort=effort, seed=seed)
    return {str(habit.kind): habit.cost for habit in found.habits}


def true_cost(kind: str) -> float:
    bot, rules, rival = FLAWS[kind]

    def rate(own: type) -> float:
        return play_match([own, rival], _GAMES_FOR_THE_TRUTH, rules, seed=10**6).bots[0].win_rate

    return 100 * ((0.5 if rival is Counter else rate(Counter)) - rate(bot))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(FLAWS))
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--effort", type=float, default=1)
    given = parser.parse_args()
    seeds, sound = range(given.runs), {}
    with ProcessPoolExecutor(2) as pool:
        for kind, truth in zip(given.kinds, pool.map(true_cost, given.kinds), strict=True):
            runs = list(pool.map(partial(costs_found, kind, True, given.effort), seeds))
            if (table := FLAWS[kind][1:]) not in sound:
                sound[table] = list(
                    pool.map(partial(costs_found, kind, False, given.effort), seeds)
                )
                print(f"the sound bot: {sound[table]}")
            print(
                f"{kind}: truly {truth:.1f}; first in {sum([*run][:1] == [kind] for run in runs)} "
                f"of {len(runs)}, at {spread([run.get(kind, 0) for run in runs], '.1f')}; "
                f"found in the sound bot {sum(kind in run for run in sound[table])} times",
                flush=True,
            )


if __name__ == "__main__":
    main()
