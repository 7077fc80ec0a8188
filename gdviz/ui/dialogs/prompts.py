"""The questions that more than one part of the window asks: which file, and whether to save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gdviz.render.text.language import (
    LANGUAGES,
    NO_HANGUL,
    current_language,
    lacks_hangul,
    say,
    translate_now,
)
from gdviz.ui import recent
from gdviz.ui.dialogs.waiting import message_box

Buttons = QMessageBox.StandardButton


def ask_to_open(parent: QWidget, kind: str, patterns: str) -> Path | None:
    everything = translate_now("All files")
    kinds = f"{kind} ({patterns});;{everything} (*)"
    name, _ = QFileDialog.getOpenFileName(
        parent, translate_now("Open"), str(recent.last_folder()), kinds
    )
    return Path(name) if name else None


def ask_to_save(parent: QWidget, kind: str, suffix: str, offer: Path) -> Path | None:
    """A relative `offer` is made in the folder last used."""
    offered, kinds = str(recent.last_folder() / offer), f"{say(kind)} (*{suffix})"
    name, _ = QFileDialog.getSaveFileName(parent, translate_now("Save as"), offered, kinds)
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    # The file dialog asked about replacing the name as typed, not this one.
    path = Path(name + suffix)
    return path if not path.exists() or may_replace(parent, path) else None


def may_replace(parent: QWidget, taken: Path) -> bool:
    question = translate_now("{name} is already there. Replace it?", name=taken.name)
    return confirm(parent, question)


def confirm(parent: QWidget, question: str) -> bool:
    return _answer(parent, question, Buttons.Yes | Buttons.No, Buttons.No) == Buttons.Yes


def save_or_discard(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Whether unsaved work may go: the user saves it now, or gives it up."""
    buttons = Buttons.Save | Buttons.Discard | Buttons.Cancel
    answer = _answer(parent, question, buttons, Buttons.Save)
    return save() if answer == Buttons.Save else answer == Buttons.Discard


def replace_or_save_as(
    parent: QWidget, warning: str, path: Path, ask_where: Callable[[], Path | None]
) -> Path | None:
    """Where to save when replacing `path` would lose something: there still, elsewhere, or not."""
    box = message_box(parent, warning)
    box.setStandardButtons(Buttons.Save | Buttons.Yes | Buttons.Cancel)
    box.button(Buttons.Save).setText(translate_now("Save as…"))
    box.button(Buttons.Yes).setText(translate_now("Replace"))
    box.setDefaultButton(Buttons.Save)
    answer = box.exec()
    return ask_where() if answer == Buttons.Save else path if answer == Buttons.Yes else None


def _answer(parent: QWidget, question: str, buttons: Buttons, usual: Buttons) -> int:
    box = message_box(parent, question)
    box.setStandardButtons(buttons)
    box.setDefaultButton(usual)
    return box.exec()


def warn_of_missing_font(window: QWidget, *names: str) -> None:
    """Say so if the interface or any of these `names` is in Korean, and no font has Hangul."""
    if lacks_hangul(LANGUAGES[current_language()], *names):
        message_box(window, NO_HANGUL).open()
