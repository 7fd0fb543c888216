import pytest

from arena.engine import Game, Rules, RulesError, Scoring, Stacking
from tests.support.tables import deal


def scored(table, scores=None):
    game = Game(table.rules, table.seats)
    game.round, game.scores = table, scores or game.scores
    game.finish_round()
    return game


@pytest.mark.parametrize("last", ["R1", "RS", "RR", "W:red"])
def test_any_card_may_be_the_last(last):
    table = deal(last.partition(":")[0], "G1", top="R7").play(last)
    assert (table.over, table.winner, table.legal, table.stopped) == (True, 0, (), False)
    assert repr(table).endswith("hands of (0, 1), won by seat 0>")


@pytest.mark.parametrize(("last", "points"), [("R+2", 1 + 3), ("W+4:red", 1 + 10)])
def test_a_last_draw_card_is_drawn_unchallenged_and_scored(last, points):
    table = deal(last.partition(":")[0], "G1", top="R7", pile="B1 B2 B3 B4").play(last)
    assert table.told(1)[-1] == f"seat 0 wins the round and {points} points"
    assert scored(table).scores == (points, 0)


def test_single_ranks_the_others_by_fewest_points_and_shares_ties():
    table = deal("R1", "W", "G0", "B5", "Y5", top="R7").play("R1")
    assert scored(table).ranks == (1, 5, 2, 3, 3)


def test_points_go_to_the_winner_until_the_target():
    def after(scores):
        return scored(deal("R1", "W", "G9", top="R7", scoring="points").play("R1"), scores)

    assert (after((440, 0, 30)).scores, after((440, 0, 30)).ranks) == ((499, 0, 30), None)
    assert after((441, 0, 30)).ranks == (1, 3, 2)


def test_lowest_adds_each_hand_to_its_own_total():
    def after(scores):
        return scored(deal("R1", "W", "G9", top="R7", scoring="lowest").play("R1"), scores)

    assert (after((20, 449, 0)).scores, after((20, 449, 0)).ranks) == ((20, 499, 9), None)
    assert after((20, 450, 0)).ranks == (2, 3, 1)
    assert after((9, 450, 0)).ranks == (1, 3, 1)


def test_the_deal_moves_one_seat_left_each_round_with_new_cards():
    game, dealers, hands = Game(Rules(scoring=Scoring.POINTS, target=5000), 3, seed=1), [], set()
    for _ in range(4):
        dealers.append(next(event.seat for event in game.round.history if event.card))
        hands.add(game.round.hand(0))
        while not game.round.over:
            game.round.apply(game.round.legal[0])
        game.finish_round()
    assert (dealers, len(hands), game.round_number) == ([2, 0, 1, 2], 4, 5)


def test_a_round_is_scored_once_and_only_when_it_is_over():
    for game in (Game(Rules(), 2), scored(deal("R1", "G1", top="R7").play("R1"))):
        with pytest.raises(ValueError, match="no finished round"):
            game.finish_round()


def test_the_turn_cap_gives_the_round_to_the_fewest_points():
    table = deal("R1 W B2", "R2 G1 G2", "B9", top="R7", max_turns=2).play("R1")
    assert not table.over
    assert (table.play("R2").winner, table.stopped) == (1, True)
    assert table.told(0)[-1] == "the turn limit stops the round; seat 1 wins it and 61 points"
    assert scored(table).scores == (0, 61, 0)


@pytest.mark.parametrize(("move", "winner"), [("R1", 1), ("RR", 3), ("RS", 3)])
def test_a_tie_at_the_cap_goes_to_the_first_in_playing_order(move, winner):
    assert deal(f"{move} G2 G3", "B5", "W", "Y5", top="R7", max_turns=1).play(move).winner == winner


def test_a_tie_at_the_cap_is_sought_in_the_direction_of_play():
    assert deal("RR G2 G3", "B9", "Y5", "W", top="R7", max_turns=1).play("RR").winner == 2


def test_the_presets():
    quick = {"scoring": "single", "target": 500, "uno_penalty": 2, "hand_size": 7}
    quick |= {"wild_draw_four": "challenge", "stacking": "off", "max_turns": 2000}
    quick |= {"seven_o": False, "jump_in": False, "draw_to_match": False}
    party = {"uno_penalty": 4, "stacking": "any", "seven_o": True, "jump_in": True}
    assert Rules.preset("quick").options() == quick
    assert Rules.preset(" Classic").options() == quick | {"scoring": "points", "uno_penalty": 4}
    assert Rules.preset("party").options() == quick | party


def test_options_are_read_in_any_spelling():
    rules = Rules().with_options({" Seven-O": "YES", "STACKING": "Same ", "hand_size": "5"})
    assert rules == Rules(seven_o=True, stacking=Stacking.SAME, hand_size=5)
    assert [Rules(jump_in=word).jump_in for word in ("on", "1", "no", "off", "0")] == [True] * 2 + [
        False
    ] * 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stackng": "any"}, "unknown option 'stackng'; did you mean 'stacking'"),
        ({"zzz": 1}, "choose from scoring, target"),
        ({"scoring": "point"}, "scoring cannot be 'point'; did you mean 'points'"),
        ({"jump_in": "maybe"}, "jump_in must be true or false"),
        ({"target": "1.5"}, "target must be a whole number from 1 to 5000"),
        ({"uno_penalty": 21}, "from 0 to 20"),
        ({"hand_size": 0}, "from 1 to 49"),
        ({"max_turns": "9" * 5000}, "from 1 to 10000"),
    ],
)
def test_bad_options_are_refused_by_name(options, message):
    with pytest.raises(RulesError, match=message):
        Rules().with_options(options)


def test_the_limits_themselves_are_allowed():
    assert Rules(uno_penalty=0, hand_size=49, max_turns=10_000).check_seats(2) is None
    assert Rules(hand_size=11).check_seats(9) is None


@pytest.mark.parametrize(
    ("rules", "seats", "message"),
    [
        (Rules(), 1, "2 to 10 seats, not 1"),
        (Rules(), 11, "2 to 10 seats, not 11"),
        (Rules(hand_size=10), 10, "hand_size=10 cannot be dealt to 10 seats; the most is 9$"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(rules, seats, message):
    with pytest.raises(RulesError, match=message):
        Game(rules, seats)


def test_an_unknown_preset_gets_the_nearest_name():
    with pytest.raises(RulesError, match="did you mean 'party'"):
        Rules.preset("PARTI")
