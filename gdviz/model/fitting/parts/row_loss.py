"""A loss's formula, compiled: its value, slope and curvature at each row's outputs."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.losses import Loss, SquaredLoss
from gdviz.model.formula import derivative, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import WIDE

_Z, _Y, _DELTA, _SMOOTHING = map(symbol, ("z", "y", "delta", "h"))


@dataclass(frozen=True)
class RowLoss:
    """A loss with its setting, for a model that has so many `outputs` for each row.

    With `smoothing`, its kinks are rounded off over about that distance.
    """

    loss: Loss
    delta: float = 1.0
    outputs: int = 1
    smoothing: float = 0.0

    @property
    def squared(self) -> bool:
        return isinstance(self.loss, SquaredLoss)

    @property
    def root(self) -> bool:
        return self.loss.root

    @property
    def kinked(self) -> bool:
        """Whether its slope jumps somewhere, so that it need not shrink near the minimum."""
        return not self.squared and _shape_of(self.loss).kinked

    @property
    def convex(self) -> bool:
        return self.squared or _shape_of(self.loss).convex

    @property
    def bounded_slope(self) -> bool:
        """Whether a row's loss grows no steeper, however wrong its output is."""
        return not self.squared and _shape_of(self.loss).bounded_slope

    @property
    def always_falls(self) -> bool:
        """Whether a row that is classified with great confidence still gains from more."""
        return self.loss.classifies and _shape_of(self.loss).always_falls

    def unit(self, target_scale: float) -> float:
        """What the loss is divided by, when the target is divided by `target_scale`."""
        return target_scale if self.root or self.kinked else target_scale * target_scale

    @functools.cached_property
    def kernel(self) -> Kernel:
        """From the outputs and the target, to the value and its slope along each output."""
        if self.outputs > 1:
            return _softmax_kernel(self.outputs, with_slopes=True)
        return self._bound(orders=(0, 1))

    @functools.cached_property
    def value_kernel(self) -> Kernel:
        """The same without the slopes, which a picture of the loss does not need."""
        if self.outputs > 1:
            return _softmax_kernel(self.outputs, with_slopes=False)
        return self._bound(orders=(0,))

    def values(self, outputs: Floats, target: Floats) -> Floats:
        return np.asarray(in_vectors(self.kernel, [*outputs, target])[0])

    def slopes(self, outputs: Floats, target: Floats) -> Floats:
        """The slope along each of the `outputs`, (outputs, rows)."""
        return in_vectors(self.kernel, [*outputs, target])[1:]

    def curvatures(self, outputs: Floats, target: Floats) -> Floats:
        """The second derivatives along each pair of `outputs`, (outputs, outputs, rows)."""
        if self.outputs == 1:
            return in_vectors(self._curvature_kernel, [*outputs, target])[None]
        shares = softmax(outputs)
        return np.asarray(shares * (np.eye(self.outputs)[..., None] - shares[:, None]))

    @functools.cached_property
    def _curvature_kernel(self) -> Kernel:
        return self._bound(orders=(2,))

    def _bound(self, orders: tuple[int, ...]) -> Kernel:
        kernel = _derivatives_kernel(self.loss, orders, bool(self.smoothing))
        return kernel.bound([self.delta, self.smoothing])


def softmax(scores: Floats) -> Floats:
    """Each class's probability, from scores (classes, rows)."""
    with np.errstate(all="ignore"):
        powers = np.exp(scores - scores.max(axis=0))
        return np.asarray(powers / powers.sum(axis=0))


def in_vectors(kernel: Callable[[Floats], Floats], columns: list[Floats]) -> Floats:
    """The outputs of a wide kernel, which needs its rows padded to a whole number of vectors."""
    rows = len(columns[0])
    inputs = np.ones((len(columns), -(-rows // WIDE) * WIDE))
    inputs[:, :rows] = columns
    return kernel(inputs)[..., :rows]


@functools.cache
def _derivatives_kernel(loss: Loss, orders: tuple[int, ...], smoothed: bool) -> Kernel:
    derivatives = [_smoothed(loss.parsed.expression) if smoothed else loss.parsed.expression]
    for _ in range(max(orders)):
        derivatives.append(derivative(derivatives[-1], "z"))
    wanted = [derivatives[order] for order in orders]
    return compile_kernel([_Z, _Y], [_DELTA, _SMOOTHING], wanted, loss.parsed.domain, WIDE)


@functools.lru_cache(maxsize=8)
def _softmax_kernel(classes: int, with_slopes: bool) -> Kernel:
    scores = [symbol(f"z{k}") for k in range(classes)]
    top = sympy.Max(*scores, evaluate=False)
    powers = [sympy.exp(score - top, evaluate=False) for score in scores]
    total = sympy.Add(*powers, evaluate=False)
    is_true = [sympy.Piecewise((1, sympy.Eq(_Y, k)), (0, True)) for k in range(classes)]
    true_score = sum(score * chosen for score, chosen in zip(scores, is_true, strict=True))
    value = sympy.Add(top - true_score, sympy.log(total, evaluate=False), evaluate=False)
    slopes = [power / total - chosen for power, chosen in zip(powers, is_true, strict=True)]
    return compile_kernel(
        [*scores, _Y], [], [value, *slopes] if with_slopes else [value], width=WIDE
    )


def _smoothed(part: Expr) -> Expr:
    """The expression with each |u| as √(u² + h²), also where it hides in a max, a min or cases."""
    if not part.args:
        return part
    # Straight pieces that join into a convex loss are the largest of those pieces.
    pieces = [piece for piece, _ in part.args] if part.is_Piecewise else part.args
    parts = [*map(_smoothed, pieces)]

    def size(u: Expr) -> Expr:
        return sympy.sqrt(u**2 + _SMOOTHING**2)

    if part.func is sympy.Abs:
        return size(parts[0])
    if part.func in (sympy.Max, sympy.Min, sympy.Piecewise):
        sign = -1 if part.func is sympy.Min else 1
        return functools.reduce(lambda a, b: (a + b + sign * size(a - b)) / 2, parts)
    return part.func(*parts)


class _Shape(NamedTuple):
    kinked: bool
    convex: bool
    bounded_slope: bool
    always_falls: bool


@functools.cache
def _shape_of(loss: Loss) -> _Shape:
    """What kind of loss it is, judged from its slope for a target of 1."""
    row_loss, spacing = RowLoss(loss), 1e-3
    near = np.arange(-7, 9, spacing)
    with np.errstate(all="ignore"):
        slopes, far = (
            row_loss.slopes(np.array([outputs]), np.ones(len(outputs)))[0]
            for outputs in (near, np.array([-1e9, 1e9, -100, 100, 30]))
        )
        curvatures = np.abs(row_loss.curvatures(near[None], np.ones(len(near)))[0, 0])
        rises = np.diff(slopes) / spacing
        return _Shape(
            kinked=bool((np.abs(rises) > 1 + 2 * np.fmax(curvatures[1:], curvatures[:-1])).any()),
            convex=bool((rises > -1e-9).all()),
            bounded_slope=bool(np.abs(far[:2]).max() <= 2 * np.abs(far[2:]).max() < np.inf),
            always_falls=bool(far[-1] < 0),
        )
