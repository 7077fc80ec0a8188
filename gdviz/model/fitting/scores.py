"""How good some coefficients are, on the training rows and on those held out."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.caching import cached_with_first
from gdviz.model.fitting.least_squares.linear import solve_rows
from gdviz.model.fitting.least_squares.quadratic import quadratic_loss
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.checkpoints import measured
from gdviz.model.optimize.run import steps_to_draw


@dataclass(frozen=True)
class Score:
    """In the data's units, on the training rows. What does not apply is NaN.

    `loss` includes the penalty, and `validation_loss` does not. `gap` is `PreparedProblem.gap`.
    """

    coefficients: dict[str, float]
    loss: float
    gap: float
    rmse: float = np.nan
    r_squared: float = np.nan
    accuracy: float = np.nan
    validation_loss: float = np.nan
    validation_accuracy: float = np.nan


def score(prepared: PreparedProblem, point: Floats, loss: float) -> Score:
    """Of a working point, which has this loss in working units."""
    coefficients, gap = prepared.working.to_data(point), prepared.gap(point)
    return _score(prepared, point, coefficients, loss * prepared.loss_unit, gap)


@cached_with_first
def reference_score(prepared: PreparedProblem) -> Score:
    point, coefficients = map(prepared.answer_in, (prepared.working, prepared.data))
    if not prepared.reference:
        return Score(prepared.by_name(coefficients), np.nan, np.nan)
    return _score(prepared, point, coefficients, prepared.least_loss, 0.0)


def _score(
    prepared: PreparedProblem, point: Floats, coefficients: Floats, loss: float, gap: float
) -> Score:
    problem, figures = prepared.problem, {}
    if problem.validation:
        figures["validation_loss"] = validation_loss(prepared).value(point) * prepared.loss_unit
    if problem.classes:
        right = predicted_classes(problem, coefficients) == actual_classes(problem)
        figures["accuracy"] = right[problem.training_rows].mean()
        if problem.validation:
            figures["validation_accuracy"] = right[problem.validation_rows].mean()
    if not prepared.loss.loss.classifies:
        mean_square, variance = (
            _mean_square(prepared, coefficients, loss),
            target_variance(prepared),
        )
        figures["rmse"] = mean_square**0.5
        figures["r_squared"] = 1 - mean_square / variance if variance else np.nan
    numbers = {name: float(value) for name, value in figures.items()}
    return Score(prepared.by_name(coefficients), loss, gap, **numbers)


def _mean_square(prepared: PreparedProblem, coefficients: Floats, loss: float) -> float:
    if prepared.problem.least_squares:
        return (loss * loss if prepared.loss.root else loss) / prepared.weight
    design = prepared.design
    with np.errstate(all="ignore"):
        return float(
            np.square(design.predictions(coefficients) - design.table[design.target]).mean()
        )


@cached_with_first
def target_variance(prepared: PreparedProblem) -> float:
    target = prepared.design.table[prepared.design.target]
    # Measured from one of its values, a constant target's variance is exactly 0.
    return float((target - target[0]).var())


def actual_classes(problem: FitProblem) -> Ints:
    """The class, counted from 0, of every row of the table."""
    return problem.whole_design.table[problem.target].astype(np.int64)


def predicted_classes(problem: FitProblem, coefficients: Floats) -> Ints:
    """The class, counted from 0, that these coefficients give to every row of the table."""
    assert problem.classes
    outputs = problem.whole_design.predictions(coefficients)
    return problem.classes.predicted(outputs, problem.row_loss.loss)


def confusion(problem: FitProblem, coefficients: Floats, rows: Ints) -> Ints:
    """How many of these rows of each actual class (down) get each predicted class (across)."""
    assert problem.classes
    count = len(problem.classes.labels)
    cells = count * actual_classes(problem) + predicted_classes(problem, coefficients)
    return np.bincount(cells[rows], minlength=count * count).reshape(count, count)


@cached_with_first
def validation_loss(prepared: PreparedProblem) -> Objective:
    """The loss on the rows held out, in working units, with no penalty.

    A summed loss is scaled up to the number of training rows, so that the two can be compared.
    """
    problem, units = prepared.problem, prepared.working
    if prepared.linear and prepared.loss.squared:
        solution = solve_rows(problem.whole_design, prepared.standard, problem.validation_rows)
        return quadratic_loss(solution, units, prepared.loss, prepared.weight)
    held_out: Design = problem.whole_design.subset(problem.validation_rows)
    return prepared.unpenalised.row_sum(units, held_out)


@dataclass(frozen=True, eq=False)
class Validation:
    """The validation loss along a working `path`. Times `unit`, it is in the data's units."""

    objective: Objective
    path: Floats
    unit: float

    @functools.cached_property
    def losses(self) -> Floats:
        """The exact loss at every step."""
        return self._at(np.arange(len(self.path)))

    @functools.cached_property
    def curve(self) -> Floats:
        """`losses` for drawing. Where they are costly, straight lines join some, and the least."""
        (steps, losses), best = self._sampled, self.best_step
        if len(steps) == len(self.path):
            return losses
        if best not in steps:
            at = np.searchsorted(steps, best)
            steps, losses = (
                np.insert(steps, at, best),
                np.insert(losses, at, self._at(np.array([best]))),
            )
        return np.interp(np.arange(len(self.path)), steps, losses)

    @functools.cached_property
    def _sampled(self) -> tuple[Ints, Floats]:
        steps = steps_to_draw(self.path, self.objective.affordable_points)
        return steps, self.losses if len(steps) == len(self.path) else self._at(steps)

    @functools.cached_property
    def best_step(self) -> int:
        """The step with the least loss. Where losses are costly, it is sought near the curve's."""
        steps, (sampled, losses) = np.arange(len(self.path)), self._sampled
        best = int(sampled[np.nan_to_num(losses, nan=np.inf).argmin()])
        affordable = self.objective.affordable_points
        reach = len(steps) // affordable + 1 if len(steps) > affordable else 0
        while reach:
            stride = reach // 8
            near = steps[max(best - reach, 0) : best + reach + 1 : stride or 1]
            near = np.append(best, near)
            best, reach = int(near[np.nan_to_num(self._at(near), nan=np.inf).argmin()]), stride
        return best

    def _at(self, steps: Ints) -> Floats:
        with np.errstate(over="ignore"):
            return measured(self.objective.values, self.path, steps) * self.unit
