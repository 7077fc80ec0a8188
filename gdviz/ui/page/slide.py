"""A lab as a lecture hall sees it: the pictures, the formula, one slider and playback, large."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gdviz.figures.figure import chosen, offered
from gdviz.render.text.language import translate_now
from gdviz.ui.page.figure_pane import FigurePane
from gdviz.ui.page.lab_page import LabPage, playback_bar
from gdviz.ui.page.transport import Transport
from gdviz.ui.page.verdict_bar import VerdictBar
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label, tool_button
from gdviz.ui.widgets.mathematics import Mathematics


class Slide(QWidget):
    """A page's figures and main slider, magnified by `zoom`. It shares the page's editor."""

    def __init__(self, page: LabPage, zoom: float) -> None:
        super().__init__()
        self.page, editor = page, page.editor
        self.opening = editor.snapshot()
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
        self.leave = tool_button(
            "× Esc", translate_now("Stop presenting"), translate_now("Stop presenting")
        )

        words = layouts.column(self.title, self.formula, spacing=4)
        banner = layouts.styled_frame("top")
        across = layouts.row(
            (words, 7), (self.slider, 3), on=banner, spacing=40, margins=(24, 8, 24, 4)
        )
        across.addWidget(self.leave, alignment=Qt.AlignmentFlag.AlignTop)
        pictures = layouts.splitter(Qt.Orientation.Horizontal, {self.main: 7000, self.side: 3000})
        bottom = playback_bar(Transport(editor), self.verdict)
        layouts.column(banner, (pictures, 1), bottom, on=self)
        editor.solved.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.main.canvas.setFocus()

    def next_side_plot(self) -> None:
        editor = self.page.editor
        if result := editor.result:
            lab, view = editor.document.lab, editor.view
            figures = offered(lab, result, main=False)
            after = figures.index(chosen(lab, result, view, main=False)) + 1
            editor.change({"view.side": figures[after % len(figures)].name})

    def _refresh(self) -> None:
        if self.isVisible() and (result := self.page.editor.result):
            self.formula.show_latex([result.latex()])
