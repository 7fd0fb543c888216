"""What a seat has reason to believe about the hidden cards, from its view alone.

It also knows its rivals' general manners, as an author who had studied them would.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from arena.engine import Card, Decision, EventKind, Move, View
from arena.engine.codes import FITS, OF_COLOR
from arena.engine.position import Position
from arena.engine.sample import hidden_from, known_position
from arena.replay.choices import Moment

_RELIABLE = 0.3  # a sign that misleads less often than this is taken at its word


@dataclass(frozen=True)
class Manners:
    """How often a bot does each thing when it can."""

    draws_by_choice: float = 0.0  # of its draws
    spends_wilds: float = 0.0  # of its wilds: while it held the colour
    bluffs: float = 0.1  # against how readily it plays an honest Wild Draw Four
    challenges: float = 0.05
    catches: float = 1.0
    forgets: float = 0.0  # to call UNO


class MannersSeen:
    def __init__(self) -> None:
        self._done, self._chances = Counter[str](), Counter[str]()

    def note(self, moment: Moment) -> None:
        state, chosen = moment.state, moment.chosen
        legal = state.legal
        if chosen.card and state.hand_sizes[state.to_move] == 2:
            self._count("forgets", not moment.call_uno)
        if Move.CHALLENGE in legal:
            self._count("challenges", chosen is Move.CHALLENGE)
        elif Move.CATCH in legal:
            self._count("catches", chosen is Move.CATCH)
        elif state.decision is Decision.TURN:
            self._count("draws_by_choice", chosen is Move.DRAW)
            if any(move.card and move.card.is_wild for move in legal):
                holds = any(card.color is state.color for card in state.hand(state.to_move))
                if chosen.card and chosen.card.is_wild:
                    self._count("spends_wilds", holds)
                if Move.WILD_DRAW_FOUR_RED in legal:
                    self._count("bluffs" if holds else "honest", chosen.card is Card.WILD_DRAW_FOUR)

    def manners(self) -> Manners:
        def rate(name: str, usual: float) -> float:
            return (self._done[name] + 3 * usual) / (self._chances[name] + 3)

        # A seat has to draw about once for every three turns on which it could play.
        by_choice = rate("draws_by_choice", 0)
        return Manners(
            draws_by_choice=by_choice / (by_choice + 1 / 3),
            spends_wilds=rate("spends_wilds", 0),
            bluffs=min(1, rate("bluffs", 0.05) / rate("honest", 0.5)),
            challenges=rate("challenges", Manners.challenges),
            catches=rate("catches", Manners.catches),
            forgets=rate("forgets", 0),
        )

    def _count(self, name: str, done: bool) -> None:
        self._chances[name] += 1
        self._done[name] += done


@dataclass(frozen=True)
class Belief:
    known: Position  # with only the cards whose place the seat knows
    free: bytes
    unknown: list[list[int]]  # for each seat and each unknown card, the set that it cannot be
    bluff_chance: float  # of the Wild Draw Four that can be challenged
    manners: Sequence[Manners]  # by seat

    def chance_of_holding(self, seat: int, color: int) -> float:
        if self.known.hand(seat).held & OF_COLOR[color]:
            return 1.0
        first = 13 * (color - 1)
        share = sum(map(self.free.count, range(first + 1, first + 14))) / max(1, len(self.free))
        return 1 - (1 - share) ** sum(
            not (cannot >> first + 1 & 1) for cannot in self.unknown[seat]
        )


def belief_of(view: View, manners: Sequence[Manners]) -> Belief:
    hidden = hidden_from(view)
    known = known_position(view, hidden, bytes(32))
    unknown = [
        (ruled_out + [0] * size)[: max(0, size - len(cards))]
        for ruled_out, size, cards in zip(
            _ruled_out(view, manners), view.hand_sizes, hidden.hands, strict=True
        )
    ]
    free = bytes(hidden.free.elements())
    belief = Belief(known, free, unknown, 0, manners)
    if known.shown is None or known.player == view.seat:
        return belief
    holds = belief.chance_of_holding(known.player, known.claimed)
    bluffs = holds * manners[known.player].bluffs
    return Belief(known, free, unknown, bluffs / (bluffs + 1 - holds), manners)


def _ruled_out(view: View, manners: Sequence[Manners]) -> list[list[int]]:
    """Each seat's cards, oldest first, as the sets that its draws and wilds have ruled out."""
    hands: list[list[int]] = [[0] * view.rules.hand_size for _ in view.hand_sizes]
    face, rng = 0, Random(len(view.history))
    for kind, seat, card, color, number, _, _ in view.history:
        hand, own = hands[seat], manners[seat]
        if card and color:
            if kind is not EventKind.TURNED_UP and hand:
                if not (able := [at for at, cannot in enumerate(hand) if not cannot >> card & 1]):
                    hand[:], able = [0] * len(hand), [0]
                del hand[rng.choice(able)]
                if card is Card.WILD and face and own.spends_wilds < _RELIABLE:
                    hand[:] = [cannot | OF_COLOR[Move(face).color or 0] for cannot in hand]
            face = Move.play(card, color)
        elif kind is EventKind.DREW or kind is EventKind.PASSED:
            if own.draws_by_choice < _RELIABLE:
                hand[:] = [cannot | FITS[face] for cannot in hand]
            hand += [0] * number
        elif kind is EventKind.TOOK_PENALTY:
            hand += [0] * number
        elif kind is EventKind.RECEIVED_HAND:
            hand[:] = [0] * number
    return hands
