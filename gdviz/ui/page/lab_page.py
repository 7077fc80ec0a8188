"""The page that every lab fills: controls, pictures, details, playback and the verdict."""

import functools
import importlib
import itertools
from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QMargins, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QMenu, QTabWidget, QWidget

from gdviz.figures.labelling import HANDLE, dragging_annotation
from gdviz.model.base.messages import InputError, tr
from gdviz.model.documents.examples import Example, examples, has_left_its_example, translatable
from gdviz.model.documents.history import History
from gdviz.render.text.language import say, translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.jobs import Jobs
from gdviz.ui.labs.base import LabPanel
from gdviz.ui.page.figure_pane import FigurePane
from gdviz.ui.page.transport import Transport
from gdviz.ui.page.verdict_bar import VerdictBar
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.legend import LegendClicks
from gdviz.ui.views.readout import Readout
from gdviz.ui.views.step_table import StepTable
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, caption, plain_label, show_if_any

SIDEBAR_WIDTH = 300
SIDE_WIDTH = 340


@runtime_checkable
class ConditionalDetail(Protocol):
    """One of a panel's details that has a tab only while it `applies` to the result."""

    def applies(self) -> bool: ...

    def sizeHint(self) -> QSize: ...


class LabPage(QWidget):
    """One lab's Editor with its widgets. The controls are the `Panel` of `ui.labs.<lab>`."""

    asked_for = Signal(object)  # a Document, to take the place of what is in its lab

    def __init__(self, history: History, jobs: Jobs, parent: QWidget | None = None) -> None:
        """Containers are placed before they are filled: Qt restyles all that changes parent."""
        super().__init__(parent)
        self.editor = editor = Editor(history, jobs, self)
        self.examples = button("", role="menu")
        self.note = plain_label(role="muted")
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sidebar = layouts.scrolling(controls := QWidget())
        self.sidebar.setMinimumWidth(SIDEBAR_WIDTH - 30)
        column = layouts.column(
            self.examples, self.note, on=controls, spacing=9, margins=(14, 12, 4, 12)
        )
        self.main, self.side = FigurePane(editor, main=True), FigurePane(editor, main=False)
        paper = layouts.styled_frame("paper")
        self._right = layouts.splitter(Qt.Orientation.Vertical, {self.side: 560, paper: 440})
        self.columns = layouts.splitter(
            Qt.Orientation.Horizontal,
            {self.sidebar: SIDEBAR_WIDTH, self.main: 1, self._right: SIDE_WIDTH},
            self,
        )
        self.columns.setStretchFactor(1, 1)
        self._usual_room = QSize()

        module = importlib.import_module(f"gdviz.ui.labs.{history.document.lab}")
        self.panel: LabPanel = module.Panel(editor)
        self.examples.setMenu(self._examples_menu())
        column.addWidget(self.panel)
        column.addStretch(1)
        self.details = QTabWidget(paper, documentMode=True)
        self.details.tabBar().setExpanding(False)
        self._details_column = layouts.column(self.details, on=paper, margins=(4, 2, 0, 0))
        self._step_alone: QWidget | None = None
        self._conditional: dict[int, ConditionalDetail] = {}
        self.table = StepTable(editor)
        for title, widget in {
            **self.panel.details(),
            translate_now("All steps"): self.table,
        }.items():
            self._add_detail(title, widget)
        self.transport, self.verdict = Transport(editor), VerdictBar(editor)
        layouts.column((self.columns, 1), playback_bar(self.transport, self.verdict), on=self)

        for pane in (self.main, self.side):
            pane.canvas.touched.connect(self.touch)
        LegendClicks(self.main.canvas, editor)
        self.panel.handed_over.connect(self.asked_for)
        editor.changed.connect(self._show_note)
        editor.solved.connect(self._offer_details)
        editor.prediction_changed.connect(self._withhold_details)
        self._noted: tuple[str, str, bool] | None = None
        self._show_note()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt puts new widgets last, so controls that were rebuilt must be put back in order."""
        stops = (self.examples, *_tab_stops(self.panel))
        for first, second in itertools.pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def _add_detail(self, title: str, widget: QWidget) -> None:
        if isinstance(widget, QAbstractScrollArea):
            index = self.details.addTab(widget, title)
        else:
            widget.setContentsMargins(14, 8, 3, 6)
            index = self.details.addTab(layouts.scrolling(widget), title)
        if isinstance(widget, ConditionalDetail):
            self._conditional[index] = widget
            self.details.setTabVisible(index, False)

    def _withhold_details(self) -> None:
        """Any of the details could give a prediction away, so the worked step takes their place."""
        predicting = self.editor.predicting
        self.details.setVisible(not predicting)
        if predicting and not self._step_alone:
            self._step_alone = worked_step_pane(self.panel)
            self._details_column.addWidget(self._step_alone)
        if self._step_alone:
            self._step_alone.setVisible(predicting)

    def _offer_details(self) -> None:
        """A tab that has just come to apply is brought forward, and given the width it needs."""
        for index, detail in self._conditional.items():
            if (applies := detail.applies()) == self.details.isTabVisible(index):
                continue
            if applies or self.details.currentIndex() == index:
                self.details.setCurrentIndex(index if applies else 0)
            self.details.setTabVisible(index, applies)
            self._make_room(detail.sizeHint() if applies else None)

    def _make_room(self, wanted: QSize | None) -> None:
        """Give the details a size or, with none, the one that they had before."""
        (sidebar, main, width), (above, height) = self.columns.sizes(), self._right.sizes()
        if wanted:
            self._usual_room = QSize(width, height)
            wanted = wanted.grownBy(
                QMargins(4, self.details.tabBar().sizeHint().height() + 4, 0, 0)
            )
        room = wanted or self._usual_room
        if width and height:
            self.columns.setSizes([sidebar, main + width - room.width(), room.width()])
            self._right.setSizes([above + height - room.height(), room.height()])

    def _examples_menu(self) -> QMenu:
        whole = menu = QMenu(self.examples)
        for name, example in examples(self.editor.document.lab).items():
            if group := self.panel.example_groups.get(name):
                menu = whole.addMenu(say(group))
            menu.addAction(say(example.title), functools.partial(self._open_example, example))
        return whole

    def _open_example(self, example: Example) -> None:
        self.asked_for.emit(example.document())

    def _show_note(self) -> None:
        document = self.editor.document
        edited = has_left_its_example(document)
        if self._noted == (document.title, document.note, edited):
            return
        self._noted = document.title, document.note, edited
        document = translatable(document)
        title = (
            translate_now("Example: {title}", title=document.title)
            if document.title
            else translate_now("Examples")
        )
        room = self.sidebar.minimumWidth() - 64
        if document.title and self.fontMetrics().horizontalAdvance(title) > room:
            title = say(document.title)
        self.examples.setText(caption(self, title, room))
        # The note keeps its room, or the controls below would jump in the middle of a drag.
        self.note.setMinimumHeight(self.note.height() if edited and self.note.isVisible() else 0)
        show_if_any(self.note, tr("You have changed this example.") if edited else document.note)

    def fit_view(self) -> None:
        """Fit the pictures to the result, in place of any zoom or typed limits."""
        for pane in (self.main, self.side):
            self.editor.change(pane.freeing_limits())
        self.panel.fit_view()

    def touch(self, touch: PointerEvent) -> None:
        """Move a note, or pick a step on a history chart. The panel does the rest."""
        if touch.handle.startswith(HANDLE):
            if touch.action == "drag":
                labels = self.editor.view.labels
                self.editor.drag(
                    dragging_annotation(labels, touch.handle, touch.index, touch.point)
                )
        elif touch.chart == "history" and touch.picks:
            self.editor.playback.seek(round(touch.point[0]))
        else:
            try:
                self.panel.touch(touch)
            except InputError as error:
                self.editor.report(error)
        if touch.action != "drag":
            self.editor.end_gesture()


def worked_step_pane(panel: LabPanel) -> QWidget:
    readout = Readout(panel.editor, panel.step_rows)
    readout.setContentsMargins(14, 8, 3, 6)
    pane = layouts.scrolling(readout)
    pane.setAccessibleName(translate_now("This step"))
    return pane


def playback_bar(transport: Transport, verdict: VerdictBar) -> QFrame:
    bottom = layouts.styled_frame("bottom")
    layouts.row((transport, 9), (verdict, 11), on=bottom, spacing=18, margins=(10, 3, 12, 2))
    return bottom


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that Tab stops at, in the order of their layouts."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif layout := widget.layout():
        # Not by itemAt: PySide's wrappers outlive the items, and then corrupt the heap.
        children = (child for child in widget.children() if isinstance(child, QWidget))
        for child in sorted(children, key=layout.indexOf):
            yield from _tab_stops(child)
