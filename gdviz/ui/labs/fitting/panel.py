"""The controls that the Regression and Minibatch labs share: data, model, loss, rate and start."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.figures.labs.fitting.loss import moved
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Numbers
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.summary import formula_lines, formula_parts, gradient_lines
from gdviz.model.labs.fitting.targets import takes
from gdviz.model.labs.fitting.view import scene_changes
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, NumberSlider, Solved, Switch
from gdviz.ui.controls.coordinates import Coordinates, add_plane_choice
from gdviz.ui.controls.folded import FoldedChoice, ListedChoice
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.formula import FormulaField
from gdviz.ui.controls.solid import add_solid_controls, touch_solid
from gdviz.ui.editing.editor import Editor
from gdviz.ui.labs.fitting.data import DataControls
from gdviz.ui.labs.fitting.details import coefficient_rows, step_rows
from gdviz.ui.labs.fitting.fields import Automatic
from gdviz.ui.labs.fitting.plane import add_landscape_controls, touch_landscape
from gdviz.ui.labs.fitting.points import add_pair_choice, edited
from gdviz.ui.labs.fitting.regularisation import add_regularisation, plotted_slider, touch_setting
from gdviz.ui.labs.fitting.runners import RunnerPanel
from gdviz.ui.labs.maps import touch_sweep
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.readout import Readout, Row
from gdviz.ui.views.results_table import ResultsTable
from gdviz.ui.widgets.basic import button
from gdviz.ui.widgets.mathematics import Mathematics

MOST_START_FIELDS = 12
# Each is a multiple of mse or of rmse.
RESCALED_LOSSES = ("half-mse", "sse", "half-sse", "norm")


class FittingPanel(RunnerPanel):
    """A lab arranges the parts in `arrange`."""

    scene: FittingScene

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.arrange()

    def arrange(self) -> None:
        self.add_problem(self)
        self.add_race_bar(self)
        self.add_rate(self, self.standardise_switch())
        add_solid_controls(self)
        add_landscape_controls(self)
        add_regularisation(self)
        self.fold(translate_now("Start"), self.add_start)
        self.fold(translate_now("More"), self.add_more)

    @property
    def result(self) -> FittingResult | None:
        """The latest result, unless it has other coefficients than the scene now has."""
        result = self.editor.result
        if isinstance(result, FittingResult) and result.names == self.scene.problem.names:
            return result
        return None

    def details(self) -> dict[str, QWidget]:
        return {
            translate_now("Coefficients"): Readout(self.editor, coefficient_rows),
            translate_now("This step"): Readout(self.editor, step_rows),
            translate_now("Results"): ResultsTable(self.editor, value=tr("Final L")),
        }

    def key_slider(self) -> NumberSlider:
        return plotted_slider(self.editor) or super().key_slider()

    def key_switch(self) -> Choice:
        def losses() -> dict[str, str]:
            now = self.scene.problem.loss
            return {it.value: it.label for it in self._losses() if it.usual or it.value == now}

        return Choice(self.editor, "scene.problem.loss", losses, write=self._writer("loss"))

    def step_rows(self, frame: FittingFrame) -> list[Row]:
        return step_rows(frame)

    def show_derivative(self, formulas: Mathematics) -> None:
        formulas.show_derived(gradient_lines, *formula_parts(self.scene.problem))

    def fit_view(self) -> None:
        self.editor.change({"view.box": None, "view.data_box": None, "view.camera": Camera()})

    def add_data(self, form: Form) -> None:
        self.data = form.add(DataControls(self.editor))
        self.data.replaced.connect(self.handed_over)
        self.data.table_wanted.connect(self.table_wanted)
        add_pair_choice(form)

    def add_loss(self, form: Form) -> None:
        editor = self.editor
        loss = form.add(
            FoldedChoice(editor, "scene.problem.loss", self._losses, write=self._writer("loss"))
        )
        loss.label.setMinimumWidth(44)
        delta = NumberSlider(editor, "scene.problem.delta")
        form.add(delta, when=lambda: self.scene.problem.row_loss.loss.uses_delta)

    def add_problem(self, form: Form) -> None:
        editor = self.editor
        self.add_data(form)
        self.model = form.add(FormulaField(editor, "scene.problem.model", write=self._with_model))
        self.model.label.setMinimumWidth(44)
        self.model.field.setPlaceholderText(translate_now("linear, or a exp(b x)"))
        self.add_loss(form)
        self.typeset = form.add(Mathematics(editor.jobs, 15))
        self.typeset.setToolTip(
            translate_now(
                "r is the target less the prediction, for each of the n rows. X holds the columns, "
                "and J the model's slopes along its coefficients. z is a row's output, and y its "
                "target."
            )
        )
        editor.changed.connect(self._show_problem)
        self._show_problem()

    def standardise_switch(self) -> Switch:
        switch = self._switch("standardize", read=lambda: self.scene.problem.standardised)

        def follow() -> None:
            switch.setEnabled(not self.scene.problem.textbook)

        self.editor.changed.connect(follow)
        follow()
        return switch

    def add_start(self, form: Form) -> None:
        self.reset = button(
            translate_now("Reset"),
            translate_now("Begin from the default start."),
            self._start_by_default,
        )
        form.rebuilt(self._start_names, self._add_start_fields)
        form.add(self.reset)

    def add_more(self, form: Form) -> None:
        editor = self.editor
        add_plane_choice(form, lambda: self.scene.problem.names)
        form.add(self._switch("intercept"), when=lambda: not self.scene.problem.typed)
        form.add(self._switch("textbook"))
        self.add_optimizer(form)
        self.add_schedule(form)
        self.add_limits(form)
        form.add(Switch(editor, "view.residuals"), when=lambda: not self.scene.problem.classes)
        form.add(Switch(editor, "view.equal"), when=lambda: self.scene.problem.definition.linear)
        self.add_rule(form)

    def add_limits(self, form: Form) -> None:
        editor = self.editor
        for name in ("eps", "max_steps"):

            def chosen(name: str = name) -> float | None:
                return getattr(run.limits, name) if (run := self.editor.run) else None

            form.add(Automatic(editor, f"scene.plan.{name}", chosen, whole=name == "max_steps"))

    def touch(self, touch: PointerEvent) -> None:
        result, frame = self.result, self.editor.frame()
        if not (result and frame):
            return
        touch_sweep(self.editor, touch)
        touch_setting(self.editor, touch)
        touch_landscape(self.editor, touch)
        place = touch_solid(self.editor, touch) if touch.chart == "solid" else None
        if place or (touch.chart == "loss" and touch.moves_start):
            start_there = moved(frame, result.path[0], place or touch.point)
            self.editor.drag({"scene.plan.start": start_there})
        elif (touch.chart, touch.action, touch.handle) == ("data", "drag", "grip"):
            scatter, start = Scatter(result.scene.problem), result.runs[0].path[0]
            # Another model may have taken its place since the grip was pressed.
            if touch.index < len(scatter.grips(start)):
                start = scatter.start_through(start, touch.index, touch.point[1])
                self.editor.drag({"scene.plan.start": self.scene.problem.named(start)})
        elif scene := edited(self.scene, self.editor.view, touch):
            self.editor.drag({"scene": scene})

    def _losses(self) -> list[ListedChoice]:
        """Those that suit the target, and the one in use."""
        problem = self.scene.problem
        return [
            ListedChoice(name, loss.label, name not in RESCALED_LOSSES)
            for name, loss in LOSSES.items()
            if name == problem.loss or takes(self.editor.document.lab, loss.classifies)
        ]

    def _writer(self, name: str) -> Any:
        def write(value: Any) -> dict[str, Any]:
            problem = replace(self.scene.problem, **{name: value})
            return scene_changes(self.scene, self.scene.with_problem(problem))

        return write

    def _switch(self, name: str, **options: Any) -> Switch:
        return Switch(self.editor, f"scene.problem.{name}", write=self._writer(name), **options)

    def _with_model(self, text: str) -> dict[str, Any]:
        scene = self.scene.with_model(text)
        return scene_changes(self.scene, scene) | {"title": "", "note": ""}

    def _show_problem(self) -> None:
        self.typeset.show_derived(formula_lines, *formula_parts(self.scene.problem))

    def _start_names(self) -> tuple[str, ...]:
        """Of very many coefficients, only the two in the picture get fields."""
        names = self.scene.problem.names
        if len(names) <= MOST_START_FIELDS:
            return names
        return tuple(names[axis] for axis in self.editor.view.plane(len(names)))

    def _add_start_fields(self, form: Form) -> None:
        names = self._start_names()

        def options_for(index: int) -> dict[str, Any]:
            name = names[index]

            def read() -> float | None:
                result = self.result
                if name in self.scene.plan.start or not result:
                    return self.scene.plan.start.get(name)
                return float(result.runs[0].path[0, result.names.index(name)])

            return {
                "read": read,
                "write": lambda value: self._start_at({**self.scene.plan.start, name: value}),
            }

        form.add(Coordinates(self.editor, "scene.plan.start", names, options_for, Solved))

    def _start_by_default(self) -> None:
        self.editor.change(self._start_at({}))

    def _start_at(self, start: dict[str, float]) -> dict[str, Any]:
        return {"scene.plan.start": Numbers(start), "view.box": None}
