"""Lines of typeset mathematics."""

from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gdviz.plots.typeset import Typeset, typeset
from gdviz.ui.jobs import Jobs
from gdviz.ui.look import current_theme

GAP = 6


class Mathematics(QWidget):
    """Typeset in the background. A line too wide for the widget is shrunk to fit."""

    def __init__(self, jobs: Jobs, size: float = 17) -> None:
        super().__init__()
        self._jobs, self._size = jobs, size
        self._subject: Hashable = None
        self.lines: list[Typeset] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._kind = kind = object()
        self.destroyed.connect(lambda: jobs.cancel(kind))

    def show_latex(self, lines: Sequence[str]) -> None:
        self.show_derived(tuple, tuple(lines))

    def show_derived(self, latex_of: Callable[..., Sequence[str]], *arguments: Hashable) -> None:
        """Show the lines `latex_of(*arguments)`, which is also worked out in the background."""
        if self._subject != (latex_of, arguments):
            self._subject, size = (latex_of, arguments), self._size
            self._jobs.submit(
                self._kind,
                lambda progress: [typeset(line, size) for line in latex_of(*arguments)],
                self._show,
                lane="typesetting",
            )

    def _show(self, lines: list[Typeset]) -> None:
        self.lines = lines
        self.updateGeometry()
        self.update()

    def _places(self) -> list[QRectF]:
        places, top = [], 0.0
        for line in self.lines:
            shrink = min(self.width() / max(line.width, 1), 1)
            places.append(QRectF(0, top, line.width * shrink, line.height * shrink))
            top = places[-1].bottom() + GAP
        return places

    def sizeHint(self) -> QSize:
        return QSize(100, round(self._places()[-1].bottom()) + 1 if self.lines else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, place in zip(self.lines, self._places(), strict=True):
                line.paint(painter, place, current_theme().ink)
