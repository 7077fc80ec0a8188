"""Bringing the user's own table into the window, by way of its preview."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from gdviz.model.document import Document
from gdviz.model.labs.fitting.lab import FittingScene, scene_changes
from gdviz.model.messages import no_such_file
from gdviz.model.tables import Selection, read_file, read_text
from gdviz.plots.language import tr
from gdviz.ui.dialogs import ask_to_open
from gdviz.ui.help import warn_of_missing_font
from gdviz.ui.labs.fitting_shared import Opened, Reader, Shared
from gdviz.ui.saving.files import TABLE_PATTERNS
from gdviz.ui.tables.preview import TablePreview

if TYPE_CHECKING:
    from gdviz.ui.window import Window


def ask_for_table(window: "Window") -> None:
    if path := ask_to_open(window, tr("Tables"), TABLE_PATTERNS):
        window.files.open(path)


def open_table(window: "Window", path: Path) -> None:
    """Preview a file. Nothing changes until the user accepts it."""
    if not path.exists():
        raise no_such_file(path)
    _preview(window, path.name, functools.partial(read_file, path))


def paste_table(window: "Window") -> None:
    """Preview the copied cells, or the copied file."""
    copied = QApplication.clipboard().mimeData()
    files = [url.toLocalFile() for url in copied.urls() if url.isLocalFile()] if copied else []
    if files:
        window.files.open(Path(files[0]))
    elif (text := QApplication.clipboard().text()).strip():
        _preview(window, "", functools.partial(read_text, text))
    else:
        window.notify(tr("There is nothing to paste: copy some cells first."))


def choose_columns(window: "Window") -> None:
    """Preview the table in use again, without reading it again."""
    scene = window.page.editor.scene
    opened = Shared.of(window).opened(scene)

    def accept(chosen: Opened, selection: Selection) -> None:
        window.page.editor.load(
            _with_scene(window, scene.with_columns(selection))
            if chosen is opened
            else _with_table(window, scene.source.name, chosen, selection)
        )

    dialog = _dialog(window, scene.source.label, opened.reader, accept)
    dialog.show_opened(opened, scene.problem.target, scene.problem.features)


def _preview(window: "Window", name: str, reader: Reader) -> None:
    def accept(opened: Opened, selection: Selection) -> None:
        window.lessons.leave()
        if not isinstance(window.page.editor.scene, FittingScene):
            window.show_lab("regression")
        window.files.replace(_with_table(window, name, opened, selection))

    _dialog(window, name or tr("Pasted cells"), reader, accept).read()


def _dialog(
    window: "Window", title: str, reader: Reader | None, accept: Callable[[Opened, Selection], None]
) -> TablePreview:
    dialog = TablePreview(window, window.jobs, title, reader)
    dialog.chosen.connect(accept)
    dialog.open()
    return dialog


def _with_table(window: "Window", name: str, opened: Opened, selection: Selection) -> Document:
    scene = window.page.editor.scene.with_table(selection, name)
    Shared.of(window).keep(scene.source, opened)
    warn_of_missing_font(window, *scene.problem.table.names)
    return _with_scene(window, scene)


def _with_scene(window: "Window", scene: FittingScene) -> Document:
    changes = scene_changes(window.page.editor.scene, scene) | {"view.step": None}
    return window.page.editor.document.changed(changes)
