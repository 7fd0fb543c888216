"""One seat's cards."""

from arena.engine.codes import COLOR_OF, LOWEST, ONE, POINTS_OF
from arena.engine.tape import Tape


class Hand:
    def __init__(self) -> None:
        self.copies = bytearray(55)  # by card
        self.held = 0  # the same cards, as a set
        self.size = 0

    def add(self, card: int) -> None:
        self.copies[card] += 1
        self.held |= ONE << card
        self.size += 1

    def remove(self, card: int) -> None:
        left = self.copies[card] = self.copies[card] - 1
        if not left:
            self.held ^= ONE << card
        self.size -= 1

    def become(self, other: "Hand") -> None:
        self.copies[:] = other.copies
        self.held, self.size = other.held, other.size

    def write(self, tape: Tape) -> None:
        """In card order."""
        rest = self.held
        while rest:
            card = LOWEST[(rest & -rest) % 67]
            rest &= rest - 1
            for _ in range(self.copies[card]):
                tape.put(card)

    def cards(self) -> bytes:
        tape = Tape(self.size)
        self.write(tape)
        return tape.written()

    def points(self) -> int:
        total, rest = 0, self.held
        while rest:
            card = LOWEST[(rest & -rest) % 67]
            rest &= rest - 1
            total += POINTS_OF[card] * self.copies[card]
        return total

    def by_color(self) -> int:
        """How many cards it has of each colour, in one byte for each; the wilds' is the lowest."""
        counts, rest = 0, self.held
        while rest:
            card = LOWEST[(rest & -rest) % 67]
            rest &= rest - 1
            counts += (ONE << 8 * COLOR_OF[card]) * self.copies[card]
        return counts
