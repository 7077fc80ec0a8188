"""Descent on a typed function or a Python one, from one start or from many."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gdviz.api.outcome import ConstrainedDescent, Descent
from gdviz.model import optimize
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Numbers, build, checked, convert, fields_of
from gdviz.model.constraints.problem import region_for_array, typed_problem
from gdviz.model.constraints.reading import split_problem
from gdviz.model.constraints.region import Region
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene, check_runners, penalised, random_start, solve
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.noise import with_noise
from gdviz.model.objectives.objective import as_numbers
from gdviz.model.objectives.python_function import PythonFunction
from gdviz.model.optimize import Ensemble, Limits, Method

OfArray: TypeAlias = Callable[[Floats], Any]


def descend(
    f: Function | str | OfArray,
    start: ArrayLike | None = None,
    *,
    gradient: OfArray | None = None,
    subject_to: str | Sequence[str] = "",
    handling: str = Method.handling,
    parameters: Mapping[str, float] | None = None,
    optimizer: str | None = None,
    lr: float = Method.lr,
    schedule: str = Method.schedule,
    rule: str = Method.rule,
    eps: float = Limits.eps,
    max_steps: int = Limits.max_steps,
    l1: float = 0.0,
    noise: float = 0.0,
    ascend: bool = False,
    seed: int | None = None,
    **settings: Any,
) -> Descent:
    """Run an optimizer on f, and give every point on the way with a verdict on how it ended.

    Args:
        f: A formula such as "x^2 + 2y^2", a `Function`, or a Python function from one array to a
            number. An exception that a Python function raises on the run's path reaches you.
        start: The first point. For a formula, it defaults to a random one between −2 and 2.
        gradient: A Python function's gradient, from the same array. Default: central differences.
        subject_to: Constraints, as a list or parted by ";", such as "x^2 + y^2 <= 1; x >= 0". For a
            Python function, they call its entries x0, x1, … or x, y, z.
        handling: How they are honoured: "projection", "frank-wolfe", "penalty" or "barrier".
        parameters: A value for each name in the formula or the constraints that is no variable.
        optimizer: Such as "momentum", "adam" or "bfgs". Default: "gd", or "custom" with a `rule`.
        lr: The learning rate.
        schedule: How the rate changes: "constant", "step", "cosine", "warmup-cosine" or "inverse".
        rule: Your own update equations, such as "m = beta m + g; x = x - lr m".
        eps: Stop once the gradient's length is at most this. At 0, go on while the point moves.
        max_steps: The step limit.
        l1: Adds l1·‖x‖₁ to f, by a soft threshold after each step. The optimizer needs a rate.
        noise: Adds a normal random number of this size to each partial, at every step.
        ascend: Climb instead. The L1 penalty is then subtracted.
        seed: Makes the random start repeatable, and chooses the noise (as 0 does, by default).
        **settings: The optimizer's own, such as `momentum`, `beta1` or Newton's `damping`.
            "line-search" takes `search`: "backtracking", "exact" or "wolfe".
    """
    settings["handling"] = handling
    f, subject_to, ascend = _whole_problem(f, subject_to, ascend)
    method, limits = _method_and_limits(optimizer, lr, schedule, rule, eps, max_steps, settings)
    starts = None if start is None else [start]
    function, region = _as_problem(f, gradient, starts, subject_to, parameters)
    point = function.as_point(random_start(function, seed) if start is None else start)
    if isinstance(function, Function):
        problem: dict[str, Any] = {"formula": function.text, "parameters": function.parameters}
    else:
        problem = {"formula": "", "python": function}
    noise = convert(noise, float, "noise")
    problem |= {"noise": noise, "seed": seed if noise and seed is not None else 0}
    if region:
        problem |= {"subject_to": subject_to, "parameters": region.parameters}
    scene = FunctionScene(
        start=tuple(point), ascend=ascend, limits=limits, runners=(method,), l1=l1, **problem
    )
    result = solve(scene)
    if scene.python:
        # In the window, a start that is dragged out of the domain must not end the caller's script.
        result = replace(result, scene=replace(scene, python=scene.python.tolerant))
    return (ConstrainedDescent if region else Descent)(Document.of(scene.lab, result.scene), result)


def descend_many(
    f: Function | str | OfArray,
    starts: ArrayLike,
    *,
    gradient: OfArray | None = None,
    subject_to: str | Sequence[str] = "",
    handling: str = Method.handling,
    parameters: Mapping[str, float] | None = None,
    optimizer: str | None = None,
    lr: float = Method.lr,
    schedule: str = Method.schedule,
    rule: str = Method.rule,
    eps: float = Limits.eps,
    max_steps: int = Limits.max_steps,
    l1: float = 0.0,
    noise: float = 0.0,
    ascend: bool = False,
    seed: int | None = None,
    **settings: Any,
) -> Ensemble:
    """Descend from each of `starts` (n, d) at once, and give each run's end, steps and status.

    The other arguments are those of `descend`, and so are the results, start by start.
    With `noise`, each start gets noise of its own, and the first gets that of `descend`.
    """
    settings["handling"] = handling
    f, subject_to, ascend = _whole_problem(f, subject_to, ascend)
    method, limits = _method_and_limits(optimizer, lr, schedule, rule, eps, max_steps, settings)
    l1 = checked(l1, float, "l1", least=0)
    noise = checked(noise, float, "noise", least=0)
    seed = checked(seed, int | None, "seed", least=0, most=2**63 - 1) or 0
    function, region = _as_problem(f, gradient, starts, subject_to, parameters)
    objective = penalised(with_noise(function, noise, seed), l1, ascend, region)
    check_runners(function.variables, (method,))
    return optimize.descend_many(objective, starts, method, limits, ascend=ascend)


def _method_and_limits(
    optimizer: str | None,
    lr: float,
    schedule: str,
    rule: str,
    eps: float,
    max_steps: int,
    settings: Mapping[str, Any],
) -> tuple[Method, Limits]:
    named = {"lr": lr, "schedule": schedule, "rule": rule, "eps": eps, "max_steps": max_steps}
    return method_and_limits(
        {**settings, **named} | ({} if optimizer is None else {"optimizer": optimizer})
    )


def method_and_limits(keywords: Mapping[str, Any]) -> tuple[Method, Limits]:
    """Whatever is neither a limit nor a part of the method is one of the optimizer's settings."""
    settings = dict(keywords)
    limits = {name: settings.pop(name) for name in fields_of(Limits) if name in settings}
    method = {name: settings.pop(name) for name in fields_of(Method) if name in settings}
    if convert(method.get("rule", ""), str, "rule"):
        method.setdefault("optimizer", "custom")
    if "search" in method:
        method.setdefault("optimizer", "line-search")
    method["settings"] = {**convert(method.get("settings", {}), Numbers, "settings"), **settings}
    return build(Method, method), build(Limits, limits)


