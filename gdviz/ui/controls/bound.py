"""Controls bound to a path in the document, and described by the setting declared there."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from gdviz.model.base.messages import InputError
from gdviz.model.base.numbers import read_number, rounded, typed
from gdviz.model.base.settings import Setting, setting_of
from gdviz.render.text.language import say
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label, show_if_any
from gdviz.ui.widgets.fields import ComboBox, LineEdit, Slider
from gdviz.ui.widgets.look import set_role

SLIDER_STEPS = 1000
FIELD_WIDTH = 92
FARTHEST_END = 1e290  # beyond it, a slider's length could overflow


class Control(QWidget):
    """Base of the labelled controls that edit the value at `path`, such as `scene.steps`.

    The label, help and limits come from the `Setting` declared there, unless one is given. For a
    value that is not simply stored at `path`, `read()` gives the value to show, and `write(value)`
    gives the changes to make, by path. An error shows below the control.
    """

    def __init__(
        self,
        editor: Editor,
        path: str,
        setting: Setting | None = None,
        read: Callable[[], Any] | None = None,
        write: Callable[[Any], Mapping[str, Any]] | None = None,
    ) -> None:
        super().__init__()
        self.setObjectName(path)
        self.editor, self.path = editor, path
        owner, _, name = path.rpartition(".")
        self.setting = setting or setting_of(type(editor.value(owner)), name)
        self.read = read or (lambda: editor.value(path))
        self.write = write or (lambda value: {path: value})
        self.setToolTip(say(self.setting.help))
        self.label = plain_label(self.setting.label, wrap=False)
        self.row = layouts.row(self.label, spacing=8)
        self.problem = plain_label(role="bad")
        self.column = layouts.column(self.row, self.problem, on=self, spacing=2)
        self.problem.hide()
        self._committing = False
        editor.changed.connect(self._on_document_changed)

    def add(self, widget: QWidget, stretch: int = 0) -> None:
        widget.setAccessibleName(say(self.setting.label))
        self.row.addWidget(widget, stretch)

    def show_value(self) -> None:
        raise NotImplementedError

    def show_error(self, error: InputError | None) -> None:
        show_if_any(self.problem, error.message if error else "")

    def commit(self, value: Callable[[], Any], typing: bool = False) -> InputError | None:
        """Write `value()` to the document, and return the error if it is refused.

        While `typing`, the field's text is left alone, and the keystrokes make one undo step.
        """
        self._committing = typing
        try:
            self.editor.change(self.write(value()), self.path if typing else None)
        except InputError as error:
            return error
        finally:
            self._committing = False
        return None

    def choose(self, value: Any) -> None:
        """Commit a picked value. If it is refused, show the error and the current value again."""
        error = self.commit(lambda: value)
        self.show_value()
        self.show_error(error)

    def _on_document_changed(self) -> None:
        if not self._committing:
            if not self.problem.isHidden():
                self.show_error(None)
            self.show_value()


class Switch(Control):
    """A check box."""

    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        self.label.hide()
        self.box = QCheckBox(say(self.setting.label))
        self.add(self.box)
        self.box.clicked.connect(lambda: self.choose(self.box.isChecked()))
        self.show_value()

    def show_value(self) -> None:
        self.box.setChecked(self.read())


class Choice(Control):
    """A drop-down list of the setting's choices or, if they vary, of what `choices()` returns."""

    def __init__(
        self,
        editor: Editor,
        path: str,
        choices: Callable[[], Mapping[Any, str]] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(editor, path, **options)
        self._choices = choices or (lambda: self.setting.choices or {})
        self._listed: dict[Any, str] = {}
        self.list = ComboBox()
        self.label.setMinimumWidth(76)
        self.add(self.list, 1)
        self.list.activated.connect(lambda: self.choose(self.list.currentData()))
        self.show_value()

    def show_value(self) -> None:
        if (choices := dict(self._choices())) != self._listed:
            self._listed = choices
            self.list.offer(choices)
        self.list.setCurrentIndex(self.list.findData(self.read()))


class Text(Control):
    """A one-line field, which takes effect as it is typed."""

    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        self.field = LineEdit()
        self.add(self.field, 1)
        self.field.textEdited.connect(self._type)
        self.field.editingFinished.connect(self._finish)
        self._error: InputError | None = None
        self.field.show_text(self.to_text(self.read()))

    def to_text(self, value: Any) -> str:
        return str(value)

    def from_text(self, text: str) -> Any:
        return text

    def show_value(self) -> None:
        self._error = None
        self.field.show_text(self.to_text(self.read()))

    def show_error(self, error: InputError | None) -> None:
        super().show_error(error)
        set_role(self.field, "bad" if error else "")

    def _type(self, text: str) -> None:
        # Half-typed input is often wrong, so the error waits until the typing ends.
        self._error = self.commit(lambda: self.from_text(text), typing=True)
        if not self._error:
            self.show_error(None)

    def _finish(self) -> None:
        self.editor.end_gesture()
        self.show_error(self._error)


class Number(Text):
    """A text field for one number."""

    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        self.row.insertStretch(1, 1)
        self.field.setFixedWidth(FIELD_WIDTH)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)

    @property
    def whole(self) -> bool:
        return isinstance(self.read(), int)

    def to_text(self, value: Any) -> str:
        if value is None:
            return ""
        text = typed(value)
        return text if self.whole or len(text) < 11 else typed(float(f"{value:.5g}"))

    def from_text(self, text: str) -> Any:
        return read_number(text, self.whole)


