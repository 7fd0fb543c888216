"""Names a poor choice by its kind, and finds the plainest words for many of one kind."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from arena.analysis.cases import Case
from arena.engine import Card, Decision, Move, Symbol

_UNLIKELY = 0.15


class Kind(StrEnum):
    COLOR = "color"
    WILD_TIMING = "wild_timing"
    CARD_CHOICE = "card_choice"
    DRAWING = "drawing"
    CHALLENGE = "challenge"
    UNO_CALL = "uno_call"
    CATCH = "catch"
    STACKING = "stacking"
    SWAP = "swap"
    JUMP_IN = "jump_in"


def kind_of(case: Case, made: Move, better: Move) -> Kind:
    decision, both = case.view.decision, {made, better}
    if made.card and made.card is better.card:
        return Kind.COLOR
    if decision is Decision.PENALTY:
        return Kind.CHALLENGE if Move.CHALLENGE in both else Kind.STACKING
    if decision not in (Decision.TURN, Decision.DRAWN_CARD):
        return Kind(str(decision))
    if both & {Move.DRAW, Move.PASS}:
        return Kind.DRAWING
    return Kind.WILD_TIMING if any(map(_is_wild, both)) else Kind.CARD_CHOICE


def _is_wild(move: Move) -> bool:
    return bool(move.card and move.card.is_wild)


def _is_action(move: Move) -> bool:
    return bool(move.card and Symbol.NINE < move.card.symbol < Symbol.WILD)


def _is_number(move: Move) -> bool:
    return bool(move.card and move.card.symbol <= Symbol.NINE)


def _held(case: Case, move: Move) -> int:
    return sum(card.color is move.color for card in case.view.hand)


def _links(case: Case, move: Move) -> bool:
    card = move.card or Card.WILD
    return any(c.symbol is card.symbol and c.color is not card.color for c in case.view.hand)


def _meets_a_gap(case: Case, move: Move) -> bool:
    view = case.view
    following = (view.seat + view.direction) % len(view.hand_sizes)
    return (
        bool(move.color) and case.belief.chance_of_holding(following, move.color or 0) < _UNLIKELY
    )


def _takes_more_cards(case: Case, move: Move) -> bool:
    sizes = case.view.hand_sizes
    return move.swap_with is not None and sizes[move.swap_with] > min(sizes)


_Test = Callable[[Case, Move], bool]


class _Pattern(NamedTuple):
    """A move that passes the test, where a move of the same kind of choice would not."""

    words: str
    test: _Test


_PATTERNS: dict[Kind, list[_Pattern]] = {
    Kind.COLOR: [
        _Pattern(
            "names a colour that it does not hold with {} of its wilds",
            lambda case, move: not _held(case, move),
        ),
        _Pattern(
            "names a colour other than its longest with {} of its wilds",
            lambda case, move: any(
                _held(case, m) > _held(case, move) for m in case.view.legal if m.card is move.card
            ),
        ),
        _Pattern(
            "passes over a colour that the next seat has shown it lacks {} of the time",
            lambda case, move: not _meets_a_gap(case, move),
        ),
    ],
    Kind.WILD_TIMING: [
        _Pattern(
            "spends a wild {} of the time that a coloured card would do",
            lambda _, move: _is_wild(move),
        ),
        _Pattern(
            "holds a wild back {} of the time that a coloured card will do, however late it is",
            lambda _, move: not _is_wild(move),
        ),
    ],
    Kind.CARD_CHOICE: [
        _Pattern(
            "spends an action card {} of the time that a number would do",
            lambda _, move: _is_action(move),
        ),
        _Pattern(
            "plays a number {} of the time that it could play an action card first",
            lambda _, move: _is_number(move),
        ),
        _Pattern(
            "gives up a card that links two of its colours {} of the time that it need not", _links
        ),
        _Pattern(
            "passes over a colour that the next seat has shown it lacks {} of the time",
            lambda case, move: not _meets_a_gap(case, move),
        ),
    ],
    Kind.DRAWING: [
        _Pattern("draws {} of the time that it could play", lambda _, move: move is Move.DRAW),
        _Pattern("keeps {} of the playable cards it draws", lambda _, move: move is Move.PASS),
        _Pattern(
            "plays a wild {} of the time that it could save it by drawing or keeping it",
            lambda _, move: _is_wild(move),
        ),
    ],
    Kind.CHALLENGE: [
        _Pattern("challenges {} of Wild Draw Fours", lambda _, move: move is Move.CHALLENGE),
        _Pattern(
            "lets {} of Wild Draw Fours go unchallenged, even likely bluffs",
            lambda _, move: move is not Move.CHALLENGE,
        ),
    ],
    Kind.CATCH: [
        _Pattern("lets {} of missed UNO calls pass", lambda _, move: move is Move.LET_PASS)
    ],
    Kind.STACKING: [
        _Pattern("takes {} of the penalties that it could pass on", lambda _, move: not move.card)
    ],
    Kind.SWAP: [
        _Pattern("takes a hand that is not the smallest with {} of its 7s", _takes_more_cards),
        _Pattern("declines {} of its swaps", lambda _, move: move is Move.DECLINE),
    ],
    Kind.JUMP_IN: [
        _Pattern("declines {} of its chances to jump in", lambda _, move: move is Move.DECLINE)
    ],
}
_CHOICES = {
    Kind.COLOR: "choices of a colour",
    Kind.WILD_TIMING: "choices of when to play a wild",
    Kind.CARD_CHOICE: "choices among coloured cards",
    Kind.DRAWING: "choices between playing and drawing",
    Kind.CHALLENGE: "answers to a Wild Draw Four",
    Kind.CATCH: "answers to a missed UNO call",
    Kind.STACKING: "answers to a penalty",
    Kind.SWAP: "swaps",
    Kind.JUMP_IN: "chances to jump in",
}
_MOSTLY, _PARTLY = 0.75, 0.3


class Description(NamedTuple):
    text: str
    test: _Test | None = None  # of the pattern that it names

    def is_shown_by(self, case: Case, made: Move, better: Move) -> bool:
        return not self.test or (self.test(case, made) and not self.test(case, better))


def describe(
    kind: Kind, cost: float, slips: Sequence[tuple[Case, Move, Move, float]], cases: Sequence[Case]
) -> Description:
    """`slips` has each move that was made, the better one, and what it lost."""
    amount = f"about {cost:.{0 if cost >= 2.5 else 1}f} wins in 100 games"
    if kind is Kind.UNO_CALL:
        calls = sum(len(case.view.hand) == 2 and bool(case.chosen.card) for case in cases)
        return Description(
            f"It skips {len(slips) / calls:.0%} of its UNO calls. That costs {amount}."
        )

    def share_of_the_cost(pattern: _Pattern) -> float:
        fitting = (slip[3] for slip in slips if Description(*pattern).is_shown_by(*slip[:3]))
        return sum(fitting) / sum(slip[3] for slip in slips)

    others = [(case, _others(case, kind)) for case in cases]
    others = [(case, moves) for case, moves in others if moves]
    shares = [(share_of_the_cost(pattern), pattern) for pattern in _PATTERNS[kind]]
    # The plainest pattern comes first, and it is preferred if it explains most.
    share, (words, test) = max(shares, key=lambda found: min(found[0], _MOSTLY))
    if share < _PARTLY:
        rate = len(slips) / max(len(slips), len(others))
        return Description(f"It errs in {rate:.0%} of its {_CHOICES[kind]}. That costs {amount}.")
    if "of its" not in words:  # then the rate is of the choices that could have gone either way
        others = [(c, ms) for c, ms in others if len({test(c, m) for m in (c.chosen, *ms)}) > 1]
    rate = sum(test(case, case.chosen) for case, _ in others) / max(1, len(others))
    subject = "That costs" if share >= _MOSTLY else f"That and other poor {_CHOICES[kind]} cost"
    return Description(f"It {words.format(f'{rate:.0%}')}. {subject} {amount}.", test)


def _others(case: Case, kind: Kind) -> list[Move]:
    made = case.chosen
    return [m for m in case.view.legal if m is not made and kind_of(case, made, m) is kind]
