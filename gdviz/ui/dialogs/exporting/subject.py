"""Exporting from the window: what is exported, where to, and the wait."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from gdviz.export.animation import frame_count, frame_paths, length_of
from gdviz.export.composition import Composition
from gdviz.export.options import FORMATS, Options
from gdviz.export.stills import still_image
from gdviz.export.writing import export
from gdviz.model.base.arrays import Progress
from gdviz.model.base.geometry import Box
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.prompts import ask_to_save, may_replace
from gdviz.ui.dialogs.waiting import reporting, wait_for
from gdviz.ui.dialogs.writing import Notify, write_file
from gdviz.ui.editing.editor import Editor


@dataclass
class Subject:
    """A document at one moment. Its result is the editor's, unless that has yet to catch up."""

    document: Document
    result: Result | None

    @classmethod
    def of(cls, editor: Editor, boxes: Mapping[str, Box] | None = None) -> "Subject":
        """`boxes` are regions to show, by the names of the view's fields that hold them."""
        regions = {f"view.{name}": box for name, box in (boxes or {}).items()}
        return cls(
            editor.snapshot().changed(regions | {"view.predict": editor.predict_first}),
            editor.current_result,
        )

    def solved(self, progress: Progress) -> Result:
        self.result = self.result or self.document.solve(lambda share: progress(0.0))
        return self.result

    def image(self, options: Options, progress: Progress) -> QImage:
        composition = Composition(self.document, self.solved(progress), options, progress)
        return still_image(composition)


def ask_where(parent: QWidget, format: str, stem: str, folder: Path | None = None) -> Path | None:
    chosen = FORMATS[format]
    offer = Path(folder or "", stem + chosen.suffix)
    return ask_to_save(parent, chosen.label, chosen.suffix, offer)


def export_to(
    parent: QWidget, notify: Notify, subject: Subject, path: Path, options: Options
) -> bool:
    """Write a file, with a progress bar over `parent`, and say whether that happened."""

    def write(progress: Progress) -> None:
        export(subject.document, subject.solved(progress), path, options, progress)

    def first_frame_taken(progress: Progress) -> Path | None:
        seconds = length_of(subject.document, subject.solved(progress), options)
        frames = frame_paths(path, frame_count(seconds, options.fps))
        return next(filter(Path.exists, frames), None)

    label = translate_now("Saving {name}…", name=path.name)
    with reporting(parent):
        taken = options.format == "frames" and wait_for(parent, label, first_frame_taken)
        if taken and not may_replace(parent, taken):
            return False
        return write_file(parent, notify, path, write, reopens=options.format == "gdviz")
    return False
