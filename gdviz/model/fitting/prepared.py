"""A problem with its least-squares answer, its curvature, and its loss in each set of units."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.centring import centred
from gdviz.model.fitting.design import ALL_ROWS, Design
from gdviz.model.fitting.least_squares.linear import Solution, design_rows
from gdviz.model.fitting.losses import LOSSES, Loss
from gdviz.model.fitting.objectives import PICTURE_ROWS, RowSum, quadratic_loss
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.theory import Population
from gdviz.model.fitting.scaling import Scaling, data_units, scaled_units
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method

# Residuals this small, in standardised units, count as none.
_PERFECT = 1e-5
# What a run may cost unasked: steps, numbers kept, multiplications, and rows read.
_MOST_STEPS, _MOST_KEPT, _MOST_PRODUCTS, MOST_READ = 2_000_000, 8_000_000, 4 * 10**9, 2 * 10**9
# Plain descent takes about this many times κ² steps to reach the answer.
_STEPS_PER_CONDITION = 20


@dataclass(frozen=True)
class Curvature:
    """The Hessian's extreme eigenvalues at the answer, over the directions that the data decide."""

    largest: float
    smallest: float

    @property
    def kappa_squared(self) -> float:
        """The condition number of the Hessian."""
        return self.largest / self.smallest

    @property
    def kappa(self) -> float:
        """The condition number of the design matrix."""
        return float(np.sqrt(self.kappa_squared))


@dataclass(frozen=True)
class Score:
    """How good some coefficients are, in the data's units. R² is NaN for a constant target.

    `gap` is the largest difference from the answer in standardised units: see `Regression.gap`.
    """

    coefficients: dict[str, float]
    loss: float
    rmse: float
    r_squared: float
    gap: float


