"""Controls for a race: adding and removing runners, picking one to edit, and tuning them all."""

import functools
from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.documents.document import Document
from gdviz.model.labs.race import (
    MOST_RUNNERS,
    RaceResult,
    RaceScene,
    adding_runner,
    in_focus,
    removing_runner,
    runner_name,
    tuned,
)
from gdviz.render.text.language import say, translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, explained, plain_label, plain_tip, tool_button
from gdviz.ui.widgets.look import current_theme
from gdviz.ui.widgets.swatch import SIDE, run_icon

# Beyond this many runners, their buttons need the whole row.
ROOM_FOR_HEADING = 5
ANOTHER_OPTIMIZER = tr("Race another optimizer")


class AddRunner(QToolButton):
    """Adds the runner that `newcomer` gives or, by default, one with another optimizer."""

    def __init__(
        self,
        editor: Editor,
        label: str = ANOTHER_OPTIMIZER,
        newcomer: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self._editor = editor
        self.setText("+")
        self.setAccessibleName(say(label))
        self.setToolTip(
            translate_now("{action}, up to {most} in all.", action=label, most=MOST_RUNNERS)
        )
        self.clicked.connect(
            lambda: editor.change(adding_runner(editor.scene, editor.view, newcomer()))
        )
        editor.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(len(self._editor.scene.runners) < MOST_RUNNERS)


class RaceBar(QWidget):
    """A button for each runner, which brings it into focus for the controls below."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._job = (editor, "tune")
        self._tuning: RaceScene | None = None
        self._shown: Hashable = None
        fair = translate_now(
            "Give every runner its best rate, by the same sweep, so that the race is fair."
        )
        self.tune = button(translate_now("Tune"), fair, self._toggle_tuning)
        self.remove = tool_button(
            "−",
            translate_now("Remove the runner"),
            translate_now("Take the chosen runner out of the race."),
        )
        self.runners = [QToolButton() for _ in range(MOST_RUNNERS)]
        self._group = QButtonGroup(self)

        self._heading = plain_label(translate_now("Race"), wrap=False)
        self._heading.setContentsMargins(0, 0, 8, 0)
        for index, runner in enumerate(self.runners):
            self._group.addButton(runner, index)
            runner.setCheckable(True)
            runner.setMinimumWidth(SIDE + 2)
        actions = self.tune, 8, self.remove
        layouts.row(self._heading, *self.runners, layouts.STRETCH, *actions, on=self, spacing=0)

        self._group.idClicked.connect(lambda index: editor.change({"view.focus": index}))
        self.remove.clicked.connect(
            lambda: editor.change(removing_runner(editor.scene, editor.view))
        )
        editor.changed.connect(self._follow)
        self._follow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown:
            self._follow()

    def _follow(self) -> None:
        scene, view, theme = self._editor.scene, self._editor.view, current_theme()
        if self._tuning not in (None, scene):
            # Rates tuned for a scene that has since changed would undo that change.
            self._stop_tuning()
        ascend, focus = getattr(scene, "ascend", False), in_focus(scene, view)
        names = tuple(runner_name(method, ascend) for method in scene.methods)
        if self._shown == (names, focus, view.hidden, theme):
            return
        self._shown = (names, focus, view.hidden, theme)
        for index, runner in enumerate(self.runners):
            runner.setVisible(index < len(names))
        for index, (runner, name) in enumerate(zip(self.runners, names, strict=False)):
            runner.setIcon(run_icon(theme, index, index in view.hidden))
            explained(runner, name, plain_tip(translate_now("Edit and follow {name}.", name=name)))
        self._heading.setVisible(len(names) <= ROOM_FOR_HEADING)
        self.runners[focus].setChecked(True)

    def _toggle_tuning(self) -> None:
        if self._tuning:
            self._stop_tuning()
            return
        self._tuning = self._editor.scene
        self.tune.setText(translate_now("Stop"))
        work = functools.partial(_tuned, self._editor.document)
        self._editor.jobs.submit(self._job, work, self._finish, self._fail, queue="tune")

    def _stop_tuning(self) -> None:
        self._editor.jobs.cancel(self._job)
        self._tuning = None
        self.tune.setText(translate_now("Tune"))

    def _finish(self, scene: RaceScene) -> None:
        self._stop_tuning()
        self._editor.change({"scene": scene})

    def _fail(self, error: InputError) -> None:
        self._stop_tuning()
        self._editor.report(error)


def _tuned(document: Document, progress: Progress) -> RaceScene:
    result = document.solve(lambda _: progress(0))
    assert isinstance(result, RaceResult)
    return tuned(result, progress)
