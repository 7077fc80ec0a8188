"""The sentences of verdicts that depend on a count or on the direction."""

from gdviz.model.messages import joined, number, tr


def _steps(count: int) -> str:
    return tr("1 step") if count == 1 else tr("{count} steps", count=f"{count:,}")


def arrival(kind: str, count: int, ascend: bool) -> str:
    steps = _steps(count)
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
    if (
        kind == ("maximum" if ascend else "minimum")
        or kind == "flat"
        or (count and kind != "saddle")
    ):
        return reached if count else at_once
    return joined([reached if count else at_once, tr("Move the start a little to get away.")])


def ran_away(count: int, ascend: bool) -> str:
    steps = _steps(count)
    if ascend:
        return tr("Diverged: f rose without end, and overflowed after {steps}.", steps=steps)
    return tr("Diverged: f fell without end, and overflowed after {steps}.", steps=steps)


def unbounded(count: int, ascend: bool) -> str:
    steps = _steps(count)
    if ascend:
        return tr("Still rising after {steps}: f may be unbounded above.", steps=steps)
    return tr("Still falling after {steps}: f may be unbounded below.", steps=steps)


def hovering_near_best(count: int, ascend: bool) -> str:
    if ascend:
        return tr("After {steps}, it is hovering near the maximum.", steps=_steps(count))
    return tr("After {steps}, it is hovering near the minimum.", steps=_steps(count))


def hovering(count: int) -> str:
    return tr("After {steps}, it is hovering without settling.", steps=_steps(count))


def improving(count: int) -> str:
    return tr("Still improving after {steps}.", steps=_steps(count))


def barely_moving(count: int) -> str:
    return tr("Barely moving after {steps}, though the slope is not level.", steps=_steps(count))


def worse(count: int) -> str:
    return tr("After {steps}, it is worse off than at the start.", steps=_steps(count))


def out_of_steps(count: int) -> str:
    return tr("Not settled after {steps}.", steps=_steps(count))


def no_gain(count: int) -> str:
    return tr(
        "After {steps}, no step that it tries improves f: a kink, an edge or rounding is in the way.",
        steps=_steps(count),
    )


def stable_here(limit: float) -> str:
    return tr("The rate is too large: rates below {limit} are stable here.", limit=number(limit, 5))
