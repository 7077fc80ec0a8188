"""The dialog that shows how a table was read, and lets the user choose its columns."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.opened import OpenedTable, Reader
from gdviz.model.labs.fitting.source import rows_in_use
from gdviz.model.labs.fitting.targets import likely_classes, suiting_target
from gdviz.model.tables import RawTable, Selection
from gdviz.render.text.language import say, translate_now
from gdviz.ui.dialogs.tables.columns import ColumnChooser, choosable_names
from gdviz.ui.dialogs.tables.options import OptionsForm
from gdviz.ui.jobs import Jobs
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label, tell

MOST_NOTES = 12


class TablePreview(QDialog):
    """Without a `reader`, the table cannot be read in another way. Closing cancels the reading.

    The problem `before` it decides whether a target of whole numbers is classified.
    """

    chosen = Signal(object, object)  # the OpenedTable, and the Selection from it

    def __init__(
        self, parent: QWidget, jobs: Jobs, title: str, reader: Reader | None, before: FitProblem
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(say(title))
        self._jobs, self._reader, self._kind = jobs, reader, object()
        self._before = before
        self._opened: OpenedTable | None = None
        self._selection: Selection | None = None
        self.columns, self.options = ColumnChooser(), OptionsForm()
        self.notes, self.status = plain_label(role="muted"), plain_label()
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(translate_now("Progress"))
        self.use = button(
            translate_now("Fit"),
            translate_now("Fit the target from these features."),
            self._use,
            "primary",
        )
        self.use.setDefault(True)
        self.cancel = button(
            translate_now("Cancel"),
            translate_now("Stop reading, and leave the lab as it is."),
            self.reject,
        )

        buttons = layouts.row((self.status, 1), self.cancel, self.use, spacing=8)
        parts = (self.columns, 1), self.notes, self.options, self.progress, buttons
        layouts.column(*parts, on=self, spacing=12, margins=(16, 14, 16, 14))
        self.options.setVisible(bool(reader))
        self.resize(860, 540)

        self.options.changed.connect(self.read)
        self.columns.changed.connect(self._select)
        self.finished.connect(self._stop)
        jobs.progressed.connect(self._show_progress)

    def read(self) -> None:
        reader, options = self._reader, self.options.options
        assert reader
        self.columns.setEnabled(False)
        self.notes.clear()
        self._work(
            translate_now("Reading…"),
            lambda progress: OpenedTable(reader(options, progress), reader, options),
            lambda opened: self.show_opened(opened, self.columns.target, self.columns.features),
        )

    def show_opened(self, opened: OpenedTable, target: str, features: tuple[str, ...]) -> None:
        """The choice of columns stands if the table has them."""
        self._opened, raw = opened, opened.raw
        if not {target, *features} <= set(choosable_names(raw)):
            target, features = self._default_columns(raw)
        self.options.show_options(opened.options, raw.worksheets)
        self.notes.setText(say(joined(raw.notes[:MOST_NOTES])))
        self.columns.setEnabled(True)
        self.columns.show_table(raw, target, features)

    def _default_columns(self, raw: RawTable) -> tuple[str, tuple[str, ...]]:
        """Classes are the target where the lab classifies, or the numbers are too few to fit."""
        classify = self._before.classes or len(raw.usable_names) < 2
        try:
            return raw.choose(likely_classes(raw) if classify else None)
        except InputError:
            return "", ()

    def _select(self) -> None:
        assert self._opened
        raw, target, features = self._opened.raw, self.columns.target, self.columns.features

        def select(progress: Progress) -> tuple[Selection, FitProblem]:
            # With no feature to choose, the raw's own complaint says why.
            if not features and set(raw.usable_names) - {target}:
                raise InputError(translate_now("Tick at least one feature."))
            selection = raw.select(target or None, features or None)
            problem = suiting_target(FitProblem().on(selection), self._before)
            _ = problem.definition, selection.table.digest
            return selection, problem

        self._work(translate_now("Checking the rows…"), select, self._show_selection)

    def _show_selection(self, checked: tuple[Selection, FitProblem]) -> None:
        selection, problem = checked
        self._selection, text = selection, rows_in_use(selection.table.rows, selection.dropped)
        if problem.classes:
            text = joined([text, tr("Classes: {count}.", count=len(problem.classes.labels))])
        self._say(text, "warning" if selection.dropped else "good")
        self.use.setText(translate_now("Classify") if problem.classes else translate_now("Fit"))
        self.use.setEnabled(True)

    def _work(self, label: str, work: Callable[[Progress], Any], done: Callable[..., None]) -> None:
        self._stop()
        self.use.setEnabled(False)
        self._say(label, "muted")
        self.progress.setValue(0)
        self.progress.show()
        self._jobs.submit(
            self._kind, work, done, lambda error: self._say(error.message, "bad"), queue="tables"
        )

    def _stop(self) -> None:
        self._jobs.cancel(self._kind)

    def _say(self, text: str, role: str) -> None:
        tell(self.status, text, role)
        self.progress.hide()

    def _show_progress(self, kind: Hashable, share: float) -> None:
        if kind is self._kind:
            self.progress.setValue(int(1000 * share))

    def _use(self) -> None:
        self.accept()
        self.chosen.emit(self._opened, self._selection)
