"""The controls that the Curve and Surface labs share."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gdviz.model.analysis.steps.anatomy import SEARCHES
from gdviz.model.base.settings import Setting
from gdviz.model.constraints.reading import split_problem
from gdviz.model.documents.document import Document
from gdviz.model.formula import name_text
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.function import FunctionScene, formula_lines, problem_lines, random_start
from gdviz.model.labs.race import in_focus
from gdviz.model.objectives.formula import Function
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider, Switch
from gdviz.ui.controls.constraints import add_constraints, add_handling
from gdviz.ui.controls.coordinates import Coordinates
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.formula import FormulaField
from gdviz.ui.controls.method import (
    RuleCard,
    add_optimizer,
    add_schedule,
    rate_slider,
    usual_optimizers,
)
from gdviz.ui.controls.race import AddRunner, RaceBar
from gdviz.ui.editing.editor import Editor
from gdviz.ui.labs.base import LabPanel, start_heading
from gdviz.ui.views.readout import Readout
from gdviz.ui.views.results_table import ResultsTable
from gdviz.ui.widgets.basic import button, plain_label
from gdviz.ui.widgets.mathematics import Mathematics


class FunctionPanel(LabPanel):
    scene: FunctionScene

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._elsewhere: FunctionScene | None = None
        self.formula = self.add(FormulaField(editor, "scene.formula", write=self._with_formula))
        self.formula.label.setText("f =")
        self.constraints = add_constraints(self, self._with_constraints)
        for control in (self.formula, self.constraints):
            control.field.returnPressed.connect(self._hand_over)
            control.field.textEdited.connect(self._offer_other_lab)
        self.formula.field.textEdited.connect(self._part_pasted_problem)
        self.formula.field.editingFinished.connect(self._part_problem)
        self.other_lab = self.add(button("", act=self._hand_over, role="primary"))
        self.typeset = self.add(Mathematics(editor.jobs))
        penalty = translate_now("Pictures and values include the L1 penalty, set under More.")
        self.add(plain_label(penalty, role="muted"), when=lambda: self.scene.l1)
        self.rebuilt(
            lambda: (*self.scene.parameters, self.scene.function.variables), self._add_parameters
        )

        # The problem comes before the method, which can have any number of settings.
        anywhere = translate_now("Start anywhere between −2 and 2.")
        self.add(start_heading(button(translate_now("Random"), anywhere, self._start_anywhere)))
        self.rebuilt(lambda: self.scene.function.variables, self._add_start)
        self.race = self.add(RaceBar(editor), when=lambda: len(self.scene.runners) > 1)
        self.rebuilt(lambda: self.runner, self._add_method)
        self.rebuilt(lambda: (self.runner, self._is_plain()), self._add_rule)
        self.add_view_controls()
        self.fold(translate_now("More"), self.add_more)
        self.fold(translate_now("Theory"), self._add_theory)

        editor.changed.connect(self.other_lab.hide)
        editor.solved.connect(self._typeset)
        self.other_lab.hide()

    @property
    def runner(self) -> str:
        """The path of the `Method` that the controls edit."""
        return f"scene.runners.{in_focus(self.scene, self.editor.view)}"

    def add_view_controls(self) -> None:
        """What the lab adds below the optimizer."""

    def add_more(self, form: Form) -> None:
        editor = self.editor
        form.add(Switch(editor, "view.anatomy"))
        form.add(
            Switch(editor, "view.search"),
            lambda: editor.value(self.runner).optimizer in SEARCHES or self.scene.region,
        )
        form.add(Switch(editor, "scene.ascend"))
        form.add(NumberSlider(editor, "scene.l1"))
        form.add(NumberSlider(editor, "scene.noise"))
        form.add(Number(editor, "scene.seed"), lambda: self.scene.noise)
        form.add(Number(editor, "scene.limits.eps"))
        form.add(Number(editor, "scene.limits.max_steps"))
        form.rebuilt(lambda: (self.runner, self._is_plain()), self._add_more_of_method)

    def _add_theory(self, form: Form) -> None:
        editor = self.editor
        for name in ("flow", "bound", "subgradients", "average"):
            form.add(Switch(editor, f"view.{name}"))
        form.add(
            Switch(editor, "view.look_ahead"),
            lambda: editor.value(self.runner).optimizer == "nesterov",
        )

    def key_slider(self) -> NumberSlider:
        return rate_slider(
            self.editor,
            "rate",
            read=lambda: self.editor.value(self.runner).lr,
            write=lambda rate: {f"{self.runner}.lr": rate},
        )

    def key_switch(self) -> Choice:
        return usual_optimizers(self.editor, lambda: self.runner)

    def show_derivative(self, formulas: Mathematics) -> None:
        if isinstance(function := self.scene.function, Function):
            formulas.show_derived(formula_lines, function.formula)

    def details(self) -> dict[str, QWidget]:
        return {
            translate_now("This step"): Readout(self.editor, self.step_rows),
            translate_now("Results"): ResultsTable(self.editor),
        }

    def move_start(self, coordinates: Mapping[int, float]) -> None:
        start = [coordinates.get(axis, value) for axis, value in enumerate(self.scene.start)]
        self.editor.drag({"scene.start": start})

    def _is_plain(self) -> bool:
        """Plain descent's rule is in the worked step already, so its card is folded away."""
        return bool(self.editor.value(self.runner).definition.name == "gd")

    def _add_method(self, form: Form) -> None:
        editor, path = self.editor, self.runner
        form.add(
            rate_slider(editor, f"{path}.lr"),
            when=lambda: editor.value(path).definition.uses_rate,
        )
        add_optimizer(form, path).row.addWidget(AddRunner(editor))
        add_handling(form, path)

    def _add_rule(self, form: Form) -> None:
        if not self._is_plain():
            form.add(RuleCard(self.editor, self.runner))

    def _add_more_of_method(self, form: Form) -> None:
        add_schedule(form, self.runner)
        if self._is_plain():
            form.add(RuleCard(self.editor, self.runner))

    def _with_formula(self, text: str) -> dict[str, Any]:
        self._elsewhere = None
        return self._moving_to(self.scene.with_formula(text))

    def _with_constraints(self, text: str) -> dict[str, Any]:
        """A formula that is waiting for another lab may belong here once it has constraints."""
        waiting = self._elsewhere and not self.other_lab.isHidden()
        scene = self._elsewhere if waiting and self._elsewhere else self.scene
        return self._moving_to(scene.with_constraints(text))

    def _part_pasted_problem(self, text: str) -> None:
        # Reading the clipboard waits for the program that owns it, so ordinary typing must not.
        is_problem = split_problem(text)[1] is not None
        if is_problem and QGuiApplication.clipboard().text().split() == text.split():
            self._part_problem()

    def _part_problem(self) -> None:
        """Once "minimize … subject to …" is taken, the formula's field keeps only its part."""
        if split_problem(self.formula.field.text())[0] == self.scene.formula:
            self.formula.show_value()

    def _moving_to(self, scene: FunctionScene) -> dict[str, Any]:
        self._elsewhere = None
        if scene.lab != self.editor.document.lab:
            # `x^2` is on the way to `x^2 + y^2`, so the lab changes only when asked.
            self._elsewhere = scene
            return {}
        return {"scene": scene, "view.box": None, "title": "", "note": ""}

    def _offer_other_lab(self) -> None:
        if scene := self._elsewhere:
            self.other_lab.setText(
                translate_now("Open in the {lab} lab (Enter)", lab=LAB_TITLES[scene.lab])
            )
        self.other_lab.setVisible(bool(scene))

    def _hand_over(self) -> None:
        if self._elsewhere and not self.other_lab.isHidden():
            document = Document.of(self._elsewhere.lab, self._elsewhere)
            self.formula.show_value()
            self.constraints.show_value()
            self.other_lab.hide()
            self.handed_over.emit(document)

    def _typeset(self) -> None:
        function, hint = self.scene.function, ""
        if isinstance(function, Function):
            region = self.scene.region
            self.typeset.show_derived(
                problem_lines, function.formula, region.constraints if region else ()
            )
        else:
            hint = translate_now("Python function {name}", name=function.name)
        self.typeset.setVisible(not hint)
        self.formula.field.setPlaceholderText(hint)

    def _add_parameters(self, form: Form) -> None:
        for name in self.scene.parameters:
            path = f"scene.parameters.{name}"

            def span(path: str = path) -> tuple[float, float]:
                reach = max(5.0, abs(self.editor.value(path)))
                return -reach, reach

            def is_unmoved(path: str = path) -> bool:
                return bool(self.editor.value(path) == 1)

            setting = Setting(name_text(name), translate_now("A parameter of your formula."))
            form.add(NumberSlider(self.editor, path, span, setting=setting))
            if hint := self.scene.hint_for(name):
                form.add(plain_label(hint, role="warning"), when=is_unmoved)

    def _start_anywhere(self) -> None:
        self.editor.change(self._start_at(random_start(self.scene.function)))

    def _add_start(self, form: Form) -> None:
        def options_for(axis: int) -> dict[str, Any]:
            def write(value: float) -> dict[str, Any]:
                start = self.scene.start
                return self._start_at((*start[:axis], value, *start[axis + 1 :]))

            return {"write": write}

        names = [name_text(name) for name in self.scene.function.variables]
        form.add(Coordinates(self.editor, "scene.start", names, options_for))

    def _start_at(self, start: Any) -> dict[str, Any]:
        """A start outside the picture brings the picture to it."""
        box = self.editor.view.box
        inside = box and all(
            box[2 * side] <= start[axis] <= box[2 * side + 1]
            for side, axis in enumerate(self.shown_axes())
        )
        return {"scene.start": start, "view.box": box if inside else None}

    def shown_axes(self) -> tuple[int, ...]:
        raise NotImplementedError
