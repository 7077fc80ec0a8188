"""The rate, the stopping threshold and the step limit that suit the data."""

import functools
from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.fitting.prepared import MOST_READ, PreparedProblem
from gdviz.model.fitting.problem import FitOptions
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.objectives.curvature import sharpest
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import Task, new_record

# A gradient that passes the stopping test is this close to the answer, in standardised units.
_ACCURACY = 1e-7
_USUAL = Limits()
# An adaptive rule's rate is a length of step. These are shares of the way to go.
_STRIDES = {"adagrad": 0.5, "rmsprop": 0.005, "lion": 0.002, "adamax": 0.05}
_USUAL_STRIDE = 0.02


def is_noisy(prepared: PreparedProblem, batching: Batching | None) -> bool:
    """Whether the batches differ from the whole table."""
    return batching is not None and (
        batching.size < prepared.design.rows or batching.sampler == "replacement"
    )


def resolve(
    prepared: PreparedProblem,
    start: Floats,
    plan: FitOptions,
    batching: Batching | None,
    progress: Progress,
) -> tuple[Method, Limits]:
    """The plan with nothing left open. `start` is in working units."""
    method, eps, steps = plan.method, _USUAL.eps, _USUAL.max_steps
    if not prepared.problem.textbook:
        if plan.automatic_rate and method.definition.uses_rate:
            method = replace(method, lr=automatic_rate(prepared, start, method, batching, progress))
        eps = automatic_eps(prepared)
        steps = _automatic_steps(prepared, start, method, plan.automatic_rate, batching)
    return method, Limits(
        eps if plan.eps is None else plan.eps, steps if plan.max_steps is None else plan.max_steps
    )


def automatic_rate(
    prepared: PreparedProblem,
    start: Floats,
    method: Method,
    batching: Batching | None,
    progress: Progress,
) -> float:
    """1/λmax, or 1/(λmax + Lmax/k) with batches, adjusted for the optimizer."""
    # As AdaDelta nears the answer it turns into plain descent, so it has that rule's limit.
    if method.stability is None and method.optimizer not in ("adadelta", "custom"):
        answer = prepared.solution.centre_in(prepared.working)
        way = float(max(np.abs(answer - start).max(), np.abs(answer).max())) or 1.0
        return way * _STRIDES.get(method.optimizer, _USUAL_STRIDE)
    curvature = prepared.curvature.largest
    if not prepared.linear:
        curvature = _curvature_on_the_way(prepared, start, progress)
    if batching is None:
        # A narrow valley is a bowl only near its answer, and momentum would overshoot that part.
        return (_fading(method) if prepared.narrow else 1) / curvature
    # Momentum adds up the noise of many batches.
    return _fading(method) / min(1e300, curvature + prepared.row_curvature / batching.size)


def _steps_per_fold(prepared: PreparedProblem, method: Method) -> float:
    """About how many steps shrink the error e-fold in the slowest direction, near the answer."""
    curvature = prepared.curvature
    rate = method.lr / _fading(method) if method.stability else 1 / curvature.largest
    return 1 / min(max(rate * curvature.smallest, 1e-300), _fading(method) / 2)


def steps_to_answer(prepared: PreparedProblem, start: Floats, method: Method) -> float:
    """About how many steps pass the automatic stopping test, with some to spare."""
    folds = float(np.log(max(prepared.gap(start) / _ACCURACY, 2))) + 2
    return (folds + folds_to_bowl(prepared, start)) * _steps_per_fold(prepared, method)


def folds_to_bowl(prepared: PreparedProblem, start: Floats) -> float:
    """An unsquared loss is a cone far from the answer, and its steps there are of one length.

    This is how long the way down the cone takes, in units of `_steps_per_fold`.
    """
    if not prepared.loss.root or prepared.pointed:
        return 0.0
    loss = prepared.objective(prepared.working).value(start) * prepared.loss_unit
    return loss / prepared.least_loss


def _automatic_steps(
    prepared: PreparedProblem,
    start: Floats,
    method: Method,
    automatic: bool,
    batching: Batching | None,
) -> int:
    most = prepared.most_steps
    usual = min(_USUAL.max_steps, most)
    if batching and is_noisy(prepared, batching):
        # Noise sets in after a few digits, and further steps gain nothing.
        needed = steps_to_answer(prepared, start, method) / 2 if automatic else 0
        most = min(most, 100_000, MOST_READ // 10 // batching.size)
        return min(rounded_up(min(max(1000.0, needed), most)), most)
    if not automatic or prepared.pointed:
        return usual
    needed = steps_to_answer(prepared, start, method)
    if not needed < 2 * most:
        return usual
    return min(max(rounded_up(needed * (1.5 if prepared.linear else 4)), usual), most)


def rounded_up(steps: float) -> int:
    unit: int = 10 ** int(np.log10(max(steps, 1)))
    return int(np.ceil(steps / unit)) * unit


@functools.lru_cache(maxsize=2)
def automatic_eps(prepared: PreparedProblem) -> float:
    """In standardised units this is 1e-7 × λmin. In others, it asks for the same accuracy."""
    solution, standard = prepared.solution, prepared.solution.standard
    if prepared.working is standard or not solution.factor.size:
        return _ACCURACY * prepared.curvature.smallest
    working = prepared.working
    inverse = np.linalg.pinv(solution.factor, rcond=0)
    with np.errstate(all="ignore"):
        to_error = inverse @ np.linalg.pinv(solution.factor_in(working), rcond=0).T
    scale = prepared.bowl_scale(working) * standard.target_scale / working.target_scale
    return _ACCURACY * scale / float(np.linalg.norm(np.nan_to_num(to_error), 2))


def path_of(
    objective: Objective, start: Floats, method: Method, limits: Limits, progress: Progress
) -> Floats:
    """A run's path alone: a short run's verdict would cost more than the run."""
    record = new_record(limits, 1, len(start))
    task = Task(objective, start[None], np.array([method.lr]), method, limits, False)
    return record[: run_loop(task, record, progress).steps[0] + 1, 0]


def _curvature_on_the_way(prepared: PreparedProblem, start: Floats, progress: Progress) -> float:
    """The larger of the curvatures at both ends, raised until a short trial only goes downhill."""
    objective, trial = prepared.picture(prepared.working), Limits(0, 300)
    curvature = np.fmax(prepared.curvature.largest, sharpest(objective.hessians([start]))[0])
    with np.errstate(all="ignore"):
        for tried in np.minimum(curvature * 2.0 ** np.arange(1 if prepared.pointed else 31), 1e300):
            values = objective.values(
                path_of(objective, start, Method(lr=1 / tried), trial, progress)
            )
            if (np.diff(values) <= 1e-9 * values[0]).all():
                break
    return float(tried)


def _fading(method: Method) -> float:
    """The share of its speed that a rule with momentum loses at each step."""
    return max(1 - method.values.get("momentum", 0), 1e-3) if method.stability else 1.0
