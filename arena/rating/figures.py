"""What the standings say of one bot. Every rendering of a standing starts from this list."""

from pydantic import BaseModel, ConfigDict


class Figures(BaseModel):
    """The defaults are those of a bot that has not played."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    rank: int
    mu: float = 25
    sigma: float = 25 / 3
    score: float = 0
    games: int = 0
    wins: int = 0
    win_rate: float = 0
    interval: tuple[float, float] = (0, 1)
    best_rank: int
    worst_rank: int
    tied_with_next: bool = False
    provisional: bool = True
    faults: int = 0
    walkovers: int = 0
    linked: bool = False
    field_win_rate: float = 0
    field_interval: tuple[float, float] = (0, 1)

    @property
    def shown_rank(self) -> int | None:
        """A bot that no result links to the others has none."""
        return self.rank if self.linked else None
