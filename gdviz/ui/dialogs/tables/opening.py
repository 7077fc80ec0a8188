"""Bringing the user's own table into the window, by way of its preview."""

import functools
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gdviz.model.base.messages import no_such_file
from gdviz.model.documents.document import Document
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.opened import OpenedTable, Reader
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import SAMPLES
from gdviz.model.labs.fitting.targets import lab_for, suiting_target, takes
from gdviz.model.labs.fitting.view import scene_changes
from gdviz.model.tables import Selection, read_file, read_text
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.prompts import confirm, warn_of_missing_font
from gdviz.ui.dialogs.tables.preview import TablePreview
from gdviz.ui.dialogs.waiting import reporting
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
            chosen = scene.with_columns(selection)
            if not _may_drop_model(workspace, scene, chosen):
                return
            if chosen.problem.target != scene.problem.target and _show_lab_for(
                workspace, chosen.problem
            ):
                there = workspace.editor.scene.with_problem(chosen.problem, chosen.source)
                document = _with_scene(workspace.editor.document, replace(there, plan=FitOptions()))
                workspace.replacement_wanted.emit(document)
            else:
                editor.load(_with_scene(editor.document, chosen))
            return
        # It has been read anew, with other options, which starts the fit afresh.
        document = _with_table(workspace, scene.source.file, opened, selection)
        moved = workspace.editor is not editor
        if moved or shown.edited or scene.problem.typed or editor.history.origin.path:
            workspace.replacement_wanted.emit(document)
        else:
            editor.load(document)

    dialog = _dialog(workspace, scene.source.label, shown.reader, accept)
    dialog.show_opened(shown, scene.problem.target, scene.problem.features)


def _may_drop_model(workspace: Workspace, scene: FittingScene, chosen: FittingScene) -> bool:
    """Ask before other columns take the place of a model that the user typed."""
    model, sample = scene.problem.model.strip(), scene.source.sample
    if chosen.problem.typed or model in ("", sample and SAMPLES[sample].model):
        return True
    question = translate_now(
        "Your model, {model}, is for other columns. Replace it with a weighted sum of these?",
        model=textwrap.shorten(model, 80, placeholder="…"),
    )
    return confirm(workspace, question)


def _preview(workspace: Workspace, file: str, reader: Reader) -> None:
    def accept(opened: OpenedTable, selection: Selection) -> None:
        workspace.show_own_work()
        workspace.replacement_wanted.emit(_with_table(workspace, file, opened, selection))

    _dialog(workspace, Path(file).name or translate_now("Pasted cells"), reader, accept).read()


def _dialog(
    workspace: Workspace, title: str, reader: Reader | None, accept: Accept
) -> TablePreview:
    dialog = TablePreview(workspace, workspace.jobs, title, reader, _problem_in_front(workspace))

    def use(opened: OpenedTable, selection: Selection) -> None:
        with reporting(workspace):  # The table may not suit what the lab keeps, such as its layers.
            accept(opened, selection)

    dialog.chosen.connect(use)
    dialog.open()
    return dialog


def _with_table(
    workspace: Workspace, file: str, opened: OpenedTable, selection: Selection
) -> Document:
    """The document for a new table, in the lab that suits its target, which comes to the front."""
    texts = (name for names in selection.levels.values() for name in names)
    warn_of_missing_font(workspace, *selection.table.names, *texts)
    _show_lab_for(
        workspace, suiting_target(FitProblem().on(selection), _problem_in_front(workspace))
    )
    editor = workspace.editor
    return _with_scene(editor.document, editor.scene.with_table(selection, file, opened))


def _problem_in_front(workspace: Workspace) -> FitProblem:
    scene = workspace.editor.scene
    return scene.problem if isinstance(scene, FittingScene) else FitProblem()


def _show_lab_for(workspace: Workspace, problem: FitProblem) -> bool:
    """Go to the problem's lab unless the page in front can take it, and say whether it went."""
    editor = workspace.editor
    fits = isinstance(editor.scene, FittingScene) and takes(workspace.lab, bool(problem.classes))
    if fits or editor.in_lesson:
        return False
    workspace.show_lab(lab_for(problem))
    return True


def _with_scene(document: Document, scene: FittingScene) -> Document:
    assert isinstance(document.scene, FittingScene)
    return document.changed(scene_changes(document.scene, scene) | {"view.step": None})
