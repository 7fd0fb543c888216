"""Two hidden layers, and a direct line from the inputs to the score."""

import numpy as np
from senses import Array

Weights = dict[str, Array]


def layers(weights: Weights, rows: Array) -> tuple[Array, Array, Array]:
    """The last is a score for each row."""
    first = rows @ weights["first"]
    first += weights["first_bias"]
    second = np.maximum(first, 0, out=first) @ weights["second"]
    second += weights["second_bias"]
    np.maximum(second, 0, out=second)
    return first, second, second @ weights["last"] + rows @ weights["direct"]
