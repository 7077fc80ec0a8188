"""The controls for how a fit descends. In a race they edit the runner in focus."""

from typing import Any

from gdviz.model.base.settings import setting_of
from gdviz.model.labs.fitting.runners import FitRunner
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.race import in_focus
from gdviz.ui.controls.bound import NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.method import RuleCard, add_optimizer, add_schedule, rate_slider
from gdviz.ui.controls.race import AddRunner, RaceBar
from gdviz.ui.labs.base import LabPanel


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

    def add_rate(self, form: Form) -> None:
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
        form.add(automatic, when=lambda: uses_rate() and not self.scene.problem.textbook)

    def add_optimizer(self, form: Form) -> None:
        def add(inside: Form) -> None:
            choice = add_optimizer(inside, self.method_path, self.allows)
            choice.row.addWidget(AddRunner(self.editor))

        form.rebuilt(lambda: self.method_path, add)

    def add_schedule(self, form: Form) -> None:
        form.rebuilt(
            lambda: self.method_path, lambda inside: add_schedule(inside, self.method_path)
        )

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
        run = self.editor.run
        return (run if run and self._rate_is_automatic() else self.runner).method.lr
