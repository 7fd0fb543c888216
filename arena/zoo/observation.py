"""A seat's view as numbers."""

import numpy as np
from numpy.typing import NDArray

from arena.engine import Card, Decision, Move, View
from arena.engine.knowledge import Knowledge
from arena.engine.rules import MAX_SEATS

Observation = dict[str, NDArray[np.int8]]
ACTIONS = max(Move) + 1
_CARDS = len(Card)
_TOP, _COLOR = 2 * _CARDS, 3 * _CARDS
_DECISION = _COLOR + 4
_SIZES = _DECISION + len(Decision)
OBSERVATION_SIZE = _SIZES + MAX_SEATS + 3


def observe(view: View) -> Observation:
    knowledge = Knowledge(len(view.hand_sizes))
    knowledge.learn(view.history)
    numbers = np.zeros(OBSERVATION_SIZE, np.int8)
    for start, cards in ((0, view.hand), (_CARDS, knowledge.discards)):
        numbers[start : start + _CARDS] = np.bincount([0, *cards], minlength=_CARDS + 1)[1:]
    numbers[[_TOP + view.top - 1, _COLOR + view.color - 1]] = 1
    if view.decision:
        numbers[_DECISION + view.decision - 1] = 1
    sizes = view.hand_sizes[view.seat :] + view.hand_sizes[: view.seat]
    numbers[_SIZES : _SIZES + len(sizes)] = sizes
    numbers[-3:] = view.direction == 1, view.draw_pile_size, view.pending_draw
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(view.legal)] = 1
    return {"observation": numbers, "action_mask": mask}
