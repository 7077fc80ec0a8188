"""What the random user does at the window, and how it checks the pictures."""

import collections
import faulthandler
import itertools
import random
import time
import traceback

import numpy as np
from PySide6 import QtWidgets as Widgets
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons.library import shipped
from gdviz.render.marks import Handle
from gdviz.ui.app.launch import open_windows
from gdviz.ui.app.presenter import COMMANDS as SLIDE_COMMANDS
from gdviz.ui.controls.bound import Control
from gdviz.ui.dialogs.labels import LabelsDialog
from gdviz.ui.views.canvas import Canvas
from tests import random_texts as texts
from tests.fresh_picture import assert_fresh
from tests.user import LEFT, NO_KEYS, User

HANG = 90  # seconds for one action
PATIENCE = 1.0  # seconds for a computation, before the user turns to something else
Key, Held = Qt.Key, Qt.KeyboardModifier
KEYS = (
    *(Key.Key_Space, Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home),
    *(Key.Key_End, Key.Key_Tab, Key.Key_Return, Key.Key_Escape, Key.Key_Plus, Key.Key_Minus),
    *(Key.Key_PageDown, Key.Key_PageUp, Key.Key_Backspace, Key.Key_R, Key.Key_S, Key.Key_L),
    *(Key.Key_P, Key.Key_Comma, Key.Key_Period),
)
FIELDS = (Widgets.QLineEdit, Widgets.QPlainTextEdit)
CONTROLS = (
    *(Widgets.QAbstractButton, Widgets.QComboBox, Widgets.QSlider),
    *(Widgets.QTableView, Widgets.QListWidget, Widgets.QSplitterHandle),
)
# Each action, and how often it is taken.
HABITS = {
    "type_text": 150,
    "use_control": 220,
    "pick_tab": 90,
    "touch_picture": 150,
    "press_key": 90,
    "undo_or_redo": 50,
    "switch_lab": 25,
    "pick_example": 30,
    "pause": 50,
    "use_menu": 20,
    "check_picture": 20,
    "unfold": 15,
    "resize": 8,
    "paste_table": 6,
    "open_file": 6,
    "follow_lesson": 4,
    "present": 3,
    "lecture": 8,
    "label_figure": 8,
    "export": 3,
    "switch_theme": 1,
    "switch_language": 1,
    "close_and_reopen": 1,
}


