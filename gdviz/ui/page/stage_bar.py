"""The buttons and slider under a figure that is shown in stages, such as backpropagation."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gdviz.figures.figure import chosen
from gdviz.model.base.messages import tr
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, explained
from gdviz.ui.widgets.fields import Slider

# Each key's name in the menu, its sign, and how many stages it moves by.
STAGE_KEYS = {
    Qt.Key.Key_Up: (tr("Previous stage"), "↑", -1),
    Qt.Key.Key_Down: (tr("Next stage"), "↓", 1),
}


def step_stage(editor: Editor, by: int) -> None:
    """Move through the stages of the main figure, if it has any. After the last comes the first."""
    if frame := editor.frame():
        count = chosen(editor.document.lab, frame.result, frame.view, main=True).stages(frame)
        if count:
            _show_stage(editor, (editor.view.stage_index(count) + by) % count + 1, count)


def _show_stage(editor: Editor, stage: int, count: int) -> None:
    """The last stage is kept as None, so that it is still the last when the graph changes."""
    editor.change({"view.stage": None if stage == count else stage})


class StageBar(QWidget):
    """It is hidden while the figure has no stages."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.back, self.onward = (
            button(label, sign, lambda by=by: step_stage(editor, by))  # type: ignore[misc]
            for label, sign, by in STAGE_KEYS.values()
        )
        for each in (self.back, self.onward):
            each.setText(f"{each.toolTip()} {each.text()}")
            each.setToolTip("")
            # Space goes on playing the run after a click here.
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider = explained(Slider(), tr("Stage"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.slid.connect(lambda stage: _show_stage(editor, stage, self.slider.maximum()))
        parts = self.back, (self.slider, 1), self.onward
        layouts.row(*parts, on=self, spacing=10, margins=(8, 0, 18, 6))
        self.hide()

    def follow(self, count: int) -> None:
        """Show the current one of so many stages."""
        self.setVisible(count > 0)
        if count:
            self.slider.setRange(1, count)
            self.slider.setValue(self._editor.view.stage_index(count) + 1)
