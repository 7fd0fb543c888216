"""Whether the viewer's chances come true.  python -m benchmarks.chances [GAMES]

None of these games had any part in choosing the method's constants.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from arena.analysis.cases import case_of
from arena.analysis.chances import Forecaster
from arena.local import play_match
from arena.rating.meeting import Floats
from arena.replay.choices import moments
from arena.replay.file import read_replay
from arena.replay.outcomes import game_at

TABLES = [
    "expert random",
    "greedy counter",
    "random first",
    "expert search",
    "expert random first counter",
    "random greedy random greedy",
    "counter counter expert greedy",
]
_SAMPLES, _SEED = 300, 2000


def forecasts(games: int, table: str) -> Floats:
    """Rows of a chance, whether it came true, and whose it was."""
    with TemporaryDirectory() as top:
        play_match(table.split(), games, seed=_SEED).save_replay(Path(top, "replay"))
        replay = read_replay(Path(top, "replay"))
    forecaster, rng, rows = Forecaster(replay), Random(_SEED), []
    for moment in moments(replay):
        # Few from each round, since they share its luck; more of the rare moments near its end.
        if rng.random() < (0.4 if min(moment.state.hand_sizes) <= 2 else 0.05):
            case = case_of(replay, moment, forecaster.manners)
            won = game_at(replay, moment.place).round_winner(1) == case.view.seat
            rows.append((forecaster.chance(case, _SAMPLES), won, moment.bot))
    return np.array(rows, float)


def by_tenth(rows: Floats) -> list[tuple[float, int]]:
    """How many in 100 more came true than were forecast, and of how many forecasts."""
    chance, won, _ = rows[rows[:, 0] < 1].T
    tenths = [(chance * 10).astype(int) == tenth for tenth in range(10)]
    return [
        (100 * float((won - chance)[own].sum() / max(1, own.sum())), int(own.sum()))
        for own in tenths
    ]


def _told(rows: Floats) -> str:
    return ", ".join(f"{error:+.1f} ({count})" for error, count in by_tenth(rows))


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        games = int(sys.argv[1]) if sys.argv[1:] else 4000
        found = dict(zip(TABLES, pool.map(partial(forecasts, games), TABLES), strict=True))
    for table, rows in found.items():
        chance, won, _ = rows[rows[:, 2] == 0].mean(0)
        print(f"{table}: the first was given {chance:.1%} and won {won:.1%}; {_told(rows)}")
    for seats in (2, 4):
        rows = np.vstack([own for table, own in found.items() if len(table.split()) == seats])
        print(f"{seats} seats: {_told(rows)}")
        certain = rows[rows[:, 0] == 1, 1]
        print(f"  {int(certain.sum())} of {len(certain)} certain wins came true")


if __name__ == "__main__":
    main()
