"""What the optimizers need of the thing that they minimise."""

import sys
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.inline import Inline


class Objective(ABC):
    """A function of `dimension` numbers. A subclass gives `dimension`, `kernel` and `hessian`.

    The kernel follows `gdviz.model.jit.kernel`. Its input rows are the coordinates; its output
    rows are the value, then the gradient. NaN means undefined. Make one from expressions with
    `kernels.emitter.compile_kernel`, or from numba code with `kernels.native.compiled_kernel`.

    A `noisy` objective's kernel gives an estimate, which may depend on the step and the run. It
    overrides `evaluate` to give the full objective, by which its runs are judged.
    """

    # Whether a verdict can afford thousands of further evaluations.
    cheap = False

    @property
    @abstractmethod
    def dimension(self) -> int: ...

    @property
    @abstractmethod
    def kernel(self) -> Kernel: ...

    @abstractmethod
    def hessian(self, point: ArrayLike) -> Floats: ...

    @property
    def noisy(self) -> bool:
        return False

    @property
    def affordable_points(self) -> int:
        """At how many points of a path the value may be worked out before anyone asks for it."""
        return sys.maxsize

    @property
    def inline(self) -> Inline | None:
        """The expressions behind `kernel`, if there are any. Many runs go faster with them."""
        return None

    @property
    def hessian_kernel(self) -> Kernel:
        """A kernel with an output row for each entry of the Hessian."""
        size = self.dimension
        return Kernel.of_python(lambda point: self.hessian(point).ravel(), size, size * size)

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The values (n,) and gradients (n, d) at points (n, d)."""
        outputs = self.kernel(self.as_points(points).T)
        return outputs[0], outputs[1:].T

    def values(self, points: ArrayLike) -> Floats:
        return self.evaluate(points)[0]

    def gradients(self, points: ArrayLike) -> Floats:
        return self.evaluate(points)[1]

    def hessians(self, points: ArrayLike) -> Floats:
        shape = (-1, self.dimension, self.dimension)
        return np.reshape([self.hessian(point) for point in self.as_points(points)], shape)

    def overflows(self, points: Floats) -> NDArray[np.bool_]:
        """At points with no finite value, whether that is from overflow and not from the domain."""
        return np.isinf(self.values(points))

    def value(self, point: ArrayLike) -> float:
        return float(self.values(self.as_point(point)[None])[0])

    def gradient(self, point: ArrayLike) -> Floats:
        return self.gradients(self.as_point(point)[None]).ravel()

    def as_point(self, point: ArrayLike) -> Floats:
        """`point` as an array (d,). In one dimension, a bare number will do."""
        array = np.atleast_1d(as_numbers(point))
        if array.shape != (self.dimension,):
            raise self._wrong_size()
        return array

    def as_points(self, points: ArrayLike) -> Floats:
        """`points` as an array (n, d). In one dimension, a flat list will do."""
        array = as_numbers(points)
        if array.ndim == 1 and (self.dimension == 1 or not array.size):
            return array.reshape(-1, self.dimension)
        if array.shape[1:] != (self.dimension,):
            raise self._wrong_size()
        return array

    def _wrong_size(self) -> InputError:
        return InputError(
            tr("A point needs one number for each variable: {count} here.", count=self.dimension)
        )


def as_numbers(values: ArrayLike) -> Floats:
    """`values` as an array of real numbers."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "iufO":
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(tr("Expected real numbers, in rows of equal length."))
