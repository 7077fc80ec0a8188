"""The controls that choose a fit's data."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtWidgets import QPushButton, QWidget

from gdviz.model.labs.fitting.lab import FittingScene, scene_changes
from gdviz.model.labs.fitting.source import GENERATED, SAMPLE_LABELS, Source, rows_in_use
from gdviz.plots.language import say, tr
from gdviz.ui import layouts
from gdviz.ui.controls.bound import Choice, Number, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.editor import Editor
from gdviz.ui.look import plain_label, set_role

if TYPE_CHECKING:
    from gdviz.ui.window import Window

OWN = "own"


class DataControls(Form):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.column.setSpacing(6)
        choice = Choice(
            editor,
            "scene.source.sample",
            self._choices,
            read=lambda: self._scene.source.sample or OWN,
            write=self._choose,
        )
        self.add(choice).label.setMinimumWidth(44)
        self._buttons = layouts.row(self.add(QWidget()))
        self.open = self._button(tr("Open…"), tr("Open a CSV, text or Excel file of your own."))
        self.paste = self._button(tr("Paste"), tr("Use the cells that you have copied."))
        self.columns = self._button(tr("Columns…"), tr("Choose the target and the features."))
        self.rows = self.add(plain_label(role="muted"), lambda: self._scene.source.sample is None)
        generator = self.add(Form(editor), lambda: self._scene.source.sample == GENERATED)
        generator.fold(tr("Rows, noise and outliers"), self._add_generator)
        editor.changed.connect(self._show_rows)
        self._show_rows()

    @property
    def _scene(self) -> FittingScene:
        scene: FittingScene = self.editor.value("scene")
        return scene

    def _choices(self) -> dict[str, str]:
        source = self._scene.source
        return SAMPLE_LABELS if source.sample else {OWN: source.label, **SAMPLE_LABELS}

    def _choose(self, name: str) -> dict[str, Any]:
        window = cast("Window", self.window())
        own_table = not (self._scene.source.sample or self.editor.on_loan)
        if name == OWN or (own_table and not window.files.may_lose(window.lab)):
            return {}
        return self._sampling(Source(name))

    def _sampling(self, source: Source) -> dict[str, Any]:
        return scene_changes(self._scene, self._scene.with_sample(source))

    def _button(self, text: str, tip: str) -> QPushButton:
        button = QPushButton(text)
        button.setToolTip(tip)
        button.setMinimumWidth(60)
        button.setStyleSheet("padding: 4px 2px")
        button.clicked.connect(lambda: self._press(button))
        self._buttons.addWidget(button)
        return button

    def _press(self, button: QPushButton) -> None:
        from gdviz.ui.tables import opening

        actions = {
            self.open: opening.ask_for_table,
            self.paste: opening.paste_table,
            self.columns: opening.choose_columns,
        }
        actions[button](cast("Window", self.window()))

    def _add_generator(self, form: Form) -> None:
        for name in ("rows", "noise", "outliers", "seed"):

            def write(value: float, name: str = name) -> dict[str, Any]:
                source = self._scene.source
                changed: dict[str, Any] = {name: value}
                generator = replace(source.generator, **changed)
                # The picture takes in the new points, instead of holding still as for a drag.
                changes = self._sampling(replace(source, generator=generator))
                return changes | {"view.data_box": None}

            control = Number if name == "seed" else NumberSlider
            form.add(control(self.editor, f"scene.source.generator.{name}", write=write))

    def _show_rows(self) -> None:
        dropped = self._scene.source.dropped
        self.rows.setText(say(rows_in_use(self._scene.problem.table.rows, dropped)))
        set_role(self.rows, "warning" if dropped else "muted")