@dataclass(frozen=True, eq=False)
class PreparedProblem:
    """Descent moves in `working` units: the standardised ones, or else the `data` units."""

    problem: FitProblem
    solution: Solution
    # Whether a nonlinear fit starts near its answer, in a valley that calls for decorrelating.
    narrow: bool = False

    @functools.cached_property
    def design(self) -> Design:
        return self.problem.design

    @property
    def linear(self) -> bool:
        return self.design.model.linear

    @property
    def loss(self) -> Loss:
        return LOSSES[self.problem.loss]

    @property
    def weight(self) -> float:
        return self.loss.weight(self.design.rows)

    @property
    def data(self) -> Scaling:
        return data_units(self.design.dimension)

    @property
    def working(self) -> Scaling:
        return self.standardised if self.problem.standardised else self.data

    @functools.cached_property
    def standardised(self) -> Scaling:
        """The standard units, decorrelated too if descent could never finish in those."""
        solution = self.solution
        if self.narrow and solution.unique:
            return solution.decorrelated
        if self.linear and solution.unique:
            steps = _STEPS_PER_CONDITION * self.curvature_in(solution.standard).kappa_squared
            if steps > max(self.most_steps, Limits().max_steps):
                return solution.decorrelated
        return solution.standard

    @property
    def decorrelated(self) -> bool:
        return self.working not in (self.data, self.solution.standard)

    @functools.cached_property
    def shown(self) -> Scaling:
        """The units of the loss's picture: the working ones, if they suit a pair of axes.

        Decorrelated ones blend the coefficients, and a nonlinear model's scales follow its start.
        """
        if centring := self.working.centring:
            return scaled_units((1.0,) * self.design.dimension, 1.0, centring)
        return self.working if self.linear and not self.decorrelated else self.data

    def way_to(self, units: Scaling) -> Scaling:
        """What maps working points into `working`, `shown` or `data` units, as if to the data's."""
        if units is self.working:
            return self.data
        return replace(self.working, centring=None) if units.centring else self.working

    @property
    def most_steps(self) -> int:
        """The longest run that is quick and small enough to make unasked."""
        size = self.design.dimension
        work = _MOST_PRODUCTS // size**2 if self.linear else MOST_READ // self.design.rows
        return max(min(_MOST_STEPS, _MOST_KEPT // size, work), 100)

    @property
    def loss_unit(self) -> float:
        """A loss in working units, times this, is the loss in the data's units."""
        return self.loss.unit(self.working.target_scale)

    @property
    def pointed(self) -> bool:
        """Whether the loss ends in a point like a cone: an unsquared loss on a perfect fit."""
        return self.loss.root and self.solution.floor < _PERFECT**2

    @property
    def least_loss(self) -> float:
        """The loss at the answer, in the data's units."""
        total = self.weight * self.solution.floor_in(self.data)
        return float(np.sqrt(total) if self.loss.root else total)

    def stable_rate(self, method: Method) -> float | None:
        """The largest stable full-batch rate. Adaptive rules and cones have none."""
        if method.stability is None or self.pointed:
            return None
        return method.stability / self.curvature.largest

    def objective(self, units: Scaling) -> Objective:
        """The loss over `data`, `shown` or `working` units. Asking again gives the same object."""
        if self.linear:
            return _bowl(self.solution, units, self.loss, self.weight)
        return _row_sum(self.design, units, self.loss, self.weight)

    def picture(self, units: Scaling) -> Objective:
        """The loss to draw: `objective`, but for a nonlinear model on a sample of the rows."""
        if self.linear:
            return self.objective(units)
        return _row_sum(_sampled(self.design, PICTURE_ROWS), units, self.loss, self.weight)

    def row_gradients(self, point: Floats, units: Scaling) -> Population:
        """Each row's gradient at a point in `units`. Their mean is the full gradient."""
        design, coefficients = centred(self.design, units.centring), units.unscaled(point)
        gradients, squares = np.empty((design.rows, design.dimension)), np.empty(design.rows)
        with np.errstate(all="ignore"):
            for part in design.parts():
                outputs = design.jacobian(coefficients, part) / units.target_scale
                gradients[part] = (outputs[:-1] * outputs[-1]).T @ (-2 * self.weight * units.matrix)
                squares[part] = np.square(outputs[-1])
            mean_square = float(squares.mean())
        if not (mean_square < 1e100 and -1e70 < gradients.min() <= gradients.max() < 1e70):
            raise InputError(tr("The loss has no value at this point, or is too large."))
        if not (self.loss.root and mean_square):
            return Population(gradients)
        gradients /= 2 * np.sqrt(self.weight * mean_square)
        return Population(gradients, squares / mean_square)

    def bowl_scale(self, units: Scaling) -> float:
        """At the answer, the loss's curvature over that of ½ the mean squared residual."""
        if not self.loss.root:
            return 2 * self.weight
        # A cone has no curvature to go by, so take that of a fit with residuals of 1%.
        floor = 1e-4 if self.pointed else self.solution.floor
        ratio = self.solution.standard.target_scale / units.target_scale
        return float(np.sqrt(self.weight / floor) / ratio)

    def curvature_in(self, units: Scaling) -> Curvature:
        factor = self.solution.factor_in(units)
        with np.errstate(all="ignore"):
            values = self.bowl_scale(units) * np.linalg.svd(factor, compute_uv=False) ** 2
            if not self.linear and self.solution.unique and not self.pointed:
                hessian = self.objective(units).hessian(self.solution.centre_in(units))
                true = np.linalg.eigvalsh(np.nan_to_num(hessian))[::-1]
                values = true if true[-1] > 1e-12 * true[0] > 0 else values
        # Where no coefficient has any effect, any rate will do.
        values = values.clip(1e-300, 1e300) if values.size else np.ones(1)
        return Curvature(float(values[0]), float(values[-1]))

    @functools.cached_property
    def curvature(self) -> Curvature:
        return self.curvature_in(self.working)

    @functools.cached_property
    def row_curvature(self) -> float:
        """Lmax: the largest curvature of any one row's loss, in working units."""
        units = self.working
        if self.linear:
            slopes = design_rows(self.design, units)[:, :-1]
        else:
            answer = units.unscaled(self.solution.centre_in(units))
            slopes = centred(self.design, units.centring).jacobian(answer, ALL_ROWS)[:-1].T
            slopes = slopes @ units.matrix / units.target_scale
        return self.bowl_scale(units) * float(np.einsum("ij,ij->i", slopes, slopes).max())

    @functools.cached_property
    def target_variance(self) -> float:
        target = self.design.table[self.design.target]
        # Measured from one of its values, a constant target's variance is exactly 0.
        return float((target - target[0]).var())

    def gap(self, point: Floats) -> float:
        """How far a working point is from the answer: the largest difference in standardised units.

        Where the answer is not unique, it is the root mean square difference of the predictions.
        """
        solution = self.solution
        if self.linear or solution.unique:
            return float(self.gaps(point))
        with np.errstate(all="ignore"):
            ours = self.design.predictions(self.working.to_data(point))
            difference = ours - self.design.predictions(solution.coefficients)
            return float(np.sqrt(np.square(difference).mean()) / solution.standard.target_scale)

    def gaps(self, points: Floats) -> Floats:
        """`gap` for many points at once, where the model is linear or its answer is unique."""
        solution, standard = self.solution, self.solution.standard
        if self.narrow and self.decorrelated:
            points = self.working.unscaled(points) @ standard.inverse
        elif self.working is not standard:
            points = standard.from_data(self.working.to_data(points))
        with np.errstate(all="ignore"):
            if solution.unique:
                return np.asarray(np.abs(points - solution.centre).max(axis=-1))
            return np.asarray(
                np.linalg.norm((points - solution.centre) @ solution.factor.T, axis=-1)
            )

    def score(self, point: Floats, loss: float) -> Score:
        """Of a working point, which has this loss in working units."""
        return self._score(self.working.to_data(point), loss * self.loss_unit, self.gap(point))

    @property
    def exact_score(self) -> Score:
        return self._score(self.solution.coefficients, self.least_loss, 0.0)

    def _score(self, coefficients: Floats, loss: float, gap: float) -> Score:
        mean_square, variance = self.loss.mean_square(loss, self.design.rows), self.target_variance
        r_squared = 1 - mean_square / variance if variance else np.nan
        return Score(self.by_name(coefficients), loss, mean_square**0.5, r_squared, gap)

    def by_name(self, coefficients: Floats) -> dict[str, float]:
        return dict(zip(map(str, self.design.model.names), coefficients.tolist(), strict=True))


_sampled = functools.lru_cache(maxsize=2)(Design.sample)
_bowl = cached_with_first(quadratic_loss)
_row_sum = functools.lru_cache(maxsize=6)(RowSum)
