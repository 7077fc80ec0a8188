"""The Backpropagation figure of the Curve and Surface labs."""

from gdviz.figures.backprop.cards import GraphCards
from gdviz.figures.backprop.walk import NAME, TITLE, GraphWalk, refusal_chart, walk_chart
from gdviz.figures.figure import Figure, Frame
from gdviz.model.analysis.backprop.formula_graph import formula_graph, variable_nodes
from gdviz.model.analysis.backprop.graph import Graph
from gdviz.model.analysis.backprop.working import Update
from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula import Formula
from gdviz.model.labs.function import FunctionResult, FunctionView
from gdviz.model.objectives.formula import Function
from gdviz.render.chart import Chart

FunctionFrame = Frame[FunctionResult, FunctionView]


def _formula(result: FunctionResult) -> Formula:
    function = result.scene.function
    assert isinstance(function, Function)
    return function.formula


def _graph(frame: FunctionFrame) -> Graph:
    """The graph at the current point of the run in focus."""
    result, run = frame.result, frame.result.runs[frame.focus]
    point = zip(result.names, run.path[min(frame.step, run.steps)].tolist(), strict=True)
    values = {**result.scene.parameters, **dict(point)}
    return formula_graph(_formula(result), values, frame.view.weight)


def _stage_count(frame: FunctionFrame) -> int:
    try:
        return len(_graph(frame).stages)
    except InputError:
        return 0


def _charts(frame: FunctionFrame) -> list[Chart]:
    try:
        graph = _graph(frame)
    except InputError as error:
        return [refusal_chart(error.message)]
    result, run = frame.result, frame.result.runs[frame.focus]
    variables, step = variable_nodes(_formula(result)), min(frame.step, run.steps)
    axis = result.names.index(variables[graph.chosen])
    source = tr("with the noise") if run.objective.noisy else tr("from the simplified formula")
    update = Update.of(run, step, axis, float(run.gradients[step, axis]), source)
    walk = GraphWalk(
        graph, frame.view.stage_index(len(graph.stages)), None if frame.predicting else update
    )
    subject = result.runner_label(frame.focus) if result.racing else ""
    return [walk_chart(walk, [GraphCards(walk, variables)], frame.theme, subject)]


BACKPROP = Figure(
    NAME,
    TITLE,
    _charts,
    main=True,
    applies=lambda result: isinstance(result.scene.function, Function),
    stages=_stage_count,
)
