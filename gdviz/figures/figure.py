"""A figure is a function from a frame to charts: plain descriptions of what to show."""

import functools
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gdviz.figures.checked import with_checked_path
from gdviz.figures.labelling import labelled
from gdviz.model.labs.base import Result, View
from gdviz.render.chart import Chart
from gdviz.render.theme import Theme
from gdviz.render.viewport import Ask, ask_now

R = TypeVar("R", bound=Result, covariant=True)
V = TypeVar("V", bound=View, covariant=True)


@dataclass(frozen=True)
class Frame(Generic[R, V]):
    """One moment of a result. `position` is a step, with a fraction while it plays."""

    result: R
    view: V
    position: float
    theme: Theme
    draft: bool = False
    ask: Ask = ask_now

    @property
    def step(self) -> int:
        return int(self.position)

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

    def charts(self, frame: Frame[Any, Any], panel: int | None = None) -> list[Chart]:
        """What `draw` gives, with the user's pasted path and labels. `panel` picks out one."""
        charts = [
            with_checked_path(chart, frame.result, frame.view, frame.theme)
            for chart in self.draw(frame)
        ]
        return labelled(charts, self.name, frame.view.labels, panel)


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
