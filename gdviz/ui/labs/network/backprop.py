"""The controls of the Backpropagation figure: the row to follow, and the weight to update."""

from gdviz.figures.backprop.walk import NAME
from gdviz.figures.labs.network.backprop import is_drawable
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Setting
from gdviz.ui.controls.bound import Choice, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.labs.fitting.regularisation import in_one_row

WEIGHT = Setting(
    tr("Weight"), tr("Click an edge to choose its weight. Biases are in this list too.")
)


def add_backprop(form: Form) -> None:
    """They exist only while the figure is on show, since the list of weights can be long."""
    editor = form.editor

    def names() -> tuple[str, ...]:
        return tuple(editor.scene.problem.network.names)

    def is_shown() -> bool:
        return editor.view.figure == NAME and is_drawable(editor.scene.problem.network)

    def build(part: Form) -> None:
        if not is_shown():
            return
        row = NumberSlider(
            editor,
            "view.row",
            lambda: (1, editor.scene.problem.table.rows),
            read=lambda: editor.view.row_index(editor.scene.problem) + 1,
        )
        weight = Choice(
            editor,
            "view.weight",
            lambda: {name: name for name in names()},
            setting=WEIGHT,
            read=lambda: editor.view.weight if editor.view.weight in names() else names()[0],
        )
        part.add(in_one_row(row))
        part.add(weight)

    form.rebuilt(is_shown, build)
