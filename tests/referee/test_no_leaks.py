"""Two matches that differ only in cards a seat may not know must send it the same bytes."""

from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine import DECK, Decision, Move, Round, Rules
from arena.referee import leg
from arena.referee.leg import Leg, Record
from arena.referee.messages import request_bodies
from arena.referee.table import Reply
from arena.replay.dealing import Dealing
from tests.support.strategies import rule_sets, seeds


@dataclass(frozen=True)
class StackedTerms(Dealing):
    decks: list = field(default_factory=list)

    def new_game(self, deal):
        game = super().new_game(deal)
        game.round = Round(self.rules, self.seats, deck=self.decks[deal])
        return game


class Seat:
    """Plays only the cards in `free`, and otherwise draws, keeps, accepts and declines."""

    def __init__(self, free):
        self.free, self.received, self.questions = free, [], []

    def ask(self, tables, round_ends):
        self.tables = tables
        self.questions += [table.state.decision for table in tables]
        self.received += request_bodies(tables, round_ends)

    def answer(self):
        return Reply([self.choose(table.state.legal) for table in self.tables])

    def choose(self, legal):
        plays = [index for index, move in enumerate(legal) if move.card in self.free]
        return [*plays, legal.index(Move.ACCEPT) if Move.ACCEPT in legal else len(legal) - 1][0]


def run(rules, seats, decks):
    """Seat 0 plays numbers other than 0; the others never play, so their cards never show."""
    dealing = StackedTerms(rules, seats, 1, len(decks), decks=decks)
    players = [
        Seat({card for card in DECK if 0 < card.symbol < 10}),
        *(Seat(()) for _ in range(seats - 1)),
    ]
    Leg(Record(dealing, lambda: None, lambda: None), 0, players, lambda seat: None).play(
        tables_at_once=4
    )
    return players


def redealt(rules, seats, deck, rng):
    """The other seats' cards, dealt and drawn, change places. Their total value stays."""
    state, player = Round(rules, seats, deck=deck), Seat({c for c in DECK if 0 < c.symbol < 10})
    while not state.over:
        state.apply(state.legal[(player if state.to_move == 0 else Seat(())).choose(state.legal)])
    owners = [seat for seat in range(seats) for _ in range(rules.hand_size)]
    for event in state.history[seats:]:
        owners += [0] if event.kind.name == "TURNED_UP" else [event.seat] * len(event.cards)
    hidden = [place for place, owner in enumerate(owners) if owner]
    # Swaps keep each hand's value, which the score at the end reveals.
    changed = list(deck)
    for points in {deck[place].points for place in hidden}:
        mine = [place for place in hidden if deck[place].points == points]
        places = mine + [place for place in range(len(owners), 108) if deck[place].points == points]
        for place, source in zip(places, rng.sample(places, len(places)), strict=True):
            changed[place] = deck[source]
    return changed


@settings(max_examples=40)
@given(rule_sets, st.integers(2, 5), seeds, st.booleans())
def test_hidden_cards_change_no_byte_nor_the_make_up_of_a_batch(rules, seats, seed, in_halves):
    # How many cards a draw to match takes is public, and here depends on the hidden ones.
    rules = rules.with_options(
        {"scoring": "single", "max_turns": 30, "draw_to_match": False, "hand_size": 7}
    )
    rng = Random(seed)
    decks = [rng.sample(DECK, len(DECK)) for _ in range(8)]
    others = [redealt(rules, seats, deck, rng) for deck in decks]
    with patch.object(leg, "_FEWEST_TABLES_TO_HALVE", 3 if in_halves else 5):
        one, other = run(rules, seats, decks), run(rules, seats, others)
    assert one[0].received == other[0].received
    assert one[1].received != other[1].received


def test_the_two_matches_really_do_ask_the_other_seats_different_questions():
    rules, rng = Rules(max_turns=30, jump_in=True), Random(1)
    decks = [rng.sample(DECK, len(DECK)) for _ in range(20)]
    one, other = (
        run(rules, 4, decks),
        run(rules, 4, [redealt(rules, 4, deck, rng) for deck in decks]),
    )
    for question in (Decision.DRAWN_CARD, Decision.JUMP_IN, Decision.TURN):
        assert [s.questions.count(question) for s in one[1:]] != [
            s.questions.count(question) for s in other[1:]
        ]
    assert one[0].received == other[0].received


def test_a_seats_seed_is_its_own_and_is_not_the_deals_key():
    dealing = Dealing(Rules(), 3, seed=1, deals=50)
    given_out = {dealing.seat_seed(deal, seat) for deal in range(50) for seat in range(3)}
    keys = b"".join(
        dealing.new_game(deal)._key + dealing.new_game(deal).round._key for deal in range(50)
    )
    assert len(given_out) == 150
    assert not any(seed in keys + dealing._key for seed in given_out)
