"""The rate, the stopping threshold and the step limit that suit the data."""

from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.settings import Numbers
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.prepared import MOST_READ, PreparedProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.tuning.curvature import (
    column_curvature,
    curvature_in,
    factor_scale,
    has_curvature,
    longest_row,
    loss_curvature,
)
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import Task, new_record

# A gradient that passes the stopping test is this close to the answer, in standardised units.
_ACCURACY = 1e-7
# With no smooth minimum to stop at, a run stops only where the slope has vanished.
_NO_SLOPE = 1e-12
_USUAL = Limits()
# An adaptive rule's rate is a length of step. These are shares of the way to go.
_STRIDES = {"adagrad": 0.5, "rmsprop": 0.005, "lion": 0.002, "adamax": 0.05}
_USUAL_STRIDE = 0.02
# The steps of a run that has no point to converge to, and of one on a nearly kinked loss.
_OPEN_ENDED_STEPS, _NEARLY_KINKED_STEPS = 2000, 300_000


def is_noisy(prepared: PreparedProblem, batching: Batching | None) -> bool:
    """Whether the batches differ from the whole table."""
    return batching is not None and batching.is_noisy(prepared.design.rows)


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
            free = plan.automatic_schedule and method.schedule == "constant"
            if free and needs_decay(prepared, start):
                method = replace(method, schedule="cosine")
        eps = automatic_eps(prepared)
        steps = _automatic_steps(prepared, start, method, plan.automatic_rate, batching)
    return method, Limits(
        eps if plan.eps is None else plan.eps, steps if plan.max_steps is None else plan.max_steps
    )


def quicker_method(prepared: PreparedProblem) -> Method:
    """An optimizer for a long narrow valley. A trust region cannot take an L1 penalty."""
    if not prepared.penalty.l1:
        return Method("trust-region")
    # The Hessian's condition number is κ². With this momentum, the steps needed grow as κ.
    fading = max(2 / (curvature_in(prepared, prepared.working).kappa + 1), 2e-5)
    return Method("nesterov", settings=Numbers({"momentum": round(1 - float(f"{fading:.2g}"), 7)}))


def needs_decay(prepared: PreparedProblem, start: Floats) -> bool:
    """Whether only a falling rate gets near the answer: the loss has kinks, or all but has.

    Huber's loss all but has them where delta is tiny beside the errors.
    """
    loss = prepared.loss
    if loss.kinked or not (loss.loss.uses_delta and prepared.reference):
        return loss.kinked
    steady = Method(lr=1 / _linear_curvature(prepared, start))
    slow = steps_to_answer(prepared, start, steady) > min(prepared.most_steps, _NEARLY_KINKED_STEPS)
    return slow and _decaying_rate(prepared, start) > 10 * steady.lr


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
        answer = prepared.answer_in(prepared.working)
        way = float(max(np.abs(answer - start).max(), np.abs(answer).max()))
        # An answer of 0 that is also the start, to within rounding, gives no length to go by.
        apart = way > 0 and max(prepared.gap(start), prepared.gap(0 * start)) > _NO_SLOPE
        return (way if apart else 1.0) * _STRIDES.get(method.optimizer, _USUAL_STRIDE)
    if prepared.columns and needs_decay(prepared, start):
        share = 0.3 if is_noisy(prepared, batching) else 1
        return share * _fading(method) * _decaying_rate(prepared, start)
    if prepared.linear:
        curvature = _linear_curvature(prepared, start)
    else:
        curvature = _curvature_on_the_way(prepared, start, progress)
    if batching is None:
        # A narrow valley is a bowl only near its answer, and momentum would overshoot that part.
        narrow = not prepared.linear and prepared.standardised is not prepared.standard
        return (_fading(method) if narrow else 1) / curvature
    row_curvature = loss_curvature(prepared, start) * longest_row(prepared)
    # Momentum adds up the noise of many batches.
    return _fading(method) / min(1e300, curvature + row_curvature / batching.size)


def _linear_curvature(prepared: PreparedProblem, start: Floats) -> float:
    """A bound on a linear model's λmax all along the way."""
    units = prepared.working
    if prepared.loss.squared:
        return curvature_in(prepared, units).largest
    ridge = float(prepared.penalty_in(units).l2.max())
    return loss_curvature(prepared, start) * column_curvature(prepared, units).largest + ridge


