"""What a lab's panel is: a sidebar of controls, some details, and a response to touches."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label


class LabPanel(Form):
    handed_over = Signal(object)  # a Document, to take the place of what is in its lab
    table_wanted = Signal(str)  # "open", "paste" or "columns"

    def key_slider(self) -> NumberSlider:
        """A new slider for the setting that a lecturer would move."""
        raise NotImplementedError

    def details(self) -> dict[str, QWidget]:
        """Tabs to stand beside the table of steps, by title."""
        return {}

    def touch(self, touch: PointerEvent) -> None:
        """Respond to a drag or a click on one of the lab's charts."""

    def fit_view(self) -> None:
        self.editor.change({"view.box": None})


def start_heading(offer: QPushButton) -> QWidget:
    return layouts.side_by_side((plain_label(translate_now("Start"), wrap=False), 1), offer)
