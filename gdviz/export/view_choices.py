"""Export choices that are fields of a view. Unlike labels, they can be applied without Qt."""

from gdviz.export.options import VIEW_CHOICES, Options
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown, value_at
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result


def with_view_choices(document: Document, result: Result, options: Options) -> Document:
    """The document with the options that are fields of a view, such as `stage`, in its view."""
    for name, value in options.given(*VIEW_CHOICES).items():
        if not hasattr(document.view, name):
            raise InputError(tr("{name} does not apply to this lab's figures.", name=name))
        document = document.changed({f"view.{name}": value})
    if options.predict and document.view.step is None:  # At the end, nothing is left to predict.
        document = document.changed({"view.step": 0})
    if options.weight is not None and options.weight not in result.names:
        problem = tr("There is no variable or weight “{name}”.", name=options.weight[:60])
        raise unknown(problem, options.weight, result.names[:20])
    if options.row and options.row > (rows := value_at(document, "scene.problem.table").rows):
        raise InputError(tr("row must be at most {most}.", most=rows))
    return document
