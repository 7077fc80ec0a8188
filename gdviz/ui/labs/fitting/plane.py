"""The controls of the loss landscape on a plane, in any lab that fits many coefficients."""

from gdviz.model.labs.fitting.plane import FEWEST_COEFFICIENTS, LANDSCAPE
from gdviz.ui.controls.bound import Choice, Number, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.solid import touch_solid
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import PointerEvent


def add_landscape_controls(form: Form) -> None:
    """They show only with the figure."""
    editor = form.editor

    def on_show() -> bool:
        many = len(editor.scene.problem.names) >= FEWEST_COEFFICIENTS
        return many and editor.view.figure == LANDSCAPE

    def add(inside: Form) -> None:
        if on_show():
            inside.add(Choice(editor, "view.directions"))
            seed = Number(editor, "view.plane_seed")
            inside.add(seed, when=lambda: editor.view.directions == "random")
            inside.add(Switch(editor, "view.plane_in_3d"))

    form.rebuilt(on_show, add)


def touch_landscape(editor: Editor, touch: PointerEvent) -> None:
    """In 3D, a drag turns the picture and the wheel zooms it."""
    if touch.chart == LANDSCAPE and editor.view.plane_in_3d and not touch.moves_start:
        touch_solid(editor, touch)