class RandomUser(User):
    def __init__(self, seed, folder):
        self.chance, self.folder = random.Random(seed), folder
        self.story = collections.deque(maxlen=12)
        self.faults, self.pictures_checked = collections.Counter(), 0
        for suffix, contents in ((".csv", texts.TABLES), (".gdviz", texts.SCENES)):
            for index, text in enumerate(contents):
                (folder / f"given-{index}{suffix}").write_text(text, encoding="utf-8")
        self._formulas = itertools.count()
        self._answering = QTimer(interval=5)
        self._answering.timeout.connect(self._answer)
        self._answering.start()
        self._open_window()

    def fault(self, report):
        """Each kind of fault is reported once."""
        kind = report.strip().rsplit("  File ", 1)[-1][:300]
        self.faults[kind] += 1
        if self.faults[kind] == 1:
            print("FAULT", report, "after:", *self.story, "", sep="\n", flush=True)

    def act(self, action=None):
        faulthandler.dump_traceback_later(HANG, exit=True)
        (habit,) = self.chance.choices(list(HABITS), HABITS.values())
        if QApplication.activeModalWidget():
            habit = self.chance.choice(("type_text", "use_control", "use_control", "use_dialog"))
        self.story.append(f"{self.window.lab}: {action.__name__ if action else habit}")
        try:
            (action or getattr(self, habit))()
        except Exception:
            self.fault(traceback.format_exc())
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def type_text(self, within=None):
        if not (field := self._any(FIELDS, within)):
            return
        owner = field
        while owner and not isinstance(owner, Control):
            owner = owner.parentWidget()
        name = owner.path.rpartition(".")[2] if owner else "iterates" * isinstance(field, FIELDS[1])
        text = self._noted(texts.text_for(name, self.chance))
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Key.Key_Delete)
        # Its end is typed, so that half-finished text is seen too.
        for piece in filter(None, (text[:-2], *text[-2:])):
            QTest.sendKeyEvent(QTest.KeyAction.Click, field, Key.Key_unknown, piece[0], NO_KEYS)
            (field.insert if isinstance(field, FIELDS[0]) else field.insertPlainText)(piece[1:])
        if self.chance.random() < 0.5:
            QTest.keyClick(field, Key.Key_Return)

    def use_control(self, within=None):
        control = self._any(CONTROLS, within)
        if isinstance(control, Widgets.QComboBox):
            index = self.chance.randrange(control.count() or 1)
            if control.model().index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
                self._noted(control.itemText(index))
                control.setCurrentIndex(index)
                control.activated.emit(index)
                QTest.qWait(0)
                control.hidePopup()  # "More…" opens the list again.
        elif isinstance(control, Widgets.QPushButton) and control.menu():
            self._pick_from(control.menu())
        elif isinstance(control, Widgets.QAbstractButton):
            control.click()
        elif control:
            self._stroke(control, self._place_in(control))

    def pick_tab(self):
        tabs = self._any(Widgets.QTabBar, self.window.presenter.slide or self.page)
        if tabs and tabs.isTabVisible(index := self.chance.randrange(tabs.count() or 1)):
            self._noted(tabs.tabText(index))
            tabs.setCurrentIndex(index)

    def touch_picture(self):
        if not (canvas := self._any(Canvas, self.window)):
            return
        handles = [
            canvas.place_of(self.chance.choice(points.tolist()), index)
            for index, plot in enumerate(canvas.chart_grid.plots)
            for mark in plot.chart.marks
            if isinstance(mark, Handle) and len(points := np.reshape(mark.points, (-1, 2)))
        ]
        # Not by `QRectF.contains`, which takes in the NaN of a handle that is not drawn.
        width, height = canvas.width(), canvas.height()
        places = [each for each in handles if 0 <= each.x() <= width and 0 <= each.y() <= height]
        place = self.chance.choice([*places, self._place_in(canvas)])
        match self._noted(self.chance.choice(("drag", "drag", "wheel", "right", "twice", "hover"))):
            case "drag":
                self._stroke(canvas, place)
            case "wheel":
                self.wheel(canvas, place, self.chance.choice((-60, -3, -1, 1, 3, 60)))
            case "right":
                self._stroke(canvas, place, Qt.MouseButton.RightButton)
            case "twice":
                for kind in ("press", "release", "double", "release"):
                    self.mouse(kind, canvas, place)
            case "hover":
                self.mouse("hover", canvas, place)

    def press_key(self):
        held = self.chance.choice((NO_KEYS, NO_KEYS, Held.ShiftModifier, Held.ControlModifier))
        key = self._noted(self.chance.choice(KEYS))
        # With Ctrl, letters are the menus' keys, which have their own turn.
        self.key(key, NO_KEYS if Key.Key_A <= key <= Key.Key_Z else held)
        while popup := QApplication.activePopupWidget():
            popup.close()

    def undo_or_redo(self):
        held = Held.ControlModifier | self.chance.choice((NO_KEYS, NO_KEYS, Held.ShiftModifier))
        self.window.activateWindow()
        for _ in range(self.chance.randint(1, 4)):
            self.key(Key.Key_Z, held)

    def switch_lab(self):
        self.window.tabs.setCurrentIndex(self.chance.randrange(len(LAB_TITLES)))

    def pick_example(self):
        if self.page.examples.isVisible():
            self._pick_from(self.page.examples.menu())

    def pause(self):
        QTest.qWait(self.chance.choice((5, 20, 60)))

    def use_menu(self):
        self._pick_from(self.chance.choice(self.window.menus.all))

    def use_dialog(self):
        """Go through with the dialog in front, or give it up."""
        ready = self._wait_a_little(lambda: self.window.jobs.idle)
        if not (dialog := QApplication.activeModalWidget()):
            return None  # It went away meanwhile.
        if ready and self.chance.random() < 0.7:
            for button in dialog.findChildren(Widgets.QPushButton):
                if button.property("role") == "primary" and button.isEnabled():
                    return button.click()
        return dialog.close()

    def resize(self):
        self.window.resize(self.chance.randint(300, 1900), self.chance.randint(200, 1100))

    def paste_table(self):
        QApplication.clipboard().setText(self._noted(self.chance.choice(texts.TABLES)))
        self.window.files.paste_table()

    def open_file(self):
        self.window.files.choose_and_open()

    def follow_lesson(self):
        self.window.lessons.open_shipped(self._noted(self.chance.choice(list(shipped()))))

    def present(self):
        self.window.presenter.toggle()

    def lecture(self):
        """Present, press some of the slide's keys, and go back."""
        presenter = self.window.presenter
        if not presenter.slide:
            presenter.toggle()
        self.window.activateWindow()
        for command in self.chance.choices(SLIDE_COMMANDS, k=8):
            self.key(self._noted(command.keys[0]))
            self.pause()
        if presenter.slide:
            presenter.toggle()

    def label_figure(self):
        self.window.files.label()
        dialogs = [each for each in self.window.findChildren(LabelsDialog) if each.isVisible()]
        for dialog in dialogs:
            for use in self.chance.choices((self.type_text, self.use_control), k=6):
                use(dialog.form)
                QApplication.processEvents()
            dialog.close()

    def export(self):
        self.window.files.export()

    def switch_theme(self):
        self.window.set_theme(self.chance.choice(("", "light", "dark")))

    def switch_language(self):
        self.window.set_language(self.chance.choice(("en", "ko")))

    def close_and_reopen(self):
        self.close_while_busy()
        self.window.deleteLater()
        self._open_window()

    def close_while_busy(self):
        self._dismiss_dialogs()
        self.window.open(self.chance.choice([*examples("surface").values()]).document())
        self.editor.change({"scene.limits.eps": 0, "view.figure": "basins"})
        QTest.qWait(self.chance.randrange(100))
        while not self.window.close():
            self._dismiss_dialogs()

    def check_picture(self):
        """At rest, the result is the document's, and each picture is what a new canvas draws."""
        editor, face = self.editor, self.window.presenter.slide or self.page
        editor.playback.pause()
        for pane in (face.main, face.side):
            QApplication.sendEvent(pane.canvas, QEvent(QEvent.Type.Leave))
        if not all(self._wait_a_little(lambda: editor.settled) for _ in range(2)) or editor.error:
            return
        assert self.result.scene == self.scene, "the result is stale"
        for pane in (face.main, face.side):
            if pane.canvas.isVisible() and not pane.stop.isVisible():
                self.pictures_checked += 1
                assert_fresh(pane.canvas, editor, pane is face.main)

    def finish_work(self):
        """Whatever was begun, an example must take its place and settle."""
        self._dismiss_dialogs()
        for lab in self.window.workspace.pages:
            self.open_example(lab, next(iter(examples(lab))))
        self.check_picture()

    def type_new_formula(self):
        self.control("scene.formula").field.selectAll()
        self.control("scene.formula").field.insert(texts.new_formula(next(self._formulas)))
        self.settle()

    def _open_window(self):
        *others, self.window = open_windows(None, None)
        assert not others, "closing left unsaved work behind"
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.window.activateWindow()

    def _answer(self):
        """Deal with a dialog that blocks the action that opened it."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, Widgets.QFileDialog):
            saving = dialog.acceptMode() == Widgets.QFileDialog.AcceptMode.AcceptSave
            files = sorted(path.name for path in self.folder.glob("*.*"))
            name = self._noted(self.chance.choice(("a", "b", "강의 1") if saving else files))
            dialog.setOption(Widgets.QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(Widgets.QLineEdit, "fileNameEdit").setText(str(self.folder / name))
            dialog.accept() if self.chance.random() < 0.9 else dialog.reject()
        elif isinstance(dialog, Widgets.QMessageBox):
            self._noted(dialog.text())
            discard = dialog.button(Widgets.QMessageBox.StandardButton.Discard)
            self.chance.choice([*dialog.buttons(), *[discard] * 6 * bool(discard)]).click()
        elif isinstance(dialog, Widgets.QProgressDialog) and self.chance.random() < 0.02:
            dialog.findChild(Widgets.QPushButton).click()

    def _dismiss_dialogs(self):
        while dialog := QApplication.activeModalWidget():
            dialog.close()

    def _any(self, kinds, within=None):
        """A widget that could be used now, in the window or in one of its dialogs."""
        within = within or QApplication.activeModalWidget() or self.window
        found = [
            widget
            for kind in (kinds if isinstance(kinds, tuple) else (kinds,))
            for widget in within.findChildren(kind)
            if widget.isVisible() and widget.isEnabled()
            if not isinstance(widget.parent(), Widgets.QMenuBar)
        ]
        widget = self.chance.choice(found) if found else None
        if widget:
            label = widget.text() if isinstance(widget, Widgets.QAbstractButton) else ""
            self._noted(widget.accessibleName() or label or type(widget).__name__)
        return widget

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        usable = [
            action
            for action in menu.actions()
            if action.isEnabled() and action.isVisible() and action.text()
            if action.shortcut().toString() != "Ctrl+Q"
        ]
        if usable:
            action = self.chance.choice(usable)
            self._noted(action.text())
            inner = [
                each for each in menu.findChildren(Widgets.QMenu) if each.menuAction() == action
            ]
            self._pick_from(*inner) if inner else action.trigger()

    def _place_in(self, widget, beyond=0.0):
        across, down = (self.chance.uniform(-beyond, 1 + beyond) for _ in range(2))
        return QPointF(across * widget.width(), down * widget.height())

    def _stroke(self, widget, place, button=LEFT):
        self.mouse("press", widget, place, button)
        for _ in range(self.chance.choice((0, 1, 3))):
            place = self._place_in(widget, beyond=0.2)
            self.mouse("move", widget, place, button)
            QApplication.processEvents()
        self.mouse("release", widget, place, button)

    def _wait_a_little(self, until):
        deadline = time.monotonic() + PATIENCE
        self.wait(lambda: until() or time.monotonic() > deadline)
        return until()

    def _noted(self, detail):
        if self.story:
            self.story[-1] += f" {detail!r:.70}"
        return detail
