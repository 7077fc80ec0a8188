"""The anatomy of a step: its parts as arrows, each axis's rate, and the curvature."""

import math
from dataclasses import replace

import numpy as np

from gdviz.figures.steps.card import Entry
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.model.analysis.steps.anatomy import (
    curvature_ellipse,
    ground_shape,
    local_parabola,
    step_parts,
)
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import number, tr
from gdviz.model.formula import name_text
from gdviz.render.marks import Area, Arrows, Line
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, DOTTED, Style

# In pixels.
SHORTEST_ARROW = 70
ELLIPSE_RADIUS = 64
ARROW_GAP = 13


def step_arrows(stage: Stage) -> Sketch:
    """The parts share one scale, so that they add up to the step."""
    parts, theme = step_parts(stage.run, stage.details), stage.viewport.theme
    arrows = [
        (label, move, style)
        for label, move, style in (
            (tr("the step"), parts.move, Style(stage.style.colour, 4.0)),
            (tr("from momentum"), parts.momentum, Style(stage.colour(3), 2.4)),
            (tr("from the gradient"), parts.push, Style(theme.ink, 2.0)),
        )
        if move is not None
    ]
    vectors = np.array([stage.seen(move) for _, move, _ in arrows])
    factor = _magnification(stage.pixels_in(vectors))
    # On a graph they would all lie on one line, so they are stacked above the point.
    rise = np.zeros(2) if stage.axes else stage.per_pixel * (0, ARROW_GAP)
    tails = stage.here + np.arange(1, len(arrows) + 2)[:, None] * rise
    tips = tails[:-1] + factor * vectors
    # Rims of paper go beneath all the arrows, which often lie on one another.
    for (_, _, style), tail, tip in reversed([*zip(arrows, tails, tips, strict=False)]):
        rim = Style(theme.paper, style.width + 2, opacity=0.7)
        yield Line([tail, tail + 0.85 * (tip - tail)], rim)
    if stage.axes and len(arrows) == 3:
        yield Line(tips[[1, 0, 2]], Style(theme.ink, 1.2, DOTTED))
    for (label, move, style), tail, tip in zip(arrows, tails, tips, strict=False):
        yield Arrows(tail, tip, style)
        yield Entry(label, number(float(norms(move)), 3), style)
    if parts.push is None:
        style, way = Style(theme.ink, 2.0, DASHED), stage.seen(parts.downhill)
        tip = tails[-1] + way * SHORTEST_ARROW / np.float64(stage.pixels_in(way))
        yield Arrows(tails[-1], tip, style)
        label = tr("the direction of ∇f") if stage.run.ascend else tr("the direction of −∇f")
        yield Entry(label, style=style)
    if factor > 1:
        yield Entry(tr("arrows enlarged"), f"×{number(factor)}")


def _magnification(pixels: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that makes an arrow long enough to see."""
    if not 1e-200 < pixels < SHORTEST_ARROW:
        return 1.0
    power = 10.0 ** math.floor(math.log10(SHORTEST_ARROW / pixels))
    return next((d * power for d in (1, 2, 5) if d * power * pixels >= SHORTEST_ARROW), 10 * power)


def axis_rates(stage: Stage) -> Sketch:
    """For an adaptive rule, a bar for the rate along each axis on show."""
    rates = stage.details.effective_rates
    if rates is None:
        return
    axes = list(stage.axes or (0,))
    shares = np.nan_to_num(np.abs(rates[axes]) / np.abs(rates[axes]).max())
    for axis, share in zip(axes, shares.tolist(), strict=True):
        label = tr("rate along {name}", name=name_text(stage.names[axis]))
        yield Entry(label, number(rates[axis], 3), stage.style, share)


def curvature(stage: Stage) -> Sketch:
    details, style = stage.details, Style(stage.colour(2), 1.6)
    if not stage.axes:
        yield Line(local_parabola(details, 1.5 * ELLIPSE_RADIUS * stage.per_pixel[0]), style)
        yield Entry(tr("curvature f″"), number(details.hessian[0, 0], 3), style)
        return
    shape = ground_shape(details)
    label = {
        "bowl": tr("curves up, like a bowl"),
        "dome": tr("curves down, like a dome"),
        "saddle": tr("curves both ways: a saddle"),
        "singular": tr("a singular Hessian"),
        "unknown": tr("the curvature is not defined"),
    }[shape]
    yield Entry(label, style=style)
    if shape not in ("singular", "unknown"):
        yield Entry(tr("Hessian's condition κ²"), number(details.condition, 3))
        yield Entry(tr("its square root κ"), number(math.sqrt(details.condition), 3))
    if ellipse := curvature_ellipse(details, stage.axes):
        size = ELLIPSE_RADIUS / stage.pixels_in(ellipse.outline)
        outline = stage.here + size * ellipse.outline
        yield Area(outline, replace(style, opacity=0.14))
        yield Line(outline, style)
        for half, bend in zip(size * ellipse.semi_axes[:, None], ellipse.curvatures, strict=True):
            spoke = replace(style, width=1.0, dash=DASHED if bend < 0 else ())
            yield Line(separate(stage.here - half, stage.here + half), spoke)
