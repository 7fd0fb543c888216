"""How true the tables are, by seeded simulation.  python -m benchmarks.ratings"""

from collections import Counter
from statistics import mean, median

import numpy as np

from arena.rating.intervals import win_rate_interval
from arena.rating.standings import Method, standings
from arena.rating.tallies import Tallies
from arena.referee.comparison import CHALLENGE_MARGIN
from arena.tournament.formats import MAX_CHECKPOINTS
from arena.tournament.groups import round_robin
from arena.tournament.seating import Fixture
from benchmarks.simulated import World, evenly_spaced

UNEVEN = [0.0, 0.04, 0.05, 0.10, 0.16, 0.175, 0.22, 0.27]


def order_and_coverage(runs: int, system: str) -> str:
    taus, covered = [], []
    for seed in range(runs):
        world = World(evenly_spaced(8, 0.015), seed)
        table = world.tournament(2000, system=system)
        taus.append(world.kendall_tau(table))
        covered += [r.interval[0] <= world.true_win_rate(r.player) <= r.interval[1] for r in table]
    return f"mean Kendall tau {mean(taus):.3f}; intervals cover {mean(covered):.1%} ({runs} runs)"


def match_coverage(runs: int, games: int) -> float:
    covered = []
    for seed in range(runs):
        wins = World([0.1, 0], seed).play(Fixture((0, 1), 0, games // 2)).wins()[:, 0]
        low, high = win_rate_interval(wins, wins * 0 + 2)
        covered.append(low <= 0.6 <= high)
    return mean(covered)


def coverage_at(seats: int, runs: int, bots: int = 16) -> float:
    """How often the interval of the rate against the field holds the truth, after 60 tables."""
    covered = []
    for rng in map(np.random.default_rng, range(runs)):
        odds = np.exp(rng.normal(0, 0.2, bots))
        tables = rng.random((20_000, bots)).argsort(1)[:, :seats]
        chances = odds[tables] / odds[tables].sum(1, keepdims=True)
        truth = np.bincount(tables.ravel(), chances.ravel()) / np.bincount(tables.ravel())
        wins, once = rng.multinomial(500, chances[:60]), np.ones(60, np.int64)
        tallies = Tallies(tables[:60], np.zeros(wins.shape, bool), wins, once, 500 * once)
        for row in standings(bots, tallies, Method()).rows:
            covered.append(
                row.field_interval[0] <= float(truth[row.player]) <= row.field_interval[1]
            )
    return mean(covered)


def false_alarms(runs: int, bots: int, games: int = 2000, crashes: float = 0.0) -> float:
    """How often the standings of identical bots rule out a rank for any of them.

    One that has forfeited all its games is last by rule, which is no claim about its strength.
    """
    tables = (World([0.0] * bots, seed, crashes).tournament(games) for seed in range(runs))
    return mean(any(row.best_rank > 1 and row.faults < bots - 1 for row in t) for t in tables)


def false_alarms_until_settled(runs: int) -> float:
    tables = (World([0.0] * 3, seed).tournament(200, 20_000, "openskill") for seed in range(runs))
    return mean(any(row.best_rank > 1 for row in table) for table in tables)


def games_for_flat_round_robin(edges: list[float], seed: int, checkpoints: int) -> int:
    """The size of a growing round-robin when it first separates all neighbours."""
    world, laps = World(edges, seed), 0
    while True:
        more = max(500, laps // 10)
        for pair in round_robin(range(len(edges)), 2):
            world.play(Fixture(pair, laps, more))
        laps += more
        table = world.table(Method(checkpoints=checkpoints))
        if world.kendall_tau(table) == 1 and not any(row.tied_with_next for row in table):
            return world.games


def until_settled(runs: int) -> str:
    worlds = [World(UNEVEN, seed) for seed in range(runs)]
    tables = [world.tournament(400, budget=10**7) for world in worlds]
    right = sum(
        world.kendall_tau(table) == 1 and not any(row.tied_with_next for row in table)
        for world, table in zip(worlds, tables, strict=True)
    )
    games = mean(world.games for world in worlds)
    same, lax = (
        mean(games_for_flat_round_robin(UNEVEN, seed, checkpoints) for seed in range(runs))
        for checkpoints in (MAX_CHECKPOINTS, 1)
    )
    return (
        f"{games:,.0f} games, settled and right in {right} of {runs} runs: {games / same:.0%} of a "
        f"flat round-robin held to the same test, {games / lax:.0%} of one that peeks for free"
    )


def growing_ladder(runs: int) -> str:
    worlds = [World(evenly_spaced(10, 0.02), seed) for seed in range(runs)]
    tables = [world.growing_ladder(20_000) for world in worlds]
    tau = mean(world.kendall_tau(table) for world, table in zip(worlds, tables, strict=True))
    on_top = sum(table[0].player == 9 for table in tables)
    return f"mean Kendall tau {tau:.3f}; the last and best arrival leads in {on_top} of {runs} runs"


def lucky_resubmissions(runs: int) -> float:
    """How often a fresh copy passes any of five equal, established bots after its placement."""
    passed = []
    for seed in range(runs):
        world = World([0.0] * 6, seed)
        for pair in round_robin(range(5), 2):
            world.play(Fixture(pair, 0, 1250))
        for rival in range(4):
            world.play(Fixture((5, rival), 0, 500))
        passed.append(world.board(6, 20_000)[-1].player != 5)
    return mean(passed)


def comparisons(runs: int, edge: float, margin: float, mirrored: bool) -> str:
    results = [World([edge, 0], seed).compare(margin, mirrored) for seed in range(runs)]
    found = Counter(finding for finding, _ in results)
    shares = ", ".join(f"{finding} {count / runs:.1%}" for finding, count in found.most_common())
    return f"{shares}; median {median(games for _, games in results):,.0f} games"


def main() -> None:
    for system in ("trueskill", "openskill"):
        print(f"8 bots 1.5 points apart, {system}: {order_and_coverage(100, system)}", flush=True)
    for games in (100, 2000):
        print(f"one match of {games} games: intervals cover {match_coverage(4000, games):.1%}")
    for seats in (2, 4, 10):
        print(f"rates at {seats} seats: intervals cover {coverage_at(seats, 300):.1%}")
    for bots in (2, 8):
        for crashes in (0, 0.02, 0.2):
            alarms = false_alarms(2000, bots, crashes=crashes)
            print(f"{bots} identical bots, {crashes:.0%} crashes: any told apart in {alarms:.1%}")
    print(f"3 identical bots, until settled: {false_alarms_until_settled(200):.1%}", flush=True)
    print(f"until settled, uneven field: {until_settled(30)}", flush=True)
    print(f"ladder of ever stronger arrivals: {growing_ladder(10)}", flush=True)
    print(f"a resubmitted copy passes an equal bot: {lucky_resubmissions(200):.1%}")
    for edge in (0, 0.01, -0.01, 0.05):
        print(f"compare, true edge {edge:+.0%}: {comparisons(1000, edge, 0.01, mirrored=True)}")
    for edge in (0, 0.02, -0.02):
        found = comparisons(4000, edge, CHALLENGE_MARGIN, mirrored=False)
        print(f"a challenge, true edge {edge:+.0%}: {found}")


if __name__ == "__main__":
    main()
