"""Guess a whole round from one seat's view, for bots that search."""

from collections import Counter
from random import Random

from arena.engine.cards import Card
from arena.engine.events import EventKind
from arena.engine.knowledge import Knowledge
from arena.engine.matching import OF_COLOR, set_of
from arena.engine.moves import Move
from arena.engine.round import Round
from arena.engine.rules import WildDrawFour
from arena.engine.view import View


def sample_round(view: View, rng: Random) -> Round:
    """A round that `view` cannot tell from the real one, with the hidden cards dealt at random.

    Cards that the seat has seen go where it knows them to be. Nothing is inferred from the
    choices that other seats made.
    """
    if view.decision is None:
        raise ValueError("only the view of the seat that is deciding can be sampled")
    seats = len(view.hand_sizes)
    knowledge = Knowledge(seats)
    knowledge.learn(view.history)

    guess = Round.__new__(Round)
    guess._clear(view.rules, seats, rng.randbytes(32))
    hands, pile = _place_cards(view, knowledge, rng)
    guess._give_hands(hands)
    guess._pile = bytearray(pile[::-1])
    guess._discards = bytearray(knowledge.discards)
    guess._face = Move.play(view.top, view.color)
    guess._player = knowledge.last_player
    guess._log = list(view.history)
    guess.direction, guess.pending_draw = view.direction, view.pending_draw
    guess.turn_number = view.turn_number
    guess._ask(view.seat, view.decision, view.legal)

    opens_stack = view.top is Card.WILD_DRAW_FOUR and view.pending_draw == 4
    if opens_stack and view.rules.wild_draw_four is WildDrawFour.CHALLENGE:
        hand = hands[guess._player]
        shown = bytes(sorted(hand[: len(hand) - _drawn_since_last_play(view)]))
        guess._challengeable = shown, bool(set_of(shown) & OF_COLOR[knowledge.previous_color])
    return guess


def _place_cards(
    view: View, knowledge: Knowledge, rng: Random
) -> tuple[list[list[Card]], list[Card]]:
    """Each hand with its known cards first, and the pile from the top down."""
    hands = [list(known) for known in knowledge.known]
    hands[view.seat] = list(view.hand)
    free = knowledge.unseen(card for hand in hands for card in hand)
    bottom = knowledge.buried[max(0, len(knowledge.buried) - view.draw_pile_size) :]
    free -= Counter(bottom)
    candidates = free if knowledge.reshuffled is None else free & knowledge.reshuffled
    pile = rng.sample(list(candidates.elements()), view.draw_pile_size - len(bottom))
    rest = list((free - Counter(pile)).elements())
    rng.shuffle(rest)
    for hand, size in zip(hands, view.hand_sizes, strict=True):
        hand += [rest.pop() for _ in range(size - len(hand))]
    return hands, pile + bottom


def _drawn_since_last_play(view: View) -> int:
    drawn = 0
    for event in reversed(view.history):
        if event.card:
            break
        if event.kind is EventKind.TOOK_PENALTY:
            drawn += event.number
    return drawn
