"""A model needs only its two passes: no Jacobian, no reference, and nothing of size d × d."""

import tracemalloc

import numba
import numpy as np
import pytest

from gdviz.model.base.arrays import no_progress
from gdviz.model.fitting.fit import ResolvedFit
from gdviz.model.fitting.parts.models import Model
from gdviz.model.fitting.parts.passes import BLOCK, CALL, Passes, dot, numbers
from gdviz.model.fitting.parts.scaling import data_units
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import Generator
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.tuning.automatic import resolve
from gdviz.model.tables import Table

SIZE = 3000


def forward(count, stride, inputs, outputs, data, step, runs):
    weights = numbers(numba.carray(data, 1, CALL)[0].coefficients, SIZE)
    x, work = numba.carray(inputs, BLOCK), numba.carray(outputs, (4 + SIZE, BLOCK))
    work[0] = 0
    for unit in range(SIZE):
        for lane in range(count):
            work[4 + unit, lane] = 2 * weights[unit] * x[lane]
            work[0, lane] += weights[unit] ** 2 * x[lane]


def backward(count, stride, inputs, outputs, data, step, runs):
    gradient = numbers(numba.carray(data, 1, CALL)[0].gradient, SIZE)
    work = numba.carray(outputs, (4 + SIZE, BLOCK))
    for unit in range(SIZE):
        gradient[unit] += dot(work, 3, work, 4 + unit, count)


class SquaredWeights(Model):
    """‖w‖²·x."""

    names, inputs = tuple(f"w{at}" for at in range(SIZE)), ("x",)
    penalised, linear, latex = (True,) * SIZE, False, ""
    passes = Passes(forward, backward, own_rows=SIZE)

    def predict(self, coefficients, columns, rows):
        return coefficients @ coefficients * columns[0]


@pytest.mark.parametrize("loss", ["mse", "huber"])
@pytest.mark.parametrize("batching", [None, Batching(4)])
def test_thousands_of_weights_train_without_a_square_matrix(batching, loss):
    x = Generator(10).table["x"]
    problem = FitProblem(Table({"x": x, "y": 2 * x}), loss=loss)
    vars(problem)["definition"] = SquaredWeights()
    units, start, plan = data_units(SIZE), np.full(SIZE, 0.02), FitOptions(max_steps=200)
    prepared = PreparedProblem(problem, units, units)
    prepared.objective(units).value(start)  # Compiling takes memory of its own.
    tracemalloc.start()
    method, limits = resolve(prepared, start, plan, batching, no_progress)
    result = ResolvedFit(prepared, plan, batching, start, method, limits).descend()
    end, score = result.run.path[-1], result.score()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert end @ end == pytest.approx(2, rel=1e-3)
    assert (result.exact, result.reached, score.r_squared) == (None, False, pytest.approx(1))
    assert peak < 8 * SIZE**2
