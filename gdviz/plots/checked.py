"""A path that the user computed, drawn over the run that it is checked against."""

import functools
from typing import TYPE_CHECKING, Any

from gdviz.model.checking import Comparison
from gdviz.model.labs.base import Result
from gdviz.model.messages import InputError, tr
from gdviz.plots.marks import Dots, Label, Line, Mark
from gdviz.plots.theme import DASHED, Style

if TYPE_CHECKING:
    from gdviz.plots.chart import Chart, Frame

MOST_MARKED = 200


def with_checked_path(chart: "Chart", frame: "Frame[Any, Any]") -> "Chart":
    result, text, theme = frame.result, frame.view.iterates, frame.theme
    if not (chart.locate and text and (found := _checked(result, text, frame.focus))):
        return chart
    places, style = chart.locate(found.path), Style(theme.ink, 1.5, DASHED, "x", 6.9)
    marks: list[Mark] = [Line(places, style), Dots(places[:MOST_MARKED], style)]
    if found.step is not None:
        parted = places[found.steps.searchsorted(found.step)]
        label = tr("departs at step {step}", step=found.step)
        marks.append(Dots(parted, Style(theme.bad, size=18, hollow=True)))
        marks.append(Label(parted, label, theme.bad))
    return chart.plus(*marks, legend=((tr("your path"), style),))


@functools.lru_cache(maxsize=1)
def _checked(result: Result, text: str, index: int) -> Comparison | None:
    try:
        return result.compare(text, index)
    except InputError:
        return None
