"""What a search declares in the catalogue, and what a compiled one is given to work with."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.constraints.region import Region
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.native import call_kernel, compiled, compiled_kernel
from gdviz.model.optimize.searches.walk import Walk

# A compiled search's context: kernels' addresses, each followed by its data's, then the sign that
# makes f a loss, the count of evaluations, the run's rate, eps, and from SETTINGS on the settings'
# values, followed by the search's `constants`.
_NO_RUN, OBJECTIVE, _DATA, HESSIAN, _HESSIAN_DATA, PROX, PROX_DATA = range(7)
SIGN, EVALUATIONS, RATE, EPS, SETTINGS = range(7, 12)

# Several searches may share one function.
_compiled_once = functools.cache(compiled_kernel)


@dataclass(frozen=True, eq=False, kw_only=True)
class Search:
    """A way to choose steps. It always minimises, and is stopped by the shared test.

    It gives one of two functions:
    - `walk(walk)` is plain Python. It reports the start and each new point to a `Walk`.
    - `choose(size, width, here, there, context, step, runs)` is numba code, for speed. `here` and
      `there` each hold a state of `width` numbers: the point, the memory, the loss and its
      gradient. It fills in the next point and memory in `there`, and calls `evaluate` on it. To
      give up, it leaves the point as it was. `scratch` more numbers follow `there`'s state.
    """

    walk: Callable[[Walk], None] | None = None
    choose: Callable[..., None] | None = None
    # Names from `optimizer.SEARCH_SETTINGS`.
    settings: tuple[str, ...] = ()
    # From the dimension, how many numbers it keeps with each point. They start at 0.
    memory: Callable[[int], int] = lambda size: 0
    scratch: Callable[[int], int] = lambda size: 0
    needs_hessian: bool = False
    # A search without a gradient keeps a simplex as its memory, and stops by the simplex's size.
    needs_gradient: bool = True
    # Whether it sees to the objective's prox itself.
    takes_prox: bool = False
    # It raises InputError for constraints that it cannot take.
    check_region: Callable[[Region], None] = lambda region: None
    projects_start: bool = True
    uses_rate: bool = False
    constants: tuple[float, ...] = ()
    # The name of its first number in memory, if that takes the gradient's place in the stopping
    # test. `choose` is then called first with step −1, to fill in the start's memory in `there`.
    measure: str = ""
    # Whether every step lowers the loss, so that it can neither oscillate nor run away.
    monotone: bool = True
    # Whether it is compiled, tries points along one line, and starts its memory with its rate.
    along_line: bool = False

    @functools.cached_property
    def code(self) -> Any:
        assert self.choose
        return _compiled_once(self.choose)

    def context(
        self, kernels: Mapping[int, Kernel], sign: float, settings: Mapping[str, float]
    ) -> Floats:
        """What `choose` is given. `kernels` are by their places, such as OBJECTIVE."""
        values = [settings[name] for name in self.settings]
        context = np.array([*[0.0] * SETTINGS, *values, *self.constants])
        context[SIGN] = sign
        for place, kernel in kernels.items():
            context[place : place + 2] = kernel.address, kernel.data.ctypes.data
        return context


@compiled
def evaluate(context: Floats, state: Floats, size: int) -> None:
    """Fill in the loss and gradient of a state, from its point."""
    first, address = len(state) - size - 1, state.ctypes.data
    kernel, data, runs = int(context[OBJECTIVE]), int(context[_DATA]), context.ctypes.data
    call_kernel(kernel, 1, 1, address, address + 8 * first, data, 0, runs)
    context[EVALUATIONS] += 1
    if context[SIGN] < 0:
        for at in range(first, len(state)):
            state[at] = -state[at]


@compiled
def evaluate_hessian(context: Floats, state: Floats, hessian: Floats) -> None:
    """Write the loss's Hessian at a state's point, row after row."""
    kernel, data, runs = int(context[HESSIAN]), int(context[_HESSIAN_DATA]), context.ctypes.data
    call_kernel(kernel, 1, 1, state.ctypes.data, hessian.ctypes.data, data, 0, runs)
    if context[SIGN] < 0:
        for at in range(len(hessian)):
            hessian[at] = -hessian[at]
