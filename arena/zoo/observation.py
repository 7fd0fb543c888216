"""A seat's view as numbers."""

import numpy as np
from numpy.typing import NDArray

from arena.engine import View
from arena.engine.knowledge import Knowledge
from arena.zoo import layout

Observation = dict[str, NDArray[np.int8]]


def observe(view: View) -> Observation:
    knowledge, kinds = Knowledge(len(view.hand_sizes)), layout.DISCARDS_AT
    knowledge.learn(view.history)
    numbers = np.zeros(layout.OBSERVATION_SIZE, np.int8)
    for start, cards in ((0, view.hand), (layout.DISCARDS_AT, knowledge.discards)):
        numbers[start : start + kinds] = np.bincount([0, *cards], minlength=kinds + 1)[1:]
    numbers[[layout.TOP_AT + view.top - 1, layout.COLOR_AT + view.color - 1]] = 1
    if view.decision:
        numbers[layout.DECISION_AT + view.decision - 1] = 1
    sizes = view.hand_sizes[view.seat :] + view.hand_sizes[: view.seat]
    numbers[layout.SIZES_AT : layout.SIZES_AT + len(sizes)] = sizes
    numbers[layout.REST_AT :] = view.direction == 1, view.draw_pile_size, view.pending_draw
    mask = np.zeros(layout.ACTIONS, np.int8)
    mask[list(view.legal)] = 1
    return {"observation": numbers, "action_mask": mask}
