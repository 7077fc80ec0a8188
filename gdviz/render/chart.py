"""A chart: the plain description of one pair of axes, which the renderer then paints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import tr
from gdviz.render.marks import Mark
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Ask

Legend = tuple[tuple[str, Style], ...]


class Conditions(Protocol):
    """How charts are to be painted: in which colours, whether roughly, and who answers queries."""

    @property
    def theme(self) -> Theme: ...
    @property
    def draft(self) -> bool: ...
    @property
    def ask(self) -> Ask: ...


@dataclass(frozen=True)
class Chart:
    """One pair of axes, and what is drawn on them.

    `marks` are painted in every frame. Costly ones belong in the `backdrop`, which is painted again
    only when it no longer equals that of the frame before.
    """

    box: Box
    x_label: str = ""
    y_label: str = ""
    title: str = ""
    backdrop: tuple[Mark, ...] = ()
    marks: Sequence[Mark] = ()
    legend: Legend = ()
    log: tuple[bool, bool] = (False, False)
    zero_floor: bool = False  # the bottom edge of a logarithmic height axis stands for 0
    whole: tuple[bool, bool] = (False, False)  # axes that count, and so have whole ticks
    equal: bool = False  # the box is widened to give both axes one scale
    exact_box: bool = False  # the plot shrinks to get that one scale, and the box stays as it is
    heading: str = ""  # the title of a whole figure of several charts, carried by the first
    strip: bool = False  # as a figure's last chart, it is a low one under all the others
    axes: bool = True
    colour_bar: str = ""  # a title, which makes room for the bar that a backdrop paints
    name: str = ""  # tells the controls which chart was touched
    zoom: str = ""  # the view's field that keeps the user's box; without one the chart is fixed
    orbits: bool = False  # it is 3D: dragging the background, or keys, turn it
    probe: Callable[[Floats], str] | None = None  # what to say of the point under the pointer
    locate: Callable[[Floats], Floats] | None = None  # where points of a run's path lie on it

    def plus(self, *marks: Mark, under: Sequence[Mark] = (), legend: Legend = ()) -> "Chart":
        """A copy with `marks` painted over its own, others `under` them, and a longer legend."""
        return replace(self, marks=[*under, *self.marks, *marks], legend=(*self.legend, *legend))


def notice(text: str = "") -> Chart:
    """Stands in for a chart whose query was refused, or has not been answered yet."""
    return Chart((0, 1, 0, 1), title=text or tr("Working…"), axes=False)
