"""The Curve lab's figures."""

from dataclasses import replace

import numpy as np

from gdviz.figures.backprop.formula import BACKPROP
from gdviz.figures.basins.layers import basin_strip
from gdviz.figures.figure import Figure, Frame
from gdviz.figures.history import run_histories
from gdviz.figures.labs.function import runs_on_graph
from gdviz.figures.labs.regions import with_region, with_walls
from gdviz.figures.paths import places, runs_legend
from gdviz.figures.shades import failure_legend
from gdviz.figures.steps.line import LINE_SEARCH
from gdviz.figures.sweeps import SWEEPS
from gdviz.figures.terrain import graph_line, straight_line
from gdviz.model.analysis.basins.maps import basins_of
from gdviz.model.analysis.landscape import Slice, graph, height_span
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Box, span_of
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.formula import name_text
from gdviz.model.labs.curve import CurveView, secant
from gdviz.model.labs.function import FunctionResult
from gdviz.render.chart import Chart
from gdviz.render.marks import Area, Handle, Label, Layer, Line, Mark, Note, Rule
from gdviz.render.theme import DASHED, DOTTED, Style

CurveFrame = Frame[FunctionResult, CurveView]
TANGENT_REACH = 150


def curve(frame: CurveFrame) -> list[Chart]:
    result, view, theme = frame.result, frame.view, frame.theme
    function, name = result.objective, name_text(result.names[0])
    line = Slice(function, (0,))
    # In a race the graph is grey, since a runner has its blue.
    tangent, alone = Style(theme.ink, 1.5), len(result.runs) == 1
    backdrop: list[Mark] = [
        Rule(1, 0.0, Style(theme.rule, 1.0)),
        Layer(graph_line, line, Style(theme.accent if alone else theme.muted, 2.6)),
    ]
    # The tangent is what a secant closes onto, which is then the thing to predict.
    shows_tangent = not (view.secant and frame.predicting)
    legend = [*runs_legend(frame), *[(tr("tangent"), tangent)] * shows_tangent]
    if view.derivative:
        derivative = Style(theme.good, 1.8, DASHED)
        backdrop.append(Layer(graph_line, line, derivative, True))
        legend.append((f"f′({name})", derivative))
    if view.basins and not frame.predicting:
        backdrop.append(Layer(basin_strip, basins_of(result.sweep_spec(frame.focus), (0,))))
        legend += failure_legend(theme)

    run = result.runs[frame.focus]
    step = min(frame.step, run.steps)
    x, y = float(run.path[step, 0]), float(run.values[step])
    slope = float(function.slopes([x])[0, 0])
    marks: list[Mark] = []
    if view.secant:
        chord = Style(theme.runs[3], 2.0)
        marks += _secant_marks(frame, x, chord)
        legend.append((tr("secant"), chord))
    if shows_tangent:
        reach = 1e4 if view.secant else TANGENT_REACH
        marks.append(Layer(straight_line, x, y, slope, tangent, reach))
    marks += runs_on_graph(frame)
    if not view.secant and np.isfinite(slope):
        beside = (18 if slope >= 0 else -18, 14)
        marks.append(Label((x, y), tr("slope {slope}", slope=number(slope)), offset=beside))

    def probe(point: Floats) -> str:
        at = point[0]
        value, rise = number(function.value(at)), number(function.slopes([at])[0, 0])
        return f"{name} = {number(at)}    f = {value}" + f"    f′ = {rise}" * shows_tangent

    box = view.box or _fitted_box(result, view.derivative, view.basins)
    chart = Chart(
        box,
        name,
        f"f({name})",
        backdrop=tuple(backdrop),
        marks=marks,
        legend=tuple(legend),
        zoom="box",
        probe=probe,
        locate=lambda path: places(function, (0,), path),
    )
    return [with_region(with_walls(chart, frame, line), frame, line)]


def _secant_marks(frame: CurveFrame, x: float, style: Style) -> list[Mark]:
    chord = secant(frame.result.objective, x, frame.view.h)
    near, far = chord.arc[0], chord.arc[-1]
    slopes = tr(
        "secant slope {secant}    tangent slope {tangent}",
        secant=number(chord.slope, 6),
        tangent=number(chord.tangent_slope, 6),
    )
    if frame.predicting:
        slopes = tr("secant slope {secant}", secant=number(chord.slope, 6))
    if not np.isfinite(chord.arc).all() or not frame.view.h:
        return [Note(slopes, (0.5, 0))]
    if chord.bulges:
        test = tr("The chord dips below the graph: f is not convex.")
    else:
        test = tr("This chord stays above the graph, as all do if f is convex.")
    shade = frame.theme.bad if chord.bulges else frame.theme.good
    return [
        Area(chord.arc, Style(shade, opacity=0.16)),
        Line([near, (far[0], near[1]), far], Style(frame.theme.muted, 1.0, DOTTED)),
        Layer(straight_line, x, float(near[1]), chord.slope, style.faint()),
        Line([near, far], style),
        Handle("secant", far, replace(style, size=14, hollow=True)),
        Label(far, "x + h", style.colour, (16, 14)),
        Note(joined([slopes, test], "\n"), (0.5, 0)),
    ]


@cached_with_first
def _fitted_box(result: FunctionResult, derivative: bool, strip: bool) -> Box:
    span = span_of(result.landmarks, 0.3)
    line = Slice(result.objective, (0,))
    heights = [graph(line, span, 200, slope)[:, 1] for slope in {False, derivative}]
    low, high = height_span(np.concatenate(heights))
    low -= 0.12 * (high - low) * strip
    return (*span, *span_of([low, high, result.runs[0].values[0]], 0.02))


FIGURES = (
    Figure("curve", tr("Curve"), curve, main=True),
    SWEEPS,
    BACKPROP,
    Figure("loss", tr("Progress"), lambda frame: run_histories(frame, "f", "|f′|")),
    LINE_SEARCH,
)
