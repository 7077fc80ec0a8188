"""The convex log loss beside the squared error of the sigmoid, with the same descent on each."""

from dataclasses import replace

from gdviz.figures.labs.fitting.data import FittingFrame, alone
from gdviz.figures.landscape import contour_chart
from gdviz.figures.paths import Trail, start_handle
from gdviz.figures.terrain import filled_contours
from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.messages import tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.scores import confusion
from gdviz.model.labs.fitting.squared_sigmoid import SQUARED_SIGMOID, squared_descent
from gdviz.model.labs.fitting.summary import percentage
from gdviz.model.optimize import Run
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Layer, Mark, Note


def two_losses(frame: FittingFrame) -> list[Chart]:
    """Both charts show one box, and the start can be dragged on either."""
    style, frame = frame.theme.run(frame.focus), alone(frame)
    fit, contours = (
        frame.result.fit,
        replace(contour_chart(frame), legend=(), equal=False, name="loss"),
    )
    axes = frame.view.plane(len(fit.names))

    def chart(title: str, fit: Fit, run: Run) -> Chart:
        point = fit.prepared.working.to_data(run.path[min(frame.step, run.steps)])
        share = percentage(confusion(fit.problem, point, fit.problem.training_rows))
        marks: list[Mark] = [
            start_handle(run.path[0].take(axes), frame.theme),
            Trail(run.path, frame.position, style, axes),
            Note(tr("accuracy {share}", share=share)),
        ]
        return replace(contours, title=title, marks=marks)

    logistic = chart(tr("Log loss"), fit, fit.working_run)
    squared = frame.ask(squared_descent, fit)
    if not squared or squared.fit.names != fit.names:
        return [logistic, notice()]
    here = squared.run.path[min(frame.step, squared.run.steps)]
    ground = Layer(filled_contours, Slice.at(squared.landscape, axes, here))
    beside = chart(SQUARED_SIGMOID.label, squared.fit, squared.run)
    return [logistic, replace(beside, backdrop=(ground,), colour_bar="mse", probe=None)]
