"""The strip of recent draws: a line of the table's rows for each step, with those drawn marked."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.labs.minibatch.common import MinibatchFrame, batch_style
from gdviz.model.base.messages import tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.parts.design import sample_rows
from gdviz.model.fitting.stochastic import recent_draws
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Label, Layer, Mark, block
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

DEPTH = 8
MOST_MARKED = 150
# Drawing this many rows again takes a millisecond or two.
MOST_REDRAWN = 100_000


def strip_chart(frame: MinibatchFrame) -> Chart:
    result = frame.result
    step = min(frame.step, result.steps)
    depth = min(max(MOST_REDRAWN // result.scene.batching.size, 1), DEPTH)
    top = max(step, depth - 1)
    return Chart(
        (-0.7, result.fit.rows - 0.3, top - depth + 0.4, top + 0.6),
        tr("row"),
        tr("step"),
        tr("recent draws"),
        marks=[Layer(_draws, result.fit, step, depth, batch_style(frame).colour)],
        whole=(True, True),
        name="draws",
    )


def _draws(viewport: Viewport, fit: Fit, step: int, depth: int, colour: str) -> Iterator[Mark]:
    left, right = viewport.box[:2]
    size = round(min(max(viewport.width / fit.rows - 1.5, 3), viewport.height / depth - 2, 14))
    now = Style(colour, shape="s", size=max(size, 2))
    yield block((left, right, step - 0.5, step + 0.5), Style(colour, opacity=0.14))
    draws = recent_draws(fit, step, depth)
    earlier = [np.empty((0, 2))]
    for drawn_at, rows in enumerate(draws, step + 1 - len(draws)):
        marked, times = np.unique(rows[sample_rows(len(rows), MOST_MARKED)], return_counts=True)
        points = np.column_stack([marked, np.full(len(marked), drawn_at)])
        if drawn_at < step:
            earlier.append(points)
        else:
            yield Dots(np.concatenate(earlier), replace(now, opacity=0.45))
            yield Dots(points, now)
        if not len(rows):
            yield Label(((left + right) / 2, drawn_at), tr("empty"), colour, (0, 0))
        if size >= 5:
            # A ring shows a row that came up more than once.
            yield Dots(points[times > 1], Style(colour, 1.2, size=size + 5, hollow=True))
