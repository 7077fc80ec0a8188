"""How sharply a fit's loss curves, which decides the rates that are stable and that are quick."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.optimize import Method


@dataclass(frozen=True)
class Curvature:
    """A Hessian's extreme eigenvalues, over the directions that the data decide."""

    largest: float
    smallest: float

    @classmethod
    def of(cls, falling: Floats) -> "Curvature":
        # Where no coefficient has any effect, any rate will do.
        values = falling.clip(1e-300, 1e300) if falling.size else np.ones(1)
        return cls(float(values[0]), float(values[-1]))

    @property
    def kappa_squared(self) -> float:
        """The condition number of the Hessian."""
        return self.largest / self.smallest

    @property
    def kappa(self) -> float:
        """For least squares, the condition number of the design matrix."""
        return float(np.sqrt(self.kappa_squared))


def has_curvature(prepared: PreparedProblem) -> bool:
    """Whether there is an answer, with a smooth loss round it."""
    return bool(prepared.reference) and not prepared.loss.kinked


def factor_scale(prepared: PreparedProblem, units: Scaling) -> float:
    """At the answer, the Hessian is this times FᵀF, where F is the reference's `factor`."""
    loss, solution = prepared.loss, prepared.solution
    ratio = solution.standard.target_scale / units.target_scale
    if not prepared.problem.least_squares:
        return loss.unit(ratio) / ratio / ratio
    if not loss.root:
        return 2 * prepared.weight
    # A cone has no curvature to go by, so take that of a fit with residuals of 1%.
    floor = 1e-4 if prepared.pointed else solution.floor
    return float(np.sqrt(prepared.weight / floor) / ratio)


@cached_with_first
def curvature_in(prepared: PreparedProblem, units: Scaling) -> Curvature:
    """That of the loss at the answer or, where that has none, that of the model's columns."""
    if not has_curvature(prepared):
        return column_curvature(prepared, units)
    solution = prepared.solution
    with np.errstate(all="ignore"):
        values = factor_scale(prepared, units) * _squares(solution.factor_in(units))
        # A nonlinear least-squares factor leaves out how the model itself bends.
        bends = prepared.problem.least_squares and not prepared.linear
        if bends and solution.unique and not prepared.pointed:
            hessian = prepared.objective(units).hessian(solution.centre_in(units))
            true = np.linalg.eigvalsh(np.nan_to_num(hessian))[::-1]
            values = true if true[-1] > 1e-12 * true[0] > 0 else values
    return Curvature.of(values)


def column_curvature(prepared: PreparedProblem, units: Scaling) -> Curvature:
    """That of XᵀX/n, where X holds the slopes of the model's outputs."""
    columns = prepared.columns
    return Curvature.of(_squares(columns.factor_in(units)) if columns else np.empty(0))


def _squares(factor: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(np.linalg.svd(factor, compute_uv=False) ** 2)


def loss_curvature(prepared: PreparedProblem, start: Floats) -> float:
    """The most that one row's loss curves along its outputs, on the way from a working point."""
    loss, working = prepared.loss, prepared.working
    if loss.squared and prepared.problem.least_squares and prepared.reference:
        return factor_scale(prepared, working)
    if loss.squared and not loss.root:
        return 2 * prepared.weight
    if loss.root:
        largest = curvature_in(prepared, working).largest
        return largest / column_curvature(prepared, working).largest
    if loss.outputs > 1:
        return 0.5
    # A classifier's loss curves most on the boundary, and an error's loss where there is no error.
    design = prepared.design.sample(300)
    target, ends = design.table[design.target], (start, prepared.answer_in(working))
    outputs = [0 * target] * loss.loss.classifies + [target] * loss.bounded_slope
    outputs += [design.predictions(working.to_data(end)) for end in ends]
    found = loss.curvatures(np.concatenate(outputs)[None], np.tile(target, len(outputs)))
    return float(found[np.isfinite(found)].max(initial=0)) or 1.0


@cached_with_first
def longest_row(prepared: PreparedProblem) -> float:
    """The largest squared length of any row of X at the answer, in working units."""
    if not prepared.columns:
        return 0.0
    return max(float(np.einsum("ij,ij->j", rows, rows).max()) for rows in _slopes(prepared))


def _slopes(prepared: PreparedProblem) -> Iterator[Floats]:
    """Xᵀ in working units, a run of rows at a time."""
    units = prepared.working
    point = np.nan_to_num(prepared.answer_in(units))
    for _, jacobian, _, _ in prepared.row_sum(units).linearised(point):
        yield jacobian / units.target_scale


def stable_rate(
    prepared: PreparedProblem, method: Method, batching: Batching | None = None
) -> float | None:
    """The largest rate that is stable at the answer. Adaptive rules, kinks and cones have none.

    With batches it is a rate below which plain descent on a squared loss is sure to be stable.
    """
    if method.stability is None or not has_curvature(prepared) or prepared.pointed:
        return None
    if not batching:
        return method.stability / curvature_in(prepared, prepared.working).largest
    if method.optimizer != "gd" or not prepared.loss.squared or prepared.loss.root:
        return None
    ridge = float(prepared.penalty_in(prepared.working).l2.max())
    return 2 / (2 * prepared.weight * _batch_curvature(prepared, batching) + ridge)


def _batch_curvature(prepared: PreparedProblem, batching: Batching) -> float:
    """The least c for which E[B²] ≤ c·E[B], where B is a batch's XᵀX/k.

    A step multiplies the error by I − rate·B, so below the rate 2/c its mean square cannot grow.
    """
    (mean, fourth), n, k = _moments(prepared), prepared.design.rows, batching.size
    # The smallest batch that is divided by its own size is the least steady.
    k = {"shuffle": n % k or k, "bernoulli-mean": 1}.get(batching.sampler, k)
    independent = batching.sampler in ("replacement", "bernoulli")
    share = 1 / k if independent else (n - k) / (k * max(n - 1, 1))
    square = np.diag(mean) * (1 - share * (batching.sampler != "bernoulli")) + share * fourth
    return float(np.linalg.eigvalsh(square)[-1]) if mean.size else 1.0


@cached_with_first
def _moments(prepared: PreparedProblem) -> tuple[Floats, Floats]:
    """The eigenvalues of XᵀX/n, and the mean of ‖x‖²·xxᵀ in units that make XᵀX/n the identity."""
    assert prepared.columns
    _, sizes, axes = np.linalg.svd(prepared.columns.factor_in(prepared.working), False)
    fourth = np.zeros((len(sizes), len(sizes)))
    with np.errstate(all="ignore"):
        for rows in _slopes(prepared):
            white = axes @ rows / sizes[:, None]
            fourth += (white * np.einsum("ij,ij->j", rows, rows)) @ white.T
        return np.nan_to_num(sizes**2), np.nan_to_num(fourth / prepared.design.rows)
