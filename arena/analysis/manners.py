"""A bot's general manners, as an author who had studied it would know them."""

from collections import defaultdict
from dataclasses import dataclass

from arena.engine import Card, Decision, Move
from arena.replay.choices import Moment

_SELDOM = 0.01  # nothing is ruled out for never having been seen


@dataclass(frozen=True)
class Manners:
    """How often a bot does each thing when it can."""

    draws_by_choice: float = _SELDOM  # while a coloured card fits
    saves_wilds: float = _SELDOM  # by drawing, when only wilds fit
    spends_wilds: float = _SELDOM  # while it holds the colour, against how readily otherwise
    bluffs: float = 0.1  # the same for a Wild Draw Four
    names_any_color: float = 0.0  # with no thought for its hand
    challenges: float = 0.05
    catches: float = 1.0
    forgets: float = 0.0  # to call UNO


class MannersSeen:
    def __init__(self) -> None:
        self._done, self._chances = defaultdict[str, float](float), defaultdict[str, float](float)

    def note(self, moment: Moment) -> None:
        state, chosen = moment.state, moment.chosen
        legal = state.legal
        if chosen.card and state.hand_sizes[state.to_move] == 2:
            self._count("forgets", not moment.call_uno)
        if chosen.card and chosen.card.is_wild:
            held = {card.color for card in state.hand(state.to_move)} - {None}
            if held:
                self._done["names_any_color"] += chosen.color not in held
                self._chances["names_any_color"] += 1 - len(held) / 4
        if Move.CHALLENGE in legal:
            self._count("challenges", chosen is Move.CHALLENGE)
        elif Move.CATCH in legal:
            self._count("catches", chosen is Move.CATCH)
        elif state.decision in (Decision.TURN, Decision.DRAWN_CARD):
            colored = any(move.card and not move.card.is_wild for move in legal)
            self._count("draws_by_choice" if colored else "saves_wilds", not chosen.card)
            holds = any(card.color is state.color for card in state.hand(state.to_move))
            if Move.WILD_RED in legal and state.decision is Decision.TURN:
                self._count("spends_wilds" if holds else "needs_wilds", chosen.card is Card.WILD)
            if Move.WILD_DRAW_FOUR_RED in legal and state.decision is Decision.TURN:
                self._count("bluffs" if holds else "honest", chosen.card is Card.WILD_DRAW_FOUR)

    def manners(self) -> Manners:
        def rate(name: str, usual: float) -> float:
            return (self._done[name] + 3 * usual) / (self._chances[name] + 3)

        return Manners(
            draws_by_choice=max(_SELDOM, rate("draws_by_choice", 0.05)),
            saves_wilds=max(_SELDOM, rate("saves_wilds", 0.1)),
            spends_wilds=min(1, max(_SELDOM, rate("spends_wilds", 0.1) / rate("needs_wilds", 0.5))),
            bluffs=min(1, rate("bluffs", 0.05) / rate("honest", 0.5)),
            names_any_color=min(1, rate("names_any_color", 0.1)),
            challenges=rate("challenges", Manners.challenges),
            catches=rate("catches", Manners.catches),
            forgets=rate("forgets", 0),
        )

    def _count(self, name: str, done: bool) -> None:
        self._chances[name] += 1
        self._done[name] += done
