"""What a seat has reason to believe about the hidden cards, from its view and their manners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arena.analysis.manners import Manners
from arena.analysis.signs import Guesses, guesses_at, hoarded_wilds
from arena.engine import View
from arena.engine.codes import OF_COLOR
from arena.engine.position import Position
from arena.engine.sample import hidden_from, known_position


@dataclass(frozen=True)
class Belief:
    known: Position  # with only the cards whose place the seat knows
    free: bytes
    unknown: list[Guesses]  # by seat, of its other cards
    hoards: list[float]  # by seat, the chance that one of those is a wild that it has saved
    bluff_chance: float  # of the Wild Draw Four that can be challenged
    manners: Sequence[Manners]  # by seat

    def chance_of_holding(self, seat: int, color: int) -> float:
        if self.known.hand(seat).held & OF_COLOR[color]:
            return 1.0
        first = 13 * (color - 1) + 1
        share = sum(map(self.free.count, range(first, first + 13))) / max(1, len(self.free))
        return 1 - sum(
            chance * (1 - share) ** sum(bool(OF_COLOR[color] & ~cannot) for cannot in guess)
            for guess, chance in self.unknown[seat]
        )


def belief_of(view: View, manners: Sequence[Manners]) -> Belief:
    hidden = hidden_from(view)
    known = known_position(view, hidden, bytes(32))
    unknown = [
        _of_the_newest(max(0, size - len(cards)), guesses)
        for guesses, size, cards in zip(
            guesses_at(view, manners), view.hand_sizes, hidden.hands, strict=True
        )
    ]
    free, hoards = bytes(hidden.free.elements()), hoarded_wilds(view, manners)
    belief = Belief(known, free, unknown, hoards, 0, manners)
    if known.shown is None or known.player == view.seat:
        return belief
    holds = belief.chance_of_holding(known.player, known.claimed)
    bluffs = holds * manners[known.player].bluffs
    return replace(belief, bluff_chance=bluffs / (bluffs + 1 - holds))


def _of_the_newest(count: int, guesses: Guesses) -> Guesses:
    """Any cards that the seat has been shown are the oldest."""
    if len(guesses[0][0]) == count:
        return guesses
    return tuple((((0,) * count + guess)[len(guess) :], chance) for guess, chance in guesses)
