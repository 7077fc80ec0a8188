"""The least of a loss plus an L1 penalty: SciPy's L-BFGS-B, and then Newton's method for digits."""

from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.objectives.objective import Objective

_ROUGH_ITERATIONS, _NEWTON_ITERATIONS, _HALVINGS = 30, 60, 40
# A curvature below this share of the largest is rounding.
LEVEL = 1e-13


def rough_minimum(
    objective: Objective, l1: Floats, start: Floats, enough: float, progress: Progress
) -> Floats:
    """Where L-BFGS-B ends. It stops at once at a value below `enough`.

    Each weight under L1 is split as u − v with u, v ≥ 0, which makes its penalty smooth.
    """
    import scipy.optimize

    split, size = np.flatnonzero(l1), len(start)
    scale = abs(objective.value(start)) or 1.0
    prices = np.append(l1, l1[split])

    def joined(parts: Floats) -> Floats:
        point = parts[:size].copy()
        point[split] -= parts[size:]
        return point

    def evaluate(parts: Floats) -> tuple[float, Floats]:
        progress(0)
        (value,), (gradient,) = objective.evaluate(joined(parts)[None])
        if not np.isfinite(value + gradient.sum()):
            return 1e10, np.zeros(len(parts))
        slopes = np.append(gradient, -gradient[split]) + prices
        return (value + prices @ parts) / scale, slopes / scale

    def check(intermediate_result: Any) -> None:
        if intermediate_result.fun * scale < enough:
            raise StopIteration

    parts = np.append(np.where(l1 > 0, start.clip(0), start), (-start[split]).clip(0))
    bounds = scipy.optimize.Bounds(np.where(prices > 0, 0, -np.inf)) if split.size else None
    found = scipy.optimize.minimize(
        *(evaluate, parts),
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        callback=check,
        options={"maxiter": _ROUGH_ITERATIONS + size, "ftol": 1e-4, "gtol": 1e-8},
    )
    return joined(found.x)


def polished(
    objective: Objective,
    l1: Floats,
    point: Floats,
    tolerance: float,
    enough: float,
    progress: Progress,
) -> tuple[Floats, bool]:
    """Where damped Newton steps end, and whether they had shrunk to about `tolerance` there.

    Under L1, a step stops where a weight reaches 0, and a zero weight moves only if that pays.
    """

    def evaluate(at: Floats) -> tuple[float, Floats]:
        (value,), (gradient,) = objective.evaluate(at[None])
        return float(value + l1 @ np.abs(at)), gradient

    (value, gradient), previous = evaluate(point), np.inf
    for _ in range(_NEWTON_ITERATIONS + 4 * np.count_nonzero(l1)):
        progress(0)
        if value < enough or not np.isfinite(hessian := objective.hessian(point)).all():
            break
        step, gain = _step(hessian, gradient, l1, point)
        length, size = np.abs(step).max(), 1 + np.abs(point).max()
        to_zero = np.where((l1 > 0) & (point * step < 0), -point / step, np.inf)
        if length <= tolerance * size:
            return np.where(to_zero <= 1, 0, point + step), True
        if length > previous / 2 and gain <= 1e-15 * abs(value):  # What is left is rounding.
            return point, True
        share = min(1, to_zero.min(), 10 * size / length)
        previous = length if share == 1 else np.inf
        for _ in range(_HALVINGS):
            trial = np.where(to_zero <= share, 0, point + share * step)
            lower, slope = evaluate(trial)
            if lower <= value - 1e-4 * share * gain + 1e-14 * abs(value):
                break
            share /= 2
        else:
            break
        point, value, gradient = trial, lower, slope
    return point, False


def _step(hessian: Floats, gradient: Floats, l1: Floats, point: Floats) -> tuple[Floats, float]:
    """Newton's step for the weights that are free to move, and the gain that its slope promises."""
    signs, at_zero = np.sign(np.where(point, point, -gradient)), (l1 > 0) & (point == 0)
    slopes, free = gradient + l1 * signs, ~at_zero | (np.abs(gradient) > l1 * (1 + 1e-12))
    step = np.zeros(len(point))
    while free.any():
        curvatures, axes = np.linalg.eigh(hessian[free][:, free])
        least = LEVEL * np.abs(curvatures).max() or 1e-100
        along = slopes[free] @ axes
        along[(np.abs(curvatures) < least) & (np.abs(along) < least / 10)] = 0
        step[free] = -axes @ (along / np.abs(curvatures).clip(least))
        if not (wrong := free & at_zero & (step * signs <= 0)).any():
            break
        free &= ~wrong
        step[wrong] = 0
    return step, -float(slopes @ step)
