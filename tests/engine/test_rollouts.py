from collections import Counter
from itertools import count
from math import inf
from random import Random

import pytest
from hypothesis import given

from arena.engine import DECK, Move, Round, Rules, play_out, rollouts, sample_round
from arena.engine.playouts import Dealer
from arena.engine.policies import Dice
from arena.engine.round import round_at
from arena.local import load_bot
from tests.support.strategies import moments, rule_sets, seat_counts, seeds
from tests.support.tables import deal, turn_of

GREEDY, RANDOM = load_bot("greedy"), load_bot("random")


def played_by(bot, state):
    while not state.over:
        state.apply(bot.decide(turn_of(state)) if len(state.legal) > 1 else state.legal[0])
    return state


@given(rule_sets, seat_counts, seeds)
def test_the_built_in_greedy_is_the_house_bot(rules, seats, seed):
    state = Round(rules, seats, seed)
    expected = played_by(GREEDY(), state.copy())
    assert (play_out(state, "greedy"), state.history) == (expected.winner, expected.history)


def test_the_built_in_random_chooses_as_the_house_bot_does():
    table, house = deal("R1 R1 R2 G7 W W+4 B3", "Y1 Y2", top="R7"), RANDOM()
    ours = Counter()
    for seed in range(2000):
        play_out(state := table.copy(), "random", seed)
        first = state.history[len(table.history)]
        ours[Move.play(first.card, first.color)] += 1
    theirs = Counter(house.decide(turn_of(table)) for _ in range(2000))
    assert ours.keys() == theirs.keys()
    assert all(abs(ours[move] - theirs[move]) < 90 for move in ours)


def test_a_sure_win_is_found_and_every_move_meets_the_same_deals():
    view = deal("RS R1", "Y1", top="R7").view(0)
    rates = rollouts(view, 400, "greedy", Random(1))
    assert (list(rates), rates[Move.RED_SKIP]) == (list(view.legal), 1)
    assert 0.1 < rates[Move.RED_1] < 0.95
    # Whatever the last wild names, it is the same game on the same deal.
    rates = rollouts(deal("W+4", "Y1", top="R7").view(0), 50, "random", Random(1))
    assert {rate for move, rate in rates.items() if move.card} == {1}


def test_rollouts_agree_with_sampling_by_hand():
    state, rng = Round(Rules(), 3, 4), Random(1)
    view = state.view(state.to_move)
    for move, rate in list(rollouts(view, 4000, "greedy", rng).items())[:2]:
        wins = 0
        for _ in range(2000):
            guess = sample_round(view, rng)
            guess.apply(move)
            wins += play_out(guess) == view.seat
        assert abs(wins / 2000 - rate) < 0.045


def test_rollouts_know_nothing_of_the_hidden_cards():
    views = [deal("R1 G7 W", rival, top="R7").view(0) for rival in ("W+4 W+4", "B1 Y2")]
    assert rollouts(views[0], rng=Random(1)) == rollouts(views[1], rng=Random(1))


@given(rule_sets, seat_counts, seeds)
def test_each_deal_fits_the_view_and_holds_the_whole_deck(rules, seats, seed):
    rng = Random(seed)
    for state in moments(Round(rules, seats, seed), rng):
        if rng.random() < 0.1:
            dealer = Dealer(view := state.view(state.to_move), bytes(32))
            dealer.deal(Dice(seed))
            guess = round_at(dealer.guess, view.history)
            cards = [card for seat in range(seats) for card in guess.hand(seat)]
            assert guess.view(view.seat) == view
            assert sorted([*cards, *guess.draw_pile, *guess.discards]) == list(DECK)


def test_mistaken_calls_say_what_is_wrong():
    state = Round(Rules(), 2, 7)
    with pytest.raises(ValueError, match="random, greedy or careful"):
        rollouts(state.view(0), policy="best")
    with pytest.raises(ValueError, match="seat that is deciding"):
        rollouts(state.view(1))
    with pytest.raises(ValueError, match="at least one"):
        rollouts(state.view(0), 0)


def test_a_budget_in_seconds_ends_the_search_after_one_deal_at_least(monkeypatch):
    state = Round(Rules(), 2, 7)
    view = state.view(state.to_move)
    for seconds, samples, dealt in ((0, None, 1), (6.5, None, 7), (99, 3, 3), (inf, None, 50)):
        monkeypatch.setattr("arena.engine.playouts.perf_counter", count().__next__)
        by_time = rollouts(view, samples, "careful", Random(1), seconds)
        assert by_time == rollouts(view, dealt, "careful", Random(1))


def test_the_careful_policy_goes_out_in_one_run_where_greedy_does_not():
    position = "RS,G5,GS,R+2,G+2/R1 R7 * turn:0"
    assert {play_out(Round.parse(position, seed), "careful") for seed in range(20)} == {0}
    assert {play_out(Round.parse(position, seed), "random", seed) for seed in range(20)} == {0, 1}
