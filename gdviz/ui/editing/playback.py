"""The current step. A run is computed whole, so playing it only moves this position."""

import math

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from gdviz.model.base.pacing import duration, position_at, share_at

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
LOOP_PAUSE = 0.8


class Playback(QObject):
    """A fractional `position` in a run of `steps` steps, which a timer advances while playing."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.steps = 0
        self.speed = 1.0
        self.looping = False
        self._position = math.inf  # past the end, it stays at the end of whatever run comes next
        self._paused_for = 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    @property
    def position(self) -> float:
        return min(self._position, self.steps)

    @property
    def step(self) -> int | None:
        """The current step as a view keeps it: None at the end."""
        return None if self._position == math.inf else int(self._position)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def restore(self, step: int | None) -> None:
        """Stop playing and go to a step as a view saves it, where None is the end."""
        self._timer.stop()
        self._position = math.inf if step is None else step
        self.moved.emit()

    def seek(self, step: int) -> None:
        self.restore(None if step >= self.steps else max(step, 0))

    def step_by(self, count: int) -> None:
        self.seek(int(self.position) + count)

    def pause(self) -> None:
        self.restore(self.step)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self.steps:
            if self.position >= self.steps:
                self._position = 0
            self._clock.start()
            self._timer.start()
            self.moved.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.moved.emit()

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    def toggle_loop(self) -> None:
        self.looping = not self.looping
        self.moved.emit()

    def _advance(self) -> None:
        seconds = min(self._clock.restart() / 1000, 0.1)
        if self.position < self.steps:
            share = share_at(self.position, self.steps)
            share += seconds * self.speed / duration(self.steps)
            self._position = position_at(share, self.steps) if share < 1 else math.inf
            self._paused_for = 0.0
        elif not self.looping:
            self._timer.stop()
        elif (paused_for := self._paused_for + seconds) < LOOP_PAUSE:
            self._paused_for = paused_for
            return
        else:
            self._position = 0
        self.moved.emit()
