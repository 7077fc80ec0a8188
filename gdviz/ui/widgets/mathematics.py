"""Lines of typeset mathematics."""

import functools
from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gdviz.model.base.arrays import Progress
from gdviz.render.text.language import translate_now
from gdviz.render.text.typeset import Typeset, terms, typeset
from gdviz.ui.jobs import Jobs
from gdviz.ui.widgets.look import current_theme
from gdviz.ui.widgets.typesetter import Typesetter

GAP, INDENT = 6, 18
TERM_GAP = 0.2  # of the type's size
# A line shrinks to this share of its size before it is broken.
SMALLEST = 0.78
# While folded: the rows of one line, and of all together.
ROWS_WHEN_FOLDED, ALL_ROWS_WHEN_FOLDED = 2, 8

Row = list[Typeset]


class Mathematics(QAbstractButton):
    """Typeset in the background. A long line is broken into rows. A click unfolds them all."""

    def __init__(self, jobs: Jobs, size: float = 17) -> None:
        super().__init__()
        self._size = size
        self._typesetter = Typesetter(jobs, functools.partial(_typeset_terms, size), self)
        self._typesetter.ready.connect(self._show)
        self.lines: list[Row] = []
        self._placed: list[tuple[Typeset, QRectF]] = []
        self._dots: Typeset | None = None
        self.setCheckable(True)
        self.setAccessibleName(translate_now("Show all of the formulas"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.toggled.connect(self._lay_out)

    def show_latex(self, lines: Sequence[str]) -> None:
        self.show_derived(tuple, tuple(lines))

    def show_derived(self, latex_of: Callable[..., Sequence[str]], *arguments: Hashable) -> None:
        """Show the lines `latex_of(*arguments)`, which is also worked out in the background."""
        self._typesetter.request_derived(_with_dots, latex_of, *arguments)

    def _show(self) -> None:
        typesetter = self._typesetter
        *self.lines, (self._dots,) = (typesetter.pictures[line] for line in typesetter.lines)
        self._lay_out()

    def _rows(self, line: Row) -> list[Row]:
        rows: list[Row] = [[]]
        for term in line:
            room = (self.width() - INDENT * (len(rows) > 1)) / SMALLEST
            if rows[-1] and self._width([*rows[-1], term]) > room:
                rows.append([])
            rows[-1].append(term)
        return rows

    def _folded(self, lines: list[list[Row]]) -> list[list[Row]]:
        """The first rows of the first lines, with dots for the rest."""
        dots, room = [self._dots] if self._dots else [], ALL_ROWS_WHEN_FOLDED
        kept: list[list[Row]] = []
        for rows in lines:
            *first, last = rows[:ROWS_WHEN_FOLDED]
            if (room := room - len(first) - 1) < 0:
                return [*kept, [dots]]
            kept.append([*first, last + dots] if len(rows) > ROWS_WHEN_FOLDED else rows)
        return kept

    def _lay_out(self) -> None:
        self._placed, top = [], 0.0
        whole = [self._rows(line) for line in self.lines]
        folded = self._folded(whole)
        foldable = folded != whole
        for rows in whole if self.isChecked() else folded:
            usual = SMALLEST if len(rows) > 1 else 1
            for index, row in enumerate(rows):
                top = self._place(row, INDENT * bool(index), top, usual) + GAP
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if foldable else Qt.FocusPolicy.NoFocus)
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if foldable else Qt.CursorShape.ArrowCursor
        )
        self.updateGeometry()
        self.update()

    def _place(self, row: Row, left: float, top: float, scale: float) -> float:
        """Stand a row's terms on one baseline, and return its bottom."""
        scale = min(scale, max(self.width() - left, 1) / max(self._width(row), 1))
        baseline, bottom = top + scale * max(term.ascent for term in row), top
        for term in row:
            place = term.placed(left, baseline, scale)
            self._placed.append((term, place))
            left = place.right() + scale * TERM_GAP * self._size
            bottom = max(bottom, place.bottom())
        return bottom

    def _width(self, row: Row) -> float:
        return sum(term.width for term in row) + TERM_GAP * self._size * (len(row) - 1)

    def sizeHint(self) -> QSize:
        return QSize(100, round(max((place.bottom() + 1 for _, place in self._placed), default=0)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as qpainter:
            qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for term, place in self._placed:
                lit = term is self._dots or self.hasFocus()
                term.paint(qpainter, place, theme.accent if lit else theme.ink)


def _with_dots(latex_of: Callable[..., Sequence[str]], *arguments: Hashable) -> list[str]:
    """The lines, and last the dots that stand for what is folded away."""
    return [*latex_of(*arguments), r"\cdots"]


def _typeset_terms(size: float, line: str, progress: Progress) -> Row:
    row = []
    for term in terms(line):
        progress(0.0)
        row.append(typeset(term, size))
    return row
