"""House rule: a seat that faces a draw penalty may add a draw card and pass the sum on."""

from arena.engine.cards import Card, Symbol
from arena.engine.codes import CARD_OF, WILD_DRAW_FOUR, set_of
from arena.engine.position import Position

_DRAW_TWOS = set_of(card for card in Card if card.symbol is Symbol.DRAW_TWO)
_DRAW_FOURS = set_of([Card.WILD_DRAW_FOUR])


def stackable(position: Position) -> int:
    """The set of cards that may go on the penalty. If it is empty, nobody need be asked."""
    if position.stacks_any:
        return _DRAW_TWOS | _DRAW_FOURS
    if position.stacks:
        return _DRAW_FOURS if CARD_OF[position.face] == WILD_DRAW_FOUR else _DRAW_TWOS
    return 0
