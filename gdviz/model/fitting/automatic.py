"""The rate, the stopping threshold and the step limit that suit the data."""

import functools
from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.fitting.prepared import MOST_READ, Regression
from gdviz.model.fitting.problem import Plan
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.objectives.curvature import sharpest
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method
from gdviz.model.optimize.loops.dispatch import follow
from gdviz.model.optimize.loops.task import Task, new_record

# A gradient that passes the stopping test is this close to the answer, in standardised units.
_ACCURACY = 1e-7
_USUAL = Limits()
# An adaptive rule's rate is a length of step. These are shares of the way to go.
_STRIDES = {"adagrad": 0.5, "rmsprop": 0.005, "lion": 0.002, "adamax": 0.05}
_USUAL_STRIDE = 0.02


def is_noisy(regression: Regression, batching: Batching | None) -> bool:
    """Whether the batches differ from the whole table."""
    return batching is not None and (
        batching.size < regression.design.rows or batching.sampler == "replacement"
    )


def resolve(
    regression: Regression, start: Floats, plan: Plan, batching: Batching | None, progress: Progress
) -> tuple[Method, Limits]:
    """The plan with nothing left open. `start` is in working units."""
    method, eps, steps = plan.method, _USUAL.eps, _USUAL.max_steps
    if not regression.problem.textbook:
        if plan.automatic_rate and method.definition.uses_rate:
            method = replace(
                method, lr=automatic_rate(regression, start, method, batching, progress)
            )
        eps = automatic_eps(regression)
        steps = _automatic_steps(regression, start, method, plan.automatic_rate, batching)
    return method, Limits(
        eps if plan.eps is None else plan.eps, steps if plan.max_steps is None else plan.max_steps
    )


def automatic_rate(
    regression: Regression,
    start: Floats,
    method: Method,
    batching: Batching | None,
    progress: Progress,
) -> float:
    """1/λmax, or 1/(λmax + Lmax/k) with batches, adjusted for the optimizer."""
    # As AdaDelta nears the answer it turns into plain descent, so it has that rule's limit.
    if method.stability is None and method.optimizer not in ("adadelta", "custom"):
        answer = regression.solution.centre_in(regression.working)
        way = float(max(np.abs(answer - start).max(), np.abs(answer).max())) or 1.0
        return way * _STRIDES.get(method.optimizer, _USUAL_STRIDE)
    curvature = regression.curvature.largest
    if not regression.linear:
        curvature = _curvature_on_the_way(regression, start, progress)
    if batching is None:
        return 1 / curvature
    # Momentum adds up the noise of many batches.
    return _fading(method) / min(1e300, curvature + regression.row_curvature / batching.size)


def _steps_per_fold(regression: Regression, method: Method) -> float:
    """About how many steps shrink the error e-fold in the slowest direction, near the answer."""
    curvature = regression.curvature
    rate = method.lr / _fading(method) if method.stability else 1 / curvature.largest
    return 1 / min(max(rate * curvature.smallest, 1e-300), _fading(method) / 2)


def steps_to_answer(regression: Regression, start: Floats, method: Method) -> float:
    """About how many steps pass the automatic stopping test, with some to spare."""
    folds = float(np.log(max(regression.gap(start) / _ACCURACY, 2))) + 2
    return (folds + folds_to_bowl(regression, start)) * _steps_per_fold(regression, method)


def folds_to_bowl(regression: Regression, start: Floats) -> float:
    """An unsquared loss is a cone far from the answer, and its steps there are of one length.

    This is how long the way down the cone takes, in units of `_steps_per_fold`.
    """
    if not regression.loss.root or regression.pointed:
        return 0.0
    loss = regression.objective(regression.working).value(start) * regression.loss_unit
    return loss / regression.least_loss


def _automatic_steps(
    regression: Regression,
    start: Floats,
    method: Method,
    automatic: bool,
    batching: Batching | None,
) -> int:
    most = regression.most_steps
    usual = min(_USUAL.max_steps, most)
    if batching and is_noisy(regression, batching):
        # Noise sets in after a few digits, and further steps gain nothing.
        needed = steps_to_answer(regression, start, method) / 2 if automatic else 0
        most = min(most, 100_000, MOST_READ // 10 // batching.size)
        return min(rounded_up(min(max(1000.0, needed), most)), most)
    if not automatic or regression.pointed:
        return usual
    needed = steps_to_answer(regression, start, method)
    if not needed < 2 * most:
        return usual
    return min(max(rounded_up(needed * (1.5 if regression.linear else 4)), usual), most)


def rounded_up(steps: float) -> int:
    unit: int = 10 ** int(np.log10(max(steps, 1)))
    return int(np.ceil(steps / unit)) * unit


@functools.lru_cache(maxsize=2)
def automatic_eps(regression: Regression) -> float:
    """In standardised units this is 1e-7 × λmin. In others, it asks for the same accuracy."""
    solution, standard = regression.solution, regression.solution.standard
    if regression.working is standard or not solution.factor.size:
        return _ACCURACY * regression.curvature.smallest
    working = regression.working
    inverse = np.linalg.pinv(solution.factor, rcond=0)
    with np.errstate(all="ignore"):
        to_error = inverse @ np.linalg.pinv(solution.factor_in(working), rcond=0).T
    scale = regression.bowl_scale(working) * standard.target_scale / working.target_scale
    return _ACCURACY * scale / float(np.linalg.norm(np.nan_to_num(to_error), 2))


def path_of(
    objective: Objective, start: Floats, method: Method, limits: Limits, progress: Progress
) -> Floats:
    """A run's path alone: a short run's verdict would cost more than the run."""
    record = new_record(limits, 1, len(start))
    task = Task(objective, start[None], np.array([method.lr]), method, limits, False)
    return record[: follow(task, record, progress).steps[0] + 1, 0]


def _curvature_on_the_way(regression: Regression, start: Floats, progress: Progress) -> float:
    """The larger of the curvatures at both ends, raised until a short trial only goes downhill."""
    objective, trial = regression.picture(regression.working), Limits(0, 300)
    curvature = np.fmax(regression.curvature.largest, sharpest(objective.hessians([start]))[0])
    with np.errstate(all="ignore"):
        for tried in np.minimum(
            curvature * 2.0 ** np.arange(1 if regression.pointed else 31), 1e300
        ):
            values = objective.values(
                path_of(objective, start, Method(lr=1 / tried), trial, progress)
            )
            if (np.diff(values) <= 1e-9 * values[0]).all():
                break
    return float(tried)


def _fading(method: Method) -> float:
    """The share of its speed that a rule with momentum loses at each step."""
    return max(1 - method.values.get("momentum", 0), 1e-3) if method.stability else 1.0
