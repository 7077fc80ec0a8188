"""Rows, columns and the plain containers that hold them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QSplitter, QWidget

Margins = tuple[int, int, int, int]  # left, top, right, bottom
NO_MARGINS = (0, 0, 0, 0)


def row(
    parent: QWidget | None = None, spacing: int = 6, margins: Margins = NO_MARGINS
) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, parent)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    return layout


def column(
    parent: QWidget | None = None, spacing: int = 0, margins: Margins = NO_MARGINS
) -> QBoxLayout:
    layout = row(parent, spacing, margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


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
