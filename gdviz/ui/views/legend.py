"""Clicks on the legend above a chart."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from gdviz.render.header import LINE, SWATCH
from gdviz.render.painter import text_size
from gdviz.render.plot import Plot
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import Canvas

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


@dataclass(frozen=True)
class LegendAction:
    help: str
    changes: Mapping[str, Any]


@runtime_checkable
class HasLegend(Protocol):
    def legend_actions(self, label: str, place: int) -> tuple[LegendAction, LegendAction] | None:
        """What a click does on the marker and on the text of the legend's entry at `place`."""


def legend_areas(plot: Plot) -> list[tuple[QRectF, QRectF]]:
    """Where the marker and the text of each entry lie on the board."""
    corner = plot.area.topLeft() - QPointF(0, plot.header.height + 1)
    areas = []
    for label, _, across, down in plot.header.keys:
        marker = QRectF(across, down, SWATCH, LINE).translated(corner)
        text = QRectF(marker.right(), marker.top(), text_size(label, 12)[0], LINE)
        areas.append((marker, text))
    return areas


class LegendClicks(QObject):
    def __init__(self, canvas: Canvas, editor: Editor, owner: HasLegend) -> None:
        super().__init__(canvas)
        self._canvas, self._editor, self._owner = canvas, editor, owner
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (action := self._action_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), action.help)
            return True
        if not isinstance(event, QMouseEvent):
            return False
        clicked = event.type() in _CLICKS and event.button() == Qt.MouseButton.LeftButton
        hovering = event.type() == QEvent.Type.MouseMove and not event.buttons()
        if not ((clicked or hovering) and (action := self._action_at(event.position()))):
            return False
        self._canvas.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        if clicked:
            self._editor.change(action.changes)
        return True

    def _action_at(self, place: QPointF) -> LegendAction | None:
        place = place / self._canvas.magnification
        for plot in self._canvas.chart_grid.plots:
            if place.y() >= plot.area.top():
                continue
            for index, areas in enumerate(legend_areas(plot)):
                for part, area in enumerate(areas):
                    if area.contains(place):
                        actions = self._owner.legend_actions(plot.chart.legend[index][0], index)
                        return actions[part] if actions else None
        return None
