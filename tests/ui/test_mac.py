"""What a Mac needs, tried with synthetic events."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QAbstractButton, QApplication

from gdviz.model.labs import LAB_TITLES
from gdviz.ui.app import presenter
from gdviz.ui.page import transport

Key, Role = Qt.Key, QAction.MenuRole
LACKING = {
    *(Key.Key_PageUp, Key.Key_PageDown, Key.Key_Home, Key.Key_End, Key.Key_Insert, Key.Key_Delete),
    Key.Key_Enter,  # on the keypad
    *(getattr(Key, f"Key_F{number}") for number in range(1, 25)),
}


def test_every_action_with_a_key_has_one_that_a_mac_laptop_has(user):
    for lab in LAB_TITLES:
        user.open_lab(lab)
        user.unfold()
    builder = user.window.lessons.builder
    keys = [(it.label, it.keys) for it in (*transport.COMMANDS.values(), *presenter.COMMANDS)]
    for window in (user.window, builder):
        bound = [(it.text(), it.shortcuts()) for it in window.findChildren(QAction)]
        bound += [(it.text(), [it.shortcut()]) for it in window.findChildren(QAbstractButton)]
        keys += [(name, [it[0].key() for it in all if not it.isEmpty()]) for name, all in bound]
    assert {"Delete this row", "Next scene", "P&resent"} <= {name for name, _ in keys}
    assert [name for name, each in keys if each and LACKING.issuperset(each)] == []


def test_no_two_of_the_windows_actions_share_a_key(user):
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    keys += [
        QKeySequence(key).toString()
        for command in (*transport.COMMANDS.values(), *presenter.COMMANDS)
        for key in command.keys
    ]
    assert len(keys) == len(set(keys))


def test_only_quit_and_about_go_to_the_applications_menu(user):
    actions = [action for menu in user.window.menus.all for action in menu.actions()]
    roles = {it.text(): it.menuRole() for it in actions if it.menuRole() != Role.NoRole}
    assert roles == {"&Quit": Role.QuitRole, "&About gdviz": Role.AboutRole}


def test_a_pinch_zooms_about_the_fingers(user):
    canvas = user.canvas
    left, right, *_ = canvas.chart_grid.plots[0].viewport.box
    place, device = canvas.place_of((1, 1)), QPointingDevice.primaryPointingDevice()
    zoom = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(zoom, device, 2, place, place, place, 0.25, QPointF())
    QApplication.sendEvent(canvas.viewport(), pinch)
    user.settle()
    expected = [1 + (end - 1) / 1.25 for end in (left, right)]
    assert user.editor.view.box[:2] == pytest.approx(expected, abs=0.02)


FROM_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from gdviz.ui.app.launch import open_windows, program

app = program()
(window,) = open_windows(None, None)
window.workspace.changed.connect(lambda: window.lab == "curve" and app.exit())
app.file_opened.connect(print)
for name in (sys.argv[1], {name!r}):  # A Mac sends the command's arguments too.
    app.postEvent(app, QFileOpenEvent(name))
QTimer.singleShot(60_000, app.exit)
app.exec()
print(window.page.editor.scene.formula)
window.shut_down()
"""


def test_a_file_from_finder_opens_and_an_argument_is_not_taken_for_one(tmp_path):
    """In a process of its own, since it needs gdviz's own application object."""
    path = tmp_path / "a scene.gdviz"
    path.write_text('format = 2\nlab = "curve"\nscene = { formula = "x^4", start = [1] }\n')
    done = subprocess.run(
        [sys.executable, "-c", FROM_FINDER.format(name=path.as_posix()), "x^2"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout.splitlines() == [path.as_posix(), "x^4"], done.stderr
