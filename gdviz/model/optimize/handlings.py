"""The four ways in which a runner can honour constraints."""

import functools
from dataclasses import replace

from gdviz.model.base.messages import InputError, tr
from gdviz.model.optimize.catalogue import OPTIMIZERS
from gdviz.model.optimize.optimizer import Optimizer
from gdviz.model.optimize.searches.frank_wolfe import FRANK_WOLFE
from gdviz.model.optimize.searches.walls import INNER, walled_search

HANDLINGS = {
    "projection": tr("Projection"),
    "frank-wolfe": tr("Frank–Wolfe"),
    "penalty": tr("Penalty method"),
    "barrier": tr("Barrier method"),
}
_ABOUT = {
    "frank-wolfe": tr("Heads for the corner that is best for f's tangent plane. It needs no rate."),
    "penalty": tr("Charges for leaving the region, ten times more whenever it settles."),
    "barrier": tr("A wall keeps it inside the region, and thins tenfold whenever it settles."),
}
_CHANGED = {
    "penalty": r"F = f + \frac{\mu}{2} \sum \text{violation}_i^2",
    "barrier": r"F = f - \mu \sum \ln(-c_i)",
}


def goes_with(handling: str, optimizer: str) -> bool:
    """Whether a runner can have both. Whether projection suits a search is judged with the task."""
    if handling == "frank-wolfe":
        return optimizer == "gd"
    return handling == "projection" or optimizer in INNER


@functools.cache
def handled(handling: str, optimizer: str) -> Optimizer:
    """The optimizer that takes the steps of a handling other than projection."""
    base, name = OPTIMIZERS[optimizer], HANDLINGS[handling]
    if not goes_with(handling, optimizer):
        if handling == "frank-wolfe":
            problem = tr(
                "Frank–Wolfe takes its own steps, so it cannot use {name}.", name=base.label
            )
        else:
            problem = tr(
                "{handling} works with gradient descent, line search or Newton, not {name}.",
                handling=name,
                name=base.label,
            )
        raise InputError(problem)
    named = Optimizer(handling, name, base.group, _ABOUT[handling])
    if handling == "frank-wolfe":
        corner = r"s \leftarrow \text{the feasible point with the least } g \cdot s"
        step = r"x \leftarrow x + \frac{2}{t + 2} (s - x)"
        return replace(named, search=FRANK_WOLFE, own_latex=(corner, step))
    way = r"(\nabla^2 F)^{-1} \nabla F" if optimizer == "newton" else r"\nabla F"
    change = r"\mu / 10" if handling == "barrier" else r"10 \mu"
    lines = (
        _CHANGED[handling],
        rf"x \leftarrow x - s {way} \quad (s \text{{ halved until }} F \text{{ falls}})",
        rf"\text{{once settled: }} \mu \leftarrow {change}",
    )
    label = name if optimizer == "gd" else tr("{handling} ({name})", handling=name, name=base.label)
    search = walled_search(handling == "barrier", optimizer)
    return replace(named, label=label, search=search, own_latex=lines)
