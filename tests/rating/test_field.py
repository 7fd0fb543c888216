"""Win rates against the whole field, links between bots, and what a forfeit does."""

from itertools import combinations, pairwise
from statistics import mean

import numpy as np
import pytest

from arena.rating.meeting import Meeting
from arena.replay.results import Tally, settle
from benchmarks.ladders import a_class, covered
from benchmarks.simulated import World, evenly_spaced
from tests.support.ratings import standings


def forfeit(number, winner, loser):
    return Meeting(number, (winner, loser), bytes([1, 2] * 1000), deck=number, forfeits=(1,))


def test_the_rate_does_not_depend_on_whom_a_bot_met():
    world = World([0.2, 0.15, 0.1, -0.1], seed=1)
    for pair in [(0, 2), (1, 3), (2, 3)]:
        world.play_afresh(pair, 40_000)
    rows = standings(4, world.meetings).rows
    assert rows[0].win_rate < rows[1].win_rate
    assert [row.field_win_rate for row in rows] == pytest.approx(
        [world.true_win_rate(bot) for bot in range(4)], abs=0.015
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_when_all_tables_have_played_it_is_the_plain_rate(seats):
    rng, strength = np.random.default_rng(1), np.linspace(0, 0.8, 6)
    meetings = []
    for number, table in enumerate(combinations(range(6), seats)):
        form = strength[list(table)] + rng.gumbel(size=(1200, seats))
        ranks = ((-form).argsort().argsort() + 1).astype(np.uint8).tobytes()
        meetings.append(Meeting(number, table, ranks, deck=number))
    for row in standings(6, meetings).rows:
        assert row.field_win_rate == pytest.approx(row.win_rate, abs=0.004)
        assert row.field_interval == pytest.approx(row.interval, abs=0.005)


def test_a_small_ladder_is_linked_in_order_and_its_intervals_cover_the_truth():
    coverage = []
    for seed in range(30):
        world = a_class(seed, bots=6)
        while world.climb(6, 1000):
            pass
        rows = world.board(6, 1000)
        assert all(row.linked and not row.provisional and row.games >= 1000 for row in rows)
        assert world.games <= 4000
        coverage.append(covered(world, rows))
    assert 0.92 <= mean(coverage) < 1


def test_bots_that_no_result_links_are_not_ranked_against_each_other():
    world = World([0.2, 0.1, 0, -0.1, -0.4], seed=1)
    for pair in [(0, 1), (1, 2), (3, 4)]:
        world.play_afresh(pair, 2000)
    rows = standings(5, world.meetings).rows
    assert [(row.rank, row.linked, row.provisional) for row in rows] == [
        *((rank, True, False) for rank in (1, 2, 3)),
        *[(4, False, True)] * 2,
    ]
    assert (rows[0].worst_rank, rows[3].best_rank) == (3, 1)
    assert not standings(5, [*world.meetings, forfeit(9, 3, 0)]).rows[3].linked
    assert {row.rank for row in standings(5, world.meetings[::2]).rows if row.games} == {1}


@pytest.mark.parametrize("system", ["trueskill", "openskill"])
def test_a_forfeit_costs_its_owner_and_moves_nobody_else(system):
    world = World(evenly_spaced(4, 0.01), seed=1)
    world.tournament(2000)

    def figures(meetings):
        rows = standings(4, meetings, system).rows
        return {row.player: (row.mu, row.sigma, row.field_win_rate) for row in rows}

    before, after = figures(world.meetings), figures([*world.meetings, forfeit(99, 0, 3)])
    assert after.pop(3)[2] == pytest.approx(before.pop(3)[2] * 6 / 7, abs=0.005)
    assert after == before


def test_at_a_larger_table_the_others_games_count_and_the_forfeiters_do_not():
    ranks = settle(bytearray([1, 2, 3] * 200 + [2, 1, 3] * 100), [Tally()] * 3, [2])
    rows = standings(3, [Meeting(0, (0, 1, 2), ranks, forfeits=(2,))]).rows
    assert [(row.player, row.walkovers, row.linked) for row in rows] == [
        (n, 0, True) for n in range(3)
    ]
    assert rows[0].field_win_rate > rows[1].field_win_rate > rows[2].field_win_rate == 0


def test_a_ladder_among_bots_that_crash_comes_to_an_end():
    for crashes in (0.3, 1):
        world = a_class(1, bots=4, crashes=crashes)
        assert not all(world.climb(4, 1000) for _ in range(50))


def duel(number, players, games, won):
    """The first player wins so many, spread over the laps."""
    wins = np.random.default_rng(number).permutation(games) < won
    ranks = np.stack([2 - wins, 1 + wins], axis=1).astype(np.uint8).tobytes()
    return Meeting(number, players, ranks, deck=number)


@pytest.mark.parametrize("system", ["trueskill", "openskill"])
@pytest.mark.parametrize(
    ("games", "won", "place"),
    [(2000, 1130, 1), (400, 204, 3), (20, 12, 2), (20, 8, 5), (200, 170, 1), (200, 30, 6)],
)
def test_against_the_clock_few_games_neither_sink_a_bot_nor_crown_it(system, games, won, place):
    """Five bots win 46% to 54% against the middle one, which a slow sixth meets."""
    meetings = [
        duel(a * 5 + b, (a, b), 20_000, 10_000 + 400 * (a - b))
        for a, b in combinations(range(5), 2)
    ]
    rows = standings(6, [*meetings, duel(99, (5, 2), games, won)], system, timed=True).rows
    assert [row.rank for row in rows if row.player == 5] == [place]
    assert [row.player for row in rows if row.player != 5] == [4, 3, 2, 1, 0]
    assert all(above.score > below.score for above, below in pairwise(rows))
