"""Positions as text, and the number of ways to play on from them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine import Round, sample_round
from tests.support.commands import ROOT
from tests.support.fingerprints import perft
from tests.support.strategies import moments, rule_sets, seat_counts, seeds

# Each line has a depth, the count that the first release's engine gave, and a position.
COUNTS = (ROOT / "tests/fixtures/golden/perft.txt").read_text().splitlines()


@pytest.mark.parametrize("line", COUNTS, ids=range(len(COUNTS)))
def test_move_counts(line):
    depth, count, text = line.split(maxsplit=2)
    assert perft(Round.parse(text), int(depth)) == int(count)


def test_a_count_small_enough_to_follow():
    """R1 with or without the call, or a draw. Then B5 can only draw, or else catch or let pass."""
    state = Round.parse("R1,G2/B5,B6 R7 Y3,Y4,* turn:0")
    assert [perft(state, depth) for depth in (1, 2)] == [3, 4]


@given(rule_sets, seat_counts, seeds)
def test_every_position_reads_back_and_plays_on_alike(rules, seats, seed):
    rng, state = Random(seed), Round(rules, seats, seed)
    for _ in moments(state, rng):
        if rng.random() < 0.85:
            continue
        read, twin = Round.parse(state.text()), state.copy()
        assert (read.text(), read.legal, read.rules) == (state.text(), state.legal, rules)
        assert sample_round(read.view(read.to_move), rng).legal == state.legal
        move, pile = rng.choice(state.legal), len(state.draw_pile)
        read.apply(move)
        twin.apply(move)
        if pile > 40:  # a reshuffle follows the seed, which the text leaves out
            assert read.text() == twin.text()
    assert Round.parse(state.text()).winner == state.winner


def test_text_is_read_as_people_paste_it():
    clean = Round.parse("R2,G7,W/B1,B5 Y7,R7 * turn:0").text()
    assert Round.parse("\ufeff r2,g7,w/b1,b5  y7,r7\t* TURN:0\r\n").text() == clean


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("R2 R7", "lists hands, discards, pile and question"),
        ("R2/B1 R7 * turn:2", "from 0 to 1"),
        ("R2/B1 R7 * tunr:0", "turn"),
        ("R0/R0 R7 * turn:0", "that many of R0"),
        ("R2/B1 R7 G1 turn:0", "104 cards are missing"),
        ("R2/B1 W * turn:0", "not a move"),
        ("R2/- R7 * turn:0", "a hand is empty"),
        ("R2/B1 R7 * penalty:0", "pending"),
        ("R2/B1 R7 * swap:0", "seven_o"),
        ("R2/B1 R7 * turn:0 stackng=any", "stacking"),
        ("R2/B1 R7 * turn:0" + " " * 2000, "lists hands"),
    ],
)
def test_text_that_is_no_position_is_refused_with_the_cause(text, saying):
    with pytest.raises(ValueError, match=saying):
        Round.parse(text)


@given(st.sampled_from(COUNTS), st.data())
def test_damaged_text_is_refused_or_can_be_played_out(line, data):
    words = line.split()[2:]
    place = data.draw(st.integers(0, len(words) - 1))
    others = [word for other in COUNTS for word in other.split()[2:]]
    words[place] = data.draw(st.sampled_from(others) | st.text("RW+4:,/*=-0", max_size=8))
    try:
        state = Round.parse(" ".join(words))
    except ValueError:
        return
    for _ in moments(state, Random(1)):
        pass
    assert sum(state.hand_sizes) + len(state.draw_pile) + len(state.discards) == 108
