"""The anatomy of one step of a run."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.objectives.curvature import curvatures_at
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.loops.stepper import explaining_kernel
from gdviz.model.optimize.run import Run
from gdviz.model.optimize.searches.replay import tried_points


@dataclass(frozen=True, eq=False)
class WorkedEquation:
    """One of the rule's equations, and what it gave for each coordinate."""

    name: str
    latex: str
    values: Floats


@dataclass(frozen=True, eq=False)
class StepDetails:
    """The step that leaves `point`. At the end of the run there is none, and `move` is None.

    `state` is what the rule remembered on arriving. In `lines`, g is −`gradient` when ascending.
    `momentum_part` is the move that the rule would make from memory alone, were the gradient zero.
    `effective_rates` is each axis's rate, for a rule with an equation for `rate`.
    `trials` are the points that a line search tried, in order; `simplex` is Nelder–Mead's corners.
    """

    objective: Objective
    step: int
    point: Floats
    value: float
    gradient: Floats
    move: Floats | None
    rate: float | None
    state: Mapping[str, Floats]
    lines: tuple[WorkedEquation, ...]
    momentum_part: Floats | None
    effective_rates: Floats | None
    trials: Floats | None
    simplex: Floats | None

    @functools.cached_property
    def hessian(self) -> Floats:
        return self.objective.hessian(self.point)

    @property
    def curvatures(self) -> Floats:
        """The Hessian's eigenvalues, rising."""
        return self._eigenpairs[0]

    @property
    def axes(self) -> Floats:
        """The Hessian's eigenvectors, as rows."""
        return self._eigenpairs[1]

    @functools.cached_property
    def _eigenpairs(self) -> tuple[Floats, Floats]:
        with np.errstate(all="ignore"):
            return curvatures_at(self.objective, self.point)

    @property
    def condition(self) -> float:
        """The Hessian's condition number: ∞ if it is singular, NaN if it is zero or undefined."""
        sizes = np.abs(self.curvatures)
        with np.errstate(all="ignore"):
            return float(sizes.max() / sizes.min())


def step_details(objective: Objective, run: Run, step: int) -> StepDetails:
    """The details at `run.path[step]`. They cost the same at any step of any run."""
    if not 0 <= step <= run.steps:
        raise InputError(tr("This run has steps 0 to {last}.", last=run.steps))
    point, size, definition = run.path[step], objective.dimension, run.method.definition
    downhill = run.gradients[step] * (1 if run.ascend else -1)
    moves = step < run.steps
    state: dict[str, Floats] = {}
    lines: tuple[WorkedEquation, ...] = ()
    momentum_part = trials = simplex = None
    if definition.elementwise:
        state = dict(zip(definition.rule.state, run.memory[step].reshape(-1, size), strict=True))
    if definition.elementwise and moves:
        lines = _worked(run, step, -downhill)
    if lines and state:
        momentum_part = _last(_worked(run, step, np.zeros(size)), "x") - point
    if (search := definition.search) and search.along_line and moves:
        sign = -1.0 if run.ascend else 1.0
        here = np.concatenate([point, run.memory[step], [sign * run.value(step)], -downhill])
        trials = tried_points(search, objective, sign, run.method.values, here, step)
    if not definition.uses_gradient:
        simplex = run.memory[step].reshape(-1, size)
    return StepDetails(
        objective=objective,
        step=step,
        point=point,
        value=run.value(step),
        gradient=run.gradients[step],
        move=run.path[step + 1] - point if moves else None,
        rate=float(run.rates[step]) if moves else None,
        state=state,
        lines=lines,
        momentum_part=momentum_part,
        effective_rates=_last(lines, "rate") if any(x.name == "rate" for x in lines) else None,
        trials=trials,
        simplex=simplex,
    )


def _worked(run: Run, step: int, gradient: Floats) -> tuple[WorkedEquation, ...]:
    definition, values, size = run.method.definition, run.method.values, len(gradient)
    rule = definition.rule
    kernel = explaining_kernel(rule).bound([values[name] for name in rule.settings])
    given = [run.path[step], gradient, np.full(size, run.rates[step]), run.memory[step]]
    outputs = kernel(np.concatenate(given).reshape(-1, size), step)
    return tuple(
        WorkedEquation(equation.name, latex, row)
        for equation, latex, row in zip(rule.equations, definition.latex, outputs, strict=True)
    )


def _last(lines: tuple[WorkedEquation, ...], name: str) -> Floats:
    return next(line.values for line in reversed(lines) if line.name == name)
