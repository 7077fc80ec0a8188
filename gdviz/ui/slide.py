"""A lab as a lecture hall sees it: the pictures, the formula, one slider and playback, large."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from gdviz.plots.chart import chosen, offered
from gdviz.plots.language import say, tr
from gdviz.ui import layouts
from gdviz.ui.figure_pane import FigurePane
from gdviz.ui.look import plain_label
from gdviz.ui.mathematics import Mathematics
from gdviz.ui.page import LabPage, playback_bar
from gdviz.ui.transport import Transport
from gdviz.ui.verdict_bar import VerdictBar


class Slide(QWidget):
    """A second face for a page. It shares the page's editor, so the two always agree."""

    def __init__(self, page: LabPage, zoom: float) -> None:
        super().__init__()
        self.page, editor = page, page.editor
        self.opening, self.history = editor.snapshot(), editor.history
        self.setStyleSheet(f"* {{ font-size: {round(13 * zoom)}px; }}")
        self.title = plain_label(role="heading")
        self.formula = Mathematics(editor.jobs, 17 * zoom)
        self.slider = page.panel.key_slider()
        self.slider.field.setFixedWidth(round(80 * zoom))
        self.main, self.side = FigurePane(editor, main=True), FigurePane(editor, main=False)
        for pane in (self.main, self.side):
            pane.canvas.magnify(zoom)
            pane.canvas.touched.connect(page.touch)
        self.verdict = VerdictBar(editor)
        self.leave = QToolButton()
        self.leave.setText("× Esc")
        self.leave.setToolTip(tr("Stop presenting"))
        self.leave.setAccessibleName(tr("Stop presenting"))

        words = layouts.column(spacing=4)
        for widget in (self.title, self.formula):
            words.addWidget(widget)
        banner = layouts.styled_frame("top")
        across = layouts.row(banner, 40, (24, 8, 24, 4))
        across.addLayout(words, 7)
        across.addWidget(self.slider, 3)
        across.addWidget(self.leave, alignment=Qt.AlignmentFlag.AlignTop)
        pictures = layouts.splitter(Qt.Orientation.Horizontal, {self.main: 7000, self.side: 3000})
        whole = layouts.column(self)
        whole.addWidget(banner)
        whole.addWidget(pictures, 1)
        whole.addWidget(playback_bar(Transport(editor), self.verdict))
        editor.solved.connect(self._follow)

    def show_title(self, title: str) -> None:
        self.title.setText(say(title))
        self.title.setVisible(bool(title))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self.main.canvas.setFocus()

    def next_side_plot(self) -> None:
        editor = self.page.editor
        if result := editor.result:
            lab, view = editor.document.lab, editor.document.view
            figures = offered(lab, result, main=False)
            after = figures.index(chosen(lab, result, view, main=False)) + 1
            editor.change({"view.side": figures[after % len(figures)].name})

    def _follow(self) -> None:
        if self.isVisible() and (result := self.page.editor.result):
            self.formula.show_latex([result.latex()])
