from collections import Counter
from random import Random

from arena.engine import DECK, Color, EventKind, Game, Move, Round, Rules, sample_round
from arena.engine.knowledge import Knowledge
from tests.support.tables import deal


def known_to(seat, table):
    knowledge = Knowledge(table.seats)
    knowledge.learn(table.view(seat).history)
    return knowledge


def test_a_seat_lacks_the_colour_it_drew_on_until_it_takes_more_cards():
    table = deal("R1 R+2 G2 G3", "Y1 B5", top="R7", pile="B3").play("R1", "draw")
    assert known_to(0, table).lacks[1] == {Color.RED}
    assert known_to(0, table.play("R+2")).lacks[1] == set()


def test_a_challenge_shows_what_the_other_hand_holds_and_lacks():
    knowledge = known_to(1, deal("W+4 B3 Y5", "G1", top="R7").play("W+4:blue", "challenge"))
    assert (str(knowledge.known[0]), knowledge.lacks[0]) == ("[Y5, B3]", {Color.RED, Color.GREEN})


def test_after_a_reshuffle_a_sampled_pile_holds_only_former_discards():
    state = Round(Rules(hand_size=40), 2, seed=1)
    while len(state.discards) < 12:
        state.apply(state.legal[0])
    while len(state.discards) > 1:
        state.apply(state.legal[-1])
    seat = next(event.seat for event in state.history if event.kind is EventKind.RESHUFFLED)
    while state.to_move != seat:
        state.apply(state.legal[-1])
    possible = known_to(seat, state).reshuffled
    assert 0 <= possible.total() - len(state.draw_pile) <= 1
    for seed in range(10):
        assert Counter(sample_round(state.view(seat), Random(seed)).draw_pile) <= possible


def test_wilds_under_the_pile_are_not_dealt_twice():
    view = deal("R1", "G1", top="W+4 W W R5").view(0)
    for seed in range(10):
        guess = sample_round(view, Random(seed))
        assert sorted([*guess.hand(0), *guess.hand(1), *guess.draw_pile, *guess.discards]) == list(
            DECK
        )


def test_turns_count_from_one_and_a_won_challenge_adds_none():
    table = deal("R1 R2 R3", "W+4 R4 R5", top="R7")
    assert table.turn_number == 1
    assert table.play("R1", "W+4:red", "challenge").turn_number == 3


def test_the_default_seed_is_zero():
    assert Round(Rules(), 2).draw_pile == Round(Rules(), 2, 0).draw_pile
    assert Game(Rules(), 2).round.draw_pile == Game(Rules(), 2, 0).round.draw_pile


def test_events_and_rounds_read_as_plain_words():
    table = deal("W R1 R2", "G1", top="R7")
    table.apply(Move.WILD_BLUE)
    assert table.history[-1].describe(["north", "south"]) == "north plays W and names blue"
    assert repr(table) == "<Round: top W:blue, hands of (2, 1), seat 1 to move>"
    assert repr(table.rules.options()["scoring"]) == "'single'"
