"""Theory on the picture: gradient flow, the bounding parabola, subgradients, and other iterates."""

import functools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gdviz.figures.paths import Trail
from gdviz.figures.steps.card import Entry
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.figures.terrain import straight_line
from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.analysis.steps.anatomy import circles
from gdviz.model.analysis.theory.bound import QuadraticBound, greatest_curvature
from gdviz.model.analysis.theory.flow import Flow, gradient_flow
from gdviz.model.analysis.theory.iterates import before_looking_ahead, running_average
from gdviz.model.analysis.theory.kinks import Kink, nearest_kink
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, along
from gdviz.model.base.messages import number, tr
from gdviz.model.constraints.region import region_of
from gdviz.render.marks import Area, Arrows, Dots, Line
from gdviz.render.theme import DASHED, DOTTED, Style

FAN_LINES = 7
# In pixels.
FAN_REACH = 120


def flow(stage: Stage) -> Sketch:
    """The flow from the start, and where it is at a time equal to the sum of the rates so far."""
    run, style = stage.run, Style(stage.viewport.theme.ink, 1.8, DASHED)
    start = tuple(run.path[0].tolist())
    found: Flow | None = stage.viewport.ask(gradient_flow, stage.objective, start, run.ascend)
    if found is None or found.points.shape[1] != len(start):
        return
    yield Line(stage.places(found.points), style)
    yield Entry(tr("gradient flow"), style=style)
    step = min(int(stage.position), run.steps)
    time = float(
        run.rates[:step].sum() + (stage.position - step) * run.rates[step : step + 1].sum()
    )
    if run.method.definition.name == "gd" and (there := found.at(time)) is not None:
        marker = Style(style.colour, 2.0, shape="d", size=15, hollow=True)
        yield Dots(stage.places(there[None]), marker)
        yield Entry(tr("the flow at time Σ rates"), number(time, 3), marker)


def bound(stage: Stage) -> Sketch:
    """On a graph, the parabola. From above, its contour through the point, which is a circle."""
    here, style = stage.details.point, Style(stage.colour(2), 2.0)
    samples, curvature = _curvature_in_view(
        Slice.at(stage.objective, stage.axes or (0,), here), stage.viewport.box, stage.sign
    )
    if not curvature:
        yield Entry(tr("f has no curvature to bound in view"))
        return
    parabola = QuadraticBound(stage.objective, here, curvature, stage.sign)
    bottom, tip = parabola.bottom[None], replace(style, shape="+", size=14)
    if not stage.axes:
        low = np.c_[bottom, parabola.values(bottom)]
        yield Line(np.c_[samples, parabola.values(samples)], style)
        yield Line([low[0], stage.places(bottom)[0]], replace(style, dash=DOTTED))
    else:
        low = stage.places(bottom)
        if not stage.objective.prox:
            outline = circles(low, np.linalg.norm(low - stage.here, axis=1))[:-1]
            yield from (Area(outline, replace(style, opacity=0.14)), Line(outline, style))
    yield Dots(low, tip)
    yield Entry(tr("the parabola of curvature L"), number(curvature, 3), style)
    yield Entry(tr("its tip, at the rate 1/L"), number(1 / curvature, 3), tip)
    if not parabola.holds_at(samples):
        yield Entry(tr("f is not smooth, so this is no bound"))


@functools.lru_cache(maxsize=4)
def _curvature_in_view(plane: Slice, box: Box, sign: float) -> tuple[Floats, float]:
    """Points all over the view, and the greatest curvature among them."""
    places = grid(box, 24, 24) if len(plane.axes) > 1 else np.linspace(*box[:2], 400)[:, None]
    points = plane.embed(places)
    return points, greatest_curvature(plane.objective, points, sign)


def subgradients(stage: Stage) -> Sketch:
    axes, style = stage.axes or (0,), Style(stage.colour(3), 1.3)
    spans = np.reshape(stage.viewport.box, (2, 2))[: len(axes)]
    kink = nearest_kink(stage.objective, stage.details.point, axes, spans, stage.sign)
    if kink is None:
        yield Entry(tr("no kink in line with this point"))
    elif not kink.convex:
        yield Dots(stage.places(kink.point[None]), replace(style, shape="x", size=12))
        yield Entry(tr("this kink bends the wrong way for subgradients"))
    else:
        yield from (_fan_of_arrows if stage.axes else _fan_of_tangents)(stage, kink, style)
        # Other axes, or constraints, may have something more to say.
        if kink.level and len(axes) == len(stage.names) and not region_of(stage.objective):
            yield Entry(tr("0 is one of them: an optimum"))


def _fan_of_tangents(stage: Stage, kink: Kink, style: Style) -> Sketch:
    (x, y), (left, right) = stage.places(kink.point[None])[0], kink.slopes[:, 0]
    for slope in np.linspace(left, right, FAN_LINES):
        yield from straight_line(stage.viewport, x, y, slope, style, FAN_REACH)
    if kink.level:
        yield from straight_line(stage.viewport, x, y, 0, replace(style, width=2.8), FAN_REACH)
    yield Entry(tr("subgradients"), f"[{number(left, 3)}, {number(right, 3)}]", style)


def _fan_of_arrows(stage: Stage, kink: Kink, style: Style) -> Sketch:
    """They point the way that a step would go, and the shading holds the tips of all the others."""
    root = stage.places(kink.point[None])[0]
    tips = root - stage.sign * kink.slopes * FAN_REACH / stage.pixels_in(kink.slopes)
    yield Area([root, *tips, tips[0]], replace(style, opacity=0.16))
    sides = np.unique(tips, axis=0)
    arrows = np.linspace(sides[0], sides[1], FAN_LINES) if len(sides) == 2 else sides
    yield Line([*tips, tips[0]], replace(style, dash=DOTTED))
    yield Arrows(np.tile(root, (len(arrows), 1)), arrows, replace(style, width=1.6))
    yield Entry(tr("steps along subgradients"), style=style)


def look_ahead(stage: Stage) -> Sketch:
    run, step, ink = stage.run, stage.details.step, stage.viewport.theme.ink
    if run.method.optimizer != "nesterov" or not run.steps:
        return
    iterates = stage.places(np.array([before_looking_ahead(run, at) for at in (step, step + 1)]))
    colour = stage.colour(1)
    iterate = Style(colour, 2.0, shape="s", size=11, hollow=True)
    ahead, downhill = Style(colour, 2.2), Style(ink, 2.0)
    point = Style(stage.style.colour, 2.0, shape="o", size=20, hollow=True)
    yield from (Dots(stage.here, point), Dots(iterates, iterate))
    yield from (Arrows(iterates[0], stage.here, ahead), Arrows(stage.here, iterates[1], downhill))
    yield Entry(tr("the textbook's iterates"), style=iterate)
    yield Entry(tr("momentum carries it on"), style=ahead)
    yield Entry(tr("the look-ahead point"), style=point)
    yield Entry(tr("the gradient step from there"), style=downhill)


def average(stage: Stage) -> Sketch:
    means, style = running_average(stage.run), Style(stage.colour(1), 2.6, shape="t1")
    position = min(stage.position, stage.run.steps)
    mean = along(means, position)
    if stage.axes:
        yield Trail(means, position, style, stage.axes)
    yield Dots(stage.places(mean[None]), replace(style, size=16))
    yield Entry(tr("f at the running average"), number(stage.objective.value(mean), 3), style)


# By the field of the view that turns each on.
THEORY: dict[str, Callable[[Stage], Sketch]] = {
    "look_ahead": look_ahead,
    "average": average,
    "flow": flow,
    "bound": bound,
    "subgradients": subgradients,
}
