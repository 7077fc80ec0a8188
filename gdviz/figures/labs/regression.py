"""The Regression lab's figures."""

from gdviz.figures.figure import Figure
from gdviz.figures.labs.fitting.data import data_chart
from gdviz.figures.labs.fitting.loss import loss_chart, progress_charts
from gdviz.model.base.messages import tr

FIGURES = (
    Figure("both", tr("Data and loss"), lambda frame: [data_chart(frame), loss_chart(frame)], True),
    Figure("data", tr("Data"), lambda frame: [data_chart(frame)], main=True),
    Figure("contours", tr("Contours"), lambda frame: [loss_chart(frame)], main=True),
    Figure("loss", tr("Progress"), progress_charts),
)
