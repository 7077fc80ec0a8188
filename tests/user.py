"""Drives the real window with mouse and keys, for tests, benchmarks and the manual's pictures."""

import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from gdviz.model.documents.examples import examples
from gdviz.ui.controls.bound import Control
from gdviz.ui.controls.folded import MORE
from gdviz.ui.widgets.fields import KNOB

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, window):
        self.window = window

    @property
    def page(self):
        return self.window.page

    @property
    def editor(self):
        return self.page.editor

    @property
    def scene(self):
        return self.editor.document.scene

    @property
    def result(self):
        return self.editor.result

    @property
    def canvas(self):
        return self.page.main.canvas

    def wait(self, until, seconds=60):
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not until():
            assert time.monotonic() < deadline, "the window did not get there"
            time.sleep(0.0002)
            QApplication.processEvents()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Wait for the final picture. Painting it may ask for more, so look twice."""
        self.wait(lambda: self.editor.settled)
        self.wait(lambda: self.editor.settled)

    def open_lab(self, lab):
        self.window.show_lab(lab)
        self.settle()

    def open_example(self, lab, name):
        self.window.open(examples(lab)[name].document())
        self.settle()

    def unfold(self):
        """Open every fold, and those that opening them brings."""
        while closed := [
            each
            for each in self.page.findChildren(QToolButton)
            if each.property("role") == "fold" and not each.isChecked()
        ]:
            closed[0].setChecked(True)
        QApplication.processEvents()

    def control(self, path):
        """The control for a path in the document, with every fold opened."""
        self.unfold()
        found = [each for each in self.page.findChildren(Control, path) if each.isVisible()]
        assert found, f"no control for {path} is on show"
        return found[0]

    def type(self, path, text, enter=True):
        field = self.control(path).field
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for character in text:
            QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_unknown, character, NO_KEYS)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, path, value):
        choices = self.control(path).list
        if choices.findData(value) < 0 <= choices.findData(MORE):
            choices.setCurrentIndex(choices.findData(MORE))
            choices.activated.emit(choices.currentIndex())
            self.wait(choices.view().isVisible)
            choices.hidePopup()
        assert choices.findData(value) >= 0
        choices.setCurrentIndex(choices.findData(value))
        choices.activated.emit(choices.currentIndex())
        self.settle()

    def switch(self, path):
        self.control(path).box.click()
        self.settle()

    def key(self, key, modifiers=NO_KEYS):
        QTest.keyClick(self.window.focusWidget() or self.window, key, modifiers)

    def mouse(self, kind, widget, place, button=LEFT):
        """Send a "press", "move", "release", "double" or "hover"."""
        event, changed, held = {
            "press": (QEvent.Type.MouseButtonPress, button, button),
            "double": (QEvent.Type.MouseButtonDblClick, button, button),
            "move": (QEvent.Type.MouseMove, NO_BUTTON, button),
            "hover": (QEvent.Type.MouseMove, NO_BUTTON, NO_BUTTON),
            "release": (QEvent.Type.MouseButtonRelease, button, NO_BUTTON),
        }[kind]
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        on_screen = target.mapToGlobal(place)
        QApplication.sendEvent(target, QMouseEvent(event, place, on_screen, changed, held, NO_KEYS))

    def stroke(self, widget, start, end, moves=4):
        self.mouse("press", widget, start)
        for move in range(1, moves + 1):
            # pyqtgraph drops moves that come faster than a hand makes them.
            QTest.qWait(12)
            self.mouse("move", widget, start + (end - start) * (move / moves))
        self.mouse("release", widget, end)
        self.settle()

    def drag(self, start, end, chart=0, canvas=None):
        """Drag between two points of a chart, in the data's units."""
        canvas = canvas or self.canvas
        self.stroke(canvas, canvas.place_of(start, chart), canvas.place_of(end, chart))

    def click(self, point, chart=0, canvas=None, button=LEFT):
        canvas = canvas or self.canvas
        for kind in ("press", "release"):
            self.mouse(kind, canvas, canvas.place_of(point, chart), button)
        self.settle()

    def slide(self, path, share):
        slider = self.control(path).slider
        self.stroke(
            slider, knob_at(slider, slider.value() / slider.maximum()), knob_at(slider, share)
        )

    def wheel(self, widget, place, notches):
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        on_screen = target.mapToGlobal(place)
        QApplication.sendEvent(
            target, QWheelEvent(place, on_screen, QPoint(), turn, NO_BUTTON, NO_KEYS, phase, False)
        )


def knob_at(slider, share):
    return QPointF(KNOB / 2 + share * (slider.width() - KNOB), slider.height() / 2)
