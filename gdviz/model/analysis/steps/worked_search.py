"""The numbers behind one step of each optimizer that is not an elementwise rule."""

import functools
from collections.abc import Callable

import numpy as np

from gdviz.model.analysis.steps.anatomy import trust_radii
from gdviz.model.analysis.steps.line import trial_rates
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import number, point, tr
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run, StepDetails
from gdviz.model.optimize.searches.trust_region import AGREEMENT, RADIUS_NEXT

MOST_COORDINATES = 6
MOST_TRIALS = 5
# BFGS's matrices are worked out again from its path, which must not hold up a frame.
MOST_MATRIX_ENTRIES = 1_000_000

# For each of the optimizer's typeset lines, the working to show beneath it.
Working = list[tuple[str, ...]]


def brief(vector: Floats) -> str:
    text = point(vector[:MOST_COORDINATES])
    return text if len(vector) <= MOST_COORDINATES else f"{text[:-1]}, …)"


def _matrix(name: str, matrix: Floats) -> str:
    rows = [brief(row) for row in matrix[:2]] + ["…"] * (len(matrix) > 2)
    return f"{name} = {', '.join(rows)}"


def _arrival(run: Run, step: int) -> str:
    return f"x = {brief(run.path[step + 1])}"


def _slopes(run: Run) -> Floats:
    """The gradients of what is being minimised."""
    return -run.gradients if run.ascend else run.gradients


def _newton(objective: Objective, run: Run, details: StepDetails) -> Working:
    step, hessian = details.step, -details.hessian if run.ascend else details.hessian
    back = (run.path[step] - run.path[step + 1]) / run.method.values["damping"]
    return [(_matrix("H", hessian), f"H⁻¹g = {brief(back)}", _arrival(run, step))]


def _line_search(objective: Objective, run: Run, details: StepDetails) -> Working:
    assert details.trials is not None and details.rate is not None
    rates, values = trial_rates(run, details), objective.values(details.trials)
    arrival = (f"= {brief(run.path[details.step + 1])}",)
    if run.method.search == "exact":
        return [(f"s = {number(details.rate)}: f = {number(values[-1])}",), arrival]
    if run.method.search == "wolfe":
        return [*_wolfe_tests(run, details), arrival]
    tried: list[str] = [
        tr("s = {s}: f = {f}, not enough", s=number(rate), f=number(value))
        for rate, value in zip(rates[:-1], values[:-1], strict=True)
    ]
    if len(tried) > MOST_TRIALS:
        tried[2:-2] = ["…"]
    taken = tr("s = {s}: f = {f}, enough", s=number(rates[-1]), f=number(values[-1]))
    return [(f"s = {number(rates[0])}",), (*tried, taken), arrival]


def _wolfe_tests(run: Run, details: StepDetails) -> Working:
    """The two sides of each test. At a kink or on a line with no bottom, one may fail."""
    step, settings, sign = details.step, run.method.values, -1 if run.ascend else 1
    rate, (here, there) = run.rates[step], run.gradients[step : step + 2]
    most = sign * details.value - settings["c1"] * rate * (here @ here)
    return [
        (f"s = {number(rate)}", _compared(sign * run.value(step + 1), most)),
        (_compared(abs(here @ there), settings["c2"] * (here @ here)),),
    ]


def _compared(left: float, right: float) -> str:
    return f"{number(left)} {'≤' if left <= right else '>'} {number(right)}"


def _coordinate(objective: Objective, run: Run, details: StepDetails) -> Working:
    axis = int(np.argmax(details.move != 0))
    return [(f"i = {axis + 1}",), (_arrival(run, details.step),)]


def _trust_region(objective: Objective, run: Run, details: StepDetails) -> Working:
    assert details.move is not None
    radii, after = trust_radii(run, details.step), run.memory[details.step + 1]
    refused: list[str] = [tr("Δ = {radius}: refused", radius=number(each)) for each in radii[:-1]]
    if len(refused) > MOST_TRIALS:
        refused[2:-2] = ["…"]
    used, following = radii[-1], after[RADIUS_NEXT]
    changed = (f"Δ = {number(following)}",)
    return [
        (*refused, f"Δ = {number(used)}: p = {brief(details.move)}"),
        (f"= {number(after[AGREEMENT])}",),
        (_arrival(run, details.step),),
        changed if following < used else (),
        changed if following > used else (),
    ]


def _change_seen(run: Run, step: int) -> str:
    before, after = _slopes(run)[step : step + 2]
    return f"Δg = {brief(after - before)}"


