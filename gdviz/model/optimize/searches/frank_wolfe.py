"""Frank–Wolfe: each step goes part of the way to the region's best corner for f's tangent plane."""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.messages import InputError, tr
from gdviz.model.constraints.layout import region_at
from gdviz.model.constraints.projections import lowest_corner
from gdviz.model.constraints.region import Region
from gdviz.model.jit.native import pointer
from gdviz.model.optimize.searches.search import PROX_DATA, SETTINGS, Search, evaluate

# The memory: the gap ∇f·(x − s), and then the corner s.
GAP, CORNER = range(2)


def _step(size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any) -> None:
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS, np.float64)
    corner, gradient = size + CORNER, width - size
    if step >= 0:
        share = 2 / (step + 2)
        for axis in range(size):
            there[axis] = (1 - share) * here[axis] + share * here[corner + axis]
        evaluate(context, there, size)
    for axis in range(size):
        there[corner + axis] = there[axis]
    region = region_at(pointer(int(context[PROX_DATA])))
    lowest_corner(region, there[gradient:], there[corner : corner + size])
    gap = 0.0
    for axis in range(size):
        gap += there[gradient + axis] * (there[axis] - there[corner + axis])
    there[size + GAP] = abs(gap)


def _check(region: Region) -> None:
    if not region.is_bounded:
        raise InputError(
            tr(
                "Frank–Wolfe needs a bounded region, and this one is unbounded. "
                "Add bounds, or choose projection."
            )
        )
    if not region.is_convex:
        raise InputError(
            tr("Frank–Wolfe needs a convex region, and this one is not. Choose projection.")
        )


FRANK_WOLFE = Search(
    choose=_step,
    memory=lambda size: CORNER + size,
    takes_prox=True,
    measure=tr("gap"),
    check_region=_check,
)
