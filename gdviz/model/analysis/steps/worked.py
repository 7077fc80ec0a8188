"""The descent loop as a few lines, with one step's numbers worked into them."""

import itertools
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.steps.anatomy import details_at
from gdviz.model.analysis.steps.worked_search import WORKINGS, Working, brief
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import number, tr
from gdviz.model.formula import name_text
from gdviz.model.objectives.noise import noise_in
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run
from gdviz.model.optimize.searches.frank_wolfe import CORNER
from gdviz.model.optimize.searches.walls import CHANGED, MU

INDENT = "    "


@dataclass(frozen=True)
class WorkedLine:
    """A line of code or, if it is to be `typeset`, of LaTeX. Leading spaces indent either."""

    code: str
    working: tuple[str, ...] = ()
    typeset: bool = False


def worked_step(run: Run, step: int, objective: Objective | None = None) -> list[WorkedLine]:
    """Given the `objective` that was run on, it shows the optimizer's own equations."""
    step = min(step, run.steps)
    with np.errstate(all="ignore"):
        if (search := run.method.definition.search) and search.measure:
            return _handled_loop(run, step)
        if objective is None or run.method.optimizer == "gd":
            return _loop(run, step, [_one_line_update(run, step), *_prox_line(run, step)])
        body = [*_equations(objective, run, step), *_prox_line(run, step)]
        if not run.method.definition.uses_gradient:
            return _simplex_loop(run, step, body)
        # The equations always descend, so to climb they are given the slope upside down.
        return _loop(run, step, body, _remembered(objective, run, step), flip=run.ascend)


def _loop(
    run: Run, step: int, body: list[WorkedLine], memory: tuple[str, ...] = (), flip: bool = False
) -> list[WorkedLine]:
    slopes = run.gradients[step : step + 2] * (-1 if flip else 1)
    code = "g = -gradient(x)" if flip else "g = gradient(x)"
    code += " + noise()" * bool(noise_in(run.objective))
    lines = [WorkedLine(code, (f"g = {brief(slopes[0])}",))]
    again = [WorkedLine(INDENT + code, tuple(f"= {brief(slope)}" for slope in slopes[1:]))]
    if noise_in(run.objective):  # One small noisy gradient may be luck, so there is no test.
        head = WorkedLine("for step in range(max_steps):")
        return [WorkedLine("x = start", (_place(run, step), *memory)), *lines, head, *body, *again]
    tested, size = "g", float(norms(slopes[0]))
    if run.objective.prox:
        code = f"r = x - prox(x {'+' if run.ascend and not flip else '-'} lr * g)"
        residual = run.residuals[step] * (-1 if run.ascend else 1)
        lines.append(WorkedLine(code, (f"r / lr = {brief(residual)}",)))
        again.append(WorkedLine(INDENT + code))
        tested, size = "r / lr", float(norms(residual))
    return [
        WorkedLine("x = start", (_place(run, step), *memory)),
        *lines,
        WorkedLine(f"while norm({tested}) > eps:", (_test(run, step, size),)),
        *body,
        *again,
    ]


def _handled_loop(run: Run, step: int) -> list[WorkedLine]:
    """Frank–Wolfe, a penalty or a barrier: each stops by a measure of its own."""
    memory, last = run.memory[step], step == run.steps
    arrival = () if last else (f"x = {brief(run.path[step + 1])}",)
    if run.method.handling == "frank-wolfe":
        test, workings = "gap", [(f"s = {brief(memory[CORNER:])}",), arrival]
    else:
        test = "max(slope, m * mu)" if run.method.handling == "barrier" else "max(slope, violation)"
        following = () if last else (f"μ = {number(run.memory[step + 1, MU])}",)
        value = memory[CHANGED] * (-1 if run.ascend else 1)
        workings = [(f"μ = {number(memory[MU])}, F = {number(value)}",), arrival, following]
    lines = zip(run.method.definition.latex, workings, strict=True)
    return [
        WorkedLine("x = start", (_place(run, step),)),
        WorkedLine(f"while {test} > eps:", (_test(run, step, float(memory[0])),)),
        *(WorkedLine(INDENT + latex, working, typeset=True) for latex, working in lines),
    ]


def _simplex_loop(run: Run, step: int, body: list[WorkedLine]) -> list[WorkedLine]:
    here = run.path[step]
    size = float(np.abs(run.memory[step].reshape(-1, len(here)) - here).max())
    return [
        WorkedLine("x = best(corners)", (_place(run, step),)),
        WorkedLine("while size(corners) > eps:", (_test(run, step, size),)),
        *body,
    ]


def _place(run: Run, step: int) -> str:
    return tr("step {step}: x = {x}", step=step, x=brief(run.path[step]))


def _remembered(objective: Objective, run: Run, step: int) -> tuple[str, ...]:
    state = details_at(objective, run, step).state
    return tuple(f"{name_text(name)} = {brief(values)}" for name, values in state.items())


def _one_line_update(run: Run, step: int) -> WorkedLine:
    sign, plain = "+" if run.ascend else "-", run.method.optimizer == "gd"
    update = f"x {sign} lr * g" if plain else f"{run.method.optimizer.replace('-', '_')}(x, g)"
    if step == run.steps:
        return WorkedLine(f"{INDENT}x = {update}")
    here, there = run.path[step : step + 2]
    if plain:
        if run.objective.prox:  # The path has the point after the prox, which gets its own line.
            there = here + (1 if run.ascend else -1) * run.rates[step] * run.gradients[step]
        change = f"{sign} {number(run.rates[step])} × {brief(run.gradients[step])}"
    else:
        change = f"+ {brief(there - here)}"
    return WorkedLine(f"{INDENT}x = {update}", (f"{brief(here)} {change}", f"= {brief(there)}"))


def _prox_line(run: Run, step: int) -> list[WorkedLine]:
    working = tuple(f"= {brief(there)}" for there in run.path[step + 1 : step + 2])
    return [WorkedLine(f"{INDENT}x = prox(x)", working)] if run.objective.prox else []


def _equations(objective: Objective, run: Run, step: int) -> list[WorkedLine]:
    definition, details = run.method.definition, details_at(objective, run, step)
    workings: Working = [(f"= {brief(line.values)}",) for line in details.lines]
    if definition.name in WORKINGS and step < run.steps:
        workings = WORKINGS[definition.name](objective, run, details)
    padded = itertools.chain(workings, itertools.repeat(()))
    return [
        WorkedLine(INDENT + latex, working, typeset=True)
        for latex, working in zip(definition.latex, padded, strict=False)
    ]


def _test(run: Run, step: int, norm: float) -> str:
    eps = run.limits.eps
    values = {"norm": number(norm), "eps": number(eps)}
    if not np.isfinite(norm) or not np.isfinite(run.value(step)):
        return tr("no finite value here, so stop")
    if step < run.steps:
        if norm > eps:
            return tr("{norm} > {eps}, so go on", **values)
        return tr("{norm} ≤ {eps}, but not settled, so go on", **values)
    if norm <= eps:
        return tr("{norm} ≤ {eps}, so stop", **values)
    return tr("{norm} > {eps}, but the run ends here", **values)
