"""The sentences of verdicts. `explanation` chooses among them.

Throughout, `count` is the number of steps taken, `ascend` says that the run seeks a maximum, and
`limit` is the largest stable rate.
"""

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, point, tr


def steps_text(count: int) -> str:
    return tr("1 step") if count == 1 else tr("{count} steps", count=f"{count:,}")


def arrival(kind: str, count: int, ascend: bool) -> str:
    """For a run that converged. The `kind` of place is minimum, maximum, saddle or flat."""
    steps = steps_text(count)
    at_once, reached = {
        "minimum": (
            tr("The start is already a minimum."),
            tr("Reached a minimum in {steps}.", steps=steps),
        ),
        "maximum": (
            tr("The start is already a maximum."),
            tr("Reached a maximum in {steps}.", steps=steps),
        ),
        "saddle": (
            tr("The start is a saddle point, with no slope to follow."),
            tr("Stopped at a saddle point after {steps}.", steps=steps),
        ),
        "flat": (
            tr("The start is on a flat spot, with no slope to follow."),
            tr("Stopped on a flat spot after {steps}.", steps=steps),
        ),
    }[kind]
    unwanted = kind == ("minimum" if ascend else "maximum")
    if kind == "saddle" or (unwanted and not count):
        return joined([reached if count else at_once, tr("Move the start a little to get away.")])
    return reached if count else at_once


def ran_away(count: int, ascend: bool) -> str:
    steps = steps_text(count)
    if ascend:
        return tr("Diverged: f rose without end, and overflowed after {steps}.", steps=steps)
    return tr("Diverged: f fell without end, and overflowed after {steps}.", steps=steps)


def unbounded(count: int, ascend: bool) -> str:
    steps = steps_text(count)
    if ascend:
        return tr("Still rising after {steps}: f may be unbounded above.", steps=steps)
    return tr("Still falling after {steps}: f may be unbounded below.", steps=steps)


def hovering_near_best(count: int, ascend: bool) -> str:
    if ascend:
        return tr("After {steps}, it is hovering near the maximum.", steps=steps_text(count))
    return tr("After {steps}, it is hovering near the minimum.", steps=steps_text(count))


def hovering(count: int) -> str:
    return tr("After {steps}, it is hovering without settling.", steps=steps_text(count))


def swinging(count: int) -> str:
    return tr("After {steps}, it is still swinging.", steps=steps_text(count))


def improving(count: int) -> str:
    return tr("Still improving after {steps}.", steps=steps_text(count))


def barely_moving(count: int) -> str:
    return tr(
        "Barely moving after {steps}, though the slope is not level.", steps=steps_text(count)
    )


def at_rest(count: int, slope: float) -> str:
    return tr(
        "At rest after {steps}, though the slope there is {slope}.",
        steps=steps_text(count),
        slope=number(slope, 3),
    )


def not_level(slope: float) -> str:
    """For a run that stopped only because f is so shallow that its slope passed for zero."""
    return tr(
        "f changes so slowly here that its slope, {slope}, is under eps. "
        "A smaller eps lets it go on.",
        slope=number(slope, 2),
    )


def no_minimum() -> str:
    return tr("No minimum exists: the value keeps falling, the farther out it goes.")


def worse(count: int) -> str:
    return tr("After {steps}, it is worse off than at the start.", steps=steps_text(count))


def thrown(step: int, before: Floats, after: Floats) -> str:
    """For a run that one overlong step threw to a worse place."""
    return tr(
        "Step {step} went too far, from {before} to {after}, and it has not made up the loss.",
        step=f"{step:,}",
        before=point(before),
        after=point(after),
    )


def out_of_steps(count: int) -> str:
    return tr("Reached the limit of {steps}.", steps=steps_text(count))


def no_gain(count: int) -> str:
    return tr(
        "Stuck after {steps}: its search finds no better point, as can happen at a kink or edge.",
        steps=steps_text(count),
    )


def at_rounding(count: int) -> str:
    return tr(
        "As near the optimum as rounding allows, after {steps}. To pass the stopping test, raise "
        "eps.",
        steps=steps_text(count),
    )


def too_large(limit: float) -> str:
    return tr("The rate is too large: rates below {limit} are stable.", limit=number(limit, 5))


def too_large_at_start(limit: float) -> str:
    return tr(
        "The rate is too large: near the start, the stability limit is {limit}.",
        limit=number(limit, 5),
    )


def too_small(limit: float) -> str:
    return tr("The rate is small: the stability limit here is {limit}.", limit=number(limit, 5))
