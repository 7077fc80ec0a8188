"""The Minibatch lab's figures."""

from gdviz.model.messages import tr
from gdviz.plots.chart import Figure
from gdviz.plots.labs.minibatch.one_draw import one_draw
from gdviz.plots.labs.minibatch.progress import loss_history, noise_charts
from gdviz.plots.labs.minibatch.strip import strip_chart

FIGURES = (
    Figure("draw", tr("One draw"), one_draw, main=True),
    Figure("loss", tr("Progress"), lambda frame: [strip_chart(frame), loss_history(frame)]),
    Figure("rows", tr("Rows read"), lambda frame: [loss_history(frame, by_rows=True)]),
    Figure("noise", tr("Noise"), noise_charts),
)
