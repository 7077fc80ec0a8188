"""The Regression lab's figures."""

from gdviz.figures.figure import Figure
from gdviz.figures.labs.fitting.data import FittingFrame, data_chart
from gdviz.figures.labs.fitting.loss import loss_and_penalty_chart, progress_charts
from gdviz.figures.labs.fitting.plane import PLANE
from gdviz.figures.labs.fitting.settings import REGULARISATION
from gdviz.figures.landscape import SLICES
from gdviz.figures.solid.figure import SOLID
from gdviz.figures.sweeps import SWEEPS
from gdviz.model.base.messages import tr
from gdviz.render.chart import Chart


def data_and_loss(frame: FittingFrame) -> list[Chart]:
    return [data_chart(frame), loss_and_penalty_chart(frame)]


FIGURES = (
    Figure("both", tr("Data and loss"), data_and_loss, main=True),
    Figure("data", tr("Data"), lambda frame: [data_chart(frame, name_runners=True)], main=True),
    Figure("contours", tr("Contours"), lambda frame: [loss_and_penalty_chart(frame)], main=True),
    SOLID,
    PLANE,
    SWEEPS,
    Figure("loss", tr("Progress"), progress_charts),
    SLICES,
    *REGULARISATION,
)