def _limited_bfgs(objective: Objective, run: Run, details: StepDetails) -> Working:
    step = details.step
    if not step:
        return [(tr("no pairs yet, so it goes straight downhill"),), (_arrival(run, step),)]
    newest = f"Δx = {brief(run.path[step] - run.path[step - 1])}", _change_seen(run, step - 1)
    return [newest, (_arrival(run, step),)]


def _slsqp(objective: Objective, run: Run, details: StepDetails) -> Working:
    assert details.move is not None
    moved = f"s p = {brief(details.move)}", _arrival(run, details.step)
    return [(), (), moved, (_change_seen(run, details.step),)]


@functools.lru_cache(maxsize=2)
def conjugate_directions(run: Run) -> tuple[Floats, Floats]:
    """Each step's β and direction p, by Polak and Ribière's rule."""
    slopes = _slopes(run)
    now, before = slopes[1:], slopes[:-1]
    betas = np.fmax((now * (now - before)).sum(axis=1) / (before**2).sum(axis=1), 0)
    directions = -slopes
    for step, beta in enumerate(betas):
        directions[step + 1] += beta * directions[step]
    return np.append(0.0, betas), directions


def _conjugate_gradients(objective: Objective, run: Run, details: StepDetails) -> Working:
    betas, directions = conjugate_directions(run)
    step = details.step
    return [
        (f"= {number(betas[step])}",),
        (f"= {brief(directions[step])}",),
        (_searched(run, step, directions[step]), _arrival(run, step)),
    ]


@functools.lru_cache(maxsize=2)
def learnt_inverses(run: Run) -> list[Floats]:
    """BFGS's estimate of the inverse Hessian at each point of the path."""
    identity = np.eye(run.path.shape[1])
    inverses = [identity]
    for move, change in zip(np.diff(run.path, axis=0), np.diff(_slopes(run), axis=0), strict=True):
        share = move / (change @ move)
        forget = identity - np.outer(share, change)
        inverses.append(forget @ inverses[-1] @ forget.T + np.outer(share, move))
    return inverses


def _bfgs(objective: Objective, run: Run, details: StepDetails) -> Working:
    step = details.step
    if run.steps * objective.dimension**2 > MOST_MATRIX_ENTRIES:
        return [(_arrival(run, step),)]
    inverse, following = learnt_inverses(run)[step : step + 2]
    uphill = inverse @ _slopes(run)[step]
    return [
        (f"B g = {brief(uphill)}", _searched(run, step, -uphill), _arrival(run, step)),
        (_matrix("B", following),),
    ]


def _searched(run: Run, step: int, direction: Floats) -> str:
    move = run.path[step + 1] - run.path[step]
    return f"s = {number(move @ direction / (direction @ direction))}"


def _nelder_mead(objective: Objective, run: Run, details: StepDetails) -> Working:
    assert details.simplex is not None
    before, after = details.simplex, run.memory[details.step + 1].reshape(details.simplex.shape)
    same = (before[:, None] == after).all(axis=2)
    gone, new = before[~same.any(axis=1)], after[~same.any(axis=0)]
    replaced = len(gone) == len(new) == 1
    losses = objective.values(before) * (-1 if run.ascend else 1)
    worst = gone[0] if replaced else before[losses.argmax()]
    centre = (before.sum(axis=0) - worst) / (len(before) - 1)
    corners = (f"c = {brief(centre)}", f"w = {brief(worst)}")
    if not replaced:
        return [corners, (), (tr("none is better, so it shrinks"),)]
    share = (new[0] - centre) @ (centre - worst) / ((centre - worst) ** 2).sum()
    moves = {
        1.0: tr("s = 1: it reflects"),
        2.0: tr("s = 2: it expands"),
        0.5: tr("s = 0.5: it contracts outside"),
        -0.5: tr("s = -0.5: it contracts inside"),
    }
    nearest = min(moves, key=lambda each: abs(each - share))
    return [corners, (moves[nearest], f"w = {brief(new[0])}"), ()]


WORKINGS: dict[str, Callable[[Objective, Run, StepDetails], Working]] = {
    "newton": _newton,
    "line-search": _line_search,
    "coordinate": _coordinate,
    "trust-region": _trust_region,
    "l-bfgs": _limited_bfgs,
    "slsqp": _slsqp,
    "cg": _conjugate_gradients,
    "bfgs": _bfgs,
    "nelder-mead": _nelder_mead,
}
