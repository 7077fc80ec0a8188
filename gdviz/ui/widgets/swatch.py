"""A run's marker as an icon, so that a control shows which run it is about."""

import functools
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from gdviz.render.painter import PlotPainter
from gdviz.render.theme import Theme
from gdviz.render.viewport import Viewport

SIDE = 16
SHARPNESS = 4


@functools.lru_cache(maxsize=32)
def run_icon(theme: Theme, index: int, hidden: bool = False) -> QIcon:
    picture = QPixmap(SIDE * SHARPNESS, SIDE * SHARPNESS)
    picture.setDevicePixelRatio(SHARPNESS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as qpainter:
        qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter = PlotPainter(
            qpainter, Viewport((0, 1, 0, 1), SIDE, SIDE, theme), SHARPNESS, live=False
        )
        style = replace(theme.run(index), size=12, width=1.0, hollow=hidden)
        painter.markers(np.full((1, 2), SIDE / 2), style)
    icon = QIcon(picture)
    # Qt would tint it in a selected row.
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
