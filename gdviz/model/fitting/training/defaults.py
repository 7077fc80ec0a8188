"""The optimizer, batches, rate and number of steps that train a network when none are given."""

from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.tuning.automatic import is_noisy, rounded_up
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.optimize import Limits, Method

OPTIMIZER = "adam"
# A run's work is its steps × the rows that each reads × the coefficients. A second does about 10⁹.
MOST_WORK, _USUAL_WORK = 10**12, 10**9
# Updating the coefficients costs about as much as reading this many more rows.
_UPDATE_ROWS = 8
_MOST_FULL_BATCH, _BATCH_SIZE = 500, 32
_USUAL_STEPS, _FEWEST_STEPS, _USUAL_EPOCHS = 2000, 200, 20
_MOST_SEARCH_NUMBERS = 20_000_000
# An adaptive rule's rate is a length of step. These suit a network of a hundred weights.
_STRIDES = {"adagrad": 0.2, "adadelta": 1.0, "rmsprop": 0.01, "lion": 0.003}
_USUAL_STRIDE = 0.02
# A network sharpens as it learns, so however flat its start, it is taken to curve this much.
_LEAST_SHARPNESS = 2.0
# The sharpness at the start is judged on a sample of about this many rows × coefficients.
_SHARPNESS_WORK = 50_000


def suitable_batching(problem: FitProblem) -> Batching | None:
    """Every row of a small table, and shuffled batches of a large one."""
    if problem.design.rows <= _MOST_FULL_BATCH:
        return None
    return Batching(_BATCH_SIZE, "shuffle", problem.seed)


def resolve_training(
    prepared: PreparedProblem, start: Floats, plan: FitOptions, batching: Batching | None
) -> tuple[Method, Limits]:
    """The plan with nothing left open. A run that would take too long is refused."""
    method, limits, most = plan.method, Limits(), most_steps(prepared, batching)
    if not prepared.problem.textbook:
        limits = Limits(1e-10, _suitable_steps(prepared, method, batching))
    given: dict[str, Any] = {"eps": plan.eps, "max_steps": plan.max_steps}
    limits = replace(limits, **{name: value for name, value in given.items() if value is not None})
    if limits.max_steps > most:
        raise InputError(
            tr(
                "This network and batch size can take at most {limit:,} steps. Lower the step "
                "limit, or use smaller batches.",
                limit=most,
            )
        )
    if plan.automatic_rate and method.definition.uses_rate and not prepared.problem.textbook:
        method = replace(method, lr=suitable_rate(prepared, start, method, batching))
        restless = is_noisy(prepared, batching) or prepared.loss.kinked or not method.stability
        if restless and plan.automatic_schedule and method.schedule == "constant":
            method = replace(method, schedule="cosine")
    return method, limits


def most_steps(prepared: PreparedProblem, batching: Batching | None, work: int = MOST_WORK) -> int:
    rows = batching.size if batching else prepared.design.rows
    return work // ((rows + _UPDATE_ROWS) * prepared.design.dimension)


def suitable_rate(
    prepared: PreparedProblem, start: Floats, method: Method, batching: Batching | None
) -> float:
    """1/sharpness at the start or, for an adaptive rule, a stride that shrinks with the size."""
    if method.stability is None and method.optimizer != "custom":
        rate = _STRIDES.get(method.optimizer, _USUAL_STRIDE) * min(100 / len(start), 1) ** 0.5
    else:
        sample = prepared.design.sample(min(max(_SHARPNESS_WORK // len(start), 50), 300))
        at_start = sharpness(prepared.row_sum(prepared.working, sample), start[None])[0]
        rate = 1 / min(np.fmax(at_start, _LEAST_SHARPNESS * prepared.weight), 1e300)
        rate *= max(1 - method.values.get("momentum", 0), 1e-3) ** 0.5
    if batching:
        rate *= min(batching.size / _BATCH_SIZE, 1) ** 0.5
    return float(f"{rate:.2g}")


def _suitable_steps(prepared: PreparedProblem, method: Method, batching: Batching | None) -> int:
    steps = _USUAL_STEPS
    if batching:
        rows = max(_USUAL_EPOCHS * prepared.design.rows, _USUAL_STEPS * _BATCH_SIZE)
        steps = max(steps, rows // batching.size)
    steps = rounded_up(max(min(steps, most_steps(prepared, batching, _USUAL_WORK)), _FEWEST_STEPS))
    if search := method.definition.search:  # It keeps every step, with all that it remembers.
        size = prepared.design.dimension
        steps = min(steps, max(_MOST_SEARCH_NUMBERS // (2 * size + search.memory(size)), 10))
    return min(steps, most_steps(prepared, batching))
