"""The Minibatch lab's sidebar, which shows the controls of the main figure on show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.figures.figure import Frame
from gdviz.figures.history import BY_EPOCH
from gdviz.figures.labs.fitting.data import alone
from gdviz.figures.labs.fitting.loss import moved
from gdviz.figures.labs.minibatch.unbiased import held_point
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import NO_NUMBERS
from gdviz.model.fitting.sampling.samplers import SAMPLERS
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import DRAW, RUNS, UNBIASED, MinibatchScene
from gdviz.model.optimize import OPTIMIZERS
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.race import AddRunner
from gdviz.ui.controls.solid import add_solid_controls
from gdviz.ui.labs.fitting.details import coefficient_rows
from gdviz.ui.labs.fitting.panel import FittingPanel
from gdviz.ui.labs.fitting.plane import add_landscape_controls
from gdviz.ui.labs.fitting.regularisation import add_regularisation, plotted_slider
from gdviz.ui.labs.minibatch.buttons import Buttons
from gdviz.ui.labs.minibatch.cost import add_cost
from gdviz.ui.labs.minibatch.details import Workings, draw_rows
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.readout import Readout, Row
from gdviz.ui.views.results_table import ResultsTable
from gdviz.ui.widgets.basic import button

USUAL_SAMPLERS = ("uniform", "bernoulli")
USUAL_DRAWS = (1, 100, 100_000)
EPOCHS = tr("Epochs"), tr("How many times over it read the table.")


class Panel(FittingPanel):
    scene: MinibatchScene

    def arrange(self) -> None:
        self.add_race_bar(self)
        self._add_batching()
        self._add_experiment(self.add(Form(self.editor), self._showing(UNBIASED)))
        self.add(NumberSlider(self.editor, "view.runs"), self._showing(RUNS))
        self._add_run(self.add(Form(self.editor), self._showing(DRAW, RUNS)))
        add_solid_controls(self)
        add_landscape_controls(self)
        self.fold(translate_now("Data and model"), self._add_data_and_model)
        self.cost_heading = self.fold(translate_now("What a batch costs"), self._add_cost)
        self.cost_heading.clicked.connect(self._show_diagram)
        self.fold(translate_now("More"), self.add_more)

    def add_more(self, form: Form) -> None:
        form.fold(translate_now("Start"), self.add_start)
        super().add_more(form)

    def allows(self, optimizer: str) -> bool:
        return OPTIMIZERS[optimizer].elementwise

    def add_schedule(self, form: Form) -> None:
        """Here the schedule stands beside the rate, and not under More."""

    def key_slider(self) -> NumberSlider:
        return plotted_slider(self.editor) or self._size_slider()

    def key_switch(self) -> Choice:
        return Choice(self.editor, "scene.batching.sampler", **self._in_focus("sampler"))

    def step_rows(self, frame: Frame[Any, Any]) -> list[Row]:
        return draw_rows(alone(frame))

    def _size_slider(self) -> NumberSlider:
        def sizes() -> tuple[float, float]:
            return 1, self.scene.problem.design.rows

        return NumberSlider(self.editor, "scene.batching.size", sizes, **self._in_focus("size"))

    def details(self) -> dict[str, QWidget]:
        self.workings = Workings(self.editor)
        return {
            translate_now("Worked out"): self.workings,
            translate_now("Coefficients"): Readout(self.editor, coefficient_rows),
            translate_now("Results"): ResultsTable(self.editor, EPOCHS, tr("Final L")),
        }

    def touch(self, touch: PointerEvent) -> None:
        result, frame = self.result, self.editor.frame()
        if not (isinstance(result, MinibatchResult) and frame):
            return
        if touch.chart == "held" and touch.moves_start:
            self.editor.drag(
                {"view.held": moved(frame, held_point(alone(frame)).point, touch.point)}
            )
        elif touch.chart == BY_EPOCH and touch.picks:
            self.editor.playback.seek(result.alone(frame.focus).step_at(touch.point[0]))
        elif (touch.chart, touch.action, touch.handle) == ("draws", "click", ""):
            self.editor.playback.seek(round(touch.point[1]))
        else:
            super().touch(touch)

    def _showing(self, *topics: str) -> Callable[[], bool]:
        return lambda: self.editor.view.topic in topics

    def _in_focus(self, name: str) -> dict[str, Any]:
        """What turns a control for part of the first runner's batching to the runner in focus."""

        def path() -> str:
            return f"scene.{self.scene.batching_path(self.focus)}.{name}"

        return {"read": lambda: self.editor.value(path()), "write": lambda value: {path(): value}}

    def _add_data_and_model(self, form: Form) -> None:
        self.add_problem(form)
        form.add(self.standardise_switch())
        add_regularisation(form)

    def _add_batching(self) -> None:
        editor = self.editor
        another = AddRunner(
            editor, tr("Race another batch size"), lambda: self.scene.rival_in_size(self.focus)
        )
        self.add(self._size_slider()).row.addWidget(another)
        others = {name: (each.label, each.description) for name, each in SAMPLERS.items()}
        usual = {name: others.pop(name) for name in USUAL_SAMPLERS}
        self.samplers = self.add(
            Buttons(editor, "scene.batching.sampler", usual, others, **self._in_focus("sampler"))
        )
        self.add(Number(editor, "scene.batching.seed", **self._in_focus("seed")))

    def _add_experiment(self, form: Form) -> None:
        editor = self.editor
        about = translate_now("How many batches to draw at the held point.")
        form.add(NumberSlider(editor, "view.draws"))
        counts = {count: (f"{count:,}", about) for count in USUAL_DRAWS}
        self.counts = form.add(Buttons(editor, "view.draws", counts))
        follows = translate_now("Hold the parameters wherever the run is at the current step.")
        self.release = button(translate_now("Follow the run"), follows)
        self.release.clicked.connect(lambda: editor.change({"view.held": NO_NUMBERS}))
        form.add(self.release, when=lambda: editor.view.held)

    def _add_run(self, form: Form) -> None:
        self.add_rate(form)
        super().add_schedule(form)
        form.add(Switch(self.editor, "view.compare"), self._can_compare)
        form.add(Switch(self.editor, "view.excess"), lambda: self.scene.problem.definition.linear)

    def _can_compare(self) -> bool:
        return not self.scene.rivals or self._showing(RUNS)()

    def _add_cost(self, form: Form) -> None:
        self.cost = add_cost(form)

    def _show_diagram(self, opened: bool) -> None:
        if opened or self.editor.view.side == "cost":
            self.editor.change({"view.side": "cost" if opened else ""})
