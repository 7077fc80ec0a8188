"""Asking for a lesson's file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gdviz.model.lessons.file import SUFFIX, is_lesson_file
from gdviz.plots.language import tr
from gdviz.ui import recent
from gdviz.ui.waiting import message_box

Buttons = QMessageBox.StandardButton


def ask_to_open(parent: QWidget) -> Path | None:
    kinds = f"{tr('Lessons')} (*{SUFFIX});;{tr('All files')} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), str(recent.last_folder()), kinds)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, offer: Path | None) -> Path | None:
    offer = offer or recent.last_folder() / f"lesson{SUFFIX}"
    kind = f"{tr('Lessons')} (*{SUFFIX})"
    name, _ = QFileDialog.getSaveFileName(parent, tr("Save as"), str(offer), kind)
    if not name or is_lesson_file(Path(name)):
        return Path(name) if name else None
    # The file dialog asked about replacing the name as typed, not this one.
    path = Path(name + SUFFIX)
    if path.exists():
        box = message_box(parent, tr("{name} is already there. Replace it?", name=path.name))
        box.setStandardButtons(Buttons.Yes | Buttons.No)
        return path if box.exec() == Buttons.Yes else None
    return path
