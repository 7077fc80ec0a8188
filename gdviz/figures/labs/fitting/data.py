"""The data with the current fit and its residuals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labelling import run_label
from gdviz.figures.labs.fitting.classes.charts import class_chart
from gdviz.figures.labs.fitting.classes.points import class_style
from gdviz.figures.paths import run_styles, runs_legend
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import along
from gdviz.model.base.messages import Message, number, tr
from gdviz.model.fitting.parts.design import sample_rows
from gdviz.model.labs.fitting.points import MOST_EDITED_ROWS, Scatter, density
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.tables import Table
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Dots, Handle, Layer, Line, Mark, Note, UnseenHandle, tint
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
    chart = (
        _against_input(frame, scatter) if scatter.shows_model else _against_actual(frame, scatter)
    )
    marks = [*_residuals(frame, scatter), *chart.marks]
    if frame.result.racing and name_runners and scatter.shows_model:
        started, *others = chart.legend
        chart = replace(chart, legend=(started, *runs_legend(frame)[1:], *others))
    return replace(chart, marks=marks, name="data", zoom="data_box")


def answer_style(theme: Theme) -> Style:
    return Style(theme.ink, 1.5, DASHED)


def _against_input(frame: FittingFrame, scatter: Scatter) -> Chart:
    result, problem, theme = frame.result, scatter.problem, frame.theme
    start, answer = result.runs[0].path[0], result.fit.prepared.answer_in(result.fit.prepared.data)
    here, started, text = coefficients_at(frame), Style(theme.muted, 1.5, DOTTED), scatter.text
    name = scatter.input or (text.column if text else "")
    # Alone, a run has a curve in each level's colour. In a race, the colours are the runners'.
    by_level = text.names if text and not result.racing else ()
    marks: list[Mark] = [Layer(_curve, scatter, tuple(start), started)]
    for index, style in run_styles(frame).items():
        now = tuple(along(result.runs[index].path, frame.position))
        marks += [
            Layer(_curve, scatter, now, _level_line(theme, level), level)
            for level in range(len(by_level))
        ] or [Layer(_curve, scatter, now, _fitted_style(style))]
    marks.append(Layer(_curve, scatter, tuple(answer), answer_style(theme)))
    backdrop: tuple[Mark, ...] = ()
    if scatter.editable or text:
        marks += _row_marks(frame, scatter)
    else:
        backdrop = (Layer(_cloud, problem.table, name, problem.target, _point_colour(frame)),)
    marks.append(Handle("grip", scatter.grips(start), Style(theme.ink, size=13, hollow=True)))
    way = run_label(frame.view, 0, tr("descent"))
    return Chart(
        frame.view.data_box or scatter.box(start, here),
        name,
        problem.target,
        backdrop=backdrop,
        marks=marks,
        legend=(
            (tr("start"), started),
            *([] if result.racing or text else [(way, _fitted_style(theme.run(0)))]),
            *([(result.answer_name, answer_style(theme))] if np.isfinite(answer).all() else []),
            *_row_keys(frame, scatter),
        ),
        whole=(not scatter.input, False),
        probe=lambda at: f"{name} = {number(at[0])}    {problem.target} = {number(at[1])}",
    )


def _level_line(theme: Theme, level: int) -> Style:
    return _fitted_style(replace(theme.run(0), colour=class_style(theme, level).colour))


def _row_marks(frame: FittingFrame, scatter: Scatter) -> list[Mark]:
    """The rows' points, or a sample of very many. Those that are held out are hollow."""
    problem = scatter.problem
    rows = scatter.sample(MOST_EDITED_ROWS if scatter.editable else MOST_PREDICTED)
    points, levels = scatter.points(coefficients_at(frame), rows), scatter.levels(rows)
    held_out, styles = (
        np.isin(rows, problem.validation_rows),
        _level_styles(frame, scatter, len(rows)),
    )
    marks: list[Mark] = [
        Dots(points[(levels == at) & ~held_out], each) for at, each in enumerate(styles)
    ]
    if problem.validation:
        marks += [
            Dots(points[(levels == at) & held_out], _hollow(each)) for at, each in enumerate(styles)
        ]
    if scatter.editable:
        return [*marks, UnseenHandle("point", points, styles[0])]
    note = tr(
        "A sample of {shown:,} of the {rows:,} rows", shown=len(rows), rows=problem.table.rows
    )
    return [*marks, Note(note)]


def _level_styles(frame: FittingFrame, scatter: Scatter, count: int) -> list[Style]:
    """The style of `count` points: one for each level of the text column, or just one."""
    plain = _point_style(frame, count)
    if not scatter.text:
        return [plain]
    styles = (class_style(frame.theme, at) for at in range(len(scatter.text.names)))
    return [replace(each, size=plain.size, opacity=plain.opacity) for each in styles]


def _row_keys(frame: FittingFrame, scatter: Scatter) -> Legend:
    styles = _level_styles(frame, scatter, 1)
    # A strip's number on the axis leads its name.
    template = "{name}" if scatter.input else "{place}: {name}"
    keys = [
        (Message(template, {"place": at + 1, "name": name}), styles[at])
        for at, name in enumerate(scatter.text.names if scatter.text else ())
    ]
    is_density = scatter.input and not (scatter.editable or scatter.text)
    if scatter.problem.validation and not is_density:
        keys.append((tr("held out"), replace(_hollow(styles[0]), width=0)))
    return tuple(keys)


def _hollow(style: Style) -> Style:
    return replace(style, width=1.8, shape=style.shape or "o", hollow=True)


def _against_actual(frame: FittingFrame, scatter: Scatter) -> Chart:
    problem, theme = scatter.problem, frame.theme
    start, here = frame.result.runs[0].path[0], coefficients_at(frame)
    return Chart(
        frame.view.data_box or scatter.box(start, here),
        tr("actual {target}", target=problem.target),
        tr("predicted"),
        backdrop=(Layer(_diagonal),),
        marks=_row_marks(frame, scatter),
        legend=((tr("predicted = actual"), answer_style(theme)), *_row_keys(frame, scatter)),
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
    viewport: Viewport,
    scatter: Scatter,
    coefficients: tuple[float, ...],
    style: Style,
    level: int | None = None,
) -> Iterator[Mark]:
    bends = scatter.problem.typed or scatter.problem.degree > 1 or scatter.problem.network
    across = np.linspace(*viewport.box[:2], int(viewport.width / 2) + 2 if bends else 2)
    yield Line(scatter.curve(np.array(coefficients), across, level), style)


def _diagonal(viewport: Viewport) -> Iterator[Mark]:
    yield Line([(end, end) for end in viewport.box[:2]], answer_style(viewport.theme))


def _cloud(viewport: Viewport, table: Table, across: str, up: str, colour: str) -> Iterator[Mark]:
    """Every row, however many: a cell is darker where more points fall, and none goes unseen."""
    rows = sample_rows(table.rows, DRAFT_ROWS) if viewport.draft else slice(None)
    counts = density(table[across][rows], table[up][rows], viewport.box, *viewport.cells(2.5))
    shares = np.sqrt(counts / max(counts.max(), 1))
    yield tint(colour, np.where(counts, 70 + 160 * shares, 0), viewport.box)