def _decaying_rate(prepared: PreparedProblem, start: Floats) -> float:
    """A first rate whose steps move the outputs by a fair share of the way that they have to go."""
    units, loss, design = prepared.working, prepared.loss, prepared.design.sample(300)
    here, there = (
        design.predictions(each) for each in (units.to_data(start), prepared.solution.coefficients)
    )
    with np.errstate(all="ignore"):
        way = np.fmax(np.sqrt(np.square(here - there).mean()), prepared.standard.target_scale)
        slope = np.abs(loss.slopes(np.array([[-way, way]]) * 1e6, np.ones(2))).max()
    steepness = slope / prepared.loss_unit * units.target_scale**2
    curvature = steepness * column_curvature(prepared, units).largest / min(way, 1e100)
    ridge = float(prepared.penalty_in(units).l2.max())
    return float((0.4 if prepared.linear else 0.1) / (curvature + ridge))


def _steps_per_fold(prepared: PreparedProblem, method: Method) -> float:
    """About how many steps shrink the error e-fold in the slowest direction, near the answer."""
    curvature = curvature_in(prepared, prepared.working)
    rate = method.lr / _fading(method) if method.stability else 1 / curvature.largest
    return 1 / min(max(rate * curvature.smallest, 1e-300), _fading(method) / 2)


def steps_to_answer(prepared: PreparedProblem, start: Floats, method: Method) -> float:
    """About how many steps pass the automatic stopping test, with some to spare."""
    folds = float(np.log(max(prepared.gap(start) / _ACCURACY, 2))) + 2
    return (folds + folds_to_bowl(prepared, start)) * _steps_per_fold(prepared, method)


def folds_to_bowl(prepared: PreparedProblem, start: Floats) -> float:
    """A loss with a bounded slope is a cone far from the answer, where steps are of one length.

    This is how long the way down the cone takes, in units of `_steps_per_fold`.
    """
    units = prepared.working
    if prepared.pointed or not (prepared.loss.root or prepared.loss.bounded_slope):
        return 0.0
    loss, least = prepared.objective(units).value(start), prepared.least_loss / prepared.loss_unit
    if prepared.loss.root:
        return loss / least if least else 0.0
    with np.errstate(all="ignore"):
        distance = float(np.square(start - prepared.answer_in(units)).sum())
    return curvature_in(prepared, units).smallest * distance / (loss - least) if loss > least else 0


def _automatic_steps(
    prepared: PreparedProblem,
    start: Floats,
    method: Method,
    automatic: bool,
    batching: Batching | None,
) -> int:
    most, smooth = prepared.most_steps, has_curvature(prepared)
    usual = min(_USUAL.max_steps, most)
    if batching and is_noisy(prepared, batching):
        # Noise sets in after a few digits, and further steps gain nothing.
        needed = steps_to_answer(prepared, start, method) / 2 if automatic and smooth else 0
        most = min(most, 100_000, MOST_READ // 10 // batching.size)
        return min(rounded_up(min(max(1000.0, needed), most)), most)
    if not automatic or prepared.pointed:
        return usual
    if not smooth:
        return min(_OPEN_ENDED_STEPS, rounded_up(max(most // 20, 100)))
    if needs_decay(prepared, start):
        return min(_NEARLY_KINKED_STEPS, most)
    needed = steps_to_answer(prepared, start, method)
    if not needed < 2 * most:
        return usual
    exact = prepared.linear and prepared.problem.least_squares
    return min(max(rounded_up(needed * (1.5 if exact else 4)), usual), most)


def rounded_up(steps: float) -> int:
    unit: int = 10 ** int(np.log10(max(steps, 1)))
    return int(np.ceil(steps / unit)) * unit


@cached_with_first
def automatic_eps(prepared: PreparedProblem) -> float:
    """In standardised units this is 1e-7 × λmin. In others, it asks for the same accuracy."""
    if not has_curvature(prepared):
        return _NO_SLOPE
    solution, standard, working = prepared.solution, prepared.solution.standard, prepared.working
    if working is standard or not solution.factor.size:
        return _ACCURACY * curvature_in(prepared, working).smallest
    inverse = np.linalg.pinv(solution.factor, rcond=0)
    with np.errstate(all="ignore"):
        to_error = inverse @ np.linalg.pinv(solution.factor_in(working), rcond=0).T
    scale = factor_scale(prepared, working) * standard.target_scale / working.target_scale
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
    at_answer = curvature_in(prepared, prepared.working).largest if prepared.reference else 1e-3
    curvature = np.fmax(at_answer, sharpness(objective, start[None])[0])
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
