"""The controls for constraints: their field, and each runner's handling."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt

from gdviz.model.base.messages import tr
from gdviz.ui.controls.bound import Choice
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.formula import FormulaField
from gdviz.ui.widgets.basic import button


def add_constraints(form: Form, write: Callable[[str], dict[str, Any]]) -> FormulaField:
    """The field "Subject to". Until it is wanted, a button stands in its place."""
    field = FormulaField(form.editor, "scene.subject_to", write=write)
    field.field.setPlaceholderText("x^2 + y^2 <= 1")
    field.field.setMinimumWidth(60)

    def show(wanted: bool) -> None:
        offer.setVisible(not wanted)
        field.setVisible(wanted)

    def open_field() -> None:
        show(True)
        field.field.setFocus()

    offer = form.add(button(tr("Subject to…"), tr("Add constraints."), open_field))
    form.column.setAlignment(offer, Qt.AlignmentFlag.AlignLeft)
    form.add(field)
    # Emptying the field is often the way to typing something else, so then it stays.
    form.editor.changed.connect(lambda: show(bool(form.scene.subject_to) or field.field.hasFocus()))
    show(bool(form.scene.subject_to))
    return field


def add_handling(form: Form, path: str) -> None:
    """The choice of handling for the `Method` at `path`, shown while there are constraints."""
    editor = form.editor

    def choose(name: str) -> dict[str, Any]:
        return {path: editor.value(path).with_handling(name)}

    form.add(
        Choice(editor, f"{path}.handling", write=choose), lambda: form.scene.subject_to.strip()
    )
