"""The least-squares problem ½‖Aθ − b‖², with A's singular value decomposition."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.number_lists import read_matrix, read_vector
from gdviz.model.objectives.quadratic import Quadratic

# Within this size and its inverse, the squares in the loss neither overflow nor vanish.
LARGEST = 1e50
# Unless told otherwise, a run starts this far along the steep and the shallow direction.
STEEP_START, SHALLOW_START = 1.0, 3.0

# Typing b must not read a large A again at every key.
_matrix_of = functools.lru_cache(maxsize=2)(read_matrix)


@dataclass(frozen=True, eq=False)
class MatrixProblem:
    """A (`matrix`) and `b`, with what the SVD says about them.

    The columns of `directions` are the right singular vectors, those with σ = 0 last.
    `min_norm_solution` is the least-squares solution nearest the origin, and `residual` is ‖Aθ − b‖
    there.
    """

    matrix: Floats
    b: Floats
    spectrum: Spectrum
    directions: Floats
    min_norm_solution: Floats
    residual: float

    @property
    def dimension(self) -> int:
        return len(self.directions)

    @property
    def rank(self) -> int:
        return len(self.spectrum.sigmas)

    @functools.cached_property
    def objective(self) -> Quadratic:
        rows, columns = self.matrix.shape
        # A tall matrix's triangular factor has the same loss, for a fraction of the work.
        factor = np.linalg.qr(self.matrix, mode="r") if rows > columns else self.matrix
        return Quadratic(factor, self.min_norm_solution, self.residual**2 / 2)

    @property
    def default_start(self) -> Floats:
        """The origin or, if that is the solution, a point off it in every singular direction."""
        if self.min_norm_solution.any():
            return np.zeros(self.dimension)
        away = np.linspace(STEEP_START, SHALLOW_START, self.rank)
        return self.directions[:, : self.rank] @ away

    def solution(self, start: Floats) -> Floats:
        """θ*: the solution nearest the start, since directions with σ = 0 never move."""
        null_space = self.directions[:, self.rank :]
        return self.min_norm_solution + null_space @ (null_space.T @ start)

    def errors(self, points: Floats) -> Floats:
        """y = Vᵀ(θ − θ*) for each point θ."""
        with np.errstate(all="ignore"):
            return (points - self.min_norm_solution) @ self.directions[:, : self.rank]

    def remarks(self) -> list[str]:
        """Sentences for the user if A is rank-deficient, or if Aθ = b has no solution."""
        remarks: list[str] = []
        if self.rank < self.dimension:
            remarks.append(
                tr(
                    "A is rank-deficient: rank {rank} with {columns} columns. Directions with "
                    "σ = 0 never move, so θ* is the solution nearest the start.",
                    rank=self.rank,
                    columns=self.dimension,
                )
            )
        if self.residual:
            remarks.append(
                tr(
                    "b is outside A’s range: no θ gives Aθ = b. θ* is the least-squares "
                    "answer, where ‖Aθ* − b‖ = {residual}.",
                    residual=number(self.residual),
                )
            )
        return remarks


@functools.lru_cache(maxsize=16)
def valley(kappa: float, angle: float) -> MatrixProblem:
    """The standard picture, σ₁ = κ and σᵣ = 1, turned anticlockwise by `angle` degrees."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    directions = np.array([[cosine, -sine], [sine, cosine]])
    matrix = np.diag([kappa, 1.0]) @ directions.T
    return MatrixProblem(matrix, np.zeros(2), Spectrum((kappa, 1.0)), directions, np.zeros(2), 0.0)


@functools.lru_cache(maxsize=4)
def typed_problem(matrix_text: str, b_text: str) -> MatrixProblem:
    """The problem for A and b as the user typed them. An empty b is zero."""
    matrix = _matrix_of(matrix_text)
    b = read_vector(b_text) if b_text.strip() else np.zeros(len(matrix))
    _check(matrix, b)
    left, sigmas, right = np.linalg.svd(matrix)
    rounding = max(matrix.shape) * np.finfo(float).eps
    rank = int((sigmas > rounding * sigmas[0]).sum())
    # Each direction's sign is arbitrary; this makes it the same on every machine.
    leading = np.abs(right).round(9).argmax(axis=1)
    directions = right.T * np.sign(right[np.arange(len(right)), leading])
    parts = left.T @ b
    noise = 8 * rounding * norms(b)
    reachable = parts[:rank] * (norms(parts[:rank]) > noise)
    min_norm_solution = right[:rank].T @ (reachable / sigmas[:rank])
    residual = float(norms(parts[rank:]))
    exact = residual <= noise + 8 * rounding * sigmas[0] * norms(min_norm_solution)
    spectrum = Spectrum(tuple(sigmas[:rank].tolist()))
    return MatrixProblem(
        matrix, b, spectrum, directions, min_norm_solution, 0.0 if exact else residual
    )


def _check(matrix: Floats, b: Floats) -> None:
    if not matrix.any():
        raise InputError(tr("A is all zeros, so the loss is level and there is no way down."))
    if len(b) != len(matrix):
        raise InputError(
            tr(
                "b needs one number for each row of A: {rows} here, not {count}.",
                rows=len(matrix),
                count=len(b),
            )
        )
    for name, array in (("A", matrix), ("b", b)):
        if array.any() and not 1 / LARGEST <= np.abs(array).max() <= LARGEST:
            raise InputError(
                tr(
                    "Rescale {name}: its largest entry must be between {least} and {most} in size.",
                    name=name,
                    least=number(1 / LARGEST),
                    most=number(LARGEST),
                )
            )
