"""One step taken apart: the moves that add up to it, and the shape of the ground beneath."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import norms
from gdviz.model.objectives.curvature import principal_axes
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run, StepDetails, step_details
from gdviz.model.optimize.searches.trust_region import RADIUS_NEXT, RADIUS_USED

# The optimizers whose way of finding a step has a sketch.
SEARCHES = ("line-search", "coordinate", "nelder-mead", "newton", "trust-region")
# A Hessian whose condition number is beyond this is singular but for rounding.
SINGULAR = 1e12
THINNEST_ELLIPSE = 0.03

_TURN = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_SPREAD = np.linspace(-3, 3, 61)
_HYPERBOLA = np.column_stack([np.cosh(_SPREAD), np.sinh(_SPREAD)])
_GAP = np.full((1, 2), np.nan)


@functools.lru_cache(maxsize=4)
def details_at(objective: Objective, run: Run, step: int) -> StepDetails:
    """`step_details`, shared by all that show one frame. A run that overflows is no error."""
    with np.errstate(all="ignore"):
        return step_details(objective, run, step)


def step_on_show(objective: Objective, run: Run, step: int) -> StepDetails:
    """The step that leaves here or, where the run has ended, the one that arrived."""
    return details_at(objective, run, max(min(step, run.steps - 1), 0))


@dataclass(frozen=True, eq=False)
class StepParts:
    """`momentum` is the move from memory alone, if any. `downhill` is a unit vector.

    `push` is the rest of the move, given only if that is the gradient scaled by one number.
    """

    move: Floats
    downhill: Floats
    push: Floats | None
    momentum: Floats | None


def step_parts(run: Run, details: StepDetails) -> StepParts:
    move = np.zeros_like(details.point) if details.move is None else details.move
    momentum = details.momentum_part
    if momentum is not None and not momentum.any():
        momentum = None
    with np.errstate(all="ignore"):
        downhill = details.gradient / norms(details.gradient) * (1 if run.ascend else -1)
        push = move if momentum is None else move - momentum
        along = push @ downhill / norms(push) > 1 - 1e-6
    scaled = along and bool(details.lines) and details.effective_rates is None
    return StepParts(move, downhill, push if scaled else None, momentum)


def ground_shape(details: StepDetails) -> str:
    """One of "bowl", "dome", "saddle", "singular" and "unknown"."""
    curvatures = details.curvatures
    if not np.isfinite(curvatures).all():
        return "unknown"
    if not details.condition < SINGULAR:
        return "singular"
    return "bowl" if curvatures[0] > 0 else "dome" if curvatures[-1] < 0 else "saddle"


@dataclass(frozen=True, eq=False)
class CurvatureEllipse:
    """An `outline` round the origin. The rows of `semi_axes` go as 1/√|curvature|, up to 1."""

    outline: Floats
    semi_axes: Floats
    curvatures: Floats


def curvature_ellipse(details: StepDetails, axes: tuple[int, int]) -> CurvatureEllipse | None:
    """The ellipse in the plane of two coordinates, unless the ground there has no curvature."""
    curvatures, directions = principal_axes(details.hessian[np.ix_(axes, axes)])
    sizes = np.abs(curvatures)
    if not 0 < sizes.max() < np.inf:
        return None
    lengths = 1 / np.sqrt(np.maximum(sizes / sizes.max(), THINNEST_ELLIPSE**2))
    semi_axes = directions * (lengths / lengths.max())[:, None]
    return CurvatureEllipse(_CIRCLE @ semi_axes, semi_axes, curvatures)


@dataclass(frozen=True, eq=False)
class LocalQuadratic:
    """Where the quadratic that matches f at a point is level, and contours parted by NaN rows."""

    centre: Floats
    contours: Floats


def local_quadratic(
    details: StepDetails, axes: tuple[int, int], least: float
) -> LocalQuadratic | None:
    """The outermost contour goes through the point, unless it would reach less than `least`."""
    curvatures, directions = principal_axes(details.hessian[np.ix_(axes, axes)])
    sizes = np.abs(curvatures)
    if not sizes.min() > sizes.max() / SINGULAR:
        return None
    with np.errstate(all="ignore"):
        offset = directions @ details.gradient[list(axes)] / curvatures
        radius = max(np.sqrt(np.abs(curvatures @ offset**2)), least * np.sqrt(sizes.min()))
        semi_axes = directions * (radius / np.sqrt(sizes))[:, None]
        centre = details.point[list(axes)] - offset @ directions
        if np.sign(curvatures[0]) == np.sign(curvatures[1]):
            curves = [_CIRCLE * share for share in (1, 2 / 3, 1 / 3)]
        else:
            arms = (_HYPERBOLA, _HYPERBOLA[:, ::-1])
            curves = [arm * share for arm in arms for share in (1, 0.5, -0.5, -1)]
        unit = np.concatenate([part for curve in curves for part in (curve, _GAP)])
        return LocalQuadratic(centre, centre + unit @ semi_axes)


def local_parabola(details: StepDetails, reach: float) -> Floats:
    """The parabola that matches a function of one variable at the point, to `reach` each way."""
    with np.errstate(all="ignore"):
        offsets = np.linspace(-1, 1, 161) * reach
        rises = offsets * (details.gradient[0] + offsets * details.hessian[0, 0] / 2)
        return np.column_stack([details.point[0] + offsets, details.value + rises])


def parabola_vertex(details: StepDetails) -> tuple[float, float]:
    slope = details.gradient[0]
    with np.errstate(all="ignore"):
        offset = -slope / details.hessian[0, 0]
        return float(details.point[0] + offset), float(details.value + slope * offset / 2)


def trust_radii(run: Run, step: int) -> Floats:
    """The radii that a trust-region step tried: those refused, and last the one that it took."""
    first = run.memory[step, RADIUS_NEXT]
    used = run.memory[min(step + 1, run.steps), RADIUS_USED]
    return np.asarray(first / 4.0 ** np.arange(round(np.log2(first / used) / 2) + 1))


def circles(centres: Floats, radii: Floats) -> Floats:
    """The outlines of circles in a plane, parted by NaN rows."""
    outline = np.vstack([_CIRCLE, _GAP])
    return np.reshape(centres[:, None] + radii[:, None, None] * outline, (-1, 2))


def simplices(run: Run, step: int, count: int) -> Floats:
    """Nelder–Mead's last `count` simplices up to a step, as (simplices, corners, coordinates)."""
    size, step = run.path.shape[1], min(step, run.steps)
    return run.memory[max(step + 1 - count, 0) : step + 1].reshape(-1, size + 1, size)
