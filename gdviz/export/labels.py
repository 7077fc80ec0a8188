"""Export choices that belong in the scene, such as a title: putting them into its view."""

from dataclasses import replace
from typing import Any

from gdviz.export.options import Options
from gdviz.figures.figure import Figure, Frame, chosen, offered
from gdviz.figures.labelling import fits_log_axes, takes_limits
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.render.theme import LIGHT
from gdviz.render.viewport import Ask, ask_now


def figure_named(document: Document, result: Result, plot: str) -> Figure:
    """The figure that a choice of `plot` stands for. For "all", it is the main one."""
    lab = document.lab
    named = dict.fromkeys(("main", "all"), chosen(lab, result, document.view, True))
    for figure in offered(lab, result, True) + offered(lab, result, False):
        named[figure.name] = figure
    if plot not in named:
        raise unknown(tr("There is no plot “{name}” here.", name=plot[:60]), plot, named)
    return named[plot]


def stage_count(document: Document, result: Result, options: Options) -> int:
    """How many stages the figure to export is shown in. Most figures have none."""
    figure = figure_named(document, result, options.plot)
    return figure.stages(Frame(result, document.view, 0, LIGHT))


def with_labels(
    document: Document, result: Result, options: Options, ask: Ask = ask_now
) -> Document:
    """The document with the labels that the options give, in place of its own."""
    if not options.sets_labels and options.panel is None:
        return document
    view, figure = document.view, figure_named(document, result, options.plot)
    charts = figure.draw(Frame(result, view, result.steps, LIGHT, ask=ask))
    # Unless a panel is named, the labels go on the first that has axes.
    with_axes = next((place for place, chart in enumerate(charts) if chart.axes), 0)
    index = options.panel - 1 if options.panel else with_axes
    if index >= len(charts):
        raise InputError(tr("panel must be at most {most} for this plot.", most=len(charts)))
    if len(options.run_names or ()) > (runs := len(result.runs)):
        raise InputError(tr("run_names has more names than there are runs: {runs}.", runs=runs))

    labels = replace(view.labels, **options.given("legend", "colour_bar", "run_names"))
    # In a scene empty text means gdviz's own, so a space stands for none.
    texts = {name: text or " " for name, text in options.given("x_label", "y_label").items()}
    own = labels.of(figure.name).panel(index)
    changes: dict[str, Any] = options.given("limits", "annotations") | texts
    own = replace(own, **changes)
    if (texts and not charts[index].axes) or (options.limits and not takes_limits(charts[index])):
        raise InputError(tr("This plot has no flat axes to name or to limit."))
    if options.limits and not fits_log_axes(own, charts[index]):
        raise InputError(tr("limits must be above 0 on a logarithmic axis."))
    labels = labels.with_panel(figure.name, index, own)
    if options.title is not None:
        labels = labels.with_title(figure.name, options.title or " ")
    if options.arrows is not None and hasattr(view, "field"):
        document = document.changed({"view.field": options.arrows})
    return document.changed({"view.labels": labels})
