"""The 108 cards, their colours, their values and their short text form."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum


class Color(IntEnum):
    RED = 1
    YELLOW = 2
    GREEN = 3
    BLUE = 4

    def __str__(self) -> str:
        return self.name.lower()

    __repr__ = __str__


class Symbol(IntEnum):
    """What a card shows. A number's symbol equals the number."""

    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(10)
    SKIP, REVERSE, DRAW_TWO, WILD, WILD_DRAW_FOUR = range(10, 15)


_SYMBOL_TEXT = (*"0123456789", "S", "R", "+2", "W", "W+4")
_SYMBOL_POINTS = (*range(10), 20, 20, 20, 50, 50)


class Card(IntEnum):
    """A card, written `R7`, `GS` (Skip), `BR` (Reverse), `Y+2`, `W` or `W+4`."""

    RED_0, RED_1, RED_2, RED_3, RED_4, RED_5, RED_6, RED_7, RED_8, RED_9 = range(1, 11)
    RED_SKIP, RED_REVERSE, RED_DRAW_TWO = range(11, 14)
    YELLOW_0, YELLOW_1, YELLOW_2, YELLOW_3, YELLOW_4 = range(14, 19)
    YELLOW_5, YELLOW_6, YELLOW_7, YELLOW_8, YELLOW_9 = range(19, 24)
    YELLOW_SKIP, YELLOW_REVERSE, YELLOW_DRAW_TWO = range(24, 27)
    GREEN_0, GREEN_1, GREEN_2, GREEN_3, GREEN_4 = range(27, 32)
    GREEN_5, GREEN_6, GREEN_7, GREEN_8, GREEN_9 = range(32, 37)
    GREEN_SKIP, GREEN_REVERSE, GREEN_DRAW_TWO = range(37, 40)
    BLUE_0, BLUE_1, BLUE_2, BLUE_3, BLUE_4, BLUE_5, BLUE_6, BLUE_7, BLUE_8, BLUE_9 = range(40, 50)
    BLUE_SKIP, BLUE_REVERSE, BLUE_DRAW_TWO = range(50, 53)
    WILD, WILD_DRAW_FOUR = range(53, 55)

    def __init__(self, code: int) -> None:
        suit, place = divmod(code - 1, 13)
        self.is_wild: bool = suit == 4
        self.color: Color | None = None if self.is_wild else Color(suit + 1)
        self.symbol: Symbol = Symbol(Symbol.WILD + place if self.is_wild else place)
        self.points: int = _SYMBOL_POINTS[self.symbol]

    def __str__(self) -> str:
        return (self.color.name[0] if self.color else "") + _SYMBOL_TEXT[self.symbol]

    __repr__ = __str__

    @classmethod
    def parse(cls, text: str) -> Card:
        try:
            return _BY_TEXT[text.strip().upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a card; try R7, GS, BR, Y+2, W or W+4") from None


def _copies(card: Card) -> int:
    if card.is_wild:
        return 4
    return 1 if card.symbol == Symbol.ZERO else 2


_BY_TEXT = {str(card): card for card in Card}
CARDS = {int(card): card for card in Card}
DECK: tuple[Card, ...] = tuple(card for card in Card for _ in range(_copies(card)))


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces, such as `"R7 GS W+4"`."""
    return tuple(Card.parse(word) for word in text.split())


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def cards_of(codes: Iterable[int]) -> tuple[Card, ...]:
    return tuple(map(CARDS.__getitem__, codes))
