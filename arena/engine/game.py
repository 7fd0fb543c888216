"""A game: one round or several, with its scores and final ranks."""

from collections.abc import Sequence

from arena.engine.round import Round
from arena.engine.rules import Rules, Scoring
from arena.engine.shuffle import derive, seed_key


class Game:
    """Play `round` until it is over, call `finish_round`, and repeat until `ranks` is set."""

    __slots__ = ("_key", "ranks", "round", "round_number", "rules", "scores", "seats")

    def __init__(self, rules: Rules, seats: int, seed: int | bytes = 0) -> None:
        rules.check_seats(seats)
        self.rules = rules
        self.seats = seats
        self.scores: tuple[int, ...] = (0,) * seats
        self.ranks: tuple[int, ...] | None = None  # by seat; 1 is best
        self.round_number = 0
        self._key = seed if isinstance(seed, bytes) else seed_key(seed)
        self._deal()

    def finish_round(self) -> None:
        """Score the round that has just ended, then deal the next one or rank the seats."""
        winner = self.round.winner
        if winner is None or self.ranks:
            raise ValueError("there is no finished round waiting to be scored")
        held = self.round.hand_points
        scoring = self.rules.scoring
        scores = list(self.scores)
        if scoring is Scoring.LOWEST:
            scores = [score + points for score, points in zip(scores, held, strict=True)]
        else:
            scores[winner] += sum(held) - held[winner]
        self.scores = tuple(scores)
        if scoring is Scoring.SINGLE:
            self.ranks = ranks_of([-1 if s == winner else p for s, p in enumerate(held)])
        elif max(scores) < self.rules.target:
            self._deal()
        else:
            self.ranks = ranks_of(scores if scoring is Scoring.LOWEST else [-s for s in scores])

    def _deal(self) -> None:
        self.round_number += 1
        key = derive(self._key, b"round", self.round_number)
        self.round = Round(self.rules, self.seats, key, dealer=self.round_number - 2)


def ranks_of(costs: Sequence[int]) -> tuple[int, ...]:
    """Rank 1 goes to the lowest cost; equal costs share a rank."""
    ordered = sorted(costs)
    return tuple([ordered.index(cost) + 1 for cost in costs])
