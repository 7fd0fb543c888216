"""House rule: a 7 may swap two hands, and a 0 moves every hand one seat on."""

from arena.engine.codes import (
    DECLINE,
    MAY_DECLINE,
    MAY_SWAP,
    ON_SWAP,
    ROTATED,
    SWAP_0,
    SWAPPED,
    SYMBOL_OF,
)
from arena.engine.position import Position


def take_effect(position: Position) -> bool:
    """After a number card. True if its player must first say whom to swap with."""
    if not position.seven_o:
        return False
    number = SYMBOL_OF[position.face]
    if number == 7:
        position.ask(position.player, ON_SWAP, MAY_SWAP | MAY_DECLINE)
    elif number == 0:
        hands = position.hands
        hands[:] = hands[-position.direction :] + hands[: -position.direction]
        position.note(ROTATED, position.player, 0, 0)
        for seat in range(position.seats):
            position.note_hand(seat)
    return number == 7


def answer(position: Position, move: int) -> None:
    if move != DECLINE:
        hands, player, other = position.hands, position.player, move - SWAP_0
        hands[player], hands[other] = hands[other], hands[player]
        position.note(SWAPPED, player, other, 0)
        position.note_hand(player)
        position.note_hand(other)
