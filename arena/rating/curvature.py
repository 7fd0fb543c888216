"""How firmly the results hold the ratings together, and the doubt that this leaves.

Each pair that has met is joined as by a spring, and the prior ties every player to its start.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from arena.rating.intervals import Z, student
from arena.rating.meeting import Floats

_Players = NDArray[np.int32]
_SIGNS = np.array([-1, 1], np.float32)
_SAMPLES = 16
_SAMPLES_SETTLED = 0.003  # enough to find two groups that have hardly met


@dataclass(frozen=True)
class Covariance:
    """It is `diag(private) + shared @ shared.T`, with a row for each player."""

    private: Floats
    shared: Floats

    def of(self, players: NDArray[np.intp]) -> "Covariance":
        return Covariance(self.private[players], self.shared[players])

    def of_sums(self, weights: Floats) -> Floats:
        """Returns the variance of each row's weighted sum of the means."""
        return np.asarray(weights**2 @ self.private + ((weights @ self.shared) ** 2).sum(1))

    def of_gaps(self, rows: slice) -> Floats:
        """Returns the variance of the gap between each of these players and every player."""
        whole = self._variances
        return np.asarray(whole[rows, None] + whole - 2 * self.shared[rows] @ self.shared.T)

    @cached_property
    def _variances(self) -> Floats:
        return np.asarray(self.private + (self.shared**2).sum(1))


class Dense:
    """Exact, in a time that grows with the cube of the players."""

    SETTLED: ClassVar = 1e-7  # sigmas

    def __init__(
        self, players: int, one: _Players, other: _Players, stiffness: Floats, prior: float
    ) -> None:
        cells = one.astype(np.intp) * players + other
        springs = np.bincount(cells, stiffness, players**2).reshape(players, players)
        springs = springs + springs.T
        self._matrix = np.diag(springs.sum(1) + prior) - springs

    def solve(self, pulls: Floats) -> Floats:
        return np.asarray(np.linalg.solve(self._matrix, pulls), float)

    def covariance(self) -> Covariance:
        root = np.linalg.inv(np.linalg.cholesky(self._matrix)).T
        return Covariance(np.zeros(len(root)), np.asarray(root, float))


class Sparse:
    """By conjugate gradients, in a time that grows with the number of springs."""

    SETTLED: ClassVar = 0.1  # sigmas; only bots that hardly ever win or lose still move by then

    def __init__(
        self, players: int, one: _Players, other: _Players, stiffness: Floats, prior: float
    ) -> None:
        from scipy.sparse import coo_array  # only a server has it

        self._springs = coo_array((stiffness, (one, other)), (players, players))
        self._back, self._prior = self._springs.T, prior
        self._diagonal = self._neighbours(np.ones(players)) + prior

    def solve(self, pulls: Floats) -> Floats:
        return self._moved_by(pulls, self._neighbours, rtol=1e-3, atol=1e-3)

    def covariance(self) -> Covariance:
        """A player's doubt is its own, given its rivals, plus theirs, which is sampled.

        It leaves out that two who have met err together, and so errs towards doubt.
        """
        from scipy.sparse import triu

        springs = self._springs.astype(np.float32).tocsr()
        springs += springs.T
        rng, players = np.random.default_rng(0), len(self._diagonal)
        # A spring's random push is a product of signs, so that one multiplication makes them all.
        pushes = triu(springs)
        pushes.data = np.sqrt(pushes.data) * rng.choice(_SIGNS, pushes.nnz)
        signs, loose = rng.choice(_SIGNS, (2, players, _SAMPLES))
        pulls = signs * (pushes @ signs - pushes.T @ signs) + self._prior**0.5 * loose

        def neighbours(moves: Floats) -> Any:
            return springs @ moves.astype(np.float32)

        moves = self._moved_by(pulls, neighbours, rtol=0, atol=_SAMPLES_SETTLED)
        widened = student(Z, np.array(_SAMPLES + 1.0)) / Z / _SAMPLES**0.5  # since they are few
        return Covariance(1 / self._diagonal, widened * neighbours(moves) / self._diagonal[:, None])

    def _neighbours(self, moves: Floats) -> Any:
        return self._springs @ moves + self._back @ moves

    def _moved_by(self, pulls: Floats, neighbours: Any, rtol: float, atol: float) -> Floats:
        """It solves in units of each player's sigma, in which one tolerance suits them all."""
        from scipy.sparse.linalg import LinearOperator, cg

        sigma = (self._diagonal**-0.5).reshape(-1, *[1] * (pulls.ndim - 1))

        def product(flat: Floats) -> Any:
            return flat - (sigma * neighbours(sigma * flat.reshape(pulls.shape))).ravel()

        operator = LinearOperator((pulls.size, pulls.size), product, dtype=float)
        moves, _ = cg(operator, (sigma * pulls).ravel(), rtol=rtol, atol=atol, maxiter=1000)
        return np.asarray(sigma * moves.reshape(pulls.shape))


Curvature = Dense | Sparse
