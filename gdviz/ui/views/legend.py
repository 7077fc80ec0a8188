"""Clicks on a race's legend, above a chart."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from gdviz.figures.labelling import run_label
from gdviz.model.labs.race import RaceResult, RaceView, toggling_hidden, toggling_highlight
from gdviz.render.header import SWATCH
from gdviz.render.painter import text_size
from gdviz.render.plot import Plot
from gdviz.render.text.language import translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import Canvas

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


@dataclass(frozen=True)
class LegendAction:
    help: str
    changes: Mapping[str, Any]


def runner_actions(
    result: RaceResult, view: RaceView, label: str, place: int
) -> tuple[LegendAction, LegendAction] | None:
    """What clicks do on a runner's entry: its marker hides it, and its name highlights it.

    The runners follow the start in a legend. Any other entry has no actions.
    """
    index = place - 1
    if not (result.racing and 0 <= index < len(result.runs)):
        return None
    if label != run_label(view, index, result.runner_label(index)):
        return None
    hide = (
        translate_now("Click to show this run.")
        if index in view.hidden
        else translate_now("Click to hide this run.")
    )
    highlight = translate_now("Click to highlight this run.")
    return (
        LegendAction(hide, toggling_hidden(view, index)),
        LegendAction(highlight, toggling_highlight(view, index)),
    )


def legend_areas(plot: Plot) -> list[tuple[QRectF, QRectF]]:
    """Where the marker and the text of each entry lie on the board."""
    corner = plot.area.topLeft() - QPointF(-plot.header.left, plot.header.height + 1)
    areas = []
    for label, _, across, down in plot.header.keys:
        marker = QRectF(across, down, SWATCH, plot.header.row_height).translated(corner)
        text = QRectF(marker.right(), marker.top(), text_size(label, 12)[0], marker.height())
        areas.append((marker, text))
    return areas


class LegendClicks(QObject):
    def __init__(self, canvas: Canvas, editor: Editor) -> None:
        super().__init__(canvas)
        self._canvas, self._editor = canvas, editor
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
        result, view = self._editor.result, self._editor.view
        if not isinstance(result, RaceResult):
            return None
        place = place / self._canvas.magnification
        for plot in self._canvas.chart_grid.plots:
            if place.y() >= plot.area.top():
                continue
            for index, areas in enumerate(legend_areas(plot)):
                for part, area in enumerate(areas):
                    if area.contains(place):
                        actions = runner_actions(result, view, plot.chart.legend[index][0], index)
                        return actions[part] if actions else None
        return None
