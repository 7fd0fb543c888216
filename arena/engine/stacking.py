"""House rule: a seat that faces a draw penalty may add a draw card and pass the sum on."""

from arena.engine.cards import Card, Symbol
from arena.engine.matching import plays, set_of
from arena.engine.moves import Move
from arena.engine.rules import Stacking

_DRAW_TWOS = set_of(card for card in Card if card.symbol is Symbol.DRAW_TWO)
_DRAW_FOURS = set_of([Card.WILD_DRAW_FOUR])


def stacking_plays(stacking: Stacking, held: int, top: Card) -> tuple[Move, ...]:
    if stacking is Stacking.OFF:
        return ()
    if stacking is Stacking.ANY:
        return plays(held & (_DRAW_TWOS | _DRAW_FOURS))
    return plays(held & (_DRAW_FOURS if top.is_wild else _DRAW_TWOS))
