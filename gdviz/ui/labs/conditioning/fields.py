"""The Conditioning lab's own fields: lists of numbers, and a typed A and b."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt

from gdviz.figures.labs.conditioning_map import ConditioningFrame
from gdviz.model.analysis.conditioning.problem import typed_problem
from gdviz.model.analysis.conditioning.readout import singular_values
from gdviz.model.base.messages import number, tr
from gdviz.model.base.settings import Setting, setting_of
from gdviz.model.labs.conditioning import MOST_PATH_NUMBERS, ConditioningScene
from gdviz.model.number_lists import MOST_COLUMNS, read_vector
from gdviz.ui.controls.bound import Choice, Control, Text
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.readout import Cell, Readout, Row
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, plain_label
from gdviz.ui.widgets.fields import SceneBox

REFIT = {"view.box": None, "view.compared_box": None}
FIRST_PROBLEM = "3 1\n1 1", "5 3"


class NumberList(Text):
    """A text field for a list of numbers."""

    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        self.label.setMinimumWidth(76)

    def to_text(self, value: Iterable[float]) -> str:
        return ", ".join(number(each, 7) for each in value)

    def from_text(self, text: str) -> Any:
        return read_vector(text, self.setting.label)


class ProblemChoice(Form):
    """The choice between the κ slider and a typed problem, which is kept while it is off."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._typed_texts = FIRST_PROBLEM
        kinds = Setting(
            tr("Problem"),
            tr("The loss is ½‖Aθ − b‖². Set A’s condition number, or type A and b."),
            choices={"slider": tr("Slide κ"), "own": tr("Your own A and b")},
        )
        self.add(
            Choice(
                editor,
                "scene.problem",
                setting=kinds,
                read=lambda: "own" if self._has_matrix() else "slider",
                write=lambda kind: self._switch(kind == "own"),
            )
        )
        self.fields = self.add(ProblemFields(editor), self._has_matrix)
        self.facts = self.add(Readout(editor, _spectrum_rows), self._has_matrix)

    def _has_matrix(self) -> bool:
        return bool(self.editor.scene.matrix)

    def _switch(self, on: bool) -> dict[str, Any]:
        if on == self._has_matrix():
            return {}
        if not on:
            self._typed_texts = self.fields.read()
        return _with_problem(self.editor, *(self._typed_texts if on else ("", "")), reset=True)


class ProblemFields(Control):
    """A and b take effect together, so that they can change their length one after the other."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(
            editor,
            "scene.matrix",
            read=lambda: (editor.scene.matrix, editor.scene.b),
            write=lambda texts: _with_problem(editor, *texts),
        )
        self.field, self.b = _box(4), _box(1)
        self.add(self.field, 1)
        self.row.setAlignment(self.label, Qt.AlignmentFlag.AlignTop)
        explained(self.b, "b", setting_of(ConditioningScene, "b").help)
        second = layouts.row(plain_label("b", wrap=False), (self.b, 1), spacing=8)
        self.column.insertLayout(1, second)
        for box in (self.field, self.b):
            box.textChanged.connect(self._type)
            box.left.connect(editor.end_gesture)
        self.show_value()

    def show_value(self) -> None:
        self._accepted = self.read()
        for box, text in zip((self.field, self.b), self._accepted, strict=True):
            box.show_text(text)

    def _on_document_changed(self) -> None:
        # A matrix with a mistake in it is too much work to lose to a zoom or another setting.
        if self.read() != self._accepted:
            self._accepted = self.read()
            super()._on_document_changed()

    def _type(self) -> None:
        self.show_error(self.commit(self._texts, typing=True))

    def _texts(self) -> tuple[str, str]:
        texts = self.field.toPlainText(), self.b.toPlainText()
        typed_problem(*texts)  # An empty A is a mistake here, not a way back to the slider.
        return texts


def _box(lines: int) -> SceneBox:
    box = SceneBox()
    if lines == 1:
        box.setLineWrapMode(SceneBox.LineWrapMode.WidgetWidth)
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 22)
    return box


def _with_problem(editor: Editor, matrix: str, b: str, reset: bool = False) -> dict[str, Any]:
    """The start and η are kept while the problem keeps its size."""
    scene: ConditioningScene = editor.scene
    if reset or typed_problem(matrix, b).dimension != scene.problem.dimension:
        steps = min(scene.steps, MOST_PATH_NUMBERS // MOST_COLUMNS)
        scene = replace(scene, start=(), eta=None, schedule="constant", steps=steps)
    return {"scene": replace(scene, matrix=matrix, b=b), "title": "", "note": "", **REFIT}


def _spectrum_rows(frame: ConditioningFrame) -> list[Row]:
    problem = frame.result.study.problem
    return [
        [singular_values(problem)],
        *([Cell(remark, "warning")] for remark in problem.remarks()),
    ]
