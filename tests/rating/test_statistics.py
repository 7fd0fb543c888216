"""Quick, seeded versions of benchmarks/ratings.py."""

from collections import Counter
from random import Random
from statistics import mean

import numpy as np
import pytest
import trueskill

from arena.rating.intervals import win_rate_interval
from arena.rating.meeting import Meeting
from arena.rating.sequential import SequentialTest
from arena.tournament.formats import MAX_CHECKPOINTS
from benchmarks import ratings
from benchmarks.simulated import World, evenly_spaced
from tests.support.ratings import standings

WON, LOST, SPLIT = [1, 2, 1, 2], [2, 1, 2, 1], [1, 2, 2, 1]


@pytest.mark.parametrize(("system", "least"), [("trueskill", 0.98), ("openskill", 0.98)])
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


def test_playing_the_same_laps_again_changes_nothing():
    once = World([0, 0], seed=2)
    alone = once.tournament(400)
    meeting = once.meetings[0]
    repeated = standings(2, [Meeting(n, meeting.players, meeting.ranks) for n in range(20)]).rows
    assert repeated == alone


def test_only_the_laps_that_two_runs_share_are_left_out():
    ranks = bytes((WON + SPLIT + LOST + WON) * 25)
    swapped = bytes(3 - rank for rank in ranks[80:240])
    overlapping = [Meeting(0, (1, 0), swapped, first_lap=20), Meeting(1, (0, 1), ranks)]
    assert standings(2, overlapping) == standings(2, [Meeting(0, (0, 1), ranks)])
    assert standings(2, [overlapping[0], Meeting(1, (0, 1), ranks, deck=1)]).games == 280


def test_an_interval_never_claims_certainty():
    for wins in (0.0, 1.0, 2.0):
        low, high = win_rate_interval(np.full(50, wins), np.full(50, 2.0))
        assert 0 <= low <= wins / 2 <= high <= 1
        assert 0.02 < high - low < 0.1


@pytest.mark.parametrize(("laps", "tied"), [(1, True), (2, True), (10, False), (5000, False)])
def test_a_clean_sweep_tells_bots_apart_unless_it_is_very_short(laps, tied):
    assert standings(2, [Meeting(0, (0, 1), bytes(WON * laps))]).rows[0].tied_with_next == tied


def test_the_table_does_not_depend_on_the_order_of_results():
    world = World(evenly_spaced(5, 0.05), seed=1)
    table = world.tournament(300)
    assert standings(5, Random(1).sample(world.meetings, 10)).rows == table
    assert all(row.best_rank <= row.rank <= row.worst_rank for row in table)
    assert table[0].worst_rank < table[-1].best_rank


def test_until_settled_needs_under_half_the_games():
    worlds = [World(ratings.UNEVEN, seed) for seed in range(6)]
    tables = [world.tournament(400, budget=10**7) for world in worlds]
    assert not any(row.tied_with_next for table in tables for row in table)
    flat = sum(
        ratings.games_for_flat_round_robin(ratings.UNEVEN, seed, MAX_CHECKPOINTS)
        for seed in range(6)
    )
    assert sum(world.games for world in worlds) <= flat / 2


def test_until_settled_keeps_to_its_budget():
    world = World([0, 0, 0.2], seed=1)
    table = world.tournament(400, budget=5000)
    assert (world.games, [row.tied_with_next for row in table]) == (5000, [False, True, False])


def test_on_a_ladder_better_latecomers_pass_early_entrants():
    world = World(evenly_spaced(6, 0.04), seed=1)
    assert [row.player for row in world.growing_ladder(6000)] == [5, 4, 3, 2, 1, 0]


def test_a_resubmitted_copy_seldom_passes_any_of_its_equals():
    assert ratings.lucky_resubmissions(100) <= 0.05


def order_of(meetings, established_games=5000):
    rows = standings(4, meetings, established_games=established_games).rows
    return [row.player for row in rows]


def test_a_provisional_bot_passes_only_those_that_it_has_clearly_beaten():
    established = [
        Meeting(0, (0, 1), bytes(WON * 5 + SPLIT * 3000)),
        Meeting(1, (1, 2), bytes(WON * 5 + SPLIT * 3000)),
    ]
    lucky = Meeting(2, (3, 1), bytes((WON * 6 + LOST * 5 + SPLIT * 5) * 40), deck=1)
    clear = Meeting(2, (3, 1), bytes((WON + SPLIT) * 120), deck=1)
    assert order_of([*established, lucky], established_games=0) == [3, 1, 0, 2]
    assert order_of([*established, lucky]) == [1, 0, 2, 3]
    assert order_of([*established, clear]) == [3, 1, 0, 2]


