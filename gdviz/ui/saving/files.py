"""Opening and saving scenes, and asking before unsaved work is lost."""

import contextlib
import functools
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from gdviz.export.options import Options
from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.documents.origin import Origin, file_digest
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.page_setup import PageSetup
from gdviz.model.lessons import file as lesson_file
from gdviz.render.text.language import translate_now
from gdviz.ui import recent
from gdviz.ui.dialogs.exporting.subject import Subject, ask_where, export_to
from gdviz.ui.dialogs.prompts import ask_to_open, confirm, replace_or_save_as, save_or_discard
from gdviz.ui.dialogs.waiting import reporting, wait_for, wait_to_open
from gdviz.ui.dialogs.writing import changed_elsewhere, current_digest, save_text
from gdviz.ui.page.workspace import Workspace

TABLE_PATTERNS = "*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"
QUICK_PICTURE = Options(size=(1920, 1080), dpi=225)


class Files(QObject):
    """What the File menu does to a workspace. Dialogs are imported when wanted, to start sooner."""

    lesson_chosen = Signal(object)  # the Path of a lesson to open

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._export_options: dict[str, Options] = {}
        workspace.replacement_wanted.connect(self.replace)
        workspace.table_wanted.connect(self._bring_table)

    def choose_and_open(self) -> None:
        patterns = f"*{scene_file.SUFFIX} *{lesson_file.SUFFIX} {TABLE_PATTERNS}"
        if path := ask_to_open(
            self._workspace, translate_now("Scenes, lessons and tables"), patterns
        ):
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a scene, a lesson or a table. If it is faulty, the work on show stays as it is."""
        path = path.absolute()
        if lesson_file.is_lesson_file(path):
            self.lesson_chosen.emit(path)
            return
        with reporting(self._workspace):
            if not scene_file.is_scene_file(path):
                from gdviz.ui.dialogs.tables.opening import open_table

                open_table(self._workspace, path)
            elif not self._open_scene(path):
                return
            recent.remember(path, reopens=True)

    def replace(self, document: Document) -> None:
        """Put something new in its lab, if the work there may go."""
        if self.may_lose(document.lab):
            self._workspace.open(document)

    def paste_table(self) -> None:
        """Preview the copied cells, or open the copied file."""
        from gdviz.ui.dialogs.tables.opening import paste_table

        copied = QApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in copied.urls() if url.isLocalFile()] if copied else []
        if files:
            self.open(Path(files[0]))
        else:
            paste_table(self._workspace)

    def save(self, ask: bool = False) -> bool:
        """Save the lab in front, and say whether that happened. `ask` is for Save as."""
        workspace, editor = self._workspace, self._workspace.editor
        document, origin = editor.snapshot(), editor.history.origin
        if document.holds_code:
            with reporting(workspace):
                document.require_no_code()
            return False
        if isinstance(document.scene, FittingScene) and document.scene.hides_edits:
            question = translate_now(
                "Gaps in the data keep some of your edits out of this fit, so the file will not "
                "have them. Save it anyway?"
            )
            if not confirm(workspace, question):
                return False
        written, path = origin.to_write(document), origin.path
        elsewhere = functools.partial(
            ask_where, workspace, "gdviz", self._stem(), path and path.parent
        )
        if ask or not path:
            path = elsewhere()
        elif warning := self._overwrite_warning(written, origin, path):
            path = replace_or_save_as(workspace, warning, path, elsewhere)
        text = scene_file.pieces(written)
        if not path or (digest := save_text(workspace, workspace.notify, path, text)) is None:
            return False
        if not editor.in_lesson:
            origin.record_save(document, path, digest)
            workspace.changed.emit()
        return True

    def may_lose(self, lab: str) -> bool:
        """Ask to save a lab's unsaved work. False if the user cancels, or if saving fails."""
        workspace = self._workspace
        if not workspace.unsaved(lab):
            return True
        workspace.show_lab(lab)
        path = workspace.history(lab).origin.path
        question = (
            translate_now("Save your changes to {name}?", name=path.name)
            if path
            else translate_now("Save your work in the {lab} lab?", lab=LAB_TITLES[lab])
        )
        return not workspace.unsaved(lab) or save_or_discard(workspace, question, self.save)

    def may_close(self) -> bool:
        workspace = self._workspace
        labs = sorted(LAB_TITLES, key=lambda lab: lab != workspace.lab)
        if not all(map(self.may_lose, labs)):
            return False
        workspace.show_lab(labs[0])
        # Work that was given up still reopens as it was left, with no more asking.
        for history in map(workspace.history, filter(workspace.unsaved, labs)):
            history.origin.give_up(history.document)
        return True

    def export(self) -> None:
        from gdviz.ui.dialogs.exporting.dialog import ExportDialog

        workspace, lab, editor = self._workspace, self._workspace.lab, self._workspace.editor
        editor.playback.pause()
        options = replace(self._export_options.get(lab, Options()), predict=editor.predicting)
        if options.kind == "still":
            with contextlib.suppress(InputError):  # A scene may ask for too many pixels.
                usual = {name: getattr(Options(), name) for name in (*vars(PageSetup()), "paper")}
                options = replace(options, **usual | editor.view.page.choices())
        dialog = ExportDialog(
            workspace, workspace.jobs, workspace.notify, self._subject(), options, self._stem()
        )

        def remember() -> None:
            self._export_options[lab] = dialog.options
            if dialog.options.kind == "still":
                editor.change({"view.page": dialog.options.page_choices()})

        dialog.finished.connect(remember)
        dialog.labels_wanted.connect(self.label)
        dialog.open()

    def label(self) -> None:
        """Open the dialog for the figure's title, axes and notes."""
        from gdviz.ui.dialogs.labels import LabelsDialog

        shown = (each for each in self._workspace.findChildren(LabelsDialog) if each.isVisible())
        dialog = next(shown, None) or LabelsDialog(self._workspace)
        dialog.show()
        dialog.activateWindow()

    def _subject(self) -> Subject:
        """What is on show, with the very region that the main picture shows."""
        page = self._workspace.page
        # Until the scene is solved, the canvas still shows the one before.
        boxes = page.main.canvas.widened_boxes() if page.editor.current_result else None
        return Subject.of(page.editor, boxes)

    def save_picture(self) -> None:
        workspace = self._workspace
        subject = self._subject()
        if path := ask_where(workspace, "png", self._stem()):
            export_to(workspace, workspace.notify, subject, path, QUICK_PICTURE)

    def copy_picture(self) -> None:
        workspace = self._workspace
        draw = functools.partial(self._subject().image, QUICK_PICTURE)
        with reporting(workspace):
            QApplication.clipboard().setImage(
                wait_for(workspace, translate_now("Copying the picture…"), draw)
            )
            workspace.notify(translate_now("Copied the picture"))

    def _open_scene(self, path: Path) -> bool:
        workspace = self._workspace
        document, digest = wait_to_open(workspace, path, _checked_scene)
        if workspace.unsaved(document.lab):
            if not self.may_lose(document.lab):
                return False
            if current_digest(workspace, path) != digest:  # The user has just saved to this file.
                document, digest = wait_to_open(workspace, path, _checked_scene)
        workspace.open(document, Origin.of_file(document, path, digest))
        return True

    def _overwrite_warning(self, written: Document, origin: Origin, path: Path) -> str:
        """A warning if saving would overwrite outside changes or drop table data, or else ""."""
        if warning := changed_elsewhere(self._workspace, path, origin.contents.digest):
            return warning
        if origin.shrinks_table(written):
            return translate_now(
                "{name} has columns or rows that this fit leaves out because of gaps. "
                "Replacing it would lose them.",
                name=path.name,
            )
        return ""

    def _bring_table(self, how: str) -> None:
        from gdviz.ui.dialogs.tables.opening import choose_columns

        if how == "columns":
            choose_columns(self._workspace)
        elif how == "paste":
            self.paste_table()
        elif path := ask_to_open(self._workspace, translate_now("Tables"), TABLE_PATTERNS):
            self.open(path)

    def _stem(self) -> str:
        path = self._workspace.editor.history.origin.path
        return path.stem if path else self._workspace.lab


def _checked_scene(path: Path, progress: Progress) -> tuple[Document, str]:
    """A scene and its file's digest. Some mistakes show only when the scene is solved."""
    digest, document = file_digest(path), scene_file.load(path)
    document.solve(progress)
    progress(1.0)
    return document, digest
