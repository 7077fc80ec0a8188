"""What a verdict adds about constraints."""

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.constraints.balance import balance_of
from gdviz.model.constraints.region import region_of
from gdviz.model.optimize.loops.task import Task
from gdviz.model.optimize.searches.walls import MU
from gdviz.model.optimize.verdict.wording import steps_text

_MOST_NAMED = 3
# Enough steps to tell a stall from a slow start.
_LONG = 40


def where_it_rests(task: Task, end: Floats) -> str:
    """Which constraints hold a converged run, with their multipliers."""
    region, balance = region_of(task.objective), balance_of(task.objective, end, task.sign)
    if not (region and balance):
        return ""
    if not balance.active.any():
        return tr("It is inside the region: no constraint is active.")
    if np.isnan(balance.multipliers).any():
        return tr("No multipliers exist: the constraints' gradients cannot balance the slope here.")
    held = zip(region.constraints, balance.multipliers, balance.active, strict=True)
    named = [f"{each.text} (λ = {number(value)})" for each, value, active in held if active]
    listed = ", ".join(named[:_MOST_NAMED] + ["…"] * (len(named) > _MOST_NAMED))
    return tr("Active: {constraints}.", constraints=listed)


def short_of_optimum(task: Task, end: Floats) -> str:
    """For a penalty or a barrier that has settled where there is no optimum."""
    if task.method.handling not in ("penalty", "barrier"):
        return ""
    slope = float(np.linalg.norm(task.residuals(task.objective.feasible(end[None]))))
    if not slope > 1000 * task.limits.eps:
        return ""
    return tr(
        "It is not the optimum: the slope along the edge is {slope}, but the walls are too steep "
        "to follow it. Scale the constraints down, or choose projection.",
        slope=number(slope, 3),
    )


def unusable_start(task: Task, start: Floats) -> str:
    """Why a penalty or a barrier cannot begin here, if the constraints are the cause."""
    region = region_of(task.objective)
    if not region or task.method.handling not in ("penalty", "barrier"):
        return ""
    (values,), _ = region.evaluate(start[None])
    if not np.isfinite(values).all():
        return tr("A constraint is not defined at the start, {point}.", point=point(start))
    if task.method.handling == "penalty" or (values < 0).all():
        return ""
    broken = region.constraints[region.pieces.owners[(values < 0).argmin()]]
    return tr(
        "A barrier must start strictly inside the region, and {point} is not inside {constraint}. "
        "Move the start inside, or choose penalty or projection.",
        point=point(start),
        constraint=broken.text,
    )


def held_on_edge(task: Task, path: Floats, slopes: Floats) -> str:
    """For a projected rule with a rate for each axis, which has stalled on the region's edge.

    `slopes` are the lengths of the residuals in the last quarter of the run.
    """
    region, method = region_of(task.objective), task.method
    adaptive = method.definition.elementwise and not (method.stability or method.definition.typed)
    if not (region and adaptive and len(path) > _LONG and slopes.min() > 0.5 * slopes.max() > 0):
        return ""
    late, earlier = np.ptp(path[-len(slopes) :], axis=0).max(), np.ptp(path, axis=0).max()
    balance = balance_of(task.objective, path[-1], task.sign)
    if late > 0.1 * earlier or not (balance and balance.multipliers.any()):
        return ""
    return tr(
        "At rest on the edge after {steps}, but not at the optimum: the slope along the edge is "
        "{slope}. This rule scales the axes unequally, and the projection undoes its step. "
        "Gradient descent and momentum do not.",
        steps=steps_text(len(path) - 1),
        slope=number(slopes[-1], 3),
    )


def what_is_left(task: Task, memory: Floats) -> str:
    """For a run by Frank–Wolfe, a penalty or a barrier that is out of steps."""
    search = task.method.definition.search
    assert search
    left = tr("Its {name} is still {size}.", name=search.measure, size=number(memory[0], 3))
    if task.method.handling == "frank-wolfe":
        return joined([left, tr("Frank–Wolfe closes the gap slowly, about as 1/t.")])
    if search.needs_hessian or 0.01 <= memory[MU] <= 100:
        return left
    return joined([left, tr("Steep walls make gradient steps crawl. Newton's steps do not.")])
