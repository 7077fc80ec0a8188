"""From a problem as it was posed to its reference answer and the start of its descent."""

import collections
import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown
from gdviz.model.fitting.answers import worked_out
from gdviz.model.fitting.least_squares.far_origin import far_origin
from gdviz.model.fitting.least_squares.first_guess import FirstGuess, first_guess
from gdviz.model.fitting.least_squares.linear import solve_linear
from gdviz.model.fitting.least_squares.nonlinear import solve_locally
from gdviz.model.fitting.parts.models import ClassScores, TypedModel
from gdviz.model.fitting.parts.penalty import NO_PENALTY, Penalty
from gdviz.model.fitting.parts.scaling import data_units, loss_units
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem

_worked_out = cached_while_used(worked_out)
# Holding the last few keeps them in the cache while the start or the rate is dragged.
_recent = collections.deque[PreparedProblem](maxlen=2)
_exact_answer = cached_while_used(solve_linear)
_local_answer = cached_while_used(solve_locally)


def prepare(
    problem: FitProblem, start: Mapping[str, float], progress: Progress
) -> tuple[PreparedProblem, Floats]:
    """The problem worked out, and the whole start in the data's units."""
    known = set(problem.names)
    for name in start:
        if name not in known:
            raise unknown(tr("There is no coefficient “{name}”.", name=name), name, problem.names)

    def completed(default: Floats) -> Floats:
        return np.array([start.get(*pair) for pair in zip(problem.names, default, strict=True)])

    design, model = problem.design, problem.definition
    if problem.network:
        first = problem.network.initial(problem.seed, problem.initial_scale)
        return _prepared_network(problem), completed(first) if start else first
    if model.linear:
        if problem.typed and not problem.allow_rounding and (spoilt := far_origin(design)):
            raise InputError(spoilt)
        design = replace(design, model=model.score) if isinstance(model, ClassScores) else design
        solution = _exact_answer(design, problem.intercept or problem.typed, progress)
        prepared = _prepared(problem, solution, None, False, progress)
        return prepared, completed(prepared.working.shift)
    assert isinstance(model, TypedModel)
    guess = FirstGuess(np.ones(design.dimension))
    if len(start) < design.dimension and not problem.textbook:
        guess = first_guess(design, model.bending, tuple(map(start.get, model.names)))
    point, narrow = completed(guess.point), guess.narrow and not start
    solution = _local_answer(design, tuple(point), narrow, progress)
    return _prepared(problem, solution, tuple(point), narrow, progress), point


@functools.lru_cache(maxsize=2)
def _prepared_network(problem: FitProblem) -> PreparedProblem:
    """A network has no reference answer, and standardises its own inputs."""
    assert problem.network
    size, scale = len(problem.names), problem.network.standardising.target_scale
    units = data_units(size) if scale == 1 else loss_units(size, scale)
    penalty = Penalty(problem.l1, problem.l2, tuple(map(float, problem.network.penalised)))
    return PreparedProblem(problem, units, units, penalty or NO_PENALTY)


def _prepared(*arguments: Any) -> PreparedProblem:
    prepared = _worked_out(*arguments)
    if prepared not in _recent:
        _recent.append(prepared)
    return prepared
