"""What the Minibatch lab's figures have in common: who has which colour, and the full batch."""

from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labs.fitting.loss import loss_chart, on_loss_chart
from gdviz.figures.paths import Trail
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.labs.minibatch.refusal import Refusal
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import MinibatchView
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Area, Mark
from gdviz.render.theme import Style

MinibatchFrame = Frame[MinibatchResult, MinibatchView]


def run_style(frame: MinibatchFrame) -> Style:
    return frame.theme.run(frame.focus)


def full_style(frame: MinibatchFrame) -> Style:
    """All that comes of reading every row. In a race, the colours belong to the runners."""
    style = frame.theme.run(2)
    return replace(style, colour=frame.theme.ink) if frame.result.racing else style


def batch_style(frame: MinibatchFrame) -> Style:
    """All that belongs to a single batch. In a race, it has the colour of its runner."""
    return Style(frame.theme.runs[frame.focus if frame.result.racing else 3], 1.5)


def is_compared(frame: MinibatchFrame) -> bool:
    """Whether the full-batch run is drawn. A race has lines enough, and can have it as a runner."""
    return frame.view.compare and not frame.result.racing


def compared_loss_chart(frame: MinibatchFrame, *marks: Mark) -> Chart:
    """The loss chart with `marks` under the run's path, and the full-batch path if it is wanted."""
    if not is_compared(frame):
        return loss_chart(frame).plus(under=marks)
    style, path = full_style(frame), on_loss_chart(frame, frame.result.full.shown_run.path)
    under = Trail(path, frame.position, style), *marks
    return loss_chart(frame).plus(under=under, legend=((tr("full batch"), style),))


def unanswered(answer: object) -> Chart:
    return notice(answer.message if isinstance(answer, Refusal) else "")


def bars(edges: Floats, heights: Floats, style: Style) -> Area:
    """Bars up from 0, each between a pair of `edges` (n, 2)."""
    (left, right), floor = edges.T, np.zeros(len(heights))
    gap = np.full(len(heights), np.nan)
    corners = [(left, floor), (left, heights), (right, heights), (right, floor), (gap, gap)]
    return Area(np.array(corners).transpose(2, 0, 1).reshape(-1, 2), style)
