"""Several optimizers on one landscape: who takes part, at what rate, and how each did."""

from dataclasses import dataclass, replace
from typing import Any

from gdviz.model.analysis.sweeps import SweepSpec, rate_sweep
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.function import FunctionResult, FunctionScene, FunctionView, runner_name
from gdviz.model.optimize import OPTIMIZERS, Method, Run

Changes = dict[str, Any]

_USUAL_RIVALS = ("gd", "momentum", "adam", "rmsprop", "nesterov", "adagrad")
_OUTCOMES = {
    "minimum": tr("minimum"),
    "maximum": tr("maximum"),
    "saddle": tr("saddle"),
    "flat": tr("flat spot"),
    "step-limit": tr("unfinished"),
    "oscillating": tr("oscillating"),
    "diverged": tr("diverged"),
    "undefined": tr("undefined"),
}


def in_focus(scene: FunctionScene, view: FunctionView) -> int:
    return min(view.focus, len(scene.runners) - 1)


def adding_runner(scene: FunctionScene, view: FunctionView) -> Changes:
    """An optimizer that is not racing yet joins, in focus, at the rate of the one that was."""
    racing, count = {method.optimizer for method in scene.runners}, len(scene.runners)
    name = next(name for name in (*_USUAL_RIVALS, *OPTIMIZERS) if name not in racing)
    return {
        "scene.runners": (*scene.runners, Method(name, scene.runners[in_focus(scene, view)].lr)),
        "view.focus": count,
        "view.hidden": [index for index in view.hidden if index < count and count > 1],
    }


def removing_runner(scene: FunctionScene, view: FunctionView) -> Changes:
    gone = in_focus(scene, view)
    return {
        "scene.runners": scene.runners[:gone] + scene.runners[gone + 1 :],
        "view.focus": min(gone, len(scene.runners) - 2),
        "view.hidden": [index - (index > gone) for index in view.hidden if index != gone],
    }


def toggling_hidden(view: FunctionView, index: int) -> Changes:
    return {"view.hidden": sorted(set(view.hidden) ^ {index})}


def toggling_highlight(view: FunctionView, index: int) -> Changes:
    """A run comes into focus and stands out or, if it already does, goes back among the others."""
    lit = view.highlight and view.focus == index and index not in view.hidden
    return {
        "view.focus": index,
        "view.highlight": not lit,
        "view.hidden": [each for each in view.hidden if each != index],
    }


def tuned(scene: FunctionScene, progress: Progress = no_progress) -> FunctionScene:
    """Every runner at its best rate, by one sweep. One that no rate helps keeps its own."""
    count = len(scene.runners)

    def at_best(index: int, method: Method) -> Method:
        trial = SweepSpec(scene.function, scene.start, method, scene.limits, scene.ascend)
        sweep = rate_sweep(trial, progress=lambda share: progress((index + share) / count))
        return replace(method, lr=sweep.best_rate or method.lr)

    return replace(scene, runners=tuple(map(at_best, range(count), scene.runners)))


@dataclass(frozen=True)
class Standing:
    """A row of the results table. The runs that reach the goal in the fewest steps have `won`."""

    name: str
    steps: str
    evaluations: str
    value: str
    outcome: str
    won: bool


def standings(result: FunctionResult) -> list[Standing]:
    fewest = min((run.steps for run in result.runs if run.kind == result.goal), default=None)
    return [
        Standing(
            runner_name(run.method),
            f"{run.steps:,}",
            _evaluations(run),
            number(run.value(-1), 3),
            _OUTCOMES[run.kind or run.status],
            won=run.kind == result.goal and run.steps == fewest,
        )
        for run in result.runs
    ]


def _evaluations(run: Run) -> str:
    """Nelder–Mead asks for no gradient, so its count is marked as one of values."""
    return f"{run.evaluations:,}" + (" f" if run.method.optimizer == "nelder-mead" else "")