class Solved(Number):
    """A number field that also refreshes with each result, for a value that solving can set."""

    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        editor.solved.connect(self._on_solved)

    def _on_solved(self) -> None:
        if not self.field.hasFocus() and not self._error:
            self.show_value()


class NumberSlider(Solved):
    """A number field over a slider.

    `span` gives the slider's ends, `marks` its labelled values, and `snap` rounds a slid value.
    """

    def __init__(
        self,
        editor: Editor,
        path: str,
        span: Callable[[], tuple[float, float]] | None = None,
        marks: Callable[[], Sequence[tuple[float, str]]] | None = None,
        snap: Callable[[float], float] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(editor, path, **options)
        self._span = span or (lambda: self.setting.slider or (0, 1))
        self._marks, self._snap = marks, snap or self._round
        self.slider = Slider()
        self.slider.setAccessibleName(say(self.setting.label))
        self.slider.setRange(0, SLIDER_STEPS)
        self.slider.setSingleStep(SLIDER_STEPS // 100)
        self.slider.setPageStep(SLIDER_STEPS // 10)
        self.column.insertWidget(1, self.slider)
        self.slider.slid.connect(self._slide)
        self.slider.let_go.connect(editor.end_gesture)
        editor.prediction_changed.connect(self._place_knob)
        self._place_knob()

    def _on_document_changed(self) -> None:
        super()._on_document_changed()
        self._place_knob()

    def _on_solved(self) -> None:
        super()._on_solved()
        self._place_knob()

    def _place_knob(self) -> None:
        if not self.slider.isSliderDown():
            value, (low, high) = self.read(), self._span()
            self._ends = max(low, -FARTHEST_END), min(high, FARTHEST_END)
            # Several positions can round to one value. Snapping back would trap the arrow keys.
            if value is not None and self._value_at(self.slider.value()) != value:
                self.slider.setValue(round(SLIDER_STEPS * min(max(self._share(value), 0), 1)))
        if self._marks:
            self.slider.set_marks([(self._share(at), label) for at, label in self._marks()])

    def _share(self, value: float) -> float:
        low, high = self._ends
        if self.setting.log:
            value, low, high = (math.log(abs(each) or 1e-300) for each in (value, low, high))
        return (value - low) / (high - low) if high > low else 0.0

    def _value_at(self, notch: int) -> float:
        (low, high), share = self._ends, notch / SLIDER_STEPS
        value = low * (high / low) ** share if self.setting.log else low + share * (high - low)
        return min(max(self._snap(value), low), high)

    def _round(self, value: float) -> float:
        if self.whole:
            return round(value)
        low, high = self._ends
        return rounded(value, value / 50 if self.setting.log else (high - low) / SLIDER_STEPS or 1)

    def _slide(self, notch: int) -> None:
        if onward := (notch > self.slider.value()) - (notch < self.slider.value()):
            # A key has moved the knob, and goes on until the value changes too.
            while 0 < notch < SLIDER_STEPS and self._value_at(notch) == self.read():
                notch += onward
            self.slider.setSliderPosition(notch)
        try:
            self.editor.drag(self.write(self._value_at(notch)))
        except InputError as error:
            self.show_error(error)
