"""Races: several runners on one problem, each with an optimizer of its own.

A lab has races once its scene, view and result derive from the three classes here.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from gdviz.model.analysis.sweeps import USUAL_WORK, SweepSpec, rate_sweep
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, joined, number, tr
from gdviz.model.base.settings import Record, setting, value_at
from gdviz.model.formula import name_text
from gdviz.model.labs.base import Result, View
from gdviz.model.optimize import OPTIMIZERS, SCHEDULES, Method

T = TypeVar("T")
Changes = dict[str, Any]  # new values, by their paths in the document

MOST_RUNNERS = 8
LONGEST_NAME = 40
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


class RaceScene(Record):
    """A scene that gives one run for each of its `runners`.

    As written here, `runners` is a field that holds a `Method` for each. A scene whose runners
    hold more than that, or are kept elsewhere, overrides the methods that are marked.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.runners) <= MOST_RUNNERS:
            raise InputError(tr("runners must list from 1 to {most} runs.", most=MOST_RUNNERS))

    @property
    def runners(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def with_runners(self, runners: Sequence[Any]) -> Self:
        """The same problem with other runners. May be overridden."""
        return replace(self, runners=tuple(runners))  # type: ignore[call-arg]

    def method_path(self, index: int) -> str:
        """Where in the scene a runner's `Method` is. May be overridden."""
        return f"runners.{index}"

    def runner_using(self, index: int, method: Method) -> Any:
        """A runner like this one, but with exactly this method and rate. May be overridden."""
        return method

    def rival_of(self, index: int, optimizer: str) -> Any:
        """A new runner to race this one with another optimizer. May be overridden."""
        return Method(optimizer, self.methods[index].lr)

    @property
    def methods(self) -> tuple[Method, ...]:
        return tuple(value_at(self, self.method_path(index)) for index in range(len(self.runners)))

    def with_runner(self, index: int, runner: Any) -> Self:
        return self.with_runners((*self.runners[:index], runner, *self.runners[index + 1 :]))

    def with_method(self, index: int, method: Method) -> Self:
        return self.with_runner(index, self.runner_using(index, method))

    def with_rate(self, index: int, rate: float) -> Self:
        return self.with_method(index, replace(self.methods[index], lr=rate))


@dataclass(frozen=True)
class RaceView(View):
    hidden: tuple[int, ...] = setting((), tr("Hidden runs"), tr("Runs left out of the pictures."))
    highlight: bool = setting(
        False, tr("Highlight this run"), tr("Fade the other runs, so that this one stands out.")
    )


@dataclass(frozen=True, eq=False)
class RaceResult(Result):
    """`runs` has one run for each of the scene's runners, in their order."""

    scene: RaceScene

    @property
    def racing(self) -> bool:
        return len(self.runs) > 1

    def verdict(self, index: int = 0) -> str:
        message = self.runs[index].message
        if not self.racing:
            return message
        return tr("{name}: {verdict}", name=self.runner_name(index), verdict=message)

    def runner_name(self, index: int) -> str:
        """A runner in a word or two, for the results table and the verdict."""
        return runner_name(self.runs[index].method, self.runs[index].ascend)

    def runner_label(self, index: int) -> str:
        """A runner with its settings, for legends."""
        return runner_label(self.runs[index].method, self.runs[index].ascend)

    def cost_text(self, index: int) -> str:
        """The work that a run took: gradients or, marked "f", the values that Nelder–Mead read."""
        run = self.runs[index]
        return f"{run.evaluations:,}" + ("" if run.method.definition.uses_gradient else " f")

    def outcome_text(self, index: int) -> str:
        """How a run ended, in a word or two."""
        run = self.runs[index]
        return _OUTCOMES[run.kind or run.status]

    def sweep_spec(self, index: int) -> SweepSpec:
        """The run to repeat at other rates, for a runner's sweep and for tuning it."""
        run = self.runs[index]
        start = tuple(run.path[0].tolist())
        return SweepSpec(run.objective, start, run.method, run.limits, run.ascend, self.latex())


def runner_name(method: Method, ascend: bool = False) -> str:
    """The optimizer's name. A typed rule is named by the comment that it starts with."""
    first = method.definition.equations.lstrip().partition("\n")[0]
    own = " ".join(first.lstrip("#").split())[:LONGEST_NAME] if first.startswith("#") else ""
    definition = method.definition
    return own or (ascend and definition.ascent_label) or definition.label


@functools.lru_cache(maxsize=4 * MOST_RUNNERS)
def runner_label(method: Method, ascend: bool = False) -> str:
    """The name, with the rate and whatever else differs from the optimizer's defaults."""
    definition = method.definition
    rate = tr("rate {rate}", rate=number(method.lr)) if definition.uses_rate else ""
    settings = [
        f"{name_text(name)} {number(value)}"
        for name, value in method.settings.items()
        if value != definition.defaults[name]
    ]
    schedule = SCHEDULES[method.schedule].label if method.schedule != "constant" else ""
    return joined([runner_name(method, ascend), rate, *settings, schedule], ", ")


def for_each_runner(
    scene: RaceScene, work: Callable[[int, Progress], T], progress: Progress
) -> tuple[T, ...]:
    """`work(index, progress)` for each runner in turn, with an equal share of the progress."""
    count = len(scene.runners)

    def one(index: int) -> T:
        return work(index, lambda share: progress((index + share) / count))

    return tuple(map(one, range(count)))


def in_focus(scene: RaceScene, view: View) -> int:
    """The index of the runner that the controls edit."""
    return min(view.focus, len(scene.runners) - 1)


def adding_runner(scene: RaceScene, view: RaceView, runner: Any = None) -> Changes:
    """A runner joins, in focus. By default it has an optimizer that is not racing yet."""
    racing, count = {method.optimizer for method in scene.methods}, len(scene.runners)
    if runner is None:
        usual = (*_USUAL_RIVALS, *(name for name, each in OPTIMIZERS.items() if each.elementwise))
        optimizer = next(name for name in usual if name not in racing)
        runner = scene.rival_of(in_focus(scene, view), optimizer)
    return {
        "scene": scene.with_runners((*scene.runners, runner)),
        "view.focus": count,
        "view.hidden": [index for index in view.hidden if index < count and count > 1],
    }


def removing_runner(scene: RaceScene, view: RaceView) -> Changes:
    gone = in_focus(scene, view)
    return {
        "scene": scene.with_runners(scene.runners[:gone] + scene.runners[gone + 1 :]),
        "view.focus": min(gone, len(scene.runners) - 2),
        "view.hidden": [index - (index > gone) for index in view.hidden if index != gone],
        "view.labels": view.labels.without_run(gone),
    }


def toggling_hidden(view: RaceView, index: int) -> Changes:
    return {"view.hidden": sorted(set(view.hidden) ^ {index})}


def toggling_highlight(view: RaceView, index: int) -> Changes:
    """A run comes into focus and stands out or, if it already does, goes back among the others."""
    stands_out = view.highlight and view.focus == index and index not in view.hidden
    return {
        "view.focus": index,
        "view.highlight": not stands_out,
        "view.hidden": [each for each in view.hidden if each != index],
    }


def tuned(result: RaceResult, progress: Progress = no_progress) -> RaceScene:
    """The scene with every runner at its sweep's best rate. One that has none keeps its own.

    It is refused if a single run is as much work as a whole sweep should be.
    """
    specs = [result.sweep_spec(index) for index in range(len(result.runs))]
    for spec in specs:
        if spec.method.definition.uses_rate and spec.run_work > USUAL_WORK:
            raise InputError(
                tr(
                    "Tuning repeats each run at many rates, which would take minutes here. Lower "
                    "the step limit to {limit:,}, or use smaller batches.",
                    limit=USUAL_WORK // spec.objective.step_work,
                )
            )

    def best_rate(index: int, progress: Progress) -> float | None:
        return rate_sweep(specs[index], progress=progress).best_rate

    scene = result.scene
    for index, rate in enumerate(for_each_runner(scene, best_rate, progress)):
        if rate:
            scene = scene.with_rate(index, rate)
    return scene


@dataclass(frozen=True)
class Standing:
    """A row of the results table. The runs that reach the goal in the fewest steps have `won`."""

    name: str
    steps: str
    cost: str
    value: str
    outcome: str
    won: bool


def standings(result: RaceResult) -> list[Standing]:
    arrived = [run for index, run in enumerate(result.runs) if result.tone(index) == "good"]
    fewest = min((run.steps for run in arrived), default=None)
    return [
        Standing(
            result.runner_name(index),
            f"{run.steps:,}",
            result.cost_text(index),
            number(run.value(-1), 3),
            result.outcome_text(index),
            won=run in arrived and run.steps == fewest,
        )
        for index, run in enumerate(result.runs)
    ]
