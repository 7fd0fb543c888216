"""How true a ladder's board is, by seeded simulation.  python -m benchmarks.ladders [RUNS]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean

import numpy as np

from arena.rating.standings import Row
from benchmarks.simulated import World

BOTS, QUOTA = 60, 20_000
SHARES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)  # of the games that the simple ladder takes


def a_class(seed: int, bots: int = BOTS, crashes: float = 0) -> World:
    return World(np.random.default_rng(seed).normal(0, 0.05, bots).tolist(), seed, crashes)


def simple_ladder(world: World) -> float:
    """The yardstick: fixed places for placement, and then the least played meets a near rival."""
    rng, order = Random(world.seed), [0]
    for newcomer in range(1, BOTS):
        rivals = dict.fromkeys(order[(len(order) - 1) * step // 3] for step in (1, 2, 3, 0))
        for number, rival in enumerate(rivals):
            world.play_afresh((newcomer, rival), 1000 if number else 50)
        order = [row.player for row in world.board(newcomer + 1, QUOTA)]
    while True:
        rows = world.board(BOTS, QUOTA)
        games = [row.games for row in rows]
        if min(games) >= QUOTA:
            return world.kendall_tau(rows)
        for _ in range(8):
            if games[place := games.index(min(games))] < QUOTA:
                others = [other for other in range(BOTS) if other != place]
                (rival_place,) = rng.choices(others, [1 / abs(other - place) for other in others])
                world.play_afresh((rows[place].player, rows[rival_place].player), 1000)
                games[place] += 1000
                games[rival_place] += 1000


def covered(world: World, rows: list[Row]) -> float:
    return mean(
        row.field_interval[0] <= world.true_win_rate(row.player) <= row.field_interval[1]
        for row in rows
    )


def one_run(seed: int) -> list[float]:
    simple, world = a_class(seed), a_class(seed)
    found = [simple_ladder(simple)]
    for newcomer in range(1, BOTS):
        world.place(newcomer, QUOTA)
    for share in SHARES:
        while world.games < share * simple.games and world.climb(BOTS, QUOTA):
            pass
        found.append(world.kendall_tau(rows := world.board(BOTS, QUOTA)))
    return [*found, covered(world, rows), simple.games]


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 20
    with ProcessPoolExecutor(2) as pool:
        simple, *taus, coverage, games = np.mean(list(pool.map(one_run, range(runs))), 0)
    print(
        f"the simple ladder: mean Kendall tau {simple:.3f} after {games:,.0f} games ({runs} runs)"
    )
    for share, tau in zip(SHARES, taus, strict=True):
        print(f"the arena's, after {share:.0%} of those games: {tau:.3f}")
    print(f"the intervals of the rates against the field cover the truth for {coverage:.1%}")


if __name__ == "__main__":
    main()
