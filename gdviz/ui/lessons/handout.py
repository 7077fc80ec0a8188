"""Handing a lesson out: in which format, whether with its answers, and where to."""

import functools
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from gdviz.export import atomic
from gdviz.export.handout import PAGE_SUFFIX, write_handout
from gdviz.export.options import Options
from gdviz.model.base.messages import tr
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import Lesson
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.prompts import ask_to_save
from gdviz.ui.dialogs.waiting import reporting
from gdviz.ui.dialogs.writing import Notify, write_file
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, plain_label
from gdviz.ui.widgets.fields import ComboBox

KINDS = {PAGE_SUFFIX: tr("Web page"), file.SUFFIX: tr("gdviz lesson")}


class HandoutDialog(QDialog):
    """The `originals` are files that hold the teacher's own lesson, and are never replaced."""

    def __init__(
        self, parent: QWidget, notify: Notify, lesson: Lesson, originals: Iterable[Path | None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate_now("Hand out"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._notify, self._lesson = notify, lesson
        self._originals = [path for path in originals if path]
        self.kind = explained(ComboBox(), translate_now("Format"))
        self.kind.offer(KINDS)
        self.kind.setCurrentIndex(0)
        self.answers = QCheckBox(translate_now("Include the answers"))
        self.answers.setChecked(True)
        about_kind = translate_now(
            "A web page plays in any browser, with no install. In a gdviz lesson, students can "
            "change every setting."
        )
        about_answers = translate_now("Answers that are left out are nowhere in the file.")
        buttons = QDialogButtonBox()
        self.button = buttons.addButton(
            translate_now("Export…"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.button.setProperty("role", "primary")
        buttons.addButton(translate_now("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self._write)
        buttons.rejected.connect(self.reject)
        layouts.column(
            *(self.kind, plain_label(about_kind, "muted"), 6),
            *(self.answers, plain_label(about_answers, "muted"), 6),
            buttons,
            on=self,
            spacing=8,
            margins=(18, 18, 18, 18),
        )
        self.setMinimumWidth(420)

    def _write(self) -> None:
        suffix = self.kind.currentData()
        if not (path := ask_to_save(self, KINDS[suffix], suffix, Path(f"handout{suffix}"))):
            return
        with reporting(self):
            for original in self._originals:
                atomic.require_other_file(path, original)
            answers = self.answers.isChecked()
            work = functools.partial(write_handout, self._lesson, path, answers, Options())
            if write_file(self, self._notify, path, work, reopens=False):
                self.accept()
