"""The one Export dialog: choices on the left, and on the right what they will give."""

import functools

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QStackedWidget, QWidget

from gdviz.export.animation import frame_count, length_of
from gdviz.export.options import Options
from gdviz.figures.figure import chosen, offered
from gdviz.model.base.messages import InputError, number
from gdviz.model.base.numbers import typed
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.exporting.form import ExportForm
from gdviz.ui.dialogs.exporting.preview import PicturePreview, preview
from gdviz.ui.dialogs.exporting.subject import Subject, ask_where, export_to
from gdviz.ui.dialogs.writing import Notify
from gdviz.ui.jobs import Jobs
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, explained, plain_label, tell
from gdviz.ui.widgets.fields import CodeBox

FORM_WIDTH = 310
PREVIEW_SIZE = QSize(720, 520)
CENTIMETRES_AN_INCH = 2.54


class ExportDialog(QDialog):
    labels_wanted = Signal()

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        notify: Notify,
        subject: Subject,
        options: Options,
        stem: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate_now("Export"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._jobs, self._notify = jobs, notify
        self._subject, self._stem = subject, stem
        self.options = options
        self.form = ExportForm(options, self._plots(), subject.document.view.step)
        self.form.setFixedWidth(FORM_WIDTH)
        self.summary = plain_label()
        self.summary.setFixedWidth(FORM_WIDTH)
        self.picture = PicturePreview()
        self.text = explained(CodeBox(), translate_now("Preview"))
        self.text.setReadOnly(True)
        self._previews = QStackedWidget()
        self._previews.addWidget(self.picture)
        self._previews.addWidget(self.text)
        buttons = QDialogButtonBox()
        self.button = buttons.addButton(
            translate_now("Export…"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.button.setProperty("role", "primary")
        buttons.addButton(translate_now("Close"), QDialogButtonBox.ButtonRole.RejectRole)

        self.labels = button(
            translate_now("Title, axes and notes…"),
            translate_now("Label the figure in the window, and then export it."),
            self._go_to_labels,
        )
        self.labels.setAutoDefault(False)

        left = layouts.column(
            self.form, self.labels, self.summary, layouts.STRETCH, buttons, spacing=14
        )
        layouts.row(left, (self._previews, 1), on=self, spacing=20, margins=(18, 18, 18, 18))
        self.resize(PREVIEW_SIZE + QSize(FORM_WIDTH + 58, 38))

        buttons.accepted.connect(self._export)
        buttons.rejected.connect(self.reject)
        self.form.changed.connect(self._follow)
        self.finished.connect(self._stop_preview)
        self._follow()

    def _go_to_labels(self) -> None:
        self.reject()
        self.labels_wanted.emit()

    def _plots(self) -> dict[str, str]:
        document, result = self._subject.document, self._subject.result
        plots = {"main": translate_now("Main plot"), "all": translate_now("All together")}
        if result:
            main = chosen(document.lab, result, document.view, True)
            figures = offered(document.lab, result, True) + offered(document.lab, result, False)
            plots |= {each.name: each.title for each in figures if each != main}
        return plots

    def _follow(self) -> None:
        try:
            self.options = options = self.form.options()
        except InputError as error:
            self._stop_preview()
            self._complain(error)
            return
        self.button.setEnabled(True)
        self.labels.setVisible(options.kind != "text")
        self._describe()
        room = PREVIEW_SIZE * self.devicePixelRatioF()
        self._jobs.submit(
            (self, "preview"),
            functools.partial(preview, self._subject, options, room),
            functools.partial(self._show_preview, options),
            self._complain,
            queue="preview",
        )

    def _stop_preview(self) -> None:
        self._jobs.cancel((self, "preview"))

    def _show_preview(self, options: Options, shown: str | list[QImage]) -> None:
        assert self._subject.result
        if isinstance(shown, str):
            self.text.setPlainText(shown)
        else:
            seconds = length_of(self._subject.document, self._subject.result, options)
            self.picture.show_images(shown, options, seconds)
        self._previews.setCurrentWidget(self.text if isinstance(shown, str) else self.picture)

    def _describe(self) -> None:
        options, result, text = self.options, self._subject.result, ""
        if options.kind == "still":
            width, height = (side * CENTIMETRES_AN_INCH for side in options.inches)
            text = translate_now(
                "{width} × {height} cm on paper, at {dpi} pixels to the inch.",
                width=number(width, 3),
                height=number(height, 3),
                dpi=number(options.resolution),
            )
        elif options.kind == "animation" and result:
            seconds = length_of(self._subject.document, result, options)
            usual = length_of(self._subject.document, result, Options(plot=options.plot))
            self.form.fields["seconds"].setPlaceholderText(typed(usual))
            text = translate_now(
                "{count} frames in {seconds} seconds. The preview shows only some of them.",
                count=frame_count(seconds, options.fps),
                seconds=number(seconds),
            )
        elif options.kind == "page":
            text = translate_now(
                "One file that plays in any browser, offline, with this lab's main slider."
            )
        tell(self.summary, text, "muted")

    def _complain(self, error: InputError) -> None:
        tell(self.summary, error.message, "bad")
        self.button.setEnabled(False)

    def _export(self) -> None:
        if path := ask_where(self, self.options.format, self._stem):
            if export_to(self, self._notify, self._subject, path, self.options):
                self.accept()
            else:
                self.summary.setText(translate_now("“{name}” was not written.", name=path.name))
