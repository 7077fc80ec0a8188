"""Rows, columns and the plain containers that hold them."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSplitter, QWidget

Margins = tuple[int, int, int, int]  # left, top, right, bottom
NO_MARGINS = (0, 0, 0, 0)
# A widget or a layout, alone or with its share of the spare room; or a gap, in pixels.
Part = QWidget | QLayout | tuple[QWidget | QLayout | None, int] | int
STRETCH = (None, 1)
# More than the layouts that any new size passes up through.
DEEPEST = 16


def row(
    *parts: Part, on: QWidget | None = None, spacing: int = 6, margins: Margins = NO_MARGINS
) -> QBoxLayout:
    """A horizontal layout of `parts`, installed `on` a widget if one is given."""
    return _filled(QBoxLayout(QBoxLayout.Direction.LeftToRight, on), parts, spacing, margins)


def column(
    *parts: Part, on: QWidget | None = None, spacing: int = 0, margins: Margins = NO_MARGINS
) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.TopToBottom, on), parts, spacing, margins)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for part in parts:
        match part if isinstance(part, tuple) else (part, 0):
            case QWidget() as widget, share:
                box.addWidget(widget, share)
            case QLayout() as inner, share:
                box.addLayout(inner, share)
            case int() as gap, _:
                box.addSpacing(gap)
            case None, share:
                box.addStretch(share)
    return box


def side_by_side(*parts: Part) -> QWidget:
    row(*parts, on=(holder := QWidget()))
    return holder


def finish_layout() -> None:
    """Finish laying out. Qt passes a new size up through one layout a turn, and paints between."""
    for _ in range(DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def styled_frame(name: str) -> QFrame:
    """A container that the style sheet knows by name."""
    frame = QFrame()
    frame.setObjectName(name)
    return frame


def scrolling(contents: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # The bar keeps its place when it is not needed. Formulas shrink to fit, so a bar that came and
    # went could make itself needless and needed by turns, until the stack overflowed.
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
    area.setWidget(contents)
    contents.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def splitter(
    orientation: Qt.Orientation, sizes: dict[QWidget, int], parent: QWidget | None = None
) -> QSplitter:
    parted = QSplitter(orientation, parent, handleWidth=1)
    for widget in sizes:
        parted.addWidget(widget)
    parted.setSizes(list(sizes.values()))
    return parted
