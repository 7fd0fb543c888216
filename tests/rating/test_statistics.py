"""Quick, seeded versions of benchmarks/ratings.py."""

from collections import Counter
from random import Random
from statistics import mean

import numpy as np
import pytest

from arena.rating.intervals import win_rate_interval
from arena.rating.meeting import Meeting
from arena.rating.sequential import SequentialTest
from arena.rating.table import standings
from arena.tournament.formats import MAX_LOOKS
from benchmarks import ratings
from benchmarks.simulated import World, evenly_spaced


@pytest.mark.parametrize(("system", "least"), [("trueskill", 0.98), ("openskill", 0.9)])
def test_close_bots_come_out_in_the_right_order(system, least):
    worlds = [World(evenly_spaced(8, 0.015), seed) for seed in range(5)]
    assert (
        mean(world.kendall_tau(world.tournament(2000, system=system)) for world in worlds) >= least
    )


@pytest.mark.parametrize("games", [100, 2000])
def test_intervals_cover_the_truth_95_times_in_100(games):
    assert 0.93 <= ratings.match_coverage(1500, games) <= 0.97


@pytest.mark.parametrize(("runs", "bots"), [(1000, 2), (200, 6)])
def test_identical_bots_are_seldom_called_different(runs, bots):
    assert 0 < ratings.false_alarms(runs, bots, games=600) <= 0.05


@pytest.mark.parametrize("games", [4, 10, 30])
def test_nor_are_they_after_very_few_games(games):
    assert ratings.false_alarms(200, 5, games) <= 0.05


def test_playing_the_same_deals_again_does_not_narrow_the_interval():
    once = World([0, 0], seed=2)
    alone = once.tournament(400)
    meeting = once.meetings[0]
    repeated = standings(2, [Meeting(n, meeting.players, meeting.ranks) for n in range(20)])
    assert repeated[0].interval == pytest.approx(alone[0].interval)
    assert repeated[0].tied_with_next == alone[0].tied_with_next


def test_an_interval_never_claims_certainty():
    for wins in (0.0, 1.0, 2.0):
        low, high = win_rate_interval(np.full(50, wins), np.full(50, 2.0))
        assert 0 <= low <= wins / 2 <= high <= 1
        assert 0.02 < high - low < 0.1


@pytest.mark.parametrize(("deals", "tied"), [(1, True), (2, True), (10, False), (5000, False)])
def test_a_clean_sweep_tells_bots_apart_unless_it_is_very_short(deals, tied):
    assert standings(2, [Meeting(0, (0, 1), bytes([1, 2, 1, 2] * deals))])[0].tied_with_next == tied


def test_the_table_does_not_depend_on_the_order_of_results():
    world = World(evenly_spaced(5, 0.05), seed=1)
    table = world.tournament(300)
    assert standings(5, Random(1).sample(world.meetings, 10)) == table
    assert all(row.best_rank <= row.rank <= row.worst_rank for row in table)
    assert table[0].worst_rank < table[-1].best_rank


def test_until_settled_needs_under_half_the_games():
    worlds = [World(ratings.UNEVEN, seed) for seed in range(6)]
    tables = [world.tournament(400, budget=10**7) for world in worlds]
    assert not any(row.tied_with_next for table in tables for row in table)
    flat = sum(
        ratings.games_for_flat_round_robin(ratings.UNEVEN, seed, MAX_LOOKS) for seed in range(6)
    )
    assert sum(world.games for world in worlds) <= flat / 2


def test_until_settled_keeps_to_its_budget():
    world = World([0, 0, 0.2], seed=1)
    table = world.tournament(400, budget=5000)
    assert (world.games, [row.tied_with_next for row in table]) == (5000, [False, True, False])


def test_on_a_ladder_better_latecomers_pass_early_entrants():
    world = World(evenly_spaced(6, 0.04), seed=1)
    assert [row.player for row in world.growing_ladder(6000, 1000)] == [5, 4, 3, 2, 1, 0]


def test_a_resubmitted_copy_does_not_jump_to_the_top_but_a_better_bot_does():
    assert ratings.lucky_resubmissions(20) == 0
    won, lost, split = [1, 2, 1, 2], [2, 1, 2, 1], [1, 2, 2, 1]
    even = Meeting(0, (0, 1), bytes(split * 3000))
    clear = Meeting(1, (2, 1), bytes(won * 120), deck=1)
    lucky = Meeting(1, (2, 1), bytes((won * 6 + lost * 5 + split) * 20), deck=1)
    assert standings(3, [even, lucky])[0].player == 2
    assert standings(3, [even, lucky], established_games=5000)[0].player != 2
    assert standings(3, [even, clear], established_games=5000)[0].player == 2


@pytest.mark.parametrize(
    ("edge", "right"), [(0, "no_difference"), (0.02, "better"), (-0.02, "worse")]
)
def test_the_sequential_test_is_right_95_times_in_100(edge, right):
    found = Counter(World([edge, 0], seed).compare(margin=0.02)[0] for seed in range(400))
    assert found[right] >= 380


def test_pairs_that_all_tie_end_the_test_quickly():
    test = SequentialTest(0.01)
    test.add(np.full(400, 0.5))
    assert test.finding == "no_difference"
