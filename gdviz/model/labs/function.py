"""Descent on a function: what the Curve and Surface labs share."""

import functools
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.messages import InputError, WithLatex, joined, number, point, tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, checked, setting
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.constraints.problem import (
    region_for_array,
    typed_problem,
    variables_and_parameters,
)
from gdviz.model.constraints.reading import Constraint, split_problem
from gdviz.model.constraints.region import Region
from gdviz.model.formula import Formula, gradient_latex, likely_meaning, name_latex
from gdviz.model.labs.backprop import BackpropView
from gdviz.model.labs.landscape import LandscapeResult
from gdviz.model.labs.race import RaceScene, RaceView, for_each_runner, runner_label
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.noise import with_noise
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.prox import L1
from gdviz.model.objectives.python_function import PythonFunction
from gdviz.model.optimize import Limits, Method, Run, descend

MOST_TYPESET_PARTIALS = 8
RANDOM_REACH = 2.0


@dataclass(frozen=True)
class FunctionScene(RaceScene):
    formula: str = setting(
        "x^2 + 2y^2",
        tr("Function"),
        tr("Type as you would write: 2xy, e^x, sin^2 x, |x|. Other letters become sliders."),
    )
    parameters: Numbers = NO_NUMBERS
    start: tuple[float, ...] = setting(
        (), tr("Start"), tr("Where the descent begins. You can also drag it in the picture.")
    )
    ascend: bool = setting(
        False, tr("Ascend"), tr("Climb: add the gradient instead of subtracting it.")
    )
    limits: Limits = field(default_factory=Limits)
    runners: tuple[Method, ...] = (Method(),)
    subject_to: str = setting(
        "",
        tr("Subject to"),
        tr("Constraints, parted by “;”: x^2 + y^2 <= 1; 0 <= x <= 1; x + y = 2."),
    )
    l1: float = setting(
        0.0,
        tr("L1 penalty"),
        tr(
            "Adds this times |x| + |y| + …, by a soft threshold after each step. "
            "It gives exact zeros."
        ),
        least=0,
        slider=(0, 5),
    )
    noise: float = setting(
        0.0,
        tr("Gradient noise σ"),
        tr("Adds a normal random number of this size to each partial derivative, at every step."),
        least=0,
        slider=(0, 5),
    )
    seed: int = setting(
        0, tr("Seed"), tr("The same seed gives the same noise."), least=0, most=2**63 - 1
    )
    # A function from a Python caller, in place of the formula. No file can hold it.
    python: PythonFunction | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        function = self.function
        if isinstance(function, Function):
            object.__setattr__(self, "parameters", (self.region or function).parameters)
        check_runners(function.variables, self.runners)
        _ = self.objective  # Parts that do not go together are reported now.
        object.__setattr__(self, "start", self.start or (1.0,) * function.dimension)
        if len(self.start) != function.dimension:
            raise InputError(
                tr(
                    "start needs one number for each variable ({names}), but has {count}.",
                    names=", ".join(function.variables),
                    count=len(self.start),
                )
            )

    @property
    def function(self) -> Function | PythonFunction:
        return self._problem[0]

    @property
    def region(self) -> Region | None:
        return self._problem[1]

    @functools.cached_property
    def _problem(self) -> tuple[Function | PythonFunction, Region | None]:
        if self.python:
            return self.python, region_for_array(
                self.python.variables, self.subject_to, self.parameters
            )
        return typed_problem(self.formula, self.subject_to, self.parameters)

    @functools.cached_property
    def objective(self) -> Objective:
        function = with_noise(self.function, self.noise, self.seed)
        return penalised(function, self.l1, self.ascend, self.region)

    @property
    def lab(self) -> str:
        return "curve" if len(self.start) == 1 else "surface"

    def hint_for(self, parameter: str) -> str:
        """What may have been meant by a name that became a slider, or nothing."""
        hint = likely_meaning(parameter, self.function.variables)
        return hint and joined([tr("“{name}” is read as a parameter.", name=parameter), hint])

    def with_formula(self, text: str) -> Self:
        """The scene for another formula, or for a whole "minimize … subject to …"."""
        formula, subject_to, ascend = split_problem(text)
        scene = self._with_texts(formula, self.subject_to if subject_to is None else subject_to)
        return scene if ascend is None else replace(scene, ascend=ascend)

    def with_constraints(self, text: str) -> Self:
        if self.python:
            return replace(self, subject_to=text)
        return self._with_texts(self.formula, text)

    def _with_texts(self, formula: str, subject_to: str) -> Self:
        """The start, parameters and handlings are kept where they apply. A new parameter is 1."""
        variables, parameters = variables_and_parameters(formula, subject_to)
        count, runners = len(variables), self.runners
        if not subject_to.strip():
            runners = tuple(each.with_handling(Method.handling) for each in runners)
        return replace(
            self,
            formula=formula,
            subject_to=subject_to,
            python=None,
            parameters=Numbers({name: self.parameters.get(name, 1.0) for name in parameters}),
            start=(*self.start, *[1.0] * count)[:count],
            runners=runners,
        )


