"""Why classifiers use the log loss: the same descent on the squared error of the probability."""

from dataclasses import dataclass, replace

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.objectives import PICTURE_ROWS
from gdviz.model.fitting.parts.losses import Loss
from gdviz.model.fitting.parts.row_loss import RowLoss
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run, descend

# This is (σ(z) − y)² for y = 0 and y = 1, in a form that keeps its digits where it is tiny.
SQUARED_SIGMOID = Loss(tr("Squared error of the sigmoid"), "sigmoid((1 - 2y) z)^2", classifies=True)


@dataclass(frozen=True, eq=False)
class SquaredDescent:
    """The `run` beside a `fit`, and the `landscape` to draw it on. Both are in working units."""

    fit: Fit
    landscape: Objective
    run: Run


def can_compare(fit: Fit) -> bool:
    """Whether the fit is logistic regression of two classes, drawn in the units it descends in."""
    problem, prepared = fit.problem, fit.prepared
    logistic = problem.loss == "log" and prepared.linear and problem.definition.outputs == 1
    return logistic and prepared.shown is prepared.working


def squared_descent(fit: Fit, progress: Progress) -> SquaredDescent:
    """Descend on the squared error with a fit's start, optimizer, rate, penalty and steps."""
    prepared, units, run = fit.prepared, fit.prepared.working, fit.working_run
    objective, landscape = (
        prepared.with_l1(
            replace(prepared.row_sum(units, design), loss=RowLoss(SQUARED_SIGMOID)), units
        )
        for design in (prepared.design, prepared.design.sample(PICTURE_ROWS))
    )
    limits = replace(run.limits, max_steps=run.steps)
    squared = descend(objective, run.path[0], run.method, limits, advise=False, progress=progress)
    return SquaredDescent(fit, landscape, squared)
