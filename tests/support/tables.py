"""A round with a stacked deck, driven by moves written as text."""

from collections import Counter

from arena.engine import DECK, Move, Round, Rules, parse_cards, turns
from arena.engine.cards import cards_text
from arena.engine.round import position_of
from arena.engine.tape import Tape
from arena.protocol.encode import request_head
from arena.protocol.turns import turn_field, turn_head
from arena.sdk.turn import Call, RoundMemory, Turn


class Table(Round):
    def play(self, *moves):
        """A move ending in "!" is made without calling UNO."""
        for text in moves:
            self.apply(Move.parse(text.rstrip("!")), call_uno=not text.endswith("!"))
        return self

    def holds(self, seat):
        return cards_text(self.hand(seat))

    @property
    def choices(self):
        return " ".join(map(str, self.legal))

    def told(self, seat):
        return [event.describe() for event in self.view(seat).history]


def deal(*hands, top, pile="", only=None, **options):
    """`pile` lies on top of the rest. With `only`, the draw pile is cut down to that many cards."""
    held = [parse_cards(hand) for hand in hands]
    placed = [*(card for hand in held for card in hand), *parse_cards(top), *parse_cards(pile)]
    rest = list((Counter(DECK) - Counter(placed)).elements())
    assert len(placed) + len(rest) == len(DECK), "more copies of a card than the deck has"
    # Hands of different sizes are dealt short, and then topped up from under the pile.
    size = min(map(len, held))
    extras = [card for hand in held for card in hand[size:]]
    dealt = [card for hand in held for card in hand[:size]]
    deck = [*dealt, *parse_cards(top), *parse_cards(pile), *rest, *extras]
    table = Table(Rules(**{"hand_size": size} | options), len(hands), deck=deck)
    if extras or only is not None:
        pile = table.draw_pile[: len(table.draw_pile) - len(extras) if only is None else only]
        position_of(table).lay_out(held, pile, table.discards)
        turns.offer_turn(position_of(table), table.to_move)
    return table


def turn_of(state, head=b"", events_seen=0):
    """What the seat to move is sent, by way of the referee's own bytes."""
    head, position = head or turn_head(0, bytes(8), 1, (0,) * state.seats), position_of(state)
    field = turn_field(Tape(64), head, position, position.log.size)
    call, memory = (
        Call(request_head(state.rules, state.seats, state.to_move) + field),
        RoundMemory(),
    )
    memory.turns.append(b"")  # stands for all earlier turns
    memory.events.extend(event.seen_by(state.to_move) for event in state.history)
    memory.counts.extend((events_seen, len(memory.events)))
    return Turn(call.turns[0], call, memory)
