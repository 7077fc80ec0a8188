"""A fit's loss as something to descend: a sum over rows, or a batch's estimate of it."""

import functools
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.network.hessian import HessianProducts
from gdviz.model.fitting.network.model import Network
from gdviz.model.fitting.parts.centring import centred
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.models import TypedModel
from gdviz.model.fitting.parts.passes import BLOCK, code_of
from gdviz.model.fitting.parts.penalty import NO_PENALTY, Penalty
from gdviz.model.fitting.parts.row_loss import RowLoss
from gdviz.model.fitting.parts.scaling import DataUnits, Scaling, product
from gdviz.model.fitting.row_loop import EVERY_ROW, HEADER, ONE_ROW, row_loop
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.fitting.sampling.theory import Population
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.objective import Facts, Objective

# A picture needs the loss at some 10⁵ points, so it reads this many rows at most.
PICTURE_ROWS = 300
_MOST_READ, _LEAST_POINTS = 20_000_000, 64
# A network's curves may cost this many rows × coefficients, and a product with its Hessian may
# hold this many values of neurons at once.
_MOST_NETWORK_WORK, _LEAST_NETWORK_POINTS, _MOST_NEURON_VALUES = 500_000, 32, 500_000


@dataclass(frozen=True, eq=False)
class RowSum(Objective):
    """`weight` × the mean of the rows' losses, plus the L2 penalty, at points in some `units`.

    The L1 penalty has no gradient at 0, so descent takes it by a proximal step instead.
    """

    design: Design
    units: Scaling
    loss: RowLoss
    weight: float
    penalty: Penalty = NO_PENALTY
    has_minimum: bool = True

    def __post_init__(self) -> None:
        linear, loss = self.design.model.linear, self.loss
        bounded = linear and (loss.root or loss.bounded_slope) and not self.penalty.l2
        vars(self)["facts"] = Facts(linear and loss.convex, bounded, self.has_minimum)

    @property
    def dimension(self) -> int:
        return self.design.dimension

    @property
    def step_work(self) -> int:
        return self.design.rows * self.dimension

    @property
    def affordable_points(self) -> int:
        if isinstance(self.design.model, Network):
            each = self.design.rows * self.dimension
            return max(_MOST_NETWORK_WORK // each, _LEAST_NETWORK_POINTS)
        if self.design.rows <= PICTURE_ROWS:
            return sys.maxsize
        return max(_MOST_READ // self.design.rows, _LEAST_POINTS)

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._kernel(EVERY_ROW)

    @functools.cached_property
    def _value_kernel(self) -> Kernel:
        return self._kernel(EVERY_ROW, backward=False)

    def values(self, points: ArrayLike) -> Floats:
        return np.asarray(self._value_kernel(self.as_points(points).T)[0])

    def batch_kernel(self, batching: Batching) -> Kernel:
        """The estimate from the batch that each step draws."""
        return self._kernel(SAMPLERS[batching.sampler].code, batching.size, batching.seed)

    def row_gradients(self, point: Floats) -> Population:
        """Each row's gradient at a point. Their mean is the full gradient."""
        design, kernel = self.design, self._kernel(ONE_ROW)
        gradients, values = np.empty((design.rows, self.dimension)), np.empty(design.rows)
        for part in design.parts():
            rows = np.arange(*part.indices(design.rows))
            outputs = kernel(np.tile(point[:, None], len(rows)), runs=rows)
            values[part], gradients[part] = outputs[0], outputs[1:].T
        if not (values.max() < 1e100 and -1e70 < gradients.min() <= gradients.max() < 1e70):
            raise InputError(tr("The loss has no value at this point, or is too large."))
        rooted = self.loss.root and (mean := float(values.mean())) > 0
        if rooted:
            gradients /= 2 * np.sqrt(mean)
        gradients += self._l2 * point
        return Population(gradients, values / mean if rooted else None)

    def hessian_times(self, point: Floats, vectors: Floats) -> Floats:
        if not isinstance(network := self.design.model, Network):
            return super().hessian_times(point, vectors)
        stride = max(_MOST_NEURON_VALUES // (sum(network.sizes) * len(vectors)), 1)
        with np.errstate(all="ignore"):
            total = sum(
                _products(self.design, self.loss, point.tobytes(), begin, stride).times(vectors)
                for begin in range(0, self.design.rows, stride)
            )
            return self._finished(
                self.factor / self.design.rows * np.asarray(total), point, vectors
            )

    def _finished(self, products: Floats, point: Floats, vectors: Floats) -> Floats:
        """The Hessian times vectors, from the same for the loss before its root and its penalty."""
        if self.loss.root:
            pull = self._l2 * point
            gradient, value = self.gradient(point) - pull, self.value(point) - pull @ point / 2
            products = (products / 2 - np.outer(vectors @ gradient, gradient)) / value
        return np.asarray(products + self._l2 * vectors)

    def hessian(self, point: ArrayLike) -> Floats:
        model, point = self._model_design.model, self.as_point(point)
        if not (model.linear or isinstance(model, TypedModel)):
            return super().hessian(point)
        terms = self.dimension // model.outputs
        total = np.zeros((model.outputs, terms, model.outputs, terms))
        with np.errstate(all="ignore"):
            for part, jacobian, outputs, target in self.linearised(point):
                curvatures = self.loss.curvatures(outputs, target)
                for first, second in combinations_with_replacement(range(model.outputs), 2):
                    total[first, :, second] += (jacobian * curvatures[first, second]) @ jacobian.T
                    total[second, :, first] = total[first, :, second]
                if isinstance(model, TypedModel) and not model.linear:
                    slopes, columns = (
                        self.loss.slopes(outputs, target)[0],
                        self.design.columns(part),
                    )
                    bend = model.bend(self.units.unscaled(point), columns, slopes)
                    total[0, :, 0] += self.units.matrix.T @ bend @ self.units.matrix
            hessian = self.factor / self.design.rows * total.reshape(self.dimension, -1)
            return self._finished(hessian, point, np.eye(self.dimension))

    @property
    def terms(self) -> Floats:
        """What a linear model's output weighs in each row, in these units: (rows, terms)."""
        return _cells(self.design, self.units)[:, :-2]

    def linearised(self, point: Floats) -> Iterator[tuple[slice, Floats, Floats, Floats]]:
        """Runs of rows: an output's slope along its coordinates, the outputs and the target."""
        design = self._model_design
        for part in design.parts():
            if design.model.linear:
                cells = _cells(design, self.units)[part].T
                jacobian = cells[:-2]
                outputs = point.reshape(design.model.outputs, -1) @ jacobian + cells[-2]
            else:
                target = design.table[design.target][part]
                coefficients = self.units.unscaled(point)
                rows = design.model.evaluate(coefficients, design.columns(part), len(target))
                jacobian, outputs = self.units.matrix.T @ rows[:-1], rows[-1:]
            yield part, jacobian, outputs, design.table[design.target][part]

    @functools.cached_property
    def _model_design(self) -> Design:
        return centred(self.design, self.units.centring)

    @functools.cached_property
    def _l2(self) -> Floats:
        return self.penalty.weights_in(self.units, self.loss.unit(self.units.target_scale)).l2

    @property
    def factor(self) -> float:
        """What the mean of the rows' losses is multiplied by, before any root is taken."""
        scale = self.units.target_scale
        return self.weight / (scale * scale if self.loss.root else self.loss.unit(scale))

    def _kernel(self, sampler: int, size: int = 1, seed: int = 0, backward: bool = True) -> Kernel:
        design, loss = self._model_design, self.loss.kernel if backward else self.loss.value_kernel
        model, passes = design.model, design.model.passes
        # A linear model's cells are already in the units. Others' points are mapped one by one.
        units = self.units if model.linear else None
        mapped = not (model.linear or isinstance(self.units, DataUnits))
        arrays = {
            "cells": (_blocks if sampler == EVERY_ROW else _cells)(design, units),
            "shape": np.array(passes.shape, np.int64),
            "loss_data": loss.data,
            **({"matrix": np.ascontiguousarray(self.units.matrix)} if mapped else {}),
            **({"l2": self._l2} if self.penalty.l2 and sampler != ONE_ROW else {}),
        }
        fields = {
            **{name: array.ctypes.data for name, array in arrays.items()},
            "forward": code_of(passes.forward).address,
            "backward": code_of(passes.backward).address if backward else 0,
            "loss": loss.address,
            "n": design.rows,
            "width": arrays["cells"].shape[1],
            "dimension": self.dimension,
            "outputs": model.outputs,
            "own_rows": passes.own_rows,
            "root": self.loss.root and sampler != ONE_ROW,
            "sampler": sampler,
            "k": size,
            "seed": seed,
            "weight": self.factor,
        }
        header = np.array([tuple(fields.get(name, 0) for name in HEADER.names or ())], HEADER)
        outputs = 1 + self.dimension * backward
        return Kernel(code_of(row_loop).address, outputs, header, (arrays, model, loss))


class Minibatch(Objective):
    """Descends by the batch that each step draws, and is judged by the full loss."""

    def __init__(self, full: Objective, rows: RowSum, batching: Batching) -> None:
        """`full` is the same function as `rows`, in whichever form is quicker."""
        self._full, self._rows, self._batching, self.facts = full, rows, batching, full.facts

    @property
    def dimension(self) -> int:
        return self._full.dimension

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._rows.batch_kernel(self._batching)

    @property
    def noisy(self) -> bool:
        return True

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        return self._full.evaluate(points)

    @property
    def step_work(self) -> int:
        return self._batching.size * self.dimension

    @property
    def affordable_points(self) -> int:
        return self._full.affordable_points

    def values(self, points: ArrayLike) -> Floats:
        return self._full.values(points)

    def hessian(self, point: ArrayLike) -> Floats:
        return self._full.hessian(point)

    def hessian_times(self, point: Floats, vectors: Floats) -> Floats:
        return self._full.hessian_times(point, vectors)


@functools.lru_cache(maxsize=1)  # Lanczos' method asks again and again at one point.
def _products(
    design: Design, loss: RowLoss, point: bytes, begin: int, rows: int
) -> HessianProducts:
    assert isinstance(design.model, Network)
    part = slice(begin, begin + rows)
    columns, target = design.columns(part), design.table[design.target][part]
    return HessianProducts(design.model, np.frombuffer(point), columns, target, loss)


@functools.lru_cache(maxsize=2)
def _cells(design: Design, units: Scaling | None) -> Floats:
    """What the model reads in each row, and then the target: (rows, width)."""
    return _filled(design, units, design.rows)


@functools.lru_cache(maxsize=3)
def _blocks(design: Design, units: Scaling | None) -> Floats:
    """The same cells as (blocks, width, BLOCK), with the last row repeated to fill."""
    cells = _filled(design, units, -(-design.rows // BLOCK) * BLOCK)
    return np.ascontiguousarray(cells.reshape(-1, BLOCK, cells.shape[1]).swapaxes(1, 2))


def _filled(design: Design, units: Scaling | None, rows: int) -> Floats:
    model, target, cells = design.model, design.table[design.target], np.empty((0, 0))
    terms = design.dimension // model.outputs
    for part in design.parts():
        columns, count = design.columns(part), len(target[part])
        if units:
            read = model.evaluate(units.shift[:terms], columns, count).T
            read[:, :-1] = product(read[:, :-1], units.matrix[:terms, :terms])
        else:
            read = model.cells(columns).T
        cells = cells if part.start else np.empty((rows, read.shape[1] + 1))
        cells[part.start : part.start + count, :-1] = read
    cells[: design.rows, -1] = target
    cells[design.rows :] = cells[design.rows - 1]
    return cells
