"""One step of a compiled search taken again, to see which points it tried."""

from collections.abc import Mapping

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.kernel import Kernel, raise_from_kernel
from gdviz.model.jit.native import call_kernel, compiled
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.searches.search import OBJECTIVE, Search


def tried_points(
    search: Search,
    objective: Objective,
    sign: float,
    settings: Mapping[str, float],
    state: Floats,
    step: int,
) -> Floats:
    """The points at which the step from `state` reads f, in order. It takes the last."""
    size, kernel, tried = objective.dimension, objective.kernel, []

    def noting(rows: Floats, *_: object) -> Floats:
        tried.append(rows[:, 0])
        return kernel(rows)

    watched = Kernel.of_python(noting, size, 1 + size)
    context = search.context({OBJECTIVE: watched}, sign, settings)
    _choose(search.code.address, size, state, np.zeros_like(state), context, step)
    raise_from_kernel()
    return np.reshape(tried, (-1, size))


@compiled
def _choose(code: int, size: int, here: Floats, there: Floats, context: Floats, step: int) -> None:
    source, target, data = here.ctypes.data, there.ctypes.data, context.ctypes.data
    call_kernel(code, size, len(here), source, target, data, step, data)
