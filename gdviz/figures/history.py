"""Charts of a quantity against the step, with a cursor at the current one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.figures.figure import Frame
from gdviz.figures.paths import run_styles
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Span, along, log_span_of, norms, span_of
from gdviz.model.base.messages import tr
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Layer, Line, Mark, Rule
from gdviz.render.painter import PlotPainter
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

MOST_BUCKETS = 1000


@dataclass(frozen=True, eq=False)
class Series:
    """One value a step. Keep the same object between frames, and its line is painted once.

    `places` puts the steps along another axis, such as the rows read.
    """

    values: Floats
    places: Floats | None = None

    @cached_property
    def outline(self) -> Floats:
        """Points (step, value); of a long series, the extremes of each short stretch."""
        count = len(self.values)
        steps = np.arange(count)
        if count > 3 * MOST_BUCKETS:
            size = count // MOST_BUCKETS
            stretches = self.values[: count - count % size].reshape(-1, size)
            firsts = steps[: stretches.size : size]
            extremes = firsts + stretches.argmin(axis=1), firsts + stretches.argmax(axis=1)
            ordered = np.column_stack([np.minimum(*extremes), np.maximum(*extremes)]).ravel()
            steps = np.concatenate([[0], ordered, steps[stretches.size - 1 :]])
        places = steps if self.places is None else self.places[steps]
        # NumPy is much quicker along a long column that lies in one piece.
        return np.array([places, self.values[steps]], float).T


@dataclass(frozen=True, eq=False)
class Beads:
    """Each series' current point. It is whole on the plot's edge, and rests on a log floor."""

    points: ArrayLike
    styles: Sequence[Style]

    def paint(self, painter: PlotPainter) -> None:
        viewport, pixels = painter.viewport, painter.viewport.pixels(self.points)
        if viewport.log[1]:
            pixels[:, 1] = np.minimum(pixels[:, 1], viewport.height)
        with painter.clipped(None):
            for pixel, style in zip(pixels, self.styles, strict=True):
                if -1 < pixel[1] < viewport.height + 1:
                    painter.markers(pixel[None], replace(style, size=9))


@cached_with_first
def series_of(owner: object, name: str) -> Series:
    """An attribute with one entry a step, such as a run's `values`. Vectors give their lengths."""
    entries = getattr(owner, name)
    return Series(norms(entries) if entries.ndim > 1 else entries)


def history_chart(
    frame: Frame[Any, Any],
    label: str,
    lines: Sequence[tuple[Series, Style]],
    log: bool | None = None,
    legend: Legend = (),
    extra: tuple[Mark, ...] = (),
    fitted_to: Sequence[Series] = (),
    places: Floats | None = None,
) -> Chart:
    """With `log` unset, the axis is logarithmic where the values are positive and vary widely.

    The heights shown suit the series in `fitted_to`, or else all the lines. `places` says
    where the frame's steps lie, on an axis that counts something else.
    """
    log, span, zero_floor = _scale(tuple(fitted_to or (series for series, _ in lines)), log)
    last, cursor = _place(places, frame.result.steps) or 1, _place(places, frame.position)
    marked = [(series, style) for series, style in lines if style.shape]
    beads = [_point(series, frame.position, log) for series, _ in marked]
    marks: list[Mark] = [
        Rule(0, cursor, Style(frame.theme.muted, 1.0, opacity=0.6)),
        Beads(beads, [style for _, style in marked]),
    ]
    return Chart(
        (-0.03 * last, 1.03 * last, *span),
        x_label=tr("step"),
        title=label,
        backdrop=(*extra, Layer(_lines, tuple(lines))),
        marks=marks,
        legend=legend,
        log=(False, log),
        zero_floor=zero_floor,
        whole=(True, False),
        name="history",
    )


def _place(places: Floats | None, position: float) -> float:
    return position if places is None else float(along(places, position))


def _point(series: Series, position: float, log: bool) -> tuple[float, float]:
    """Where the drawn line is at a fractional step, or where it ends."""
    position = min(position, len(series.values) - 1)
    place, pair = _place(series.places, position), series.values[int(position) :][:2]
    if position % 1 and log and (pair > 0).all():
        return place, float(np.exp(along(np.log(pair), position % 1)))
    return place, float(along(pair, position % 1))


@lru_cache(maxsize=4)
def _scale(series: tuple[Series, ...], log: bool | None) -> tuple[bool, Span, bool]:
    """Whether the heights are logarithmic, their span, and whether its floor stands for 0."""
    values = np.concatenate([each.outline[:, 1] for each in series])
    least, most = values.min(), values.max()
    # Usually all are positive and finite, and then these three say it all.
    usual = least > 0 and most < np.inf
    values = np.array([values[0], least, most]) if usual else values[np.isfinite(values)]
    if log is None:
        positive = values[values > 0]
        log = bool(positive.size and values.min() >= 0 and positive.max() / 300 > positive.min())
    if not log:
        return False, span_of(values, 0.1), False
    low, high = log_span_of(values)
    if (values == 0).any():
        # Zero gets a floor of its own, clearly below the least of the rest.
        return True, (low / max(10, (high / low) ** 0.1), high), True
    return True, (low, high), False


def _lines(viewport: Viewport, lines: tuple[tuple[Series, Style], ...]) -> Iterator[Mark]:
    floor = 10 ** viewport.box[2] if viewport.log[1] else -np.inf
    for series, style in lines:
        # Zero has no place on a log axis, so the line runs along the floor.
        yield Line(np.maximum(series.outline, (0, floor)), style)


def run_histories(frame: Frame[Any, Any], value_label: str, slope_label: str) -> list[Chart]:
    """Every run's value and gradient norm."""

    def chart(label: str, quantity: str) -> Chart:
        series = [series_of(run, quantity) for run in frame.result.runs]
        lines = [(series[index], style) for index, style in run_styles(frame).items()]
        return history_chart(frame, label, lines, fitted_to=series)

    return [chart(value_label, "values"), chart(slope_label, "gradients")]
