"""What a lab's panel is: a sidebar of controls, some details, and a response to touches."""

from collections.abc import Mapping
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gdviz.figures.figure import Frame
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.readout import Row
from gdviz.ui.views.worked_step import focused_step
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label
from gdviz.ui.widgets.mathematics import Mathematics


class LabPanel(Form):
    handed_over = Signal(object)  # a Document, to take the place of what is in its lab
    table_wanted = Signal(str)  # "open", "paste" or "columns"
    # The submenus of a long list of examples, each by the name of the first one in it.
    example_groups: ClassVar[Mapping[str, str]] = {}

    def key_slider(self) -> NumberSlider:
        """A new slider for the setting that a lecturer would move."""
        raise NotImplementedError

    def key_switch(self) -> Choice | None:
        """A new list for the choice that a lecturer would go through, such as the sampler."""
        return None

    def step_rows(self, frame: Frame[Any, Any]) -> list[Row]:
        """The current step, worked out."""
        return focused_step(frame)

    def show_derivative(self, formulas: Mathematics) -> None:
        """Typeset the problem together with its derivative."""
        if result := self.editor.result:
            formulas.show_latex([result.latex()])

    def derivative_changes(self, shown: bool) -> dict[str, object]:
        """The changes to the view that draw the derivative in the picture, or take it out."""
        return {}

    def details(self) -> dict[str, QWidget]:
        """Tabs to stand beside the table of steps, by title."""
        return {}

    def touch(self, touch: PointerEvent) -> None:
        """Respond to a drag or a click on one of the lab's charts."""

    def fit_view(self) -> None:
        self.editor.change({"view.box": None})


def start_heading(offer: QPushButton) -> QWidget:
    return layouts.side_by_side((plain_label(translate_now("Start"), wrap=False), 1), offer)
