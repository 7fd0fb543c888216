"""What a seat can be asked, and what it can answer."""

from __future__ import annotations

from enum import IntEnum

from arena.engine.cards import Card, Color


class Decision(IntEnum):
    TURN = 1  # play a card or draw
    DRAWN_CARD = 2  # play the card just drawn, or keep it
    PENALTY = 3  # stack a draw card, accept, or challenge
    CATCH = 4  # catch a missed UNO call, or let it pass
    SWAP = 5  # choose whom to swap hands with after a 7
    JUMP_IN = 6  # play the top card's twin out of turn, or decline

    def __str__(self) -> str:
        return self.name.lower()

    __repr__ = __str__


class Move(IntEnum):
    """A move, written `R7`, `W:blue`, `W+4:red`, `draw`, `challenge` or `swap:2`.

    Playing a coloured card has that card's number. The numbers are stored in replays.
    """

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
    # 53 and 54 are the wild cards themselves, which are no move until they name a colour.
    WILD_RED, WILD_YELLOW, WILD_GREEN, WILD_BLUE = range(55, 59)
    WILD_DRAW_FOUR_RED, WILD_DRAW_FOUR_YELLOW = range(59, 61)
    WILD_DRAW_FOUR_GREEN, WILD_DRAW_FOUR_BLUE = range(61, 63)
    DRAW, PASS, ACCEPT, CHALLENGE, CATCH, LET_PASS, DECLINE = range(63, 70)
    SWAP_0, SWAP_1, SWAP_2, SWAP_3, SWAP_4, SWAP_5, SWAP_6, SWAP_7, SWAP_8, SWAP_9 = range(70, 80)

    def __init__(self, code: int) -> None:
        self.card: Card | None = None
        self.color: Color | None = None  # the colour in force after the move
        self.swap_with: int | None = code - 70 if code >= 70 else None
        if code < Card.WILD:
            self.card = Card(code)
            self.color = self.card.color
        elif code < 63:
            kind, suit = divmod(code - 55, 4)
            self.card = Card(Card.WILD + kind)
            self.color = Color(suit + 1)

    def __str__(self) -> str:
        if self.card:
            return f"{self.card}:{self.color}" if self.card.is_wild else str(self.card)
        return self.name.lower() if self.swap_with is None else f"swap:{self.swap_with}"

    __repr__ = __str__

    @classmethod
    def parse(cls, text: str) -> Move:
        try:
            return _BY_TEXT[text.strip().lower().replace("-", "_")]
        except KeyError:
            raise ValueError(f"{text!r} is not a move; try R7, W:blue, draw or swap:2") from None

    @classmethod
    def play(cls, card: Card, color: Color | None = None) -> Move:
        """The move that plays `card`. A wild needs the `color` it names."""
        if not card.is_wild:
            return PLAYS_OF[card][0]
        if color is None:
            raise ValueError(f"{card} must name a colour, as in Move.play(card, Color.RED)")
        return PLAYS_OF[card][color - 1]


_BY_TEXT = {str(move).lower(): move for move in Move}
MOVES = {int(move): move for move in Move}
PLAYS_OF: dict[int, tuple[Move, ...]] = {
    int(card): tuple(move for move in Move if move.card is card) for card in Card
}