@pytest.mark.parametrize("system", ["trueskill", "openskill"])
def test_equal_results_share_a_rating_and_a_rank_however_the_games_fell(system):
    def against_the_others(bot):
        laps = Random(bot).sample([WON] * 60 + [LOST] * 14 + [SPLIT] * 26, 100)
        own = [Meeting(0, (bot, 3), bytes(np.ravel(laps).tolist()), deck=bot)]
        return own + [Meeting(0, (bot, rival), bytes(SPLIT * 100)) for rival in range(bot)]

    rows = standings(4, [m for bot in range(3) for m in against_the_others(bot)], system).rows
    assert [(row.rank, row.wins) for row in rows] == [(1, 346)] * 3 + [(4, 162)]
    assert len({(row.mu, row.sigma) for row in rows[:3]}) == 1


@pytest.mark.parametrize("system", ["trueskill", "openskill"])
@pytest.mark.parametrize("seed", range(10))
def test_of_two_bots_the_one_with_more_wins_leads(system, seed):
    laps = Random(seed).sample([WON] * 99 + [LOST] * 100 + [SPLIT] * 101, 300)
    rows = standings(2, [Meeting(0, (0, 1), bytes(np.ravel(laps).tolist()))], system).rows
    assert [(row.rank, row.wins) for row in rows] == [(1, 301), (2, 299)]


def test_the_ratings_are_where_the_trueskill_packages_own_updates_settle():
    world = World([0, 0.1, 0.3], seed=1)
    rows = world.tournament(8)
    games = [
        m.players if ranks[0] == 1 else m.players[::-1]
        for m in world.meetings
        for ranks in m.rank_grid().reshape(-1, 2)
    ]
    model = trueskill.TrueSkill(tau=0, draw_probability=0)
    beliefs = np.array([[model.create_rating().pi, model.create_rating().tau]] * 3)
    lessons = np.zeros((len(games), 2, 2))
    for _ in range(400):
        for seated, lesson in zip(map(list, games), lessons, strict=True):
            without = beliefs[seated] - lesson
            teams = [[model.create_rating(tau / pi, pi**-0.5)] for pi, tau in without]
            beliefs[seated] = [[rating.pi, rating.tau] for (rating,) in model.rate(teams)]
            lesson[:] = beliefs[seated] - without
    for row in rows:
        pi, tau = beliefs[row.player]
        assert (row.mu, row.sigma) == pytest.approx((tau / pi, pi**-0.5), abs=1e-3)


def test_games_against_a_bot_with_no_row_still_count():
    world = World([0.1, 0, 0.05], seed=1)
    before = {row.player: (row.mu, row.sigma, row.games) for row in world.tournament(600)}
    after = standings(2, world.meetings).rows
    assert [(row.mu, row.sigma, row.games) for row in after] == [before[0], before[1]]


@pytest.mark.parametrize(("runs", "bots"), [(1000, 2), (400, 3), (200, 6)])
@pytest.mark.parametrize("crashes", [0.02, 0.2])
def test_chance_forfeits_raise_no_more_false_alarms(runs, bots, crashes):
    assert ratings.false_alarms(runs, bots, 600, crashes) <= 0.05


def test_a_forfeit_loses_every_game_but_is_one_event():
    first, last = standings(2, [Meeting(0, (0, 1), bytes(WON * 500), forfeits=(1,))]).rows
    assert (first.wins, last.faults, first.tied_with_next) == (1000, 1, False)
    assert (last.interval[1] > 0.5, last.sigma > 8) == (True, True)


def test_a_bot_that_always_forfeits_is_told_apart_from_the_field():
    world = World([0] * 9, seed=1)
    world.tournament(200)
    lost = [Meeting(99 + bot, (bot, 9), bytes(WON * 100), forfeits=(1,)) for bot in range(9)]
    *field, last = standings(10, world.meetings + lost).rows
    assert (last.player, last.best_rank, {row.best_rank for row in field}) == (9, 10, {1})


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
