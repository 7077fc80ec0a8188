"""Bringing the user's own table into the window, by way of its preview."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gdviz.model.base.messages import no_such_file
from gdviz.model.documents.document import Document
from gdviz.model.labs.fitting.lab import FittingScene, scene_changes
from gdviz.model.labs.fitting.opened import OpenedTable, Reader
from gdviz.model.tables import Selection, read_file, read_text
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.prompts import warn_of_missing_font
from gdviz.ui.dialogs.tables.preview import TablePreview
from gdviz.ui.page.workspace import Workspace

Accept = Callable[[OpenedTable, Selection], None]


def open_table(workspace: Workspace, path: Path) -> None:
    """Preview a file. Nothing changes until the user accepts it."""
    if not path.exists():
        raise no_such_file(path)
    _preview(workspace, str(path), functools.partial(read_file, path))


def paste_table(workspace: Workspace) -> None:
    """Preview the copied cells."""
    if (text := QApplication.clipboard().text()).strip():
        _preview(workspace, "", functools.partial(read_text, text))
    else:
        workspace.notify(translate_now("There is nothing to paste: copy some cells first."))


def choose_columns(workspace: Workspace) -> None:
    """Preview the table in use again, with the user's edits, and without reading it again."""
    editor = workspace.editor
    scene: FittingScene = editor.scene
    before = scene.source.opened
    shown = replace(before, raw=scene.all_columns) if before else OpenedTable(scene.all_columns)

    def accept(opened: OpenedTable, selection: Selection) -> None:
        if opened is shown:
            editor.load(_with_scene(editor.document, scene.with_columns(selection)))
            return
        # It has been read anew, with other options, which starts the fit afresh.
        document = _with_table(workspace, scene.source.file, opened, selection)
        if shown.edited or scene.problem.typed or editor.history.origin.path:
            workspace.replacement_wanted.emit(document)
        else:
            editor.load(document)

    dialog = _dialog(workspace, scene.source.label, shown.reader, accept)
    dialog.show_opened(shown, scene.problem.target, scene.problem.features)


def _preview(workspace: Workspace, file: str, reader: Reader) -> None:
    def accept(opened: OpenedTable, selection: Selection) -> None:
        workspace.show_own_work()
        if not isinstance(workspace.editor.scene, FittingScene):
            workspace.show_lab("regression")
        workspace.replacement_wanted.emit(_with_table(workspace, file, opened, selection))

    _dialog(workspace, Path(file).name or translate_now("Pasted cells"), reader, accept).read()


def _dialog(
    workspace: Workspace, title: str, reader: Reader | None, accept: Accept
) -> TablePreview:
    dialog = TablePreview(workspace, workspace.jobs, title, reader)
    dialog.chosen.connect(accept)
    dialog.open()
    return dialog


def _with_table(
    workspace: Workspace, file: str, opened: OpenedTable, selection: Selection
) -> Document:
    warn_of_missing_font(workspace, *selection.table.names)
    editor = workspace.editor
    return _with_scene(editor.document, editor.scene.with_table(selection, file, opened))


def _with_scene(document: Document, scene: FittingScene) -> Document:
    assert isinstance(document.scene, FittingScene)
    return document.changed(scene_changes(document.scene, scene) | {"view.step": None})
