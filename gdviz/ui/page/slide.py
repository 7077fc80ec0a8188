"""A lab as a lecture hall sees it: the pictures, the formula, one slider and playback, large."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from gdviz.figures.figure import chosen, offered
from gdviz.model.base.settings import setting_of
from gdviz.model.optimize import Method
from gdviz.render.text.language import translate_now
from gdviz.ui.page.figure_pane import FigurePane
from gdviz.ui.page.lab_page import LabPage, playback_bar, worked_step_pane
from gdviz.ui.page.stage_bar import step_stage
from gdviz.ui.page.transport import Transport
from gdviz.ui.page.verdict_bar import VerdictBar
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label, tool_button
from gdviz.ui.widgets.mathematics import Mathematics


class Slide(QWidget):
    """A page's figures and main slider, magnified by `zoom`. It shares the page's editor.

    The worked step, the derivative and the lab's main switch stay out of sight until asked for.
    """

    def __init__(self, page: LabPage, zoom: float, question: QWidget | None = None) -> None:
        super().__init__()
        self.page, editor = page, page.editor
        self.opening = editor.snapshot()
        self.setStyleSheet(f"* {{ font-size: {round(13 * zoom)}px; }}")
        self.title = plain_label(role="heading")
        self.formula = Mathematics(editor.jobs, 17 * zoom)
        self.slider = page.panel.key_slider()
        self.slider.field.setFixedWidth(round(80 * zoom))
        self.switch = page.panel.key_switch()
        self.worked_step = worked_step_pane(page.panel)
        self.question, self._shows_derivative, self._side_wanted = question, False, True
        self.main, self.side = FigurePane(editor, main=True), FigurePane(editor, main=False)
        for pane in (self.main, self.side):
            pane.canvas.magnify(zoom)
            pane.canvas.touched.connect(page.touch)
        self.verdict = VerdictBar(editor)
        self.leave = tool_button(
            "× Esc", translate_now("Stop presenting"), translate_now("Stop presenting")
        )

        words = layouts.column(self.title, self.formula, spacing=4)
        controls = layouts.column(self.slider, *filter(None, [self.switch]), layouts.STRETCH)
        banner = layouts.styled_frame("top")
        across = layouts.row(
            (words, 7), (controls, 3), on=banner, spacing=40, margins=(24, 8, 24, 4)
        )
        across.addWidget(self.leave, alignment=Qt.AlignmentFlag.AlignTop)
        shares = {self.main: 7000, self.side: 3000, self.worked_step: 3600}
        pictures = layouts.splitter(
            Qt.Orientation.Horizontal, shares | ({question: 3800} if question else {})
        )
        for waiting in filter(None, (self.switch, self.worked_step)):
            waiting.hide()
        bottom = playback_bar(Transport(editor), self.verdict)
        layouts.column(banner, (pictures, 1), bottom, on=self)
        editor.solved.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.main.canvas.setFocus()

    def show_side_plot(self, wanted: bool) -> None:
        """The side plot and the worked step share one place."""
        self.side.setVisible(wanted)
        self.worked_step.hide()
        self._side_wanted = wanted

    def next_side_plot(self) -> None:
        if self.side.isVisible():
            self._next_figure(main=False)
        self.show_side_plot(True)

    def next_main_figure(self) -> None:
        self._next_figure(main=True)

    def toggle_worked_step(self) -> None:
        wanted = self.worked_step.isHidden()
        self.side.setVisible(self._side_wanted and not wanted)
        self.worked_step.setVisible(wanted)

    def toggle_derivative(self) -> None:
        self._shows_derivative = not self._shows_derivative
        self.page.editor.change(self.page.panel.derivative_changes(self._shows_derivative))
        self._refresh()

    def turn_switch(self) -> None:
        """Bring the lab's main switch up or, once it is on show, take its next choice."""
        if not (switch := self.switch):
            return
        if switch.isVisible():
            choices = switch.list
            switch.choose(choices.itemData((choices.currentIndex() + 1) % choices.count()))
        switch.show()

    def nudge_slider(self, up: bool) -> None:
        """The same keys go through a figure's stages, and that comes first where it has any."""
        if self.main.stage_bar.isVisible():
            step_stage(self.page.editor, -1 if up else 1)
            return
        if self.slider.isHidden():
            return
        actions = QAbstractSlider.SliderAction
        step = actions.SliderSingleStepAdd if up else actions.SliderSingleStepSub
        self.slider.slider.triggerAction(step)

    def _next_figure(self, main: bool) -> None:
        editor = self.page.editor
        if result := editor.result:
            lab, view = editor.document.lab, editor.view
            figures = offered(lab, result, main)
            after = figures.index(chosen(lab, result, view, main)) + 1
            name = figures[after % len(figures)].name
            editor.change({"view.figure" if main else "view.side": name})

    def _refresh(self) -> None:
        if not (self.isVisible() and (result := self.page.editor.result)):
            return
        is_rate = self.slider.setting == setting_of(Method, "lr")
        run = result.runs[result.focus(self.page.editor.view)]
        self.slider.setVisible(run.method.definition.uses_rate or not is_rate)
        if self._shows_derivative:
            self.page.panel.show_derivative(self.formula)
        else:
            self.formula.show_latex([result.latex()])
