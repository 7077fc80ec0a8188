"""What a verdict adds about constraints."""

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.constraints.balance import balance_of
from gdviz.model.constraints.region import region_of
from gdviz.model.optimize.loops.task import Task

_MOST_NAMED = 3


def where_it_rests(task: Task, end: Floats) -> str:
    """Which constraints hold a converged run, with their multipliers."""
    region, balance = region_of(task.objective), balance_of(task.objective, end, task.sign)
    if not (region and balance):
        return ""
    if not balance.active.any():
        return tr("It is inside the region: no constraint is active.")
    held = zip(region.constraints, balance.multipliers, balance.active, strict=True)
    named = [f"{each.text} (λ = {number(value)})" for each, value, active in held if active]
    listed = ", ".join(named[:_MOST_NAMED] + ["…"] * (len(named) > _MOST_NAMED))
    return tr("Active: {constraints}.", constraints=listed)


def outside_barrier(task: Task, start: Floats) -> str:
    """Why a barrier cannot begin, if the start is not strictly inside its region."""
    region = region_of(task.objective)
    if not region or task.method.handling != "barrier":
        return ""
    (values,), _ = region.evaluate(start[None])
    if (values < 0).all():
        return ""
    broken = region.constraints[region.pieces.owners[(values < 0).argmin()]]
    return tr(
        "A barrier must start strictly inside the region, and {point} is not inside {constraint}. "
        "Move the start inside, or choose penalty or projection.",
        point=point(start),
        constraint=broken.text,
    )


def what_is_left(task: Task, measure: float) -> str:
    """For a run by Frank–Wolfe, a penalty or a barrier that is out of steps."""
    search = task.method.definition.search
    assert search
    left = tr("Its {name} is still {size}.", name=search.measure, size=number(measure, 3))
    if task.method.handling == "frank-wolfe":
        return joined([left, tr("Frank–Wolfe closes the gap slowly, about as 1/t.")])
    if search.needs_hessian:
        return left
    return joined([left, tr("Steep walls make gradient steps crawl. Newton's steps do not.")])
