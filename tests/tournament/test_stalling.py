"""Slowing down in a timed tournament, with imaginary bots and a made-up clock."""

import pytest

from arena.config.pace import Pace
from arena.tournament.formats import Format
from arena.tournament.stalling import Spent, delay, slowest_allowed, usual_pace
from benchmarks.stalling import TACTICS, USUAL, finals, share_won, slow_when_ahead


@pytest.mark.parametrize(
    ("seconds", "lost"),
    [((1, 1), 0), ((3, 1), 2), ((2, 2), 0), ((6, 2), 4), ((1.2, 1), 0), ((3, 0.5), 2)],
)
def test_a_bot_answers_for_its_own_slowness_and_not_for_the_machines(seconds, lost):
    assert delay((Spent(1, 1000, own), Pace(0, 0, 0.001)) for own in seconds) == lost


def test_a_slow_match_never_becomes_a_bots_usual_pace():
    quick, slow = Spent(1, 1000, 1, start=0.1), Spent(1, 1000, 3, start=2)
    assert usual_pace(Spent(), [quick, slow, slow]) == usual_pace(Spent(), [quick])


def test_a_bot_too_quick_to_be_measured_is_not_held_to_no_time_at_all():
    unmeasured = Spent(1, 600, seconds=0, start=0)
    assert min(slowest_allowed(Spent(), [unmeasured], 0, bank=2)) > 0
    assert slowest_allowed(Spent(), [unmeasured, Spent(1, 600, 9)], 0, bank=2).per_match == 0.08


def test_a_lucky_lead_cannot_be_kept_by_stalling():
    def chance(**more):
        return share_won(finals(Format.KNOCKOUT, 60, [0, -0.01], **more))

    assert chance(tactic=slow_when_ahead(100), is_ruled=False) > 0.2
    assert chance(tactic=slow_when_ahead(100)) <= chance() < 0.05


@pytest.mark.parametrize("form", [Format.KNOCKOUT, Format.ROUND_ROBIN])
@pytest.mark.parametrize("tactic", [name for name in TACTICS if name.startswith("3.5")])
def test_slowing_down_short_of_a_forfeit_costs_the_tournament_no_games(form, tactic):
    def games(**more):
        played = finals(form, 4, [0, 0, 0], **more)
        share_won(played)
        return sum(final.world.games for final in played)

    assert games(tactic=TACTICS[tactic]) == pytest.approx(games(), rel=0.1)


@pytest.mark.parametrize("form", [Format.KNOCKOUT, Format.ROUND_ROBIN])
def test_a_busy_host_neither_forfeits_a_slow_bot_nor_breaks_the_slot(form):
    played = finals(form, 4, [0, 0.05], pace=[USUAL, 20 * USUAL], load=3, drift=2, seconds=120)
    assert share_won(played) == 1
    assert not any(timing.had_a_forfeit for final in played for timing in final.timings)
    assert max(final.now for final in played) <= 120
