"""The controls that add and remove a network's layers and neurons."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Setting, checked
from gdviz.model.fitting.network.model import MOST_LAYERS, MOST_NEURONS
from gdviz.model.labs.network.scene import NetworkScene
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Number
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import plain_label, tool_button

STEPPERS_IN_A_ROW = 3


class Stepper(Number):
    """A whole number in a `span`, between buttons that lower and raise it by one."""

    def __init__(self, editor: Editor, path: str, span: tuple[int, int], **options: Any) -> None:
        super().__init__(editor, path, **options)
        self._span, label = span, self.setting.label
        fewer, more = (
            translate_now("{what}: one fewer", what=label),
            translate_now("{what}: one more", what=label),
        )
        self.fewer, self.more = tool_button("−", fewer, fewer), tool_button("+", more, more)
        self.field.setFixedWidth(38)
        self.field.setStyleSheet("padding-left: 0; padding-right: 0")
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.row.setSpacing(0)
        self.row.insertWidget(2, self.fewer)
        self.row.addWidget(self.more)
        for each, by in ((self.fewer, -1), (self.more, 1)):
            each.setFixedWidth(24)
            each.clicked.connect(lambda _, by=by: self.choose(self.read() + by))
        self.show_value()

    def from_text(self, text: str) -> int:
        least, most = self._span
        count: int = checked(
            super().from_text(text), int, self.setting.label, least=least, most=most
        )
        return count

    def show_value(self) -> None:
        super().show_value()
        self.fewer.setEnabled(self.read() > self._span[0])
        self.more.setEnabled(self.read() < self._span[1])


def add_layers(form: Form) -> None:
    """A stepper for the number of hidden layers, and under it one for each layer's neurons."""
    editor = form.editor

    def scene() -> NetworkScene:
        current: NetworkScene = editor.scene
        return current

    def width(layer: int) -> Stepper:
        name = tr("Neurons in layer {number}", number=layer + 1)
        stepper = Stepper(
            editor,
            f"scene.problem.layers.{layer}",
            (1, MOST_NEURONS),
            setting=Setting(name, name),
            write=lambda count: {"scene": scene().with_width(layer, count)},
        )
        stepper.label.hide()
        return stepper

    def add_widths(inside: Form) -> None:
        if not scene().layers:
            return
        grid = QGridLayout(inside.add(QWidget()))
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(plain_label(translate_now("Neurons"), wrap=False), 0, 0)
        grid.setColumnStretch(0, 1)
        for layer in range(len(scene().layers)):
            grid.addWidget(width(layer), *divmod(1 + layer, STEPPERS_IN_A_ROW))

    depth = Stepper(
        editor,
        "scene.problem.layers",
        (0, MOST_LAYERS),
        setting=Setting(tr("Hidden layers"), tr("The layers between the inputs and the output.")),
        read=lambda: len(scene().layers),
        write=lambda count: {"scene": scene().with_depth(count)},
    )
    form.add(depth)
    form.rebuilt(lambda: len(scene().layers), add_widths)