def check_runners(variables: tuple[str, ...], runners: tuple[Method, ...]) -> None:
    """Refuse a typed rule that names a coordinate, which would quietly become its slider."""
    for name in (name for each in runners for name in each.definition.coordinates_among(variables)):
        raise InputError(
            tr(
                "A rule works on each coordinate alone, and calls it x, so it cannot use "
                "{name}. To keep a run in a region, type constraints under “Subject to” "
                "(subject_to).",
                name=name,
            )
        )


def penalised(
    function: Objective, l1: float, ascend: bool, region: Region | None = None
) -> Objective:
    """f on the region; or f + l1·‖x‖₁, or f − l1·‖x‖₁ if it is to be climbed."""
    if region and l1:
        raise InputError(
            tr("The L1 penalty does not go with constraints. Bound |x| + |y| instead.")
        )
    if region:
        return Composite(function, region, ascend)
    return Composite(function, L1([l1] * function.dimension), ascend) if l1 else function


@dataclass(frozen=True)
class FunctionView(BackpropView, RaceView):
    """What the views of a typed function share."""

    anatomy: bool = setting(
        False,
        tr("Show the anatomy of a step"),
        tr("The gradient, momentum and step as arrows, each axis's rate, and the curvature."),
    )
    search: bool = setting(
        True,
        tr("Show how it finds its step"),
        tr("Trial points, a simplex, a trust region or Newton's local quadratic."),
    )
    flow: bool = setting(
        False,
        tr("Gradient flow"),
        tr("The smooth path that descent approaches as its rate shrinks."),
    )
    bound: bool = setting(
        False,
        tr("The parabola that bounds f"),
        tr("Its curvature L is f's greatest in view. A step at the rate 1/L goes to its tip."),
    )
    subgradients: bool = setting(
        False,
        tr("Subgradients at a kink"),
        tr("At the nearest kink, all the slopes that can stand in for the gradient."),
    )
    look_ahead: bool = setting(
        False,
        tr("Nesterov's look-ahead point"),
        tr("Nesterov reads the gradient where momentum is about to carry it."),
    )
    average: bool = setting(
        False,
        tr("The running average"),
        tr("The mean of all the points so far. It settles even while they jump about."),
    )


def formula_lines(formula: Formula) -> list[str]:
    """LaTeX for the formula as it was read, and for its derivative or partial derivatives."""
    names = [name_latex(name) for name in formula.variables]
    if len(names) == 1:
        heads = [f"f'({names[0]})"]
    else:
        heads = [rf"\partial f / \partial {name}" for name in names[:MOST_TYPESET_PARTIALS]]
    partials = zip(heads, gradient_latex(formula), strict=False)
    return [f"f = {formula.latex}", *(f"{head} = {partial}" for head, partial in partials)]


def problem_lines(formula: Formula, constraints: tuple[Constraint, ...]) -> list[str]:
    """`formula_lines`, and then a line for each of the first constraints, as it was read."""
    listed = [each.latex for each in constraints[:MOST_TYPESET_PARTIALS]]
    return [*formula_lines(formula), *listed]


def random_start(function: Objective, seed: int | None = None) -> Floats:
    """A uniformly random start, with the digits that a person would type."""
    seed = checked(seed, int | None, "seed", least=0)
    draw = np.random.default_rng(seed).uniform(-RANDOM_REACH, RANDOM_REACH, function.dimension)
    return draw.round(3)


