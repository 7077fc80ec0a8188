"""Descent on a typed function: what the Curve and Surface labs share."""

import functools
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.messages import InputError, joined, number, point, tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, Record, checked, setting
from gdviz.model.formula import Formula, gradient_latex, name_latex, name_text, parse_function
from gdviz.model.labs.base import Result, Suggestion, View
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import SCHEDULES, Limits, Method, Run, descend

MOST_RUNNERS = 8
MOST_TYPESET_PARTIALS = 8
LONGEST_NAME = 40
RANDOM_REACH = 2.0


@dataclass(frozen=True)
class FunctionScene(Record):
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

    def __post_init__(self) -> None:
        super().__post_init__()
        function = self.function
        object.__setattr__(self, "parameters", function.parameters)
        object.__setattr__(self, "start", self.start or (1.0,) * function.dimension)
        if len(self.start) != function.dimension:
            raise InputError(
                tr(
                    "start needs one number for each variable ({names}), but has {count}.",
                    names=", ".join(function.variables),
                    count=len(self.start),
                )
            )
        if not 1 <= len(self.runners) <= MOST_RUNNERS:
            raise InputError(tr("runners must list from 1 to {most} runs.", most=MOST_RUNNERS))

    @functools.cached_property
    def function(self) -> Function:
        """A parameter with no value yet is 1, where its slider starts."""
        ones = dict.fromkeys(parse_function(self.formula).parameters, 1.0)
        return Function(self.formula, {**ones, **self.parameters})

    @property
    def lab(self) -> str:
        return "curve" if len(self.start) == 1 else "surface"

    def with_formula(self, text: str) -> Self:
        """The scene for another formula, keeping the start and the parameters that still apply."""
        formula = parse_function(text)
        count = len(formula.variables)
        kept = {name: value for name, value in self.parameters.items() if name in formula.names}
        return replace(
            self,
            formula=text,
            parameters=Numbers({name: kept.get(name, 1.0) for name in formula.parameters}),
            start=(*self.start, *[1.0] * count)[:count],
        )


@dataclass(frozen=True)
class FunctionView(View):
    """What the views of a typed function share."""

    hidden: tuple[int, ...] = setting((), tr("Hidden runs"), tr("Runs left out of the pictures."))
    highlight: bool = setting(
        False, tr("Highlight this run"), tr("Fade the other runs, so that this one stands out.")
    )
    anatomy: bool = setting(
        False,
        tr("Show the anatomy of a step"),
        tr("The gradient, momentum and step as arrows, each axis's rate, and the curvature."),
    )
    search: bool = setting(
        True,
        tr("Show how it finds its step"),
        tr("A line search's trial points, Nelder–Mead's simplex or Newton's local quadratic."),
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


def random_start(function: Function, seed: int | None = None) -> Floats:
    """A uniformly random start, with the digits that a person would type."""
    seed = checked(seed, int | None, "seed", least=0)
    draw = np.random.default_rng(seed).uniform(-RANDOM_REACH, RANDOM_REACH, function.dimension)
    return draw.round(3)


@dataclass(frozen=True, eq=False)
class FunctionResult(Result):
    scene: FunctionScene
    objective: Function

    @property
    def goal(self) -> str:
        return "maximum" if self.scene.ascend else "minimum"

    def verdict(self, index: int = 0) -> str:
        run = self.runs[index]
        if len(self.runs) == 1:
            return run.message
        return tr("{name}: {verdict}", name=runner_name(run.method), verdict=run.message)

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        if (rate := self.runs[index].better_rate) is None:
            return ()
        label = tr("Use rate {rate}", rate=number(rate))
        return (Suggestion(label, {f"scene.runners.{index}.lr": rate}),)

    def latex(self) -> str:
        return f"f = {self.objective.formula.latex}"

    def reading(self) -> str:
        values = [f"{name} = {number(value, 7)}" for name, value in self.scene.parameters.items()]
        return ", ".join([self.objective.formula.definition, *values])

    def caption(self) -> str:
        scene = self.scene
        parameters = [f"{name} = {number(value, 6)}" for name, value in scene.parameters.items()]
        formula = scene.formula if "=" in scene.formula else f"f = {scene.formula}"
        if "\n" in formula or (self.objective.formula.has_arguments and "=" not in scene.formula):
            formula = self.objective.formula.definition  # Pasted code makes a poor caption.
        return joined(
            [
                formula,
                *parameters,
                tr("start {start}", start=point(scene.start, 6)),
                tr("ascent") if scene.ascend else "",
                *(runner_label(method) for method in scene.runners),
            ],
            " · ",
        )

    @functools.cached_property
    def landmarks(self) -> Floats:
        """Points that a view should take in: the start, and the paths that stay in bounds."""
        start = np.array([self.scene.start])
        reach = 4 * max(float(np.abs(start).max()), RANDOM_REACH)
        seen = [start - 0.5, start + 0.5]
        for run in self.runs:
            path = run.path[:: max(run.steps // 500, 1)]
            with np.errstate(all="ignore"):
                seen.append(path[np.abs(path - start).max(axis=1) <= reach])
                if run.status == "converged":
                    # The far side of a minimum is part of the picture.
                    seen.extend([run.path[-1:], run.path[-1:] + (run.path[-1:] - start)])
        return np.concatenate(seen)


def runner_name(method: Method) -> str:
    """The optimizer's name. A typed rule is named by the comment that it starts with."""
    first = method.definition.equations.lstrip().partition("\n")[0]
    own = " ".join(first.lstrip("#").split())[:LONGEST_NAME] if first.startswith("#") else ""
    return own or method.definition.label


@functools.lru_cache(maxsize=4 * MOST_RUNNERS)
def runner_label(method: Method) -> str:
    """The name, with the rate and whatever else differs from the optimizer's defaults."""
    definition = method.definition
    rate = tr("rate {rate}", rate=number(method.lr)) if definition.uses_rate else ""
    settings = [
        f"{name_text(name)} {number(value)}"
        for name, value in method.settings.items()
        if value != definition.defaults[name]
    ]
    schedule = SCHEDULES[method.schedule].label if method.schedule != "constant" else ""
    return joined([runner_name(method), rate, *settings, schedule], ", ")


def solve(scene: FunctionScene, progress: Progress = no_progress) -> FunctionResult:
    function, count = scene.function, len(scene.runners)

    def run_of(index: int, method: Method) -> Run:
        problem = function, scene.start, method, scene.limits, scene.ascend
        return _run(*problem, lambda share: progress((index + share) / count))

    runs = tuple(map(run_of, range(count), scene.runners))
    return FunctionResult(scene, function, runs, function.variables)


@cached_while_used
def _run(
    function: Function,
    start: tuple[float, ...],
    method: Method,
    limits: Limits,
    ascend: bool,
    progress: Progress,
) -> Run:
    """Changing one runner of a race leaves the others' runs as they are."""
    return descend(function, start, method, limits, ascend=ascend, progress=progress)
