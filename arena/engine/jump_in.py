"""House rule: the twin of a number card just played may be played out of turn."""


def twin_holder(hands: list[bytearray], card: int, next_seat: int) -> int | None:
    """The seat to offer the jump to. The next seat needs no offer: its turn is coming."""
    for seat, hand in enumerate(hands):
        if seat != next_seat and card in hand:
            return seat
    return None
