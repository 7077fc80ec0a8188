"""The descent loop as a few lines, with one step's numbers worked into them."""

import itertools
import re
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.analysis.steps.anatomy import details_at
from gdviz.model.analysis.steps.worked_search import WORKINGS, Working, brief
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import Message, number, tr
from gdviz.model.formula import name_text
from gdviz.model.objectives.noise import noise_in
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run
from gdviz.model.optimize.searches.frank_wolfe import CORNER
from gdviz.model.optimize.searches.walls import CHANGED, MU

INDENT = "    "
# The point's name where x is taken, as it is by a fit's data.
THETA = "θ"
_X = re.compile(r"(?<![A-Za-z_\\])x(?![A-Za-z])")


@dataclass(frozen=True)
class WorkedLine:
    """A line of code or, if it is to be `typeset`, of LaTeX. Leading spaces indent either."""

    code: str
    working: tuple[str, ...] = ()
    typeset: bool = False


def worked_step(
    run: Run, step: int | None, objective: Objective | None = None, symbol: str = "x"
) -> list[WorkedLine]:
    """The lines before the loop have the start's numbers, and the loop has those of `step`.

    With None for `step`, the loop's body is left unworked. Given the `objective` that was run on,
    the body is the optimizer's own equations. `symbol` is the name of the point.
    """
    lines = _lines(run, min(step or 0, run.steps), objective)
    if step is None:
        lines = [replace(it, working=()) if it.code.startswith(INDENT) else it for it in lines]
    return lines if symbol == "x" else [_with_symbol(line, symbol) for line in lines]


def _with_symbol(line: WorkedLine, symbol: str) -> WorkedLine:
    def renamed(text: str) -> str:
        """Of a message, only the values: its template is the key to its translation."""
        if not isinstance(text, Message):
            return _X.sub(symbol, text)
        values = {k: renamed(v) if isinstance(v, str) else v for k, v in text.values.items()}
        return Message(text.template, values)

    in_code = r"{\theta}" if line.typeset and symbol == THETA else symbol
    code = _X.sub(lambda _: in_code, line.code)
    return replace(line, code=code, working=tuple(map(renamed, line.working)))


def _lines(run: Run, step: int, objective: Objective | None) -> list[WorkedLine]:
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
    sign = -1 if flip else 1
    slopes = sign * run.gradients[step : step + 2]
    code = "g = -gradient(x)" if flip else "g = gradient(x)"
    code += " + noise()" * bool(noise_in(run.objective))
    lines = [WorkedLine(code, (f"= {brief(sign * run.gradients[0])}",))]
    again = [WorkedLine(INDENT + code, tuple(f"= {brief(slope)}" for slope in slopes[1:]))]
    now = _state(run, step, f"g = {brief(slopes[0])}")
    if noise_in(run.objective):  # One small noisy gradient may be luck, so there is no test.
        head = WorkedLine("for step in range(max_steps):", (*now, *memory))
        return [_start_line(run), *lines, head, *body, *again]
    tested, size = "g", float(norms(slopes[0]))
    if run.objective.prox:
        code = f"r = x - prox(x {'+' if run.ascend and not flip else '-'} lr * g)"
        first = run.residuals[0] * (-1 if run.ascend else 1)
        lines.append(WorkedLine(code, (f"r / lr = {brief(first)}",)))
        again.append(WorkedLine(INDENT + code))
        tested, size = "r / lr", float(norms(run.residuals[step]))
    return [
        _start_line(run),
        *lines,
        WorkedLine(f"while norm({tested}) > eps:", (*now, *memory, _test(run, step, size))),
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
        _start_line(run),
        WorkedLine(
            f"while {test} > eps:", (*_state(run, step), _test(run, step, float(memory[0])))
        ),
        *(WorkedLine(INDENT + latex, working, typeset=True) for latex, working in lines),
    ]


def _simplex_loop(run: Run, step: int, body: list[WorkedLine]) -> list[WorkedLine]:
    here = run.path[step]
    size = float(np.abs(run.memory[step].reshape(-1, len(here)) - here).max())
    return [
        WorkedLine("x = best(corners)", (f"= {brief(run.path[0])}",)),
        WorkedLine("while size(corners) > eps:", (*_state(run, step), _test(run, step, size))),
        *body,
    ]


def _start_line(run: Run) -> WorkedLine:
    return WorkedLine("x = start", (f"= {brief(run.path[0])}",))


def _state(run: Run, step: int, *more: str) -> tuple[str, ...]:
    """Where the loop has got to. At its first turn, the lines above it have said so already."""
    place = f"x = {brief(run.path[step])}"
    return (tr("step {step}: {values}", step=step, values=place), *more) if step else ()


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
    follows_rule = run.objective.prox and run.method.definition.elementwise
    return [WorkedLine(f"{INDENT}x = prox(x)", working)] if follows_rule else []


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
