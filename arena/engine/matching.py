"""Which cards may go on which.

A set of cards is an int with one bit for each kind. Finding a turn's moves is then an `&` and a
lookup, which took a quarter of the engine's time when done card by card.
"""

from collections.abc import Iterable

from arena.engine.cards import Card, Color
from arena.engine.moves import PLAYS_OF, Move

BIT = {code: 1 << code for code in map(int, Card)}
_MOST_REMEMBERED = 20_000


def set_of(cards: Iterable[int]) -> int:
    return sum(map(BIT.__getitem__, set(cards)))


def _matches(card: Card, face: Move) -> bool:
    assert face.card
    return card.is_wild or card.color is face.color or card.symbol is face.card.symbol


# A face is the move that put the top card down: it holds the card and the colour in force.
FITS = {face: set_of(card for card in Card if _matches(card, face)) for face in Move if face.card}
OF_COLOR = {color: set_of(card for card in Card if card.color is color) for color in (*Color, None)}


def plays(cards: int) -> tuple[Move, ...]:
    """Each way to play one of a set of cards, in card order."""
    moves: tuple[Move, ...] = ()
    while cards:
        highest = cards.bit_length() - 1
        moves = PLAYS_OF[highest] + moves
        cards ^= BIT[highest]
    return moves


class _PlaysOrDraw(dict[int, tuple[Move, ...]]):
    def __missing__(self, cards: int) -> tuple[Move, ...]:
        moves = (*plays(cards), _DRAW)
        if len(self) < _MOST_REMEMBERED:
            self[cards] = moves
        return moves


_DRAW = Move.DRAW
PLAYS_OR_DRAW = _PlaysOrDraw()
