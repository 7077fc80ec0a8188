"""Charts of a quantity against the step, with a cursor at the current one."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.figures.figure import Frame
from gdviz.figures.paths import run_styles
from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Span, along, log_span_of, norms, span_of
from gdviz.model.base.messages import tr
from gdviz.model.constraints.region import region_of
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Layer, Lines, Mark, Rule
from gdviz.render.painter import PlotPainter
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

MOST_BUCKETS = 1000
# The names of the charts whose horizontal axis follows the view's `log_steps`.
BY_STEP, BY_EPOCH = HISTORY_CHARTS = ("history", "epochs")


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
        return self._points(self._extreme_steps(0, len(self.values), MOST_BUCKETS))

    @cached_property
    def log_outline(self) -> Floats:
        """As `outline`, with stretches that are about equally wide on a logarithmic axis."""
        count = len(self.values)
        ends = [0, *(2**power for power in range(9, count.bit_length()) if 2**power < count), count]
        doublings = (self._extreme_steps(*pair, 100) for pair in itertools.pairwise(ends[1:]))
        return self._points(np.concatenate([np.arange(ends[1]), *doublings]))

    def up_to(self, position: float) -> "Series":
        """The series as far as a step, which may have a fraction."""
        count = int(position) + 1
        if count >= len(self.values):
            return self
        place, value = _point(self, position, log=False, edge=None)
        places = np.arange(count) if self.places is None else self.places[:count]
        return Series(np.append(self.values[:count], value), np.append(places, place))

    def drawn_in(self, viewport: Viewport) -> Floats:
        """The points to draw. Zero has no place on a logarithmic axis, so it rests on the edge."""
        edges = [10 ** viewport.box[2 * axis] if viewport.log[axis] else -np.inf for axis in (0, 1)]
        return np.maximum(self.log_outline if viewport.log[0] else self.outline, edges)

    def _extreme_steps(self, first: int, end: int, buckets: int) -> Ints:
        count, steps = end - first, np.arange(first, end)
        if count <= 3 * buckets:
            return steps
        size = count // buckets
        stretches = self.values[first : end - count % size].reshape(-1, size)
        firsts = steps[: stretches.size : size]
        extremes = firsts + stretches.argmin(axis=1), firsts + stretches.argmax(axis=1)
        ordered = np.column_stack([np.minimum(*extremes), np.maximum(*extremes)]).ravel()
        return np.concatenate([[first], ordered, steps[stretches.size - 1 :]])

    def _points(self, steps: Ints) -> Floats:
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
    last_step: int = 0,
) -> Chart:
    """With `log` unset, the axis is logarithmic where the values are positive and vary widely.

    The heights shown suit the series in `fitted_to`, or else all the lines. `places` says
    where the frame's steps lie, on an axis that counts something else. The axis reaches
    `last_step`, if that is beyond the result's own. While the audience is predicting, the lines
    end at the current step, and the axes follow them.
    """
    unplayed = frame.predicting and frame.position < frame.result.steps
    whole_lines = lines
    if unplayed:
        lines = [(series.up_to(frame.position), style) for series, style in lines]
        fitted_to = [series for series, _ in lines] or [
            it.up_to(frame.position) for it in fitted_to
        ]
    log, span, zero_floor = _scale(tuple(fitted_to or (series for series, _ in lines)), log)
    reach = _round_step_beyond(frame.step) if unplayed else None
    across = _step_span(frame, [series for series, _ in whole_lines], places, last_step, reach)
    edge = across[0] if frame.view.log_steps else None
    marked = [(series, style) for series, style in whole_lines if style.shape]
    beads = [_point(series, frame.position, log and not unplayed, edge) for series, _ in marked]
    marks: list[Mark] = [
        Rule(0, _place(places, frame.position, edge), Style(frame.theme.muted, 1.0, opacity=0.6)),
        Beads(beads, [style for _, style in marked]),
    ]
    return Chart(
        (*across, *span),
        x_label=tr("step"),
        title=label,
        backdrop=(*extra, Layer(_lines, tuple(lines))),
        marks=marks,
        legend=legend,
        log=(frame.view.log_steps, log),
        zero_floor=zero_floor,
        whole=(True, False),
        name=BY_STEP,
    )


def _round_step_beyond(step: int) -> int:
    """10, 20, 40 and so on: an axis that ended where the run does would tell how long that is."""
    return 10 << (step // 10).bit_length()


def _step_span(
    frame: Frame[Any, Any],
    series: Sequence[Series],
    places: Floats | None,
    last_step: int,
    reach: int | None,
) -> Span:
    """From the start to the last step, or to step `reach` if there is one.

    On a logarithmic axis, the start is on the left edge.
    """
    first, last = 1.0, float(reach or max(frame.result.steps, last_step, 1))
    if places is not None:
        every = [places, *(each.places for each in series if each.places is not None)]
        first = min((float(each[1]) or 1.0 for each in every if len(each) > 1), default=1.0)
        # At least one unit stays in view, such as an epoch, however little the runs read.
        last = max(1.0, *(float(each[-1]) for each in every))
        if reach:
            read = max(float(each[: frame.step + 2][-1]) for each in every)
            last = 2.0 ** np.ceil(np.log2(max(read, 1.0)))
    if frame.view.log_steps:
        return 0.55 * min(first, 1.0), 1.2 * max(last, 10 * first)
    return -0.03 * last, 1.03 * last


def _between(pair: Floats, share: float, log: bool) -> float:
    """So far along the straight line that is drawn between two numbers."""
    if share and log and (pair > 0).all():
        return float(np.exp(along(np.log(pair), share)))
    return float(along(pair, share))


def _place(places: Floats | None, position: float, edge: float | None) -> float:
    """Where a fractional step lies. `edge` is the left end of the axis, if that is logarithmic."""
    step = int(position) if places is None else min(int(position), len(places) - 1)
    pair = np.array([step, step + 1.0]) if places is None else places[step : step + 2]
    return _between(np.maximum(pair, edge or 0), position % 1, edge is not None)


def _point(series: Series, position: float, log: bool, edge: float | None) -> tuple[float, float]:
    """Where the drawn line is at a fractional step, or where it ends."""
    position = min(position, len(series.values) - 1)
    pair = series.values[int(position) :][:2]
    return _place(series.places, position, edge), _between(pair, position % 1, log)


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
    yield Lines([(series.drawn_in(viewport), style) for series, style in lines])


def run_lines(
    frame: Frame[Any, Any], runs: Sequence[object], quantity: str
) -> tuple[list[tuple[Series, Style]], list[Series]]:
    """A quantity of each runner: the lines of those on show, and the series of them all."""
    series = [series_of(run, quantity) for run in runs]
    return [(series[index], style) for index, style in run_styles(frame).items()], series


def run_histories(frame: Frame[Any, Any], value_label: str, slope_label: str) -> list[Chart]:
    """Every run's value, and what its stopping test measures."""

    def chart(label: str, quantity: str) -> Chart:
        lines, every = run_lines(frame, frame.result.runs, quantity)
        # A constrained optimum is seldom 0, though a penalty may pass through a point that is.
        log = False if quantity == "values" and region_of(frame.result.objective) else None
        return history_chart(frame, label, lines, log, fitted_to=every)

    if frame.result.objective.prox:
        searches = [run.method.definition.search for run in frame.result.runs]
        names = {(search and search.measure) or "‖x − prox(x − lr·∇f)‖/lr" for search in searches}
        slope_label = names.pop() if len(names) == 1 else tr("what each must bring under eps")
    return [chart(value_label, "values"), chart(slope_label, "residuals")]
