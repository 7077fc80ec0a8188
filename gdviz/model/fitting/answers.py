"""From the least-squares solution of a problem's rows to its units, its penalty and its answer."""

import functools
from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.fitting.least_squares.linear import Solution
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.penalty import NO_PENALTY, Penalty
from gdviz.model.fitting.parts.scaling import Scaling, data_units, scaled_units
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.reference.optimum import find_optimum
from gdviz.model.fitting.tuning.curvature import column_curvature
from gdviz.model.optimize import Limits

# Plain descent takes about this many times κ² steps to reach the answer.
_STEPS_PER_CONDITION = 20
# The degree is on a slider, which has time for about this many steps on a quadratic.
_STEPS_IN_A_FRAME = 200_000


def worked_out(
    problem: FitProblem,
    columns: Solution,
    start: tuple[float, ...] | None,
    narrow: bool,
    progress: Progress,
) -> PreparedProblem:
    """The problem with its answer. A nonlinear model's is the one that its `start` leads to.

    `narrow` says that this start is near the answer, in a valley that calls for decorrelating.
    """
    if problem.row_loss.loss.classifies:
        columns = _for_classes(columns, problem.definition.outputs)
    standard, penalised = columns.standard, bool(problem.l1 or problem.l2)
    if penalised and standard.centring:
        standard = _uncentred(columns)
    penalty = _penalty(problem, standard) if penalised else NO_PENALTY
    prepared = PreparedProblem(problem, standard, standard, penalty, columns)
    if not penalised and columns.unique and (narrow or _needs_decorrelating(prepared)):
        prepared = replace(prepared, standardised=columns.decorrelated)
    if problem.least_squares:
        return replace(prepared, reference=columns)
    reference = find_optimum(prepared, np.array(start) if start else standard.shift, progress)
    return replace(prepared, reference=reference, separable=reference is None)


def _needs_decorrelating(prepared: PreparedProblem) -> bool:
    """Whether descent on columns that are only rescaled would take too many steps."""
    if not prepared.linear:
        return False
    steps = _STEPS_PER_CONDITION * column_curvature(prepared, prepared.standard).kappa_squared
    most = prepared.most_steps * prepared.quadratic
    if prepared.problem.degree > 1:
        most = min(most, _STEPS_IN_A_FRAME)
    return steps > max(most, Limits().max_steps)


def _for_classes(columns: Solution, outputs: int) -> Solution:
    """The same columns, for scores that have no units and start at 0: one set for each output."""
    standard, origin = columns.standard, np.zeros(outputs * len(columns.centre))
    blocks = standard.matrix / standard.target_scale, standard.inverse * standard.target_scale
    matrix, inverse, factor = (
        np.kron(np.eye(outputs), block).astype(float) for block in (*blocks, columns.factor)
    )
    units = Scaling(matrix, inverse, origin, 1.0, standard.centring)
    return Solution(origin, units, factor, origin, 0.0)


def _uncentred(columns: Solution) -> Scaling:
    """Units that only scale, since a penalty falls on the coefficients as they were typed."""
    spread = columns.standard.target_scale
    effects = np.linalg.norm(columns.factor_in(data_units(len(columns.centre))), axis=0)
    return scaled_units(tuple(spread / np.where(effects > 0, effects, spread)), spread)


def _penalty(problem: FitProblem, standard: Scaling) -> Penalty:
    model = problem.definition
    # The coefficient that takes up the columns' means is an intercept, whatever it multiplies.
    penalised = np.array(model.penalised) & (np.count_nonzero(standard.matrix, axis=1) == 1)
    sizes = _deviations(problem.design) if problem.standardised and model.linear else 1.0
    return Penalty(problem.l1, problem.l2, tuple((sizes * penalised).tolist()))


@functools.lru_cache(maxsize=2)
def _deviations(design: Design) -> Floats:
    """The standard deviation of what each coefficient multiplies, or 1 where that is constant."""
    model = design.model
    zeros = np.zeros(design.dimension // model.outputs)

    def terms(part: slice) -> Floats:
        rows = len(design.table[design.target][part])
        return model.evaluate(zeros, design.columns(part), rows)[:-1]

    first = terms(slice(1))
    mean = np.sum([(terms(part) - first).sum(1) for part in design.parts()], axis=0) / design.rows
    squares = sum(np.square(terms(part) - first - mean[:, None]).sum(1) for part in design.parts())
    return np.tile(np.sqrt(np.where(squares > 0, squares / design.rows, 1)), model.outputs)
