"""The data with the current fit and its residuals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labelling import run_label
from gdviz.figures.labs.fitting.classes.charts import class_chart
from gdviz.figures.paths import run_styles, runs_legend
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import along
from gdviz.model.base.messages import number, tr
from gdviz.model.fitting.design import sample_rows
from gdviz.model.labs.fitting.lab import FittingResult, FittingView
from gdviz.model.labs.fitting.points import MOST_EDITED_ROWS, Scatter, density
from gdviz.model.tables import Table
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Handle, Layer, Line, Mark, Note, tint
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, DOTTED, Style, Theme
from gdviz.render.viewport import Viewport

FittingFrame = Frame[FittingResult, FittingView]
R = TypeVar("R", bound=FittingResult)
V = TypeVar("V", bound=FittingView)

MOST_RESIDUALS = 400
MOST_PREDICTED = 2000
DRAFT_ROWS = 20_000


def alone(frame: Frame[R, V]) -> Frame[R, V]:
    """The frame of the runner in focus, as if it ran alone."""
    return replace(frame, result=frame.result.alone(frame.focus))


def coefficients_at(frame: FittingFrame) -> Floats:
    """The coefficients of the run in focus at this moment, in the data's units."""
    return along(frame.result.runs[frame.focus].path, frame.position)


def data_chart(frame: FittingFrame, name_runners: bool = False) -> Chart:
    """In a race, the legend lists the runners only if no chart beside this one does."""
    if frame.result.scene.problem.classes:
        return class_chart(frame, name_runners)
    scatter = Scatter(frame.result.scene.problem)
    chart = _against_input(frame, scatter) if scatter.input else _against_actual(frame, scatter)
    marks = [*_residuals(frame, scatter), *chart.marks]
    if frame.result.racing and name_runners and scatter.input:
        started, *others = chart.legend
        chart = replace(chart, legend=(started, *runs_legend(frame)[1:], *others))
    return replace(chart, marks=marks, name="data", zoom="data_box")


def answer_style(theme: Theme) -> Style:
    return Style(theme.ink, 1.5, DASHED)


def _against_input(frame: FittingFrame, scatter: Scatter) -> Chart:
    result, problem, theme = frame.result, scatter.problem, frame.theme
    start, answer = result.runs[0].path[0], result.fit.prepared.answer_in(result.fit.prepared.data)
    started = Style(theme.muted, 1.5, DOTTED)
    fitted = [
        (along(result.runs[index].path, frame.position), _fitted_style(style))
        for index, style in run_styles(frame).items()
    ]
    here, name = coefficients_at(frame), scatter.input or ""
    marks: list[Mark] = [
        Layer(_curve, scatter, tuple(coefficients), style)
        for coefficients, style in ((start, started), *fitted, (answer, answer_style(theme)))
    ]
    backdrop: tuple[Mark, ...] = ()
    if scatter.editable:
        style = _point_style(frame, problem.table.rows)
        marks.append(Handle("point", scatter.points(here, slice(None)), style))
    else:
        backdrop = (Layer(_cloud, problem.table, name, problem.target, _point_colour(frame)),)
    way = run_label(frame.view, 0, tr("descent"))
    marks.append(Handle("grip", scatter.grips(start), Style(theme.ink, size=13, hollow=True)))
    return Chart(
        frame.view.data_box or scatter.box(start, here),
        name,
        problem.target,
        backdrop=backdrop,
        marks=marks,
        legend=(
            (tr("start"), started),
            *([] if result.racing else [(way, _fitted_style(theme.run(0)))]),
            (result.answer_name, answer_style(theme)),
        ),
        probe=lambda at: f"{name} = {number(at[0])}    {problem.target} = {number(at[1])}",
    )


def _against_actual(frame: FittingFrame, scatter: Scatter) -> Chart:
    problem, theme, rows = scatter.problem, frame.theme, scatter.problem.table.rows
    shown = scatter.sample(MOST_EDITED_ROWS if scatter.editable else MOST_PREDICTED)
    start, here = frame.result.runs[0].path[0], coefficients_at(frame)
    points, style = scatter.points(here, shown), _point_style(frame, len(shown))
    marks: list[Mark] = [Handle("point", points, style)]
    if not scatter.editable:
        note = tr("A sample of {shown:,} of the {rows:,} rows", shown=len(shown), rows=rows)
        marks = [Dots(points, style), Note(note)]
    return Chart(
        frame.view.data_box or scatter.box(start, here),
        tr("actual {target}", target=problem.target),
        tr("predicted"),
        backdrop=(Layer(_diagonal),),
        marks=marks,
        legend=((tr("predicted = actual"), answer_style(theme)),),
    )


def _fitted_style(style: Style) -> Style:
    return replace(style, width=style.width + 0.5, shape="")


def _point_colour(frame: FittingFrame) -> str:
    """In a race, the colours belong to the runners."""
    return frame.theme.muted if frame.result.racing else frame.theme.run(1).colour


def _point_style(frame: FittingFrame, count: int) -> Style:
    if count <= 150:
        return Style(_point_colour(frame), size=8.5)
    return Style(_point_colour(frame), size=6 if count <= 800 else 4, opacity=0.65)


def _residuals(frame: FittingFrame, scatter: Scatter) -> Iterator[Mark]:
    if frame.view.residuals and frame.focus in run_styles(frame):
        # Among thousands of points, a few residuals say more than all would.
        few = scatter.problem.table.rows <= MOST_RESIDUALS
        rows, here = scatter.sample(MOST_RESIDUALS if few else 60), coefficients_at(frame)
        ends = separate(scatter.points(here, rows), scatter.feet(here, rows))
        opacity = 0.6 if len(rows) <= 100 else 0.3
        yield Line(ends, Style(frame.theme.run(frame.focus).colour, 1.0, opacity=opacity))


def _curve(
    viewport: Viewport, scatter: Scatter, coefficients: tuple[float, ...], style: Style
) -> Iterator[Mark]:
    count = int(viewport.width / 2) + 2 if scatter.problem.typed else 2
    yield Line(scatter.curve(np.array(coefficients), np.linspace(*viewport.box[:2], count)), style)


def _diagonal(viewport: Viewport) -> Iterator[Mark]:
    yield Line([(end, end) for end in viewport.box[:2]], answer_style(viewport.theme))


def _cloud(viewport: Viewport, table: Table, across: str, up: str, colour: str) -> Iterator[Mark]:
    """Every row, however many: a cell is darker where more points fall, and none goes unseen."""
    rows = sample_rows(table.rows, DRAFT_ROWS) if viewport.draft else slice(None)
    counts = density(table[across][rows], table[up][rows], viewport.box, *viewport.cells(2.5))
    shares = np.sqrt(counts / max(counts.max(), 1))
    yield tint(colour, np.where(counts, 70 + 160 * shares, 0), viewport.box)
