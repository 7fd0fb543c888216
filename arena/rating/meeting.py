"""A match as the statistics see it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Meeting:
    order: int  # any number that is unique and does not depend on when the match finished
    players: tuple[int, ...]
    ranks: bytes  # indexed [deal][leg][player]
    deck: int = 0  # meetings with the same deck play the same cards in deals of the same number
    first_deal: int = 0

    @property
    def deals(self) -> int:
        return len(self.ranks) // len(self.players) ** 2

    def rank_grid(self) -> NDArray[np.uint8]:
        seats = len(self.players)
        return np.frombuffer(self.ranks, np.uint8).reshape(-1, seats, seats)

    def wins(self) -> Floats:
        """Games won, indexed [deal][player]."""
        return np.asarray(np.einsum("dlp->dp", self.rank_grid() == 1, dtype=float))
