"""All that is drawn about the current step of the run in focus, with a card that explains it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.model.labs.function import FunctionResult, runner_name
from gdviz.model.messages import tr
from gdviz.model.step.anatomy import step_on_show
from gdviz.plots.chart import Frame
from gdviz.plots.easel import Easel
from gdviz.plots.paths import run_styles
from gdviz.plots.step.anatomy import axis_rates, curvature, step_arrows
from gdviz.plots.step.card import Card
from gdviz.plots.step.searches import SKETCHES
from gdviz.plots.step.sketch import Sketch, Stage

PATH_SAMPLES = 24


@dataclass(frozen=True, eq=False)
class StepOverlay:
    """On the plane of two `axes` or, with none, on the graph of a function of one variable."""

    frame: Frame[FunctionResult, Any]
    axes: tuple[int, int] | None = None

    def paint(self, easel: Easel) -> None:
        if not self._sketchers():
            return
        # A run that is overflowing has parts that cannot be drawn, and they are left out.
        with np.errstate(all="ignore"):
            stage = self._stage(easel)
            sketches = [sketch(stage) for sketch in self._sketchers()]
            if entries := [entry for sketch in sketches for entry in sketch.entries]:
                # It keeps clear of the whole path, so that it stays put while the run plays.
                steps = np.geomspace(1, stage.run.steps + 1, PATH_SAMPLES).astype(int) - 1
                Card(self._title(stage), entries, stage.places(stage.run.path[steps])).paint(easel)
            # The card lists the arrows first, but they are painted last, on top.
            for mark in (mark for sketch in reversed(sketches) for mark in sketch.marks):
                mark.paint(easel)

    def _sketchers(self) -> list[Callable[[Stage], Sketch]]:
        result, view = self.frame.result, self.frame.view
        focus = result.focus(view)
        if focus not in run_styles(self.frame):
            return []
        chosen: list[Callable[[Stage], Sketch]] = []
        if view.anatomy:
            chosen += [step_arrows, axis_rates, curvature]
        search = SKETCHES.get(result.runs[focus].method.optimizer) if view.search else None
        return [*chosen, search] if search else chosen

    def _stage(self, easel: Easel) -> Stage:
        frame, result = self.frame, self.frame.result
        focus = result.focus(frame.view)
        run, style = result.runs[focus], frame.theme.run(focus)
        details = step_on_show(result.objective, run, frame.step)
        return Stage(easel.viewport, result.objective, result.names, run, details, style, self.axes)

    def _title(self, stage: Stage) -> str:
        step, name = stage.details.step, runner_name(stage.run.method)
        if not stage.run.steps:
            return tr("{name}, at the start", name=name)
        return tr("{name}, step {step} → {next}", name=name, step=step, next=step + 1)
