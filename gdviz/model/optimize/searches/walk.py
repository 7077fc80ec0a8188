"""One run of a search that is written in Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.stopping import OUT_OF_STEPS, RUNNING, stop_code


class WalkEnded(Exception):
    """Leaves the search, from however deep in SciPy, once the stopping test is met."""


@dataclass(eq=False)
class Walk:
    """Gives a search the loss to minimise, keeps its path, and stops it.

    The loss is `sign` × the objective. Each of `states` is a point, the search's memory there, the
    loss and its gradient.
    """

    objective: Objective
    sign: float
    start: Floats
    settings: Mapping[str, float]
    eps: float
    max_steps: int
    progress: Progress
    states: list[Floats] = field(default_factory=list)
    evaluations: int = 0
    stop: int = RUNNING
    _steepest: float = 0.0
    _measures: tuple[float, float, float] = (0.0, 0.0, 0.0)
    _latest: tuple[bytes, float, Floats] | None = None

    def loss(self, point: Floats) -> float:
        self.evaluations += 1
        return _worst_if_undefined(self.sign * float(self.objective.values(point[None])[0]))

    def loss_and_gradient(self, point: Floats) -> tuple[float, Floats]:
        self.evaluations += 1
        loss, gradient = self._evaluate(point)
        return _worst_if_undefined(loss), gradient.copy()

    def arrive(
        self, point: Floats, memory: Floats | None = None, residual: Floats | None = None
    ) -> None:
        """Add a point to the path, and raise `WalkEnded` if the run stops there.

        `residual` takes the gradient's place in the test, for a search with another measure of
        how far from done it is.
        """
        loss, gradient = self._evaluate(point)
        kept = () if memory is None else memory.ravel()
        self.states.append(np.concatenate([point, kept, [loss], gradient]))
        residual = gradient if residual is None else residual
        self._measures = loss, float(np.abs(residual).sum()), float(residual @ residual)
        self._steepest = max(self._steepest, self._measures[1])
        self.stop = self._test(move=float(residual.any()))
        if self.stop == RUNNING and len(self.states) > self.max_steps:
            self.stop = OUT_OF_STEPS
        if self.stop != RUNNING:
            raise WalkEnded
        self.progress(len(self.states) / (self.max_steps + 1))

    def give_up(self) -> None:
        """Note that the search has returned: it has no further step."""
        self.stop = self._test(move=0.0)

    def _test(self, move: float) -> int:
        loss, slope, square = self._measures
        return stop_code(loss, slope, move, square, self._steepest, self.eps, len(self.start))

    def _evaluate(self, point: Floats) -> tuple[float, Floats]:
        # A search mostly arrives at the point that it tried last.
        if not self._latest or self._latest[0] != point.tobytes():
            values, gradients = self.objective.evaluate(point[None])
            self._latest = point.tobytes(), self.sign * float(values[0]), self.sign * gradients[0]
        return self._latest[1:]


def _worst_if_undefined(loss: float) -> float:
    """A search backs away from ∞, but is led astray by NaN."""
    return np.inf if np.isnan(loss) else loss
