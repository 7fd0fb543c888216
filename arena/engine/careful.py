"""A quick way to play, close to `counter` without its card counting, for playing rounds out.

A move is valued by what follows it, so saving a card shows its worth only if the play that follows
knows how to use it. `greedy` does not.

The card of the highest worth is played. A worth is a sum of weights that have no unit, and only
their order matters. `rival` is the next player's number of cards, so a weight that is divided by it
grows as they near the end. `benchmarks.reviews` shows what a change to one does.
"""

from arena.engine import policies
from arena.engine.cards import Card, Symbol
from arena.engine.codes import (
    COLOR_OF,
    FITS,
    LOWEST,
    MOVE_AT,
    OF_COLOR,
    ON_PENALTY,
    ON_SWAP,
    ONE,
    SKIP,
    SYMBOL_OF,
    WILD,
    WILD_DRAW_FOUR,
    set_of,
)
from arena.engine.hand import Hand
from arena.engine.position import Position

_ENDS_THE_TURN = set_of(c for c in Card if c.symbol <= Symbol.NINE or c is Card.WILD)
_ACTIONS = set_of(card for card in Card if Symbol.NINE < card.symbol < Symbol.WILD)
_PARTNERS = tuple(
    set_of(c for c in Card if card and c.symbol is Card(card).symbol and c != card)
    for card in range(Card.WILD)
)
# In hundredths, by the size of a hand: the chance that it holds a given colour.
# Each card has another colour 77 times in 100.
_ANSWERS = bytes(round(100 - 100 * 0.77**size) for size in range(109))
_LONGEST_RUN = 5


def careful_move(position: Position) -> int:
    cards = position.playable()
    if position.decision == ON_SWAP or not (cards & cards - 1 or cards >> WILD):
        return policies.greedy_move(position)
    seat = position.to_move
    hand, rival = position.hand(seat), position.hand(position.after(seat)).size
    colors, ending = hand.by_color(), hand.held & _ENDS_THE_TURN
    may_run = position.seats == 2 and hand.size <= _LONGEST_RUN and not ending & ending - 1
    exposed = position.challenges and position.decision != ON_PENALTY
    best, best_worth = 0, -100_000
    while cards:
        card = LOWEST[(cards & -cards) % 67]
        cards &= cards - 1
        move = card
        if card >= WILD:
            move = MOVE_AT[card] + policies.longest_color(colors) - 1
            worth = _wild_worth(card, hand.size, rival, colors & 255)
            if card == WILD_DRAW_FOUR and exposed and position.holds_the_color(seat):
                worth -= 100  # it is a bluff, and can be challenged
        else:
            left = (colors >> 8 * COLOR_OF[card] & 255) - 1
            worth = _worth(card, hand, rival, left)
            if COLOR_OF[card] != COLOR_OF[position.face]:
                worth -= 19  # the rival may just have shown that they lack the present colour
        if may_run and _goes_out(hand, card):
            worth += 10_000  # which outweighs all else
        if worth > best_worth:
            best, best_worth = move, worth
    return best


def _wild_worth(card: int, size: int, rival: int, wilds: int) -> int:
    worth = -900 + 593 // rival + 929 // size  # it is saved until somebody is nearly out
    if wilds > 1:
        worth += 75  # there is another to fall back on
    if wilds == size:
        worth -= 548  # with only wilds in hand, this one offset applies to them all
    if card == WILD_DRAW_FOUR:
        return worth + 640 // rival - 523  # saved for longer still, to stop a rival going out
    return worth - 5 * _ANSWERS[rival]  # naming a colour stops only a small hand


def _worth(card: int, hand: Hand, rival: int, left: int) -> int:
    """`left` is how many more of its colour the hand has."""
    partners, own_color = _PARTNERS[card], OF_COLOR[COLOR_OF[card]]
    linked = hand.held & partners != 0  # the hand has its symbol in another colour
    worth = -30 * min(left, 3)  # a long colour can wait, since it will fit again
    if SYMBOL_OF[card] < SKIP:
        worth -= _ANSWERS[rival] + 11 * _ANSWERS[rival] // rival  # a number gives the turn away
        if linked:
            worth -= 183  # it is a bridge between two colours
        if hand.copies[card] > 1:
            worth += 55  # its copy fits wherever it does
        if not left:
            worth += 161 - 228 // hand.size  # a lone card is shed, except from the last few
        return worth
    worth += -241 + 331 // rival + 548 // hand.size  # an action card, too, is saved for the end
    if linked:
        worth -= 371  # it can be played in a run with its partner
    elif not left:
        worth -= 179  # nothing could follow it
    numbers = hand.held & own_color & ~_ACTIONS
    if numbers & numbers - 1:
        return worth + 52  # a number can follow it, and another remains
    return worth - 28 if numbers else worth


def _goes_out(hand: Hand, card: int) -> bool:
    """Whether the whole hand can follow the card before a single rival has another turn."""
    if hand.size == 1 or ONE << card & _ENDS_THE_TURN:
        return hand.size == 1
    hand.remove(card)
    fitting = FITS[card] if card < WILD else -1
    rest, found = hand.held & fitting, False
    while rest and not found:
        found = _goes_out(hand, LOWEST[(rest & -rest) % 67])
        rest &= rest - 1
    hand.add(card)
    return found
