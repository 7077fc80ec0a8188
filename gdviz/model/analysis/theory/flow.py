"""Gradient flow: the path that descent approaches as its rate shrinks."""

import threading
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.objectives.objective import Objective

# A smooth flow needs a few hundred.
_MOST_STEPS = 3000
# At a kink the solver's steps shrink without end: so many points in a row then all but coincide.
_STALL = 200
# The flow ends once its speed is this share of its greatest, or it is this many times farther out.
_AT_REST, _FAR = 1e-7, 1e3
# Some versions of SciPy keep this solver's state in global variables.
_SOLVER = threading.Lock()


@dataclass(frozen=True, eq=False)
class Flow:
    """The `points` that the flow passes at these `times`. Unless it `rests`, it was cut short."""

    times: Floats
    points: Floats
    rests: bool

    def at(self, time: float) -> Floats | None:
        if time > self.times[-1] and not self.rests:
            return None
        return np.array([np.interp(time, self.times, column) for column in self.points.T])


def gradient_flow(
    objective: Objective,
    start: tuple[float, ...],
    ascend: bool,
    *,
    progress: Progress = no_progress,
) -> Flow:
    """The solution of dx/dt = −∇f (or ∇f). With a prox, it is the limit of proximal steps."""
    from scipy.integrate import LSODA

    sign, first = -1.0 if ascend else 1.0, np.array(start)
    scale = max(float(np.abs(first).max()), 1.0)

    def velocity(time: float, point: Floats) -> Floats:
        return np.asarray(-sign * objective.residuals(point[None], tiny_rate, sign)[0])

    times, points, fastest, rests = [0.0], [first], 0.0, False
    with _SOLVER, np.errstate(all="ignore"):
        steepness = np.abs(objective.gradient(first)).max() / scale
        tiny_rate = 1e-4 / (
            np.fmax(abs(sharpness(objective, first[None], sign)[0]), steepness) or 1
        )
        solver = LSODA(velocity, 0, first, 1e30, rtol=1e-7, atol=1e-9 * scale)
        for step in range(_MOST_STEPS):
            speed = float(np.abs(velocity(0, points[-1])).max())
            fastest = max(fastest, speed)
            rests = speed <= _AT_REST * fastest < np.inf
            if rests or not speed < np.inf or np.abs(points[-1]).max() > _FAR * scale:
                break
            if len(points) > _STALL and np.abs(points[-1] - points[-_STALL]).max() < 1e-6 * scale:
                break
            solver.step()
            if solver.status != "running" or not np.isfinite(objective.value(solver.y)):
                break
            # The solver's steps can be too long to draw as straight lines.
            between = np.linspace(times[-1], solver.t, 5)[1:]
            times.extend(between)
            points.extend(solver.dense_output()(between).T)
            progress(step / _MOST_STEPS)
    return Flow(np.array(times), np.array(points), bool(rests))
