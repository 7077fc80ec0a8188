"""The descent loop as five lines of code, with one step's numbers worked into it."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.descent import Run
from gdviz.model.geometry import norms
from gdviz.model.messages import number, point, tr

MOST_COORDINATES = 6


@dataclass(frozen=True)
class WorkedLine:
    code: str
    working: tuple[str, ...] = ()


def worked_step(run: Run, step: int) -> list[WorkedLine]:
    step = min(step, run.steps)
    here, gradient, norm = run.path[step], run.gradients[step], float(norms(run.gradients[step]))
    sign = "+" if run.ascend else "-"
    plain = run.method.optimizer == "gd"
    update = f"x {sign} lr * g" if plain else f"{run.method.optimizer.replace('-', '_')}(x, g)"
    move: tuple[str, ...] = ()
    if step < run.steps:
        there = run.path[step + 1]
        if plain:
            change = f"{sign} {number(run.rates[step])} × {_brief(gradient)}"
        else:
            change = f"+ {_brief(there - here)}"
        move = (f"{_brief(here)} {change}", f"= {_brief(there)}")
    return [
        WorkedLine("x = start", (tr("step {step}: x = {x}", step=step, x=_brief(here)),)),
        WorkedLine("g = gradient(x)", (f"g = {_brief(gradient)}",)),
        WorkedLine("while norm(g) > eps:", (_test(run, step, norm),)),
        WorkedLine(f"    x = {update}", move),
        WorkedLine(
            "    g = gradient(x)", (f"= {_brief(run.gradients[step + 1])}",) if move else ()
        ),
    ]


def _test(run: Run, step: int, norm: float) -> str:
    eps = run.limits.eps
    values = {"norm": number(norm), "eps": number(eps)}
    if not np.isfinite(norm) or not np.isfinite(run.values[step]):
        return tr("no finite value here, so stop")
    if step < run.steps:
        if norm > eps:
            return tr("{norm} > {eps}, so go on", **values)
        return tr("{norm} ≤ {eps}, but not settled, so go on", **values)
    if norm <= eps:
        return tr("{norm} ≤ {eps}, so stop", **values)
    return tr("{norm} > {eps}, but the run ends here", **values)


def _brief(vector: Floats) -> str:
    text = point(vector[:MOST_COORDINATES])
    return text if len(vector) <= MOST_COORDINATES else f"{text[:-1]}, …)"
