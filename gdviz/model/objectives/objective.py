"""What the optimizers need of the thing that they minimise."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.inline import Inline
from gdviz.model.objectives.prox import Prox

# The step of a central difference, as a share of the point's size: the cube root of rounding.
DIFFERENCE_STEP = 6e-6
# The same for differences of gradients that are differences themselves.
_ROUGH_STEP = 1e-4


@dataclass(frozen=True)
class Facts:
    """What a problem knows for certain about its objective. The verdict takes these as true."""

    # A level place is a minimum.
    convex: bool = False
    # The gradient's length has a bound, so steps at a fixed rate cannot grow without end.
    bounded_slope: bool = False
    # False where the values fall for ever, as does the log loss of classes that a line separates.
    has_minimum: bool = True


class Objective(ABC):
    """A function of `dimension` numbers, with its gradient. NaN means undefined.

    A subclass gives `dimension`, and either `evaluate` in plain Python or a compiled `kernel`.
    Each of those two is made from the other. The Hessian is optional: by default it comes from
    differences of gradients.

    A `noisy` objective gives both. Its kernel is an estimate, which may depend on the step and
    the run, and `evaluate` is the full objective, by which its runs are judged.
    """

    # Whether a verdict can afford thousands of further evaluations.
    cheap = False
    facts = Facts()
    # The error of the gradient as a share of the value, where it is more than rounding.
    gradient_error = 0.0
    # A stage that follows each of the rule's steps. `Composite` adds one to any objective.
    prox: Prox | None = None

    @property
    @abstractmethod
    def dimension(self) -> int: ...

    @property
    def kernel(self) -> Kernel:
        """From a row for each coordinate, to a row of values and a row for each partial.

        Compile one from expressions with `jit.emitter.compile_kernel`, or from numba code with
        `jit.native.compiled_kernel`.
        """

        def outputs(rows: Floats, *_: object) -> Floats:
            with np.errstate(all="ignore"):  # A run may overflow, and then ends.
                values, gradients = self.evaluate(rows.T)
            return np.vstack([values, gradients.T])

        return Kernel.of_python(outputs, self.dimension, 1 + self.dimension)

    @property
    def tolerant(self) -> "Objective":
        """This objective for points off the run's path, where it must give NaN and not raise."""
        return self

    @property
    def noisy(self) -> bool:
        return False

    @property
    def step_work(self) -> int:
        """The rows × coefficients that a step reads, of which a second does about 10⁹.

        It is 0 for an objective that reads no table.
        """
        return 0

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
        return Kernel.of_python(
            lambda rows, *_: self.hessians(rows.T).reshape(-1, size * size).T, size, size * size
        )

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The values (n,) and gradients (n, d) at points (n, d)."""
        outputs = self.kernel(self.as_points(points).T)
        return outputs[0], outputs[1:].T

    def values(self, points: ArrayLike) -> Floats:
        return self.evaluate(points)[0]

    def gradients(self, points: ArrayLike) -> Floats:
        return self.evaluate(points)[1]

    def term(self, points: ArrayLike) -> Floats:
        """The part of `values` that comes from `prox`, and that the kernel leaves out."""
        return np.zeros(len(self.as_points(points)))

    def slopes(self, points: ArrayLike) -> Floats:
        """The gradients of `values`, `term` included: the tilt of the ground as it is drawn."""
        return self.gradients(points)

    def residuals(
        self, points: Floats, rates: ArrayLike, sign: float = 1.0, gradients: Floats | None = None
    ) -> Floats:
        """Vectors that vanish at an optimum: the gradients, or (x − prox(x − rate·∇f))/rate.

        `rates` is one number, or one for each point. `sign` is −1 for ascent.
        """
        gradients = self.gradients(points) if gradients is None else gradients
        if not self.prox:
            return gradients
        each = np.broadcast_to(np.reshape(rates, (-1, 1)), points.shape).astype(float)
        with np.errstate(all="ignore"):
            stepped = points - sign * each * gradients
            return np.asarray(gradients + sign * (stepped - self.prox.apply(stepped, each)) / each)

    def feasible(self, points: Floats) -> Floats:
        """`points`, moved into the region if `prox` is a projection."""
        return self.prox.apply(points, np.zeros_like(points)) if self.prox else points

    def hessian(self, point: ArrayLike) -> Floats:
        rows = self.hessian_times(self.as_point(point), np.eye(self.dimension))
        return (rows + rows.T) / 2

    def hessian_times(self, point: Floats, vectors: Floats) -> Floats:
        """The Hessian at `point` times each row of `vectors`, which have length 1."""
        share = _ROUGH_STEP if self.gradient_error else DIFFERENCE_STEP
        steps = share * np.maximum(np.abs(vectors) @ np.abs(point), 1)[:, None]
        ahead, behind = (self.gradients(point + way * steps * vectors) for way in (1, -1))
        with np.errstate(all="ignore"):
            return np.asarray((ahead - behind) / (2 * steps))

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
