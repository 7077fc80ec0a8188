"""A figure is a function from a frame to charts: plain descriptions of what to show."""

import functools
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from gdviz.model.arrays import Floats
from gdviz.model.geometry import Box
from gdviz.model.labs.base import Result, View
from gdviz.model.messages import tr
from gdviz.plots.checked import with_checked_path
from gdviz.plots.marks import Mark
from gdviz.plots.theme import Style, Theme
from gdviz.plots.viewport import Ask, ask_now

R = TypeVar("R", bound=Result, covariant=True)
V = TypeVar("V", bound=View, covariant=True)
Legend = tuple[tuple[str, Style], ...]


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


@dataclass(frozen=True)
class Chart:
    """One pair of axes. The backdrop is kept as a bitmap for as long as it stays equal."""

    box: Box
    x_label: str = ""
    y_label: str = ""
    title: str = ""
    backdrop: tuple[Mark, ...] = ()
    marks: Sequence[Mark] = ()
    legend: Legend = ()
    log: tuple[bool, bool] = (False, False)
    whole: tuple[bool, bool] = (False, False)  # axes that count, and so have whole ticks
    equal: bool = False  # the box is widened to give both axes one scale
    axes: bool = True
    colour_bar: str = ""  # a title, which makes room for the bar that a backdrop paints
    name: str = ""  # tells the controls which chart was touched
    zoom: str = ""  # the view's field that keeps the user's box; without one the chart is fixed
    orbits: bool = False  # a drag on bare ground turns it, and so do keys
    probe: Callable[[Floats], str] | None = None  # what to say of the point under the pointer
    locate: Callable[[Floats], Floats] | None = None  # where points of a run's path lie on it

    def plus(self, *marks: Mark, under: Sequence[Mark] = (), legend: Legend = ()) -> "Chart":
        """With more marks over and `under` its own, and more keys after its own."""
        return replace(self, marks=[*under, *self.marks, *marks], legend=(*self.legend, *legend))


def notice(text: str = "") -> Chart:
    """Stands in for a chart whose query was refused, or has not been answered yet."""
    return Chart((0, 1, 0, 1), title=text or tr("Working…"), axes=False)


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

    def charts(self, frame: Frame[Any, Any]) -> list[Chart]:
        return [with_checked_path(chart, frame) for chart in self.draw(frame)]


@functools.cache
def figures_of(lab: str) -> tuple[Figure, ...]:
    module = importlib.import_module(f"gdviz.plots.labs.{lab}")
    return tuple(module.FIGURES)


def offered(lab: str, result: Result, main: bool) -> list[Figure]:
    return [each for each in figures_of(lab) if each.main == main and each.applies(result)]


def chosen(lab: str, result: Result, view: View, main: bool) -> Figure:
    """The main or side figure that the view names, or else the first on offer."""
    figures = offered(lab, result, main)
    name = view.figure if main else view.side
    return next((figure for figure in figures if figure.name == name), figures[0])
