"""House rule: a 7 may swap two hands, and a 0 moves every hand one seat on."""

from arena.engine.events import Event, EventKind, hands_received
from arena.engine.moves import Move


def swap_choices(player: int, direction: int, seats: int) -> tuple[Move, ...]:
    others = ((player + direction * distance) % seats for distance in range(1, seats))
    return (*(Move(Move.SWAP_0 + seat) for seat in others), Move.DECLINE)


def swap(hands: list[bytearray], player: int, other: int) -> list[Event]:
    hands[player], hands[other] = hands[other], hands[player]
    return [Event(EventKind.SWAPPED, player, other=other), *hands_received(hands, (player, other))]


def rotate(hands: list[bytearray], player: int, direction: int) -> list[Event]:
    hands[:] = hands[-direction:] + hands[:-direction]
    return [Event(EventKind.ROTATED, player), *hands_received(hands, range(len(hands)))]
