import pytest

from arena.rating.grading import assess
from arena.rating.meeting import Meeting
from benchmarks.classes import best_stands_alone, equals_share_a_bonus, graded, judged_rightly


@pytest.mark.parametrize("edge", [0.02, -0.02])
def test_two_points_from_even_is_judged_rightly_99_times_in_100(edge):
    assert judged_rightly(300, edge) >= 0.99


def test_only_close_cases_play_on():
    found, _ = graded([0.2, 0.004, -0.2], seed=1)
    clear, close, hopeless = (found.results[team, 0].games for team in (1, 2, 3))
    assert (clear, hopeless) == (400, 400)
    assert close >= 4000


def test_teams_that_cannot_be_told_apart_get_the_same_bonus():
    assert equals_share_a_bonus(40, 4) >= 0.95


def test_a_clearly_better_team_gets_the_bonus_alone():
    assert best_stands_alone(30, 0.04) >= 0.9


@pytest.mark.parametrize("seats", [2, 4])
def test_a_copy_of_the_benchmark_does_not_beat_it(seats):
    deal = bytes(1 + (place != leg) for leg in range(seats) for place in range(seats))
    played = []
    while (found := assess([1], [0], 0, seats, played)).to_play:
        (duel,) = found.to_play
        players = (1, *[0] * (seats - 1))
        played.append(Meeting(len(played), players, deal * duel.deals, 0, duel.first_deal))
    assert (found.results[1, 0].beaten, found.results[1, 0].win_rate) == (False, 1 / seats)
