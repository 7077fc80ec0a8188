"""The Minibatch lab's figures. What a side figure shows goes with the main one on show."""

from collections.abc import Callable, Sequence

from gdviz.figures.figure import Figure
from gdviz.figures.labs.fitting.data import alone
from gdviz.figures.labs.fitting.plane import PLANE
from gdviz.figures.labs.fitting.settings import REGULARISATION
from gdviz.figures.labs.minibatch.common import MinibatchFrame
from gdviz.figures.labs.minibatch.cost import cost_charts
from gdviz.figures.labs.minibatch.ensemble import band_chart, ending_chart, many_runs
from gdviz.figures.labs.minibatch.one_draw import one_draw
from gdviz.figures.labs.minibatch.progress import loss_history, noise_charts
from gdviz.figures.labs.minibatch.sampling import frequency_chart, size_chart, variance_chart
from gdviz.figures.labs.minibatch.strip import strip_chart
from gdviz.figures.labs.minibatch.unbiased import closing_chart, of_experiment, unbiased
from gdviz.figures.landscape import SLICES
from gdviz.figures.solid.figure import SOLID
from gdviz.figures.sweeps import SWEEPS
from gdviz.model.base.messages import tr
from gdviz.model.labs.minibatch.scene import DRAW, RUNS, TOPICS, UNBIASED
from gdviz.render.chart import Chart

Draw = Callable[[MinibatchFrame], Sequence[Chart]]


def _by_topic(*draws: Draw) -> Draw:
    """A side figure for each topic. Only "One draw" shows a race; the others, the run in focus."""

    def draw(frame: MinibatchFrame) -> Sequence[Chart]:
        topic = frame.view.topic
        return draws[TOPICS.index(topic)](frame if topic == DRAW else alone(frame))

    return draw


def _draws_and_losses(frame: MinibatchFrame) -> list[Chart]:
    """A race's losses need the whole height."""
    losses = loss_history(frame)
    return [losses] if frame.result.racing else [strip_chart(frame), losses]


FIGURES = (
    Figure(DRAW, tr("One draw"), one_draw, main=True),
    Figure(UNBIASED, tr("Is it unbiased?"), lambda frame: unbiased(alone(frame)), main=True),
    Figure(RUNS, tr("Many runs"), lambda frame: many_runs(alone(frame)), main=True),
    SOLID,
    PLANE,
    SWEEPS,
    Figure(
        "loss",
        tr("Progress"),
        _by_topic(
            _draws_and_losses,
            lambda frame: of_experiment(frame, closing_chart),
            lambda frame: [band_chart(frame)],
        ),
    ),
    Figure(
        "rows",
        tr("Rows read"),
        _by_topic(
            lambda frame: [loss_history(frame, by_rows=True)],
            lambda frame: of_experiment(frame, frequency_chart, size_chart),
            lambda frame: [band_chart(frame, by_rows=True)],
        ),
    ),
    Figure(
        "noise",
        tr("Noise"),
        _by_topic(
            noise_charts, lambda frame: [variance_chart(frame)], lambda frame: [ending_chart(frame)]
        ),
    ),
    Figure("cost", tr("Cost"), lambda frame: cost_charts(alone(frame))),
    SLICES,
    *REGULARISATION,
)
