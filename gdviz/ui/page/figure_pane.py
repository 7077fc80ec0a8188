"""A canvas with a switch between the figures that the lab offers for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from gdviz.figures.figure import Figure, Frame, chosen, offered
from gdviz.model.base.geometry import Box
from gdviz.render.chart import Chart
from gdviz.render.marks import Layer
from gdviz.render.text.language import say, translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.page.figure_tabs import FigureTabs
from gdviz.ui.page.log_switch import LogSwitch
from gdviz.ui.page.stage_bar import StageBar
from gdviz.ui.page.stop_button import StopButton
from gdviz.ui.views.canvas import Canvas
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained

# The least time between redraws for new answers, in milliseconds: one frame at 60 Hz.
FRAME_INTERVAL = 16
# A first result that takes longer than this many milliseconds is announced, so no pane stays blank.
PATIENCE = 400
PRECISE = Qt.TimerType.PreciseTimer


class FigurePane(QFrame):
    """Shows the `main` or the side figure of each frame, with tabs to choose the figure."""

    def __init__(self, editor: Editor, main: bool) -> None:
        super().__init__()
        self.setObjectName("paper")
        self._editor, self._main = editor, main
        self._figures: list[Figure] = []
        self._figure: Figure | None = None
        self._layers: set[object] = set()
        self.is_behind = False  # an answer has come that it does not show yet
        self._frame_timer = QTimer(
            self, singleShot=True, interval=FRAME_INTERVAL, timerType=PRECISE
        )
        self._frame_timer.timeout.connect(self._show_new_answer)
        self.canvas = explained(
            Canvas(), translate_now("Main picture") if main else translate_now("Side plot")
        )
        self.tabs, self.stage_bar = FigureTabs(), StageBar(editor)
        layouts.column(self.tabs, (self.canvas, 1), self.stage_bar, on=self)
        self.tabs.hide()
        self.stop = StopButton(editor.queries, self)
        self.log_switch = LogSwitch(editor, self)

        self.tabs.picked.connect(self._choose)
        self.canvas.zoomed.connect(self._zoom)
        self.canvas.picked.connect(editor.change)
        editor.framed.connect(self._show)
        editor.queries.answered.connect(self._take_answer)
        editor.dragging.connect(self._freeze_view)
        if main:
            QTimer.singleShot(PATIENCE, self, self._explain_wait)
            editor.solved.connect(self._explain_wait)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stop.place()
        self.log_switch.place()

    def showEvent(self, event: QShowEvent) -> None:
        self._editor.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drop_queries()

    def _explain_wait(self) -> None:
        if not self._figure:
            waiting = not (self._editor.result or self._editor.error)
            self.canvas.show_placeholder(translate_now("Getting ready…") if waiting else "")

    def _show(self, frame: Frame[Any, Any]) -> None:
        self.is_behind = False
        if not self.isVisible():
            return
        if frame.draft:
            self._frame_timer.start()
        lab = self._editor.document.lab
        figures = offered(lab, frame.result, self._main)
        figure = chosen(lab, frame.result, frame.view, self._main)
        if (figures, figure) != (self._figures, self._figure):
            self._list_figures(figures, figure)
        frame = replace(frame, ask=self._ask)
        charts = figure.charts(frame)
        layers = _layer_kinds(charts)
        if self._layers - layers and self._editor.queries.busy(self):
            self._drop_queries()
            charts = figure.charts(frame)
        self._layers = layers
        self.log_switch.follow(charts)
        self.stage_bar.follow(figure.stages(frame))
        self.canvas.show_charts(charts, frame)

    def _list_figures(self, figures: list[Figure], figure: Figure) -> None:
        self._figures = figures
        self.tabs.offer([say(each.title) for each in figures], figures.index(figure))
        self.tabs.setVisible(len(figures) > self._main)
        if figure != self._figure:
            self._figure = figure
            self._drop_queries()

    def _ask(self, query: Callable[..., Any], *arguments: object) -> Any:
        queries = self._editor.queries
        return queries.ask(self, query, *arguments) if self.isVisible() else None

    def _drop_queries(self) -> None:
        """Drop this pane's slow queries. What it goes on showing will ask again."""
        self._layers = set()
        self._editor.queries.leave(self)

    def _take_answer(self, askers: set[object]) -> None:
        if self in askers:
            self.is_behind = True
            self._show_new_answer()

    def _show_new_answer(self) -> None:
        """Show a new answer, unless a frame has only just been shown or is about to be."""
        editor = self._editor
        waits = self._frame_timer.isActive() or editor.frame_is_due
        if self.is_behind and not waits and (frame := editor.frame()):
            self._show(frame)

    def _choose(self, index: int) -> None:
        self._editor.change(
            {"view.figure" if self._main else "view.side": self._figures[index].name}
        )

    def freeing_limits(self, field: str | None = None) -> dict[str, Any]:
        """The change that drops the limits typed for this figure, or for its charts of one box."""
        labels = before = self._editor.view.labels
        for index, plot in enumerate(self.canvas.chart_grid.plots):
            if self._figure and field in (None, plot.chart.zoom):
                labels = labels.without_limits(self._figure.name, index)
        return {} if labels is before else {"view.labels": labels}

    def _zoom(self, field: str, box: Box) -> None:
        self._editor.drag({f"view.{field}": box} | self.freeing_limits(field))

    def _freeze_view(self) -> None:
        """Pin the view before a drag. Fitted to each new result, it would slide under the mouse."""
        for field, box in self.canvas.boxes().items():
            if self._editor.value(f"view.{field}") is None:
                self._editor.change({f"view.{field}": box})


def _layer_kinds(charts: Sequence[Chart]) -> set[object]:
    return {mark.make for chart in charts for mark in chart.backdrop if isinstance(mark, Layer)}
