"""Exporting from the window: what is exported, where to, and the wait."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gdviz.export.animation import frame_paths, length, positions
from gdviz.export.composition import Composition
from gdviz.export.options import FORMATS, Options
from gdviz.export.stills import still_image
from gdviz.export.writing import export
from gdviz.model.arrays import Progress
from gdviz.model.document import Document
from gdviz.model.labs.base import Result
from gdviz.plots.language import say, tr
from gdviz.ui import recent
from gdviz.ui.editor import Editor
from gdviz.ui.jobs import Cancelled
from gdviz.ui.waiting import message_box, reporting, wait_for

if TYPE_CHECKING:
    from gdviz.ui.window import Window


@dataclass
class Subject:
    """A document at one moment. Its result is the editor's, unless that has yet to catch up."""

    document: Document
    result: Result | None

    @classmethod
    def of(cls, editor: Editor) -> "Subject":
        current = editor.result and editor.result.scene == editor.document.scene
        return cls(editor.snapshot(), editor.result if current else None)

    def solved(self, progress: Progress) -> Result:
        self.result = self.result or self.document.solve(lambda share: progress(0.0))
        return self.result

    def image(self, options: Options, progress: Progress) -> QImage:
        with Composition(self.document, self.solved(progress), options, progress) as composition:
            return still_image(composition)


def ask_where(parent: QWidget, format: str, stem: str, folder: Path | None = None) -> Path | None:
    chosen = FORMATS[format]
    offer = (folder or recent.last_folder()) / (stem + chosen.suffix)
    kind = f"{say(chosen.label)} (*{chosen.suffix})"
    name, _ = QFileDialog.getSaveFileName(parent, tr("Save as"), str(offer), kind)
    if not name or name.lower().endswith(chosen.suffix):
        return Path(name) if name else None
    # The file dialog asked about replacing the name as typed, not this one.
    path = Path(name + chosen.suffix)
    return path if _may_replace(parent, [path]) else None


def export_to(
    window: "Window", parent: QWidget, subject: Subject, path: Path, options: Options
) -> bool:
    """Write a file, with a progress bar over `parent`, and say whether that happened."""

    def write(progress: Progress) -> None:
        export(subject.document, subject.solved(progress), path, options, progress)

    with reporting(parent):
        if options.format == "frames" and subject.result:
            steps = subject.result.steps
            count = len(positions(steps, length(options, steps), options.fps))
            if not _may_replace(parent, frame_paths(path, count)):
                return False
        try:
            wait_for(parent, tr("Writing {name}…", name=path.name), write)
        except Cancelled:
            window.notify(tr("Cancelled. “{name}” was not written.", name=path.name))
            return False
        recent.remember(path, reopens=options.format == "gdviz")
        window.notify(tr("Saved {name}", name=path.name))
        return True
    return False


def _may_replace(parent: QWidget, paths: list[Path]) -> bool:
    there = next((path for path in paths if path.exists()), None)
    if not there:
        return True
    box = message_box(parent, tr("{name} is already there. Replace it?", name=there.name))
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    return box.exec() == QMessageBox.StandardButton.Yes
