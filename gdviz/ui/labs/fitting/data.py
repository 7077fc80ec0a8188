"""The controls that choose a fit's data."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSlider

from gdviz.model.base.messages import joined
from gdviz.model.documents.origin import drops_own_parts
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import SAMPLES, Source, rows_in_use
from gdviz.model.labs.fitting.targets import takes
from gdviz.model.labs.fitting.view import scene_changes
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label, tell

OWN = "own"


class DataControls(Form):
    replaced = Signal(object)  # a Document with other data, which the user may yet decline
    table_wanted = Signal(str)  # "open", "paste" or "columns"

    scene: FittingScene

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.column.setSpacing(6)
        choice = Choice(
            editor,
            "scene.source.sample",
            self._choices,
            read=lambda: self.scene.source.sample or OWN,
            write=self._choose,
        )
        self.add(choice).label.setMinimumWidth(44)
        self.open = button(
            translate_now("Open…"), translate_now("Open a CSV, text or Excel file of your own.")
        )
        self.paste = button(
            translate_now("Paste"), translate_now("Use the cells that you have copied.")
        )
        self.columns = button(
            translate_now("Columns…"), translate_now("Choose the target and the features.")
        )
        self._requests: dict[Any, str] = {
            self.open: "open",
            self.paste: "paste",
            self.columns: "columns",
        }
        for each in self._requests:
            each.setMinimumWidth(60)
            each.setStyleSheet("padding: 4px 2px")
            each.clicked.connect(self._press)
        self.add(layouts.side_by_side(self.open, self.paste, self.columns))
        self.rows = self.add(plain_label(role="muted"), lambda: self.scene.source.sample is None)
        generator = self.add(Form(editor), self._generator_settings)
        generator.fold(translate_now("Rows, noise and seed"), self._add_generator)
        editor.changed.connect(self._show_rows)
        self._show_rows()

    def _choices(self) -> dict[str, str]:
        source, lab = self.scene.source, self.editor.document.lab
        samples = {
            name: sample.label
            for name, sample in SAMPLES.items()
            if name == source.sample or takes(lab, bool(sample.classes))
        }
        return samples if source.sample else {OWN: source.label, **samples}

    def _generator_settings(self) -> tuple[str, ...]:
        sample = self.scene.source.sample
        return SAMPLES[sample].settings if sample else ()

    def _choose(self, name: str) -> dict[str, Any]:
        return {} if name == OWN else self._sampling(Source(name))

    def _sampling(self, source: Source) -> dict[str, Any]:
        """The changes for built-in data. If it displaces the user's own, it is no mere edit."""
        # The picture takes in the new points, instead of holding still as for a drag.
        changes = scene_changes(self.scene, self.scene.with_sample(source))
        changes["view.data_box"] = None
        document = self.editor.document
        if self.editor.in_lesson or not drops_own_parts(document, document.changed(changes)):
            return changes
        for slider in self.findChildren(QSlider):
            slider.setSliderDown(False)  # A question would take the mouse's release from it.
        self.replaced.emit(document.changed(changes))
        return {}

    def _press(self) -> None:
        self.table_wanted.emit(self._requests[self.sender()])

    def _add_generator(self, form: Form) -> None:
        for name in ("rows", "noise", "outliers", "seed"):

            def write(value: float, name: str = name) -> dict[str, Any]:
                source = self.scene.source
                changed: dict[str, Any] = {name: value}
                generator = replace(source.generator, **changed)
                return self._sampling(replace(source, generator=generator))

            def applies(name: str = name) -> bool:
                return name in self._generator_settings()

            control = Number if name == "seed" else NumberSlider
            form.add(control(self.editor, f"scene.source.generator.{name}", write=write), applies)

    def _show_rows(self) -> None:
        dropped = self.scene.source.dropped
        text = rows_in_use(self.scene.problem.table.rows, dropped)
        if opened := self.scene.source.opened:
            problem = self.scene.problem
            text = joined([*opened.raw.report(problem.target, problem.definition.inputs), text])
        tell(self.rows, text, "warning" if dropped else "muted")
