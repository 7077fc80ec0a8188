"""A path that the user computed, drawn over the run that it is checked against."""

import functools

from gdviz.model.analysis.checking import Comparison
from gdviz.model.base.messages import InputError, tr
from gdviz.model.labs.base import Result, View
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Label, Line, Mark
from gdviz.render.theme import DASHED, Style, Theme

MOST_MARKED = 200


def with_checked_path(chart: Chart, result: Result, view: View, theme: Theme) -> Chart:
    text = view.iterates
    if not (chart.locate and text and (found := _checked(result, text, result.focus(view)))):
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
