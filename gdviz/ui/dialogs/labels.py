"""Label the figure: its title, axes, run names, notes and arrows."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from gdviz.figures.figure import chosen
from gdviz.figures.labelling import fits_log_axes, takes_limits
from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.base.numbers import rounded, typed
from gdviz.model.base.settings import Setting, setting_of, value_at, with_value
from gdviz.model.labs.labels import Annotation, FigureLabels, Labels, PanelLabels
from gdviz.model.number_lists import read_numbers
from gdviz.render.plot import Plot
from gdviz.render.text.language import say, translate_now
from gdviz.render.text.markup import require_valid_formulas
from gdviz.ui.controls.bound import Switch, Text
from gdviz.ui.controls.form import Form
from gdviz.ui.page.lab_page import LabPage
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label
from gdviz.ui.widgets.fields import ComboBox

LABEL_WIDTH = 104


class LabelsDialog(QDialog):
    """It stays open beside the window and edits the lab in front, whose pictures follow."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setWindowTitle(translate_now("Label the figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self.form: LabelsForm | None = None
        self._holder = layouts.column(on=(inside := QWidget()), margins=(0, 0, 6, 0))
        self._holder.addStretch(1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        parts = (layouts.scrolling(inside), 1), buttons
        layouts.column(*parts, on=self, spacing=10, margins=(14, 14, 8, 12))
        self.resize(380, 560)
        # Over the sidebar, so that the pictures stay in sight.
        self.move(workspace.window().geometry().topLeft())
        workspace.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a field's text, and must not close the dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _follow(self) -> None:
        page = self._workspace.page
        if self.form and self.form.page is page:
            return
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self.form = LabelsForm(page)
        self._holder.insertWidget(0, self.form)


class _Words(Text):
    """Text that may hold LaTeX. A formula that is not valid yet stays out of the picture."""

    def from_text(self, text: str) -> str:
        require_valid_formulas(text)
        return text


class _Numbers(Text):
    def to_text(self, value: Any) -> str:
        return ", ".join(map(typed, value or ()))

    def from_text(self, text: str) -> Any:
        return read_numbers(text) if text.strip() else None


class LabelsForm(Form):
    """The labels of one of the plots that a page is showing."""

    def __init__(self, page: LabPage) -> None:
        super().__init__(page.editor)
        self.page = page
        self._plots: list[tuple[str, int, Plot]] = []  # figure's name, panel, and plot
        self._titles: list[str] = []
        self._built_for: Hashable = None
        self._inside: Form | None = None
        self.plot_list = ComboBox()
        self.plot_list.setAccessibleName(translate_now("Plot"))
        label = plain_label(translate_now("Plot"), wrap=False)
        label.setMinimumWidth(LABEL_WIDTH + 2)
        self.add(layouts.side_by_side(label, (self.plot_list, 1)))
        self.plot_list.activated.connect(self._refresh)
        # Connected before any control inside, so that none hears of a note that has gone.
        self.editor.changed.connect(self._refresh)
        self.editor.framed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        """List the plots on show, and build the fields anew if other ones are needed."""
        editor, result = self.editor, self.editor.result
        self._plots, titles = [], []
        for pane, main in ((self.page.main, True), (self.page.side, False)) if result else ():
            assert result
            figure = chosen(editor.document.lab, result, editor.view, main)
            plots = pane.canvas.chart_grid.plots
            for index, plot in enumerate(plots):
                self._plots.append((figure.name, index, plot))
                titles.append(say(figure.title) + (f" {index + 1}" if len(plots) > 1 else ""))
        if titles != self._titles:
            self._titles = titles
            self.plot_list.clear()
            self.plot_list.addItems(titles)
        if not (self._plots and result):
            return
        figure_name, panel, plot = self._plots[self.plot_list.currentIndex()]
        notes = len(editor.view.labels.of(figure_name).panel(panel).annotations)
        shape = figure_name, panel, plot, plot.chart.axes, notes, len(result.runs)
        if shape != self._built_for:
            self._built_for = shape
            if self._inside:
                editor.dismiss(self._inside)
            self._inside = self.add(_PlotFields(self.page, figure_name, panel, plot))


class _PlotFields(Form):
    def __init__(self, page: LabPage, figure: str, panel: int, plot: Plot) -> None:
        super().__init__(editor := page.editor)
        self._figure, self._panel, self._plot, chart = figure, panel, plot, plot.chart
        title = self._field(
            _Words,
            "title",
            setting_of(FigureLabels, "title"),
            lambda: self._labels.of(figure).title,
            lambda text: self._labels.with_title(figure, text),
        )
        title.field.setPlaceholderText(translate_now("Words, and $LaTeX$"))
        for name in ("x_label", "y_label") if chart.axes else ():
            field = self._panel_field(_Words, name, PanelLabels)
            field.field.setPlaceholderText(say(getattr(chart, name)))
        if takes_limits(chart):
            limits = self._panel_field(_Numbers, "limits", PanelLabels)
            limits.field.setPlaceholderText(", ".join(number(side, 3) for side in chart.box))
        for index in range(len(editor.result.runs) if editor.result else 0):
            self._add_run_name(index)
        for path in ("view.labels.legend", "view.labels.colour_bar"):
            self.add(Switch(editor, path))
        if hasattr(editor.view, "field"):
            self.add(Switch(editor, "view.field"))
        for index in range(len(self._own.annotations)):
            self._add_annotation(index)
        self.add_text = button(tr("Add text"), act=lambda: self._annotate(arrow=False))
        self.add_arrow = button(tr("Add an arrow"), act=lambda: self._annotate(arrow=True))
        self.add(layouts.side_by_side(self.add_text, self.add_arrow))
        self.add(plain_label(tr("Drag text, or either end of an arrow, on the picture."), "muted"))

    @property
    def _labels(self) -> Labels:
        labels: Labels = self.editor.view.labels
        return labels

    @property
    def _own(self) -> PanelLabels:
        return self._labels.of(self._figure).panel(self._panel)

    def _field(
        self,
        kind: type[Text],
        name: str,
        setting: Setting,
        read: Callable[[], Any],
        labels_with: Callable[[Any], Labels],
    ) -> Text:
        control = kind(
            self.editor,
            f"view.labels.{name}",
            setting=setting,
            read=read,
            write=lambda value: {"view.labels": labels_with(value)},
        )
        control.label.setMinimumWidth(LABEL_WIDTH)
        return self.add(control)

    def _panel_field(self, kind: type[Text], path: str, record: type) -> Text:
        """A field for the value at a path in this panel's labels, which `record` declares."""

        def labels_with(value: Any) -> Labels:
            own = with_value(self._own, path, value)
            if path == "limits" and not fits_log_axes(own, self._plot.chart):
                raise InputError(tr("limits must be above 0 on a logarithmic axis."))
            return self._labels.with_panel(self._figure, self._panel, own)

        setting = setting_of(record, path.rpartition(".")[2])
        # `editor.value` must find the path's owner, so the control's own name has no dots.
        name = path.replace(".", "_")
        return self._field(kind, name, setting, lambda: value_at(self._own, path), labels_with)

    def _add_run_name(self, index: int) -> None:
        self._field(
            _Words,
            f"run_name_{index}",
            Setting(tr("Run {number}", number=index + 1), tr("Its name in the legend.")),
            lambda: self._labels.run_name(index),
            lambda name: self._labels.with_run_name(index, name),
        )

    def _add_annotation(self, index: int) -> None:
        def remove() -> None:
            notes = self._own.annotations
            self._set_annotations(notes[:index] + notes[index + 1 :])

        self.column.addSpacing(6)
        text = self._panel_field(_Words, f"annotations.{index}.text", Annotation)
        text.row.addWidget(button(tr("Remove"), act=remove))
        for end in ("at", "to"):
            self._panel_field(_Numbers, f"annotations.{index}.{end}", Annotation)

    def _annotate(self, arrow: bool) -> None:
        """A new note near the plot's middle, a little below the last so that both can be seen."""
        viewport, notes = self._plot.viewport, self._own.annotations

        def point(across: float, down: float) -> tuple[float, float]:
            pixel = across * viewport.width, (down + 0.08 * (len(notes) % 6)) * viewport.height
            here, beside = viewport.points([pixel, (pixel[0] + 1, pixel[1] + 1)])
            x, y = map(rounded, here, abs(beside - here))
            return x, y

        text, tip = ("", point(0.5, 0.4)) if arrow else (translate_now("Text"), None)
        self._set_annotations((*notes, Annotation(text, point(0.65, 0.25), tip)))

    def _set_annotations(self, annotations: tuple[Annotation, ...]) -> None:
        try:
            own = replace(self._own, annotations=annotations)
        except InputError as error:
            self.editor.report(error)
            return
        self.editor.change({"view.labels": self._labels.with_panel(self._figure, self._panel, own)})