def _whole_problem(
    f: Function | str | OfArray, subject_to: str | Sequence[str], ascend: bool
) -> tuple[Function | str | OfArray, str, bool]:
    """The constraints as one text, with any that f holds as "minimize … subject to …"."""
    texts, climbs = convert(subject_to, tuple[str, ...] | None, "subject_to") or (), None
    ascend = convert(ascend, bool, "ascend")
    if isinstance(f, str):
        f, own, climbs = split_problem(f)
        texts = (own, *texts)
    if ascend and climbs is False:
        raise InputError(tr("The formula says to minimise, but ascend says to climb."))
    return f, "; ".join(filter(None, texts)), climbs or ascend


def _as_problem(
    f: Function | str | OfArray,
    gradient: OfArray | None,
    starts: Any,
    subject_to: str,
    parameters: Mapping[str, float] | None,
) -> tuple[Function | PythonFunction, Region | None]:
    """A Python function has as many variables as each of `starts` has numbers."""
    given = convert({} if parameters is None else parameters, Numbers, "parameters")
    if not callable(f):
        if gradient is not None:
            raise InputError(tr("gradient is for a Python function. A formula has its own."))
        if isinstance(f, Function):
            return typed_problem(f.text, subject_to, {**f.parameters, **given})
        return typed_problem(convert(f, str, "formula"), subject_to, given)
    size = 0 if starts is None else int(np.prod(as_numbers(starts).shape[1:]))
    if not size:
        raise InputError(tr("A Python function needs a start, to say how many numbers it takes."))
    function = PythonFunction(f, size, gradient)
    return function, region_for_array(function.variables, subject_to, given)
