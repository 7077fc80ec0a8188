"""The Curve lab: a function of one variable, its tangent and its secant."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import setting
from gdviz.model.labs.base import Lab, Result
from gdviz.model.labs.function import FunctionScene, FunctionView, solve
from gdviz.model.labs.key_slider import KeySlider, rate_slider
from gdviz.model.objectives.objective import Objective


@dataclass(frozen=True)
class CurveView(FunctionView):
    derivative: bool = setting(
        False, tr("Show the derivative f′"), tr("Its sign says which way f rises.")
    )
    basins: bool = setting(
        False,
        tr("Show the basins"),
        tr("A strip that colours each start by the minimum that it reaches, deeper if it is slow."),
    )
    secant: bool = setting(
        False, tr("Show a secant"), tr("The line through the curve at x and at x + h.")
    )
    h: float = setting(
        1.0,
        "h",
        tr("As h shrinks, the secant closes onto the tangent. Wide, it is a chord."),
        slider=(1e-4, 10),
        log=True,
    )


@dataclass(frozen=True, eq=False)
class Secant:
    """The line through the graph at x and x + h, whose `slope` nears `tangent_slope` as h shrinks.

    `arc` has the graph's points between the two. It `bulges` if it rises above the line anywhere,
    which a convex function never does.
    """

    arc: Floats
    slope: float
    tangent_slope: float
    bulges: bool


def secant(function: Objective, x: float, h: float) -> Secant:
    with np.errstate(all="ignore"):
        xs = x + np.linspace(0, h, 201)
        ys = function.values(xs)
        slope = (ys[-1] - ys[0]) / (xs[-1] - xs[0])
        above = ys - np.linspace(ys[0], ys[-1], len(ys))
        bulges = bool((above > 1e-13 * np.abs(ys).max()).any())
    return Secant(np.column_stack([xs, ys]), float(slope), function.slopes([x])[0, 0], bulges)


def key_slider(result: Result, view: CurveView) -> KeySlider | None:
    """The one slider of a slide or web page: h while a secant shows, and otherwise the rate."""
    if view.secant and view.h:
        sign = np.sign(view.h)
        span = min(0.001, abs(view.h)), max(4.0, abs(view.h))
        label = "h" if sign > 0 else "−h"
        return KeySlider(label, abs(view.h), span, lambda h: {"view.h": sign * h})
    return rate_slider(result, view)


LAB = Lab(FunctionScene, CurveView, solve, key_slider)
