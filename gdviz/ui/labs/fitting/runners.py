"""The controls for how a fit descends. In a race they edit the runner in focus."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.model.base.settings import setting_of
from gdviz.model.labs.fitting.runners import FitRunner
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.race import in_focus
from gdviz.model.optimize import Method
from gdviz.ui.controls.bound import Choice, NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.method import RuleCard, add_optimizer, rate_slider
from gdviz.ui.controls.race import AddRunner, RaceBar
from gdviz.ui.labs.base import LabPanel
from gdviz.ui.widgets import layouts


class RunnerPanel(LabPanel):
    scene: FittingScene

    @property
    def focus(self) -> int:
        return in_focus(self.scene, self.editor.view)

    @property
    def runner(self) -> FitRunner:
        return self.scene.runners[self.focus]

    @property
    def method_path(self) -> str:
        return f"scene.{self.scene.method_path(self.focus)}"

    def allows(self, optimizer: str) -> bool:
        return True

    def key_slider(self) -> NumberSlider:
        return self._rate_slider()

    def add_race_bar(self, form: Form) -> None:
        self.race = form.add(RaceBar(self.editor), when=lambda: self.scene.rivals)

    def add_rate(self, form: Form, *beside: QWidget) -> None:
        """The slider, and under it the switch for an automatic rate with any others `beside`."""

        def uses_rate() -> bool:
            return self.runner.method.definition.uses_rate

        form.add(self._rate_slider(), when=uses_rate)
        automatic = Switch(
            self.editor,
            "scene.plan.automatic_rate",
            setting=setting_of(FitRunner, "automatic_rate"),
            read=self._rate_is_automatic,
            write=self._with_automatic_rate,
        )
        switch = Form(self.editor)
        switch.add(automatic, when=lambda: uses_rate() and not self.scene.problem.textbook)
        form.add(layouts.side_by_side((switch, 1), *beside))

    def add_optimizer(self, form: Form) -> None:
        def add(inside: Form) -> None:
            choice = add_optimizer(inside, self.method_path, self.allows)
            choice.row.addWidget(AddRunner(self.editor))

        form.rebuilt(lambda: self.method_path, add)

    def add_schedule(self, form: Form) -> None:
        """It shows the schedule in use, which an automatic rate may have brought with it."""

        def write(name: str) -> dict[str, Any]:
            runner = f"scene.{self.scene.runner_path(self.focus)}"
            return {f"{self.method_path}.schedule": name, f"{runner}.automatic_schedule": False}

        def read() -> str:
            return self._method_in_use(self.runner.automatic_schedule).schedule

        choice = Choice(self.editor, "scene.plan.method.schedule", read=read, write=write)
        form.add(choice, when=lambda: self.runner.method.definition.takes_schedule)
        self.editor.solved.connect(choice.show_value)

    def add_rule(self, form: Form) -> None:
        def add(inside: Form) -> None:
            inside.add(RuleCard(self.editor, self.method_path))

        form.rebuilt(lambda: self.method_path, add)

    def _rate_slider(self) -> NumberSlider:
        return rate_slider(
            self.editor, "scene.plan.method.lr", read=self._rate, write=self._at_rate
        )

    def _at_rate(self, rate: float) -> dict[str, Any]:
        return {"scene": self.scene.with_rate(self.focus, rate)}

    def _with_automatic_rate(self, automatic: bool) -> dict[str, Any]:
        """Switched off, the rate stays what it was."""
        if automatic:
            return {f"scene.{self.scene.runner_path(self.focus)}.automatic_rate": True}
        return self._at_rate(self._rate())

    def _rate_is_automatic(self) -> bool:
        return self.runner.automatic_rate and not self.scene.problem.textbook

    def _rate(self) -> float:
        return self._method_in_use().lr

    def _method_in_use(self, automatic: bool = True) -> Method:
        """The run's method where that was chosen automatically, and otherwise the runner's."""
        run = self.editor.run
        return (run if run and automatic and self._rate_is_automatic() else self.runner).method
