"""The Regression lab's figures."""

from gdviz.model.messages import tr
from gdviz.plots.chart import Figure
from gdviz.plots.labs.fitting.data import data_chart
from gdviz.plots.labs.fitting.loss import loss_chart, progress_charts

FIGURES = (
    Figure("both", tr("Data and loss"), lambda frame: [data_chart(frame), loss_chart(frame)], True),
    Figure("data", tr("Data"), lambda frame: [data_chart(frame)], main=True),
    Figure("contours", tr("Contours"), lambda frame: [loss_chart(frame)], main=True),
    Figure("loss", tr("Progress"), progress_charts),
)
