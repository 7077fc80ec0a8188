"""A figure is a function from a frame to charts: plain descriptions of what to show."""

import functools
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from gdviz.figures.checked import with_checked_path
from gdviz.figures.labelling import labelled
from gdviz.model.base.messages import tr
from gdviz.model.labs.base import Result, View
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Mark
from gdviz.render.theme import Theme
from gdviz.render.viewport import Ask, ask_now

R = TypeVar("R", bound=Result, covariant=True)
V = TypeVar("V", bound=View, covariant=True)


@dataclass(frozen=True)
class Frame(Generic[R, V]):
    """One moment of a result. `position` is a step, with a fraction while it plays.

    While the audience is `predicting`, nothing may show how the run goes on from there.
    """

    result: R
    view: V
    position: float
    theme: Theme
    draft: bool = False
    ask: Ask = ask_now
    predicting: bool = False

    @property
    def step(self) -> int:
        return int(self.position)

    @property
    def explained_step(self) -> int | None:
        """The step to work out or draw in detail: the next, or while predicting the last taken."""
        if not self.predicting or self.step >= self.result.runs[self.focus].steps:
            return self.step
        return self.step - 1 if self.step else None

    @property
    def focus(self) -> int:
        """The index of the run that the details are about."""
        return self.result.focus(self.view)


def usual_caption(frame: Frame[Any, Any]) -> list[str]:
    result = frame.result
    return [result.caption(), *map(result.verdict, range(len(result.runs)))]


@dataclass(frozen=True)
class Figure:
    """A picture that a lab offers: the `main` kind fills the window, the others stand beside."""

    name: str
    title: str
    draw: Callable[[Any], Sequence[Chart]]
    main: bool = False
    applies: Callable[[Any], bool] = lambda result: True
    caption: Callable[[Any], list[str]] = usual_caption  # a heading, then the verdicts
    # For a figure that is shown in stages, how many this frame has. `view.stage` picks one.
    stages: Callable[[Any], int] = lambda frame: 0
    shows_outcome: bool = False  # all of it is about how runs end, so it waits for a prediction

    def charts(self, frame: Frame[Any, Any], panel: int | None = None) -> list[Chart]:
        """What `draw` gives, with the user's pasted path and labels. `panel` picks out one."""
        if frame.predicting and self.shows_outcome:
            return [withheld()]
        charts = [
            with_checked_path(chart, frame.result, frame.view, frame.theme)
            for chart in self.draw(frame)
        ]
        if frame.predicting:
            charts = [replace(chart, marks=[*map(so_far, chart.marks)]) for chart in charts]
        return labelled(charts, self.name, frame.view.labels, panel)


def withheld() -> Chart:
    """Stands in for a chart that would give a prediction's answer away."""
    return notice(tr("Hidden while you predict."))


def so_far(mark: Mark) -> Mark:
    """A mark that shows the way ahead has a method `so_far`, which gives it without that."""
    return mark.so_far() if hasattr(mark, "so_far") else mark


@functools.cache
def figures_of(lab: str) -> tuple[Figure, ...]:
    module = importlib.import_module(f"gdviz.figures.labs.{lab}")
    return tuple(module.FIGURES)


def offered(lab: str, result: Result, main: bool) -> list[Figure]:
    """The lab's main figures, or its side ones, that apply to this result."""
    return [each for each in figures_of(lab) if each.main == main and each.applies(result)]


def chosen(lab: str, result: Result, view: View, main: bool) -> Figure:
    """The main or side figure that the view names, or else the first on offer."""
    figures = offered(lab, result, main)
    name = view.figure if main else view.side
    return next((figure for figure in figures if figure.name == name), figures[0])
