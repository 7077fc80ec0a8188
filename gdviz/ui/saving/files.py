"""Opening and saving scenes, and asking before unsaved work is lost."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from gdviz.export import atomic
from gdviz.export.options import Options
from gdviz.model import scene_file
from gdviz.model.arrays import Progress
from gdviz.model.document import Document
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons import file as lesson_file
from gdviz.plots.language import tr
from gdviz.ui import recent
from gdviz.ui.dialogs import ask_to_open, save_or_discard
from gdviz.ui.exporting.subject import Subject, ask_where, export_to
from gdviz.ui.jobs import Cancelled
from gdviz.ui.saving.saved import Saved
from gdviz.ui.waiting import reporting, wait_for, wait_to_open

if TYPE_CHECKING:
    from gdviz.ui.window import Window

TABLE_PATTERNS = "*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"
QUICK_PICTURE = Options(size=(1920, 1080), dpi=225)


class Files(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.saved: dict[str, Saved] = {}
        self._export_options: dict[str, Options] = {}

    @property
    def front_path(self) -> Path | None:
        """The file of the scene on show. A lesson's scene has none."""
        return None if self._window.page.editor.on_loan else self.path(self._window.lab)

    def path(self, lab: str) -> Path | None:
        return self.saved[lab].file_for(self._window.pages[lab].editor.document)

    def unsaved(self, lab: str) -> bool:
        if lab in self._window.pages:
            return self.saved[lab].lacks(self._window.pages[lab].editor.document)
        autosave = self._window.autosave
        return bool(autosave and lab in autosave.dormant and autosave.dormant[lab].unsaved)

    def choose_and_open(self) -> None:
        patterns = f"*{scene_file.SUFFIX} *{lesson_file.SUFFIX} {TABLE_PATTERNS}"
        if path := ask_to_open(self._window, tr("Scenes, lessons and tables"), patterns):
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a scene, a lesson or a table. If it is faulty, the work on show stays as it is."""
        window, path = self._window, path.absolute()
        if lesson_file.is_lesson_file(path):
            window.lessons.open(path)
            return
        with reporting(window):
            if scene_file.is_scene_file(path):
                document = wait_to_open(window, path, _checked_scene)
                if not self.replace(document):
                    return
                self._mark(document.lab, Saved.of(document, path))
            else:
                from gdviz.ui.tables.opening import open_table

                open_table(window, path)
            recent.remember(path, reopens=True)

    def replace(self, document: Document) -> bool:
        """Put something new in its lab, if the work there may go, and say whether that happened."""
        if not self.may_lose(document.lab):
            return False
        self._window.open(document)
        # It is no edit of the file that was open, and Save must not put it there.
        self._mark(document.lab, Saved(self.saved[document.lab].document))
        return True

    def paste_table(self) -> None:
        from gdviz.ui.tables.opening import paste_table

        with reporting(self._window):
            paste_table(self._window)

    def save(self, ask: bool = False) -> bool:
        """Save the lab in front, and say whether that happened."""
        window, lab = self._window, self._window.lab
        document, path = window.page.editor.snapshot(), self.front_path
        if ask or not path:
            path = ask_where(window, "gdviz", self._stem(), path and path.parent)
        text = scene_file.pieces(scene_file.for_sharing(document))
        if not (path and self.save_text(window, path, text)):
            return False
        if not window.page.editor.on_loan:
            self._mark(lab, Saved.of(document, path))
        return True

    def save_text(self, parent: QWidget, path: Path, text: Iterable[str | bytes]) -> bool:
        return self.write(parent, path, functools.partial(atomic.write, path, text), reopens=True)

    def write(
        self, parent: QWidget, path: Path, work: Callable[[Progress], None], reopens: bool
    ) -> bool:
        """Wait for `work` to write a file, and say whether it did. Trouble shows over `parent`."""
        with reporting(parent):
            try:
                wait_for(parent, tr("Saving {name}…", name=path.name), work)
            except Cancelled:
                self._window.notify(tr("Cancelled. “{name}” was not written.", name=path.name))
                return False
            recent.remember(path, reopens)
            self._window.notify(tr("Saved {name}", name=path.name))
            return True
        return False

    def may_lose(self, lab: str) -> bool:
        """Whether a lab's work may go: it is saved, or the user saves it now or gives it up."""
        if not self.unsaved(lab):
            return True
        self._window.show_lab(lab)
        path = self.path(lab)
        question = (
            tr("Save your changes to {name}?", name=path.name)
            if path
            else tr("Save your work in the {lab} lab?", lab=LAB_TITLES[lab])
        )
        return save_or_discard(self._window, question, self.save)

    def may_close(self) -> bool:
        labs = sorted(LAB_TITLES, key=lambda lab: lab != self._window.lab)
        if not all(map(self.may_lose, labs)):
            return False
        for lab in filter(self.unsaved, labs):
            # Given up, it still reopens as it was left, but as no file's and with no more asking.
            self._mark(lab, Saved.of(self._window.pages[lab].editor.document))
        self._window.show_lab(labs[0])
        return True

    def export(self) -> None:
        from gdviz.ui.exporting.dialog import ExportDialog

        window, lab = self._window, self._window.lab
        window.page.editor.playback.pause()
        options = self._export_options.get(lab, Options())
        dialog = ExportDialog(window, Subject.of(window.page.editor), options, self._stem())
        dialog.finished.connect(lambda: self._export_options.update({lab: dialog.options}))
        dialog.open()

    def save_picture(self) -> None:
        subject = Subject.of(self._window.page.editor)
        if path := ask_where(self._window, "png", self._stem()):
            export_to(self._window, self._window, subject, path, QUICK_PICTURE)

    def copy_picture(self) -> None:
        window = self._window
        draw = functools.partial(Subject.of(window.page.editor).image, QUICK_PICTURE)
        with reporting(window):
            QApplication.clipboard().setImage(wait_for(window, tr("Copying the picture…"), draw))
            window.notify(tr("Copied the picture"))

    def _stem(self) -> str:
        path = self.front_path
        return path.stem if path else self._window.lab

    def _mark(self, lab: str, saved: Saved) -> None:
        self.saved[lab] = saved
        self._window.page_changed.emit()


def _checked_scene(path: Path, progress: Progress) -> Document:
    """Some mistakes show only when the scene is solved."""
    document = scene_file.load(path)
    document.solve(progress)
    progress(1.0)
    return document
