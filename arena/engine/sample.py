"""Guess a whole round from one seat's view, for bots that search."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from arena.engine.cards import Card
from arena.engine.codes import PLACE_OF
from arena.engine.events import EventKind
from arena.engine.knowledge import Knowledge
from arena.engine.moves import Move
from arena.engine.position import Position
from arena.engine.round import Round, round_at
from arena.engine.rules import WildDrawFour
from arena.engine.view import View


@dataclass(frozen=True)
class Hidden:
    """What a view leaves open."""

    hands: list[list[Card]]  # the cards that each seat is known to hold
    bottom: list[Card]  # the known end of the pile, from the top down
    free: Counter[Card]
    for_the_pile: Counter[Card]  # after a reshuffle, not every free card can be there
    drawn_since: int  # by the last player, which a challenge would not show
    knowledge: Knowledge


def sample_round(view: View, rng: Random) -> Round:
    """A round that `view` cannot tell from the real one, with the hidden cards dealt at random.

    Cards that the seat has seen go where it knows them to be. Nothing is inferred from the
    choices that other seats made.
    """
    hidden = hidden_from(view)
    position = known_position(view, hidden, rng.randbytes(32))
    pile = rng.sample(
        list(hidden.for_the_pile.elements()), view.draw_pile_size - len(hidden.bottom)
    )
    rest = list((hidden.free - Counter(pile)).elements())
    rng.shuffle(rest)
    hands = [
        known + [rest.pop() for _ in range(size - len(known))]
        for known, size in zip(hidden.hands, view.hand_sizes, strict=True)
    ]
    position.lay_out(hands, pile + hidden.bottom, hidden.knowledge.discards)
    if position.shown is not None:
        hand = hands[position.player]
        position.shown = bytes(sorted(hand[: len(hand) - hidden.drawn_since]))
    return round_at(position, view.history)


def hidden_from(view: View) -> Hidden:
    if view.decision is None:
        raise ValueError("only the view of the seat that is deciding can be sampled")
    view.rules.check_seats(len(view.hand_sizes))
    knowledge = Knowledge(len(view.hand_sizes))
    knowledge.learn(view.history)
    hands = [list(known) for known in knowledge.known]
    hands[view.seat] = list(view.hand)
    free = knowledge.unseen(card for hand in hands for card in hand)
    bottom = knowledge.buried[max(0, len(knowledge.buried) - view.draw_pile_size) :]
    if bottom:
        free -= Counter(bottom)
    for_the_pile = free if knowledge.reshuffled is None else free & knowledge.reshuffled
    return Hidden(hands, bottom, free, for_the_pile, _drawn_since_last_play(view), knowledge)


def known_position(view: View, hidden: Hidden, key: bytes) -> Position:
    """With only the cards whose place the seat knows."""
    position, knowledge = Position(view.rules, len(view.hand_sizes), key), hidden.knowledge
    position.lay_out(hidden.hands, hidden.bottom, knowledge.discards)
    position.face, position.player = Move.play(view.top, view.color), knowledge.last_player
    position.direction, position.pending_draw = view.direction, view.pending_draw
    position.turn_number = view.turn_number
    offered = sum({1 << PLACE_OF[move] for move in view.legal})
    position.ask(view.seat, view.decision or 0, offered)
    opens_stack = view.top is Card.WILD_DRAW_FOUR and view.pending_draw == 4
    if opens_stack and view.rules.wild_draw_four is WildDrawFour.CHALLENGE:
        position.shown = bytes(hidden.hands[position.player])
        position.claimed = knowledge.previous_color or 0
    return position


def _drawn_since_last_play(view: View) -> int:
    drawn = 0
    for event in reversed(view.history):
        if event.card:
            break
        if event.kind is EventKind.TOOK_PENALTY:
            drawn += event.number
    return drawn
