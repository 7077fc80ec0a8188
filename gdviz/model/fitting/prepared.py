"""A problem worked out: its units, its loss in each of them, and its reference answer."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.fitting.least_squares.linear import Solution
from gdviz.model.fitting.least_squares.quadratic import quadratic_loss
from gdviz.model.fitting.objectives import PICTURE_ROWS, Minibatch, RowSum
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.penalty import NO_PENALTY, Penalty, PenaltyWeights
from gdviz.model.fitting.parts.row_loss import RowLoss
from gdviz.model.fitting.parts.scaling import Scaling, data_units, scaled_units
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.sampling.theory import Population
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.prox import L1

# Residuals this small, in standardised units, count as none.
_PERFECT = 1e-5
# What a run may cost unasked: steps, numbers kept, multiplications, and rows read.
_MOST_STEPS, _MOST_KEPT, _MOST_PRODUCTS, MOST_READ = 2_000_000, 8_000_000, 4 * 10**9, 2 * 10**9


@dataclass(frozen=True, eq=False)
class PreparedProblem:
    """Descent moves in `working` units: the `standardised` ones, or else the `data` units.

    `standard` units rescale each column, and `standardised` ones may decorrelate them too.
    `columns` is the least-squares solution of the same rows, which knows how the model's columns
    lie. `reference` is the answer that descent is judged by. A model may have neither, and
    `separable` classes have no answer.
    """

    problem: FitProblem
    standard: Scaling
    standardised: Scaling
    penalty: Penalty = NO_PENALTY
    columns: Solution | None = None
    reference: Solution | None = None
    separable: bool = False

    @property
    def design(self) -> Design:
        return self.problem.design

    @property
    def linear(self) -> bool:
        return self.design.model.linear

    @property
    def loss(self) -> RowLoss:
        return self.problem.row_loss

    @property
    def weight(self) -> float:
        return self.loss.loss.weight(self.design.rows)

    @property
    def solution(self) -> Solution:
        """The `reference`, for code that runs only where there is one."""
        assert self.reference
        return self.reference

    @property
    def data(self) -> Scaling:
        return data_units(self.design.dimension)

    @property
    def working(self) -> Scaling:
        return self.standardised if self.problem.standardised else self.data

    @property
    def decorrelated(self) -> bool:
        return self.working not in (self.data, self.standard)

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
    def quadratic(self) -> bool:
        """Whether the smooth part of the loss is a quadratic, or the root of one."""
        return self.linear and self.loss.squared and not (self.loss.root and self.penalty.l2)

    @property
    def most_steps(self) -> int:
        """The longest run that is quick and small enough to make unasked."""
        size, rows = self.design.dimension, self.design.rows
        work = _MOST_PRODUCTS // size**2 if self.quadratic else MOST_READ // rows // -(-size // 10)
        return max(min(_MOST_STEPS, _MOST_KEPT // size, work), 100)

    @property
    def loss_unit(self) -> float:
        """A loss in working units, times this, is the loss in the data's units."""
        return self.loss.unit(self.working.target_scale)

    @property
    def pointed(self) -> bool:
        """Whether the loss ends in a point like a cone: an unsquared loss on a perfect fit."""
        return self.loss.root and not self.penalty and self.solution.floor < _PERFECT**2

    @property
    def least_loss(self) -> float:
        """The loss and penalty at the answer, in the data's units. NaN if there is no answer."""
        if not (reference := self.reference):
            return np.nan
        if not self.problem.least_squares:
            return reference.floor * self.loss.unit(reference.standard.target_scale)
        total = self.weight * reference.floor_in(self.data)
        return float(np.sqrt(total) if self.loss.root else total)

    def answer_in(self, units: Scaling) -> Floats:
        """The reference answer as a point in these units, or NaN if there is none."""
        if not self.reference:
            return np.full(self.design.dimension, np.nan)
        if units is self.data:
            return self.reference.coefficients
        return self.reference.centre_in(units)

    @property
    def penalised_weights(self) -> Floats:
        """The answer's w, which a penalty falls on. No intercept is among them."""
        weights = self.penalty.sizes_in(self.data) * self.answer_in(self.data)
        return weights[np.flatnonzero(self.design.model.penalised)]

    def penalty_in(self, units: Scaling) -> PenaltyWeights:
        return self.penalty.weights_in(units, self.loss.unit(units.target_scale))

    def objective(self, units: Scaling) -> Objective:
        """The loss and penalty over `data`, `shown` or `working` units.

        Asking again gives an equal object, so that caches recognise it.
        """
        return self.with_l1(self.smooth_objective(units), units)

    def descended(self, batching: Batching | None) -> Objective:
        """`objective` in working units, as descent sees it: by any batches that differ."""
        objective, rows = self.smooth_objective(self.working), self.design.rows
        if batching and batching.is_noisy(rows):
            objective = Minibatch(objective, self.row_sum(self.working), batching)
        return self.with_l1(objective, self.working)

    def smooth_objective(self, units: Scaling) -> Objective:
        """`objective` without the L1 penalty."""
        if self.quadratic and self.columns:
            return _quadratic(self.columns, units, self.loss, self.weight, self._l2_alone)
        return self.row_sum(units)

    def row_sum(self, units: Scaling, design: Design | None = None) -> RowSum:
        """`smooth_objective` as a sum over the training rows, or over those of another `design`."""
        parts = self.loss, self.weight, self._l2_alone, not self.separable
        return _row_sum(design or self.design, units, *parts)

    def with_l1(self, smooth: Objective, units: Scaling) -> Objective:
        return Composite(smooth, L1(self.penalty_in(units).l1)) if self.penalty.l1 else smooth

    def picture(self, units: Scaling) -> Objective:
        """The loss to draw: `objective`, but on a sample of the rows unless it is quadratic."""
        if self.quadratic:
            return self.objective(units)
        return self.with_l1(self.row_sum(units, _sampled(self.design, PICTURE_ROWS)), units)

    @property
    def unpenalised(self) -> "PreparedProblem":
        """The loss alone in the same units, for its `objective` and `picture`. It has no answer."""
        return replace(self, penalty=NO_PENALTY, reference=None) if self.penalty else self

    @functools.cached_property
    def _l2_alone(self) -> Penalty:
        return replace(self.penalty, l1=0.0) if self.penalty.l2 else NO_PENALTY

    def row_gradients(self, point: Floats, units: Scaling) -> Population:
        """Each row's gradient at a point in `units`. Their mean is the full gradient."""
        return self.row_sum(units).row_gradients(point)

    def gap(self, point: Floats) -> float:
        """How far a working point is from the answer: the largest difference in standardised units.

        Where the answer is not unique, only what changes the predictions counts. For a loss with
        kinks, it is the difference in the standardised loss. It is NaN if there is no answer.
        """
        solution = self.reference
        if not solution:
            return np.nan
        if self.loss.kinked:
            above = self.objective(self.working).value(point) * self.loss_unit - self.least_loss
            return max(above / self.loss.unit(self.standard.target_scale), 0.0)
        if self.linear or solution.unique:
            return float(self.gaps(point))
        with np.errstate(all="ignore"):
            ours = self.design.predictions(self.working.to_data(point))
            difference = ours - self.design.predictions(solution.coefficients)
            return float(np.sqrt(np.square(difference).mean()) / solution.standard.target_scale)

    def gaps(self, points: Floats) -> Floats:
        """`gap` for many points, where the loss is smooth, and linear or with a unique answer."""
        solution, standard = self.solution, self.solution.standard
        if (working := self.working) is not standard:
            # Where both are centred alike, the way round by the data's units would lose digits.
            if working.centring:
                working, standard = (replace(each, centring=None) for each in (working, standard))
            points = standard.from_data(working.to_data(points))
        with np.errstate(all="ignore"):
            away, factor = points - solution.centre, solution.factor
            if solution.unique:
                return np.asarray(np.abs(away).max(axis=-1))
            if self.problem.least_squares:
                return np.asarray(np.linalg.norm(away @ factor.T, axis=-1))
            axes = factor / np.linalg.norm(factor, axis=1, keepdims=True)
            return np.asarray(np.abs(away @ axes.T @ axes).max(axis=-1))

    def by_name(self, coefficients: Floats) -> dict[str, float]:
        return dict(zip(map(str, self.design.model.names), coefficients.tolist(), strict=True))


_sampled = functools.lru_cache(maxsize=2)(Design.sample)
_quadratic = cached_with_first(quadratic_loss)
_row_sum = functools.lru_cache(maxsize=8)(RowSum)
