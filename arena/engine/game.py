"""A game: one round or several, with its scores and final ranks."""

from collections.abc import Sequence

from arena.engine.position import Position
from arena.engine.round import Round, position_of
from arena.engine.rules import Rules, Scoring
from arena.engine.shuffle import derive, seed_key

_SINGLE, _LOWEST = Scoring.SINGLE, Scoring.LOWEST


class Game:
    """Play `round` until it is over, call `finish_round`, and repeat until `ranks` is set.

    `dealer` deals the first round, and the deal then moves one seat on with each round.
    """

    __slots__ = ("_dealer", "_key", "ranks", "round", "round_number", "rules", "scores", "seats")

    def __init__(
        self, rules: Rules, seats: int, seed: int | bytes = 0, *, dealer: int = -1
    ) -> None:
        rules.check_seats(seats)
        self.rules = rules
        self.seats = seats
        self.scores: tuple[int, ...] = (0,) * seats
        self.ranks: tuple[int, ...] | None = None  # by seat; 1 is best
        self.round_number = 0
        self._key = seed if isinstance(seed, bytes) else seed_key(seed)
        self._dealer = dealer
        self._deal()

    def finish_round(self) -> None:
        """Score the round that has just ended, then deal the next one or rank the seats."""
        ended = position_of(self.round)
        if ended.winner < 0 or self.ranks:
            raise ValueError("there is no finished round waiting to be scored")
        scoring = self.rules.scoring
        scores = self.scores = _scores_after(ended, tuple(self.scores), scoring is _LOWEST)
        if scoring is _SINGLE:
            self.ranks = _ranks_after(ended)
        elif max(scores) < self.rules.target:
            self._deal()
        else:
            self.ranks = ranks_of(scores if scoring is _LOWEST else [-s for s in scores])

    def _deal(self) -> None:
        self.round_number += 1
        key = derive(self._key, b"round", self.round_number)
        self.round = Round(self.rules, self.seats, key, dealer=self._dealer)
        self._dealer += 1


def _scores_after(ended: Position, scores: tuple[int, ...], lowest: bool) -> tuple[int, ...]:
    totals = list(scores)
    if lowest:
        for seat in range(ended.seats):
            totals[seat] += ended.hand(seat).points()
    else:
        totals[ended.winner] += ended.points_won()
    return tuple(totals)


def _ranks_after(ended: Position) -> tuple[int, ...]:
    """The winner is first, and the others follow by the points left in their hands."""
    if ended.seats == 2:
        return (2, 1) if ended.winner else (1, 2)
    seats = range(ended.seats)
    return ranks_of([-1 if seat == ended.winner else ended.hand(seat).points() for seat in seats])


def twin_of(game: Game) -> Game:
    """A copy, which is quicker than dealing the same cards again."""
    twin = Game.__new__(Game)
    twin.rules, twin.seats, twin.scores, twin.ranks = (
        game.rules,
        game.seats,
        game.scores,
        game.ranks,
    )
    twin.round_number, twin.round = game.round_number, game.round.copy()
    twin._key, twin._dealer = game._key, game._dealer  # noqa: SLF001
    return twin


def ranks_of(costs: Sequence[int]) -> tuple[int, ...]:
    """Rank 1 goes to the lowest cost; equal costs share a rank."""
    ordered = sorted(costs)
    return tuple([ordered.index(cost) + 1 for cost in costs])
