"""Which cards may go on which. A hand is sorted card codes, so filtering it is one C call."""

from functools import lru_cache

from arena.engine.cards import Card, Color
from arena.engine.moves import PLAYS_OF, Move


def _matches(card: Card, face: Move) -> bool:
    assert face.card
    return card.is_wild or card.color is face.color or card.symbol is face.card.symbol


# A face is the move that put the top card down: it holds the card and the colour in force.
MISFITS: dict[int, bytes] = {
    face: bytes(card for card in Card if not _matches(card, face)) for face in Move if face.card
}
_DRAW = (Move.DRAW,)
_OTHER_COLORS: dict[Color | None, bytes] = {
    color: bytes(card for card in Card if card.color is not color) for color in Color
}


def holds_color(hand: bytes | bytearray, color: Color | None) -> bool:
    return bool(hand.translate(None, _OTHER_COLORS[color]))


def plays(cards: bytes | bytearray) -> tuple[Move, ...]:
    """Each distinct way to play one of the sorted `cards`."""
    return sum(map(PLAYS_OF.__getitem__, dict.fromkeys(cards)), ())


@lru_cache(maxsize=8192)
def plays_or_draw(cards: bytes) -> tuple[Move, ...]:
    return plays(cards) + _DRAW
