"""The controls that choose a fit's data."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider

from gdviz.model.base.messages import joined, tr
from gdviz.model.documents.origin import drops_own_parts
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import SAMPLES, Source, rows_in_use
from gdviz.model.labs.fitting.targets import takes
from gdviz.model.labs.fitting.view import scene_changes
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import button, plain_label, tell

OWN = "own"
# The list's last entries, which lead to the user's own table.
REQUESTS = {
    "open": tr("Open your own file…"),
    "paste": tr("Paste your own table"),
    "columns": tr("Choose the columns…"),
}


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
        own = self.add(Form(editor), lambda: self.scene.source.sample is None)
        self.rows = own.add(plain_label(role="muted"))
        self.columns = own.add(
            button(
                translate_now("Columns…"),
                translate_now("Choose the target and the features."),
                lambda: self.table_wanted.emit("columns"),
            )
        )
        own.column.setAlignment(self.columns, Qt.AlignmentFlag.AlignLeft)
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
        return ({} if source.sample else {OWN: source.label}) | samples | REQUESTS

    def _generator_settings(self) -> tuple[str, ...]:
        sample = self.scene.source.sample
        return SAMPLES[sample].settings if sample else ()

    def _choose(self, name: str) -> dict[str, Any]:
        if name in REQUESTS:
            self.table_wanted.emit(name)
        return self._sampling(Source(name)) if name in SAMPLES else {}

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
