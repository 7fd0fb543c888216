"""Cards, moves, decisions and events as plain numbers, which is how the core holds them.

A set of cards is a number with one bit for each kind. The moves on offer are one such number too:
the cards that may be played, a bit for each other answer, and bit 0 for "swap with any other seat".
"""

from collections.abc import Iterable

from arena.engine.cards import Card, Color, Symbol
from arena.engine.events import EventKind
from arena.engine.moves import MOVES, PLAYS_OF, Decision, Move

ON_TURN, ON_DRAWN_CARD, ON_PENALTY, ON_CATCH, ON_SWAP, ON_JUMP_IN = map(int, Decision)
DRAW, PASS, ACCEPT, CHALLENGE, CATCH, LET_PASS, DECLINE, SWAP_0 = range(Move.DRAW, Move.SWAP_1)
SKIP, REVERSE, DRAW_TWO = range(Symbol.SKIP, Symbol.WILD)
WILD, WILD_DRAW_FOUR = int(Card.WILD), int(Card.WILD_DRAW_FOUR)
(
    TURNED_UP, PLAYED, JUMPED_IN, DREW, TOOK_PENALTY, PASSED, SKIPPED, CALLED_UNO, CAUGHT,
    CHALLENGE_WON, CHALLENGE_LOST, SWAPPED, ROTATED, RECEIVED_HAND, RESHUFFLED, ROUND_WON,
    ROUND_STOPPED,
) = map(int, EventKind)  # fmt: skip

ONE = 1  # compiled, it has 64 bits, which a literal would not
_NEVER_OFFERED = 62


def set_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


def _place(move: Move) -> int:
    return move.card or (0 if move >= SWAP_0 else move - DRAW + WILD_DRAW_FOUR + 1)


def _fits(card: Card, face: Move) -> bool:
    assert face.card
    return card.is_wild or card.color is face.color or card.symbol is face.card.symbol


def _table(values: dict[int, int], otherwise: int = 0) -> bytes:
    return bytes(values.get(code, otherwise) for code in range(256))


# A face is the move that put the top card down: it holds the card and the colour in force.
_FACES = {code: move for code, move in MOVES.items() if move.card}
_CARDS: dict[int, Card] = {c: m.card for c, m in _FACES.items() if m.card} | {c: c for c in Card}

# By card or face.
CARD_OF = _table({**_CARDS})
COLOR_OF = _table({code: move.color or 0 for code, move in _FACES.items()})
SYMBOL_OF = _table({code: card.symbol for code, card in _CARDS.items()})
POINTS_OF = _table({code: card.points for code, card in _CARDS.items()})
FITS = tuple(
    set_of(card for card in Card if _fits(card, _FACES[code])) if code in _FACES else 0
    for code in range(DRAW)
)
OF_COLOR = tuple(set_of(card for card in Card if card.color is c) for c in (None, *Color))

# A move's bit in an offer, and a bit's first move.
PLACE_OF = _table({code: _place(move) for code, move in MOVES.items()}, _NEVER_OFFERED)
MOVE_AT = _table(
    {_place(move): move for move in Move if move >= DRAW}
    | {card: plays[0] for card, plays in PLAYS_OF.items()}
    | {0: SWAP_0}
)
ALL_CARDS = set_of(Card)
MAY_DRAW, MAY_PASS, MAY_ACCEPT, MAY_CHALLENGE, MAY_CATCH, MAY_LET_PASS, MAY_DECLINE, MAY_SWAP = (
    1 << PLACE_OF[move] for move in range(DRAW, SWAP_0 + 1)
)
# LOWEST[(bits & -bits) % 67] is the lowest bit's place, since the powers of 2 all differ modulo 67.
LOWEST = _table({2**place % 67: place for place in range(64)})
