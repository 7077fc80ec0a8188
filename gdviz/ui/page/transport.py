"""The playback buttons and the scrubber, and the keys that do the same."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from gdviz.model.base.messages import tr
from gdviz.render.text.language import say
from gdviz.ui.editing.editor import Editor
from gdviz.ui.editing.playback import SPEEDS
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, key_names, plain_label
from gdviz.ui.widgets.fields import ComboBox, Slider
from gdviz.ui.widgets.icons import icon


@dataclass(frozen=True)
class Command:
    """A playback action, shared by its button, its key and its menu item."""

    label: str
    keys: tuple[Qt.Key, ...]
    act: Callable[[Editor], None]

    @property
    def key_name(self) -> str:
        return key_names(map(QKeySequence, self.keys))


Key = Qt.Key
COMMANDS = {
    "first": Command(
        tr("Go to the start"), (Key.Key_Home, Key.Key_Comma), lambda it: it.playback.restore(0)
    ),
    "back": Command(tr("Step back"), (Key.Key_Left,), lambda it: it.playback.step_by(-1)),
    "play": Command(tr("Play or pause"), (Key.Key_Space,), lambda it: it.playback.toggle()),
    "forward": Command(tr("Step forward"), (Key.Key_Right,), lambda it: it.playback.step_by(1)),
    "last": Command(
        tr("Go to the end"), (Key.Key_End, Key.Key_Period), lambda it: it.playback.restore(None)
    ),
    "loop": Command(tr("Loop"), (Key.Key_L,), lambda it: it.playback.toggle_loop()),
    "slower": Command(
        tr("Slower"), (Key.Key_BracketLeft,), lambda it: it.playback.change_speed(-1)
    ),
    "faster": Command(
        tr("Faster"), (Key.Key_BracketRight,), lambda it: it.playback.change_speed(1)
    ),
    "predict": Command(tr("Predict first"), (Key.Key_P,), Editor.toggle_prediction),
}


class Transport(QWidget):
    """The playback bar: buttons, a slider over the steps, a step counter and the speed."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._playback = playback = editor.playback
        self.buttons = {
            name: self._button(name)
            for name in ("first", "back", "play", "forward", "last", "loop", "predict")
        }
        *steps, loop, predict = self.buttons.values()
        for switch in (loop, predict):
            switch.setCheckable(True)
        self.scrubber = explained(Slider(), tr("Step"))
        self.scrubber.setMinimumWidth(80)
        self.scrubber.slid.connect(playback.seek)
        self.counter = plain_label(wrap=False)
        self._speed = explained(ComboBox(), tr("Speed"), tr("Speed"))
        self._speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._speed.activated.connect(lambda index: playback.set_speed(SPEEDS[index]))

        settings = self.counter, self._speed, loop, predict
        layouts.row(*steps, 8, (self.scrubber, 1), 8, *settings, on=self, spacing=2)
        self._shows_playing, self._widest = False, 0
        playback.moved.connect(self._refresh)
        editor.solved.connect(self._refresh)
        editor.prediction_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        """Only now is the font known, which a slide enlarges."""
        metrics = self.fontMetrics()
        self._speed.setFixedWidth(metrics.horizontalAdvance("0.25×") + 40)
        for button in self.buttons.values():
            button.setIconSize(QSize(1, 1) * (metrics.height() + 4))
        self._widest = 0
        self._refresh()

    def _button(self, name: str) -> QToolButton:
        command = COMMANDS[name]
        tip = f"{say(command.label)} ({command.key_name})"
        button = explained(QToolButton(), command.label, tip)
        button.setIcon(icon(name))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: command.act(self._editor))
        return button

    def _refresh(self) -> None:
        playback = self._playback
        if playback.playing != self._shows_playing:
            self._shows_playing = playback.playing
            self.buttons["play"].setIcon(icon("pause" if playback.playing else "play"))
        self.buttons["loop"].setChecked(playback.looping)
        self.buttons["predict"].setChecked(self._editor.predict_first)
        self._speed.setCurrentIndex(SPEEDS.index(playback.speed))
        self.scrubber.setMaximum(playback.steps)
        self.scrubber.setValue(int(playback.position))
        unplayed = self._editor.predicting and playback.position < playback.steps
        self.counter.setText(_count(int(playback.position), "?" if unplayed else playback.steps))
        # A fixed size spares the whole bar a new layout at every step.
        widest = max(10 ** len(str(playback.steps)) - 1, 999)
        if widest != self._widest:
            self._widest, metrics = widest, self.fontMetrics()
            width = metrics.horizontalAdvance(_count(widest, widest))
            self.counter.setFixedSize(width + 8, metrics.height() + 8)


def _count(step: int, steps: int | str) -> str:
    return say(tr("step {step} / {steps}", step=step, steps=steps))
