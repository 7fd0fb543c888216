"""How alike bots play, from their choices in the same positions.

Simple bots agree because there are few simple ways to play. So each bot is first explained, as
far as it can be, by a short list of priorities. Agreement is a lead only where that fails.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.engine import Card, Move, Round, Symbol

_PRIORITIES = 5  # in a simple way to play
_SEARCH_WIDTH = 2
_CONSENSUS = 0.9  # where this much of the field makes one choice, agreeing says nothing
_LEAST_QUIRKS = 25
_LEAST_AGREEMENT = 0.93
_LEAST_SHARED_QUIRKS = 0.8
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Positions:
    """The long axis comes last, since numpy is slow to reduce many short rows."""

    moves: NDArray[np.uint8]  # [legal move][position], padded with 0
    traits: NDArray[np.int16]  # [trait][legal move][position]


@dataclass(frozen=True)
class Style:
    choices: bytes  # a move's number for each position, or 0
    quirks: bytes  # 1 where the bot's best simple explanation fails


@dataclass(frozen=True)
class Likeness:
    agreement: float  # where the field disagrees
    shared_quirks: list[int]  # positions in which both make the same unexplained choice
    flagged: bool


def describe(positions: Iterable[Round]) -> Positions:
    # A move's number is a trait too, since it is the order in which moves are offered.
    listed = [[(move, move, *_traits(state, move)) for move in state.legal] for state in positions]
    grid = np.zeros((len(listed), max(map(len, listed)), len(listed[0][0])), np.int16)
    for index, moves in enumerate(listed):
        grid[index, : len(moves)] = moves
    grid = np.ascontiguousarray(grid.T)
    return Positions(grid[0].astype(np.uint8), np.concatenate([grid[1:], -grid[1:]]))


def style_of(positions: Positions, choices: bytes) -> Style:
    chosen = positions.moves == np.frombuffer(choices, np.uint8)
    legal = positions.moves > 0
    chosen &= legal

    def narrowed(left: Flags, trait: NDArray[np.int16]) -> Flags:
        values = np.where(left, trait, -1000)
        return np.asarray(values == values.max(0))

    def fit(left: Flags) -> tuple[float, int]:
        """The chance of picking the bot's move from those left, and how often it is left at all."""
        kept = (left & chosen).any(0)
        return float((kept / left.sum(0, np.uint8)).sum()), int(kept.sum())

    def explained(left: Flags, by_last: bool) -> Flags:
        place = len(left) - 1 - left[::-1].argmax(0) if by_last else left.argmax(0)
        return np.asarray(chosen[place, np.arange(len(place))])

    tried, best = [legal], {fit(legal): legal}
    for _ in range(_PRIORITIES):
        narrower = (narrowed(left, trait) for left in best.values() for trait in positions.traits)
        options = {score: left for left in narrower if (score := fit(left)) not in best}
        # A move once ruled out stays out, so the most careful lists go on beside the best fitting.
        careful = sorted(options, key=lambda score: score[::-1])
        kept = sorted(options)[-_SEARCH_WIDTH:] + careful[-_SEARCH_WIDTH:]
        best = {score: options[score] for score in kept}
        tried += best.values()
    simple = max(
        (explained(left, by_last) for left in tried for by_last in (False, True)), key=np.sum
    )
    return Style(choices, (chosen.any(0) & ~simple).tobytes())


class Field:
    def __init__(self, styles: Sequence[Style]) -> None:
        self._choices = np.array([np.frombuffer(style.choices, np.uint8) for style in styles])
        self._quirks = np.array([np.frombuffer(style.quirks, bool) for style in styles])
        voices = np.unique(self._choices, axis=0)  # so that many copies make no consensus
        most = np.array([np.bincount(column).max() for column in voices.T])
        self._disputed = most < _CONSENSUS * len(voices)

    def compare(self, one: int, other: int) -> Likeness:
        first, second = self._choices[one], self._choices[other]
        asked = self._disputed & (first > 0) & (second > 0)
        agree = asked & (first == second)
        quirks = asked & (self._quirks[one] | self._quirks[other])
        shared = agree & self._quirks[one] & self._quirks[other]
        agreement = float(agree.sum() / max(1, asked.sum()))
        telling = (
            shared.sum() >= _LEAST_QUIRKS
            and (agree & quirks).sum() >= _LEAST_SHARED_QUIRKS * quirks.sum()
        )
        flagged = bool(telling and agreement >= _LEAST_AGREEMENT)
        return Likeness(agreement, np.flatnonzero(shared).tolist() if flagged else [], flagged)


def _traits(state: Round, move: Move) -> tuple[int, ...]:
    """What a beginner's bot goes by."""
    hand, card = state.hand(state.to_move), move.card
    if card is None:
        swap = -1 if move.swap_with is None else state.hand_sizes[move.swap_with]
        return (0, move is Move.CHALLENGE, swap, -move, *[0] * 12)
    in_color = sum(other.color == move.color for other in hand)
    wild, action = card.is_wild, card.symbol > Symbol.NINE
    return (
        1,
        0,
        0,
        move,
        wild,
        action,
        action and not wild,
        card is Card.WILD_DRAW_FOUR,
        card.symbol in (Symbol.DRAW_TWO, Symbol.WILD_DRAW_FOUR),
        card.points,
        card.symbol,
        in_color,
        in_color * wild,
        0 if wild else in_color,
        move.color == state.color,
        (move.color or 0) if wild else 0,
    )