@dataclass(frozen=True, eq=False)
class FunctionResult(LandscapeResult):
    scene: FunctionScene

    @property
    def goal(self) -> str:
        return "maximum" if self.scene.ascend else "minimum"

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        run = self.runs[index]
        if (rate := run.better_rate) is not None:
            label = tr("Use rate {rate}", rate=number(rate))
            return (Suggestion(label, {f"scene.runners.{index}.lr": rate}),)
        if (eps := run.better_eps) is not None:
            return (Suggestion(tr("Stop below {eps}", eps=number(eps)), {"scene.limits.eps": eps}),)
        return ()

    def latex(self) -> str:
        function, sign = self.scene.function, "-" if self.scene.ascend else "+"
        if isinstance(function, Function):
            body = function.formula.latex
        else:
            body = f"{name_latex(function.name)}(x)"
        if region := self.scene.region:
            body += r" \quad \text{s.t.} \quad " + r", \ ".join(c.latex for c in region.constraints)
        return f"f = {body}" + (rf" {sign} \text{{l1}} \, \|x\|_1" if self.scene.l1 else "")

    def reading(self) -> str:
        function = self.scene.function
        definition = [function.formula.definition] if isinstance(function, Function) else []
        return ", ".join([*definition, *self._constraints(), *self._numbers(7)])

    def _constraints(self) -> list[str]:
        region = self.scene.region
        texts = "; ".join(each.text for each in region.constraints) if region else ""
        return [tr("subject to {constraints}", constraints=texts)] * bool(texts)

    def _numbers(self, digits: int) -> list[str]:
        """The parameters and the penalty, as `name = value`."""
        scene = self.scene
        pairs = [*scene.parameters.items(), *[("l1", scene.l1)] * bool(scene.l1)]
        return [f"{name} = {number(value, digits)}" for name, value in pairs]

    def caption(self) -> str:
        scene, function = self.scene, self.scene.function
        formula = scene.formula if "=" in scene.formula else f"f = {scene.formula}"
        if not isinstance(function, Function):
            formula = tr("Python function {name}", name=function.name)
        elif "\n" in formula or (function.formula.has_arguments and "=" not in scene.formula):
            formula = function.formula.definition  # Pasted code makes a poor caption.
        if isinstance(function, Function):
            formula = WithLatex(" ".join([formula, *self._constraints()]), self.latex())
        else:
            formula = joined([formula, *self._constraints()])
        noise = tr("noise {size}, seed {seed}", size=number(scene.noise), seed=str(scene.seed))
        return joined(
            [
                formula,
                *self._numbers(6),
                tr("start {start}", start=point(scene.start, 6)),
                tr("ascent") if scene.ascend else "",
                noise if scene.noise else "",
                *(runner_label(method, scene.ascend) for method in scene.runners),
            ],
            " · ",
        )

    @functools.cached_property
    def landmarks(self) -> Floats:
        """Points that a view should take in: the start, and the paths that stay in bounds."""
        start = np.array([self.scene.start])
        reach = 4 * max(float(np.abs(start).max()), RANDOM_REACH)
        seen = [start - 0.5, start + 0.5]
        if (region := self.scene.region) and region.is_bounded:
            seen.append(region.extremes[np.abs(region.extremes - start).max(axis=1) <= 4 * reach])
        for run in self.runs:
            path = run.path[:: max(run.steps // 500, 1)]
            with np.errstate(all="ignore"):
                seen.append(path[np.abs(path - start).max(axis=1) <= reach])
                if run.status == "converged":
                    # The far side of a minimum is part of the picture.
                    seen.extend([run.path[-1:], run.path[-1:] + (run.path[-1:] - start)])
        return np.concatenate(seen)


def solve(scene: FunctionScene, progress: Progress = no_progress) -> FunctionResult:
    def run_of(index: int, progress: Progress) -> Run:
        method = scene.runners[index]
        return _run(scene.objective, scene.start, method, scene.limits, scene.ascend, progress)

    runs = for_each_runner(scene, run_of, progress)
    return FunctionResult(scene, runs[0].objective, runs, scene.function.variables)


@cached_while_used
def _run(
    objective: Objective,
    start: tuple[float, ...],
    method: Method,
    limits: Limits,
    ascend: bool,
    progress: Progress,
) -> Run:
    """Changing one runner of a race leaves the others' runs as they are."""
    return descend(objective, start, method, limits, ascend=ascend, progress=progress)
