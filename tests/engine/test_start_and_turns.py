from collections import Counter

import pytest

from arena.engine import DECK, Card, Color, Decision, IllegalMoveError, Move, Round, Rules
from tests.support.tables import deal


def test_the_deck_has_108_cards_in_the_printed_mix():
    counts = Counter(map(str, DECK))
    assert len(DECK) == 108
    for color in "RYGB":
        assert counts[f"{color}0"] == 1
        assert {counts[color + symbol] for symbol in [*"123456789SR", "+2"]} == {2}
    assert (counts["W"], counts["W+4"]) == (4, 4)


@pytest.mark.parametrize(
    ("card", "points"),
    [("R0", 0), ("G9", 9), ("BS", 20), ("YR", 20), ("R+2", 20), ("W", 50), ("W+4", 50)],
)
def test_card_values(card, points):
    assert Card.parse(card).points == points


def test_cards_and_moves_read_back_from_their_text():
    assert [Card.parse(f" {card} ".lower()) for card in Card] == list(Card)
    assert [Move.parse(str(move).upper()) for move in Move] == list(Move)
    assert Move.parse(" let-pass") is Move.LET_PASS
    assert [str(m) for m in (Move.WILD_DRAW_FOUR_BLUE, Move.SWAP_0, Move.BLUE_DRAW_TWO)] == [
        "W+4:blue",
        "swap:0",
        "B+2",
    ]
    assert Move.play(Card.WILD, Color.GREEN) is Move.WILD_GREEN
    for nonsense in (
        lambda: Card.parse("R10"),
        lambda: Move.parse("W"),
        lambda: Move.play(Card.WILD),
    ):
        with pytest.raises(ValueError, match=r"is not a|must name"):
            nonsense()


def test_each_seat_is_dealt_a_hand_and_one_card_is_turned_up():
    state = Round(Rules(hand_size=5), 4, deck=DECK)
    assert state.hand_sizes == (5, 5, 5, 5)
    assert (state.hand(1), state.discards, state.draw_pile) == (DECK[5:10], DECK[20:21], DECK[21:])


def test_a_stacked_deck_must_be_the_whole_deck():
    with pytest.raises(ValueError, match="108"):
        Round(Rules(), 2, deck=DECK[1:])


def test_wilds_turned_up_go_under_the_pile_in_order():
    table = deal("R1", "R2", top="W W+4 W G5")
    assert str(table.top) == "G5"
    assert [str(card) for card in table.draw_pile[-3:]] == ["W", "W+4", "W"]
    assert "seat 1 deals and turns up W+4, which goes under the pile" in table.told(0)


def test_the_seat_left_of_the_dealer_starts_and_play_is_clockwise():
    state = Round(Rules(hand_size=1), 4, dealer=1, deck=DECK)
    assert (state.to_move, state.direction) == (2, 1)


def test_a_skip_turned_up_skips_the_first_seat():
    assert deal("R1", "R2", "R3", top="GS").to_move == 1


def test_a_draw_two_turned_up_cannot_be_stacked():
    table = deal("R+2", "R2", "R3", top="G+2", stacking="any")
    assert (table.hand_sizes, table.to_move, table.pending_draw) == ((3, 1, 1), 1, 0)


def test_a_reverse_turned_up_lets_the_dealer_start_the_other_way():
    table = deal("R1 R4", "R2 R5", "G3 R6", top="GR")
    assert (table.to_move, table.direction) == (2, -1)
    assert table.play("G3").to_move == 1


def test_a_card_must_match_colour_number_or_symbol_or_be_wild():
    assert (
        deal("R2 G7 B9 GS W", "Y1", top="R7").choices == "R2 G7 W:red W:yellow W:green W:blue draw"
    )
    assert deal("RS R1 R2", "GS G+2 B1", "Y1 Y2 Y3", top="R7").play("RS").to_move == 2
    assert deal("RS GS G+2 B1", "Y1", top="R7").play("RS").choices == "GS draw"


def test_one_card_a_turn():
    assert deal("R2 R2 R3", "Y1", top="R7").play("R2").to_move == 1


def test_a_seat_may_draw_with_a_playable_card_in_hand():
    table = deal("R2", "Y1", top="R7", pile="B1").play("draw")
    assert (table.holds(0), table.to_move) == ("R2 B1", 1)


def test_only_the_drawn_card_may_be_played_or_kept():
    table = deal("R2 R3", "Y1 Y2", top="R7", pile="G7").play("draw")
    assert (table.decision, table.choices) == (Decision.DRAWN_CARD, "G7 pass")
    kept = table.copy()
    kept.apply(Move.PASS)
    assert (kept.hand_sizes, kept.to_move) == ((3, 2), 1)
    assert (str(table.play("G7").top), table.to_move) == ("G7", 1)


def test_draw_to_match_draws_until_a_card_is_playable():
    table = deal("B2", "Y1", top="R7", pile="G1 G2 R5 R6", draw_to_match=True).play("draw")
    assert (table.holds(0), table.choices) == ("R5 G1 G2 B2", "R5 pass")


