import numpy as np
import pytest

from arena.rating.beating import CHECKPOINTS, Outcome, judge
from arena.rating.bonus import Ranking
from arena.rating.duels import Duels
from arena.rating.grading import assess
from arena.rating.meeting import Meeting
from benchmarks.classes import Class, best_stands_alone, equals_share_a_bonus


def outcomes(runs, seats, edge):
    rng = np.random.default_rng(seats)
    won = (rng.binomial(seats, 1 / seats + edge, CHECKPOINTS[-1]) for _ in range(runs))
    return [judge(games / seats, seats).outcome for games in won]


@pytest.mark.parametrize("seats", [2, 4])
def test_an_equal_bot_passes_under_1_time_in_100_and_a_better_one_99_times(seats):
    equal, better = outcomes(1500, seats, 0), outcomes(1500, seats, 0.02)
    assert equal.count(Outcome.BEATEN) < 15
    assert equal.count(Outcome.CLOSE) > 1450
    assert better.count(Outcome.BEATEN) >= 1485


def test_only_close_cases_play_on():
    (teams := Class([0.2, 0.01, -0.2], seed=1)).grade()
    clear, close, hopeless = (teams.results[team, 0] for team in (1, 2, 3))
    assert (clear.outcome, clear.games, hopeless.outcome, hopeless.games) == (
        "beaten",
        400,
        "lost",
        400,
    )
    assert close.games >= 2000


def test_teams_that_cannot_be_told_apart_get_the_same_bonus():
    assert equals_share_a_bonus(40, 4) >= 0.95


@pytest.mark.parametrize("comes_later", [False, True])
def test_a_clearly_better_team_gets_the_bonus_alone(comes_later):
    assert best_stands_alone(30, 0.04, comes_later) >= 0.9


def test_a_bonus_passes_on_without_play_and_only_a_new_entry_plays():
    teams = Class([0.25, 0.2, 0.15, 0.1, 0.05, 0, 0.3], seed=1, bonuses=2)
    assert teams.grade([1, 2, 3, 4, 5, 6]) == {1: 1, 2: 2}
    earlier = [meeting for meeting in teams.world.meetings if meeting.players[1] == 0]
    assert (teams.grade([2, 3, 4, 5, 6]), teams.world.meetings) == ({2: 1, 3: 2}, earlier)
    assert teams.grade([2, 3, 4, 5, 6, 7]) == {7: 1, 2: 2}
    assert all(7 in meeting.players for meeting in teams.world.meetings[len(earlier) :])


def test_those_who_dropped_out_early_play_for_a_bonus_that_all_the_finalists_have_lost():
    teams = Class([0.3, 0.3, 0.3, 0.3, 0.04, 0, 0], seed=2, bonuses=1)
    teams.grade()
    assert teams.grade([5, 6, 7]) == {5: 1}


def against(lap, seats, forfeits=()):
    played = []
    while (found := assess(Duels(played, seats), [1], [0], 0, (), Ranking())).to_play:
        (duel,) = found.to_play
        players = (1, *[0] * (seats - 1))
        played.append(Meeting(0, players, lap * duel.laps, 0, duel.first_lap, forfeits))
    return found


@pytest.mark.parametrize("seats", [2, 4])
def test_a_copy_of_the_benchmark_does_not_beat_it(seats):
    lap = bytes(1 + (place != leg) for leg in range(seats) for place in range(seats))
    result = against(lap, seats).results[1, 0]
    assert (result.outcome, result.win_rate) == ("close", 1 / seats)


def test_a_benchmarks_forfeit_earns_nobody_its_points():
    found = against(bytes([1, 2, 1, 2]), 2, forfeits=(1,))
    assert (found.results, found.unfit) == ({}, {0})
