"""Timing the real window: from an input event to the end of painting all that it changed."""

import time

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gdviz.ui.app.window import Window
from tests.benchmarks.harness import Row, milliseconds, start_program
from tests.user import User, knob_at

FRAMES = 120


def open_window():
    """A 1440×900 window, off screen, in a process set up as the app sets itself up."""
    start_program()
    window = Window()
    window.resize(1440, 900)
    window.show()
    user = User(window)
    user.settle()
    return user


def frame_ms(user, act):
    """From `act()` until the result for the current scene has been painted."""
    editor, frames = user.editor, []

    def count(frame):
        frames.append(frame)

    def one_frame():
        before = editor.snapshot()
        act()
        while editor.snapshot() != before and not (
            frames and frames[-1].result.scene == editor.document.scene
        ):
            assert not editor.error, editor.error
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        # One pass lays out, and the next paints.
        QApplication.processEvents()
        QApplication.processEvents()

    editor.framed.connect(count)
    elapsed = milliseconds(one_frame)
    editor.framed.disconnect(count)
    return elapsed


def longest_pause(user, act):
    """The longest that the window went without serving a timer, until it settled."""
    beats, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    act()
    user.settle()
    timer.stop()
    return 1000 * np.diff([*beats, time.perf_counter()]).max()


def frames_row(what, user, acts, at_most=16):
    times = []
    for act in acts:
        times.append(frame_ms(user, act))
        time.sleep(max(0.016 - times[-1] / 1000, 0))
    return Row(f"{what}, 95th percentile", float(np.percentile(times, 95)), "ms", at_most=at_most)


def _stroke(what, user, widget, places, at_most):
    user.mouse("press", widget, places[0])
    moves = [lambda place=place: user.mouse("move", widget, place) for place in places[1:]]
    row = frames_row(what, user, moves, at_most)
    user.mouse("release", widget, places[-1])
    user.settle()
    return row


def dragging(what, user, point, chart=0, canvas=None, at_most=16):
    """Drag whatever is at a point of a chart round a circle."""
    canvas = canvas or user.canvas
    start, turns = canvas.place_of(point, chart), np.linspace(0, 2 * np.pi, FRAMES)
    inwards = 1 if start.x() < canvas.width() / 2 else -1
    places = [start + QPointF(inwards * (1 - np.cos(turn)), np.sin(turn)) * 60 for turn in turns]
    return _stroke(what, user, canvas, places, at_most)


def sliding(what, user, path, first=0.0, last=1.0, at_most=16):
    slider = user.control(path).slider
    places = [knob_at(slider, share) for share in np.linspace(first, last, FRAMES)]
    return _stroke(what, user, slider, places, at_most)


def playing(what, user, at_most=16):
    playback = user.editor.playback
    steps = np.linspace(0, playback.steps, FRAMES).astype(int).tolist()
    acts = [lambda step=step: playback.seek(step) for step in steps]
    return frames_row(what, user, acts, at_most)
