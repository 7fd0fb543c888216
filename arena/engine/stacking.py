"""House rule: a seat that faces a draw penalty may add a draw card and pass the sum on."""

from arena.engine.cards import Card, Symbol
from arena.engine.matching import plays
from arena.engine.moves import Move
from arena.engine.rules import Stacking

_NOT_DRAW_TWO = bytes(card for card in Card if card.symbol is not Symbol.DRAW_TWO)
_NOT_DRAW_FOUR = bytes(card for card in Card if card is not Card.WILD_DRAW_FOUR)
_NEITHER = bytes(card for card in _NOT_DRAW_TWO if card in _NOT_DRAW_FOUR)


def stacking_plays(stacking: Stacking, hand: bytearray, top: Card) -> tuple[Move, ...]:
    if stacking is Stacking.OFF:
        return ()
    if stacking is Stacking.ANY:
        return plays(hand.translate(None, _NEITHER))
    return plays(hand.translate(None, _NOT_DRAW_FOUR if top.is_wild else _NOT_DRAW_TWO))