def test_draw_to_match_stops_when_the_cards_run_out():
    table = deal("B2", "Y1", top="R7", pile="G1 G2", only=2, draw_to_match=True).play("draw")
    assert (table.hand_sizes, table.to_move) == ((3, 1), 1)


@pytest.mark.parametrize(("named", "choices"), [("green", "G1 draw"), ("red", "R1 draw")])
def test_a_wild_names_the_next_colour_even_the_current_one(named, choices):
    assert deal("W B1 B2", "G1 R1 Y7", top="R7").play(f"W:{named}").choices == choices


def test_skip_makes_the_next_seat_miss_its_turn():
    table = deal("RS R1 R2", "Y1", "Y2", top="R7").play("RS")
    assert (table.to_move, table.told(2)[-1]) == (2, "seat 1 misses a turn")


def test_reverse_flips_the_direction():
    table = deal("RR R1 R2", "Y1", "RR Y2 Y3", top="R7").play("RR")
    assert (table.to_move, table.direction) == (2, -1)
    assert (table.play("RR").to_move, table.direction) == (0, 1)


def test_after_a_reverse_skips_and_passes_go_the_new_way():
    table = deal("RR R1 R2", "Y1", "Y2", "RS Y3 Y4", top="R7", pile="B1").play("RR", "RS")
    assert table.to_move == 1
    assert table.play("draw").to_move == 0


def test_reverse_is_a_skip_at_two_seats():
    assert deal("RR R1 R2", "Y1", top="R7").play("RR").to_move == 0


def test_draw_two_costs_two_cards_and_the_turn():
    table = deal("R+2 R1 R2", "Y+2", "Y2", top="R7", pile="B2 B1").play("R+2")
    assert (table.holds(1), table.to_move) == ("Y+2 B1 B2", 2)
    assert "seat 1 takes a penalty of 2 cards (B2 B1)" in table.told(1)


def test_an_empty_pile_is_refilled_from_under_the_top_card():
    table = deal("R1 B1 B2", "R2 B3 B4", top="R7", only=0).play("R1", "R2", "draw")
    assert [str(card) for card in table.discards] == ["R2"]
    assert sorted(map(str, (*table.draw_pile, table.hand(0)[0]))) == ["R1", "R7"]


def test_a_reshuffle_in_the_middle_of_a_penalty():
    table = deal("R+2 B1 B2", "Y1", top="R7", pile="G1", only=1).play("R+2")
    assert table.holds(1) == "R7 Y1 G1"
    assert "the discards are shuffled into a new pile of 1 card" in table.told(0)


def test_a_wild_on_top_keeps_its_colour_through_a_draw_and_a_reshuffle():
    table = deal("W B1 G2", "Y1", top="R7", only=0).play("W:blue", "draw")
    assert (table.holds(1), table.color, table.choices) == ("R7 Y1", Color.BLUE, "B1")


def test_a_wild_loses_its_colour_when_it_goes_back():
    table = deal("W G1 G2", "Y1 Y2", top="R7", only=0).play("W:green", "draw", "G1", "draw")
    assert table.choices == "W:red W:yellow W:green W:blue pass"


def test_a_penalty_is_cut_short_when_nothing_is_left():
    table = deal("W+4 B1 B2", "Y1", top="R7", only=0).play("W+4:blue", "accept")
    assert (table.hand_sizes, table.to_move) == ((2, 2), 0)


def test_with_nothing_to_draw_a_seat_must_play_or_else_passes():
    table = deal("B1", "R1 Y2", top="R7", only=0)
    assert table.choices == "pass"
    assert table.play("pass").choices == "R1"


def test_ten_seats_can_empty_the_pile_and_play_goes_on():
    state = Round(Rules(hand_size=9), 10, seed=1)
    while Move.DRAW in state.legal or state.decision is Decision.DRAWN_CARD:
        state.apply(state.legal[-1])
    assert (sum(state.hand_sizes), state.draw_pile) == (107, ())
    while not state.over:
        state.apply(state.legal[0])
    assert not state.stopped


@pytest.mark.parametrize(
    ("move", "options", "reason"),
    [
        (Move.BLUE_9, {}, "it matches neither red nor R7"),
        (Move.RED_1, {}, "seat 0 does not hold R1"),
        (Move.CHALLENGE, {}, "a turn is a play or a draw"),
        ("R2", {}, "a turn is a play or a draw"),
        (Card.WILD_DRAW_FOUR, {}, "a wild must name a colour"),
        (Move.DRAW, {"only": 0}, "there is nothing left to draw"),
        (
            Move.WILD_DRAW_FOUR_RED,
            {"wild_draw_four": "strict"},
            "holds red, and these rules forbid",
        ),
    ],
)
def test_a_refusal_names_the_rule(move, options, reason):
    with pytest.raises(IllegalMoveError, match=reason + r".*\(legal: R2"):
        deal("R2 B9 W+4", "Y1", top="R7", **options).apply(move)


def test_a_refusal_outside_a_turn_names_the_question():
    with pytest.raises(IllegalMoveError, match="only the drawn card"):
        deal("R2", "Y1", top="R7", pile="R3").play("draw", "R2")
    with pytest.raises(IllegalMoveError, match="the round is over"):
        deal("R2", "Y1", top="R7").play("R2", "draw")
