import pytest

from arena.engine import Color, Decision
from tests.support.tables import deal


def test_a_wild_draw_four_costs_four_cards_and_the_turn():
    table = deal("W+4 B3 B5", "G1", "G2", top="R7").play("W+4:blue")
    assert (table.decision, table.choices, table.pending_draw) == (
        Decision.PENALTY,
        "accept challenge",
        4,
    )
    assert (table.play("accept").hand_sizes, table.to_move, table.pending_draw) == ((2, 5, 1), 2, 0)


def test_challenging_an_honest_card_costs_six():
    table = deal("W+4 B3 B5", "G1", "G2", top="R7").play("W+4:blue", "challenge")
    assert (table.hand_sizes, table.to_move) == ((2, 7, 1), 2)


def test_a_caught_bluffer_draws_four_and_the_card_stands():
    table = deal("W+4 R3 B5", "B1 G2", top="R7").play("W+4:blue", "challenge")
    assert (table.hand_sizes, table.color, table.pending_draw) == ((6, 2), Color.BLUE, 0)
    assert (table.to_move, table.choices, table.turn_number) == (1, "B1 draw", 2)


def test_other_wilds_and_matches_by_number_do_not_make_a_bluff():
    assert deal("W+4 W G7", "B1", top="R7").play("W+4:blue", "challenge").hand_sizes == (2, 7)


@pytest.mark.parametrize(("held", "sizes"), [("G3", (2, 6)), ("R3", (8, 2))])
def test_after_a_wild_the_named_colour_decides_honesty(held, sizes):
    table = deal("W Y1 Y2", f"W+4 {held} B5", top="R7").play("W:green", "W+4:blue", "challenge")
    assert table.hand_sizes == sizes


def test_only_the_challenger_sees_the_hand():
    table = deal("W+4 B3 B5", "G1", "G2", top="R7").play("W+4:blue", "challenge")
    assert "seat 1 challenges seat 0, who was honest (B3 B5)" in table.told(1)
    assert "seat 1 challenges seat 0, who was honest" in table.told(2)


@pytest.mark.parametrize(("second", "sizes"), [("B3", (6, 5)), ("G3", (2, 11))])
def test_two_in_a_row_by_one_seat_are_judged_apart(second, sizes):
    table = deal(f"W+4 W+4 {second} Y5", "G1", top="R7")
    assert table.play("W+4:blue", "accept", "W+4:red", "challenge").hand_sizes == sizes


def test_strict_forbids_a_bluff_and_has_no_challenge():
    assert deal("W+4 R3", "G1", top="R7", wild_draw_four="strict").choices == "R3 draw"
    table = deal("W+4 B3 B4", "G1", top="R7", wild_draw_four="strict").play("W+4:blue")
    assert (table.hand_sizes, table.to_move) == ((2, 5), 0)


@pytest.mark.parametrize(("hand", "seat"), [("R3", 1), ("B3", 0)])
def test_strict_also_judges_a_drawn_card(hand, seat):
    assert (
        deal(hand, "G1", top="R7", pile="W+4", wild_draw_four="strict").play("draw").to_move == seat
    )


def test_strict_leaves_other_drawn_cards_playable():
    table = deal("R3", "G1", top="R7", pile="R4", wild_draw_four="strict").play("draw")
    assert table.choices == "R4 pass"


def test_free_allows_any_and_has_no_challenge():
    table = deal("W+4 R3 R4", "G1", top="R7", wild_draw_four="free").play("W+4:blue")
    assert (table.hand_sizes, table.to_move) == ((2, 5), 0)


def test_a_seat_that_calls_uno_is_safe():
    table = deal("R1 R2", "G1", top="R7").play("R1")
    assert (table.decision, table.told(1)[-1]) == (Decision.TURN, "seat 0 calls UNO")


def test_the_others_are_asked_in_playing_order_and_the_first_catch_counts():
    table = deal("R1 R2", "G1", "G2", "G3", top="R7", uno_penalty=4).play("R1!")
    assert (table.to_move, table.decision, table.choices) == (1, Decision.CATCH, "catch let_pass")
    table.play("let_pass", "catch")
    assert (table.hand_sizes, table.to_move, table.decision) == ((5, 1, 1, 1), 1, Decision.TURN)
    assert "seat 2 catches seat 0 not calling UNO" in table.told(3)


def test_after_a_reverse_the_catch_is_offered_the_new_way_round():
    assert deal("RR R2", "G1", "G2", top="R7").play("RR!").to_move == 2


def test_after_the_window_the_seat_is_safe():
    table = deal("R1 R2", "G1", "G2", top="R7").play("R1!", "let_pass", "let_pass")
    assert (table.hand_sizes, table.to_move, table.decision) == ((1, 1, 1), 1, Decision.TURN)


def test_the_window_comes_before_the_cards_effect():
    table = deal("R+2 R2", "G1", top="R7", pile="B1 B2 Y1 Y2").play("R+2!")
    assert table.hand_sizes == (1, 1)
    assert (table.play("catch").holds(0), table.holds(1)) == ("R2 B1 B2", "Y1 Y2 G1")


def test_a_draw_four_with_no_call_is_judged_on_the_hand_before_the_penalty():
    table = deal("W+4 B3", "G1", top="R7", pile="R1 R2").play("W+4:blue!", "catch", "challenge")
    assert table.hand_sizes == (3, 7)
    assert "seat 1 challenges seat 0, who was honest (B3)" in table.told(1)


def test_a_call_at_any_other_time_has_no_effect():
    loud, quiet = (deal("R1 R2 R3", "G1", top="R7").play(move) for move in ("R1", "R1!"))
    assert loud.view(1) == quiet.view(1)
