"""All that is drawn about the current step of the run in focus, with a card that explains it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.figures.figure import Frame, so_far
from gdviz.figures.paths import run_styles
from gdviz.figures.steps.anatomy import axis_rates, curvature, step_arrows
from gdviz.figures.steps.card import Card, Entry
from gdviz.figures.steps.regions import has_arrived, region_sketchers
from gdviz.figures.steps.searches import SKETCHES
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.figures.steps.theory import THEORY
from gdviz.model.analysis.steps.anatomy import step_on_show
from gdviz.model.base.messages import tr
from gdviz.model.labs.function import FunctionResult
from gdviz.model.labs.race import runner_name
from gdviz.render.painter import PlotPainter

PATH_SAMPLES = 24


@dataclass(frozen=True, eq=False)
class StepOverlay:
    """On the plane of two `axes` or, with none, on the graph of a function of one variable."""

    frame: Frame[FunctionResult, Any]
    axes: tuple[int, int] | None = None

    def paint(self, painter: PlotPainter) -> None:
        if not (sketchers := self._sketchers()):
            return
        # A run that is overflowing has parts that cannot be drawn, and they are left out.
        with np.errstate(all="ignore"):
            stage = self._stage(painter)
            sketches = [list(sketch(stage)) for sketch in sketchers]
            # The card lists the arrows first, but they are painted last, on top.
            for part in itertools.chain(*reversed(sketches)):
                if not isinstance(part, Entry):
                    (so_far(part) if self.frame.predicting else part).paint(painter)
            entries = [part for parts in sketches for part in parts if isinstance(part, Entry)]
            if entries and self.frame.view.labels.legend:
                # It keeps clear of the whole path, so that it stays put while the run plays.
                steps = np.geomspace(1, stage.run.steps + 1, PATH_SAMPLES).astype(int) - 1
                Card(self._title(stage), entries, stage.places(stage.run.path[steps])).paint(
                    painter
                )

    def _sketchers(self) -> list[Callable[[Stage], Sketch]]:
        frame, view = self.frame, self.frame.view
        if (step := frame.explained_step) is None:
            return []
        run = frame.result.runs[frame.focus]
        optimizer = run.method.definition.name
        chosen: list[Callable[[Stage], Sketch]]
        chosen = [step_arrows, axis_rates, curvature] if view.anatomy else []
        if view.search and optimizer in SKETCHES:
            chosen.append(SKETCHES[optimizer])
        chosen += region_sketchers(run, step, view.search, frame.predicting)
        chosen += [sketch for name, sketch in THEORY.items() if getattr(view, name)]
        return chosen if chosen and frame.focus in run_styles(frame) else []

    def _stage(self, painter: PlotPainter) -> Stage:
        frame, result = self.frame, self.frame.result
        run, style = result.runs[frame.focus], frame.theme.run(frame.focus)
        details = step_on_show(result.objective, run, frame.explained_step or 0)
        return Stage(
            painter.viewport,
            result.objective,
            result.names,
            run,
            details,
            style,
            self.axes,
            frame.position,
        )

    def _title(self, stage: Stage) -> str:
        step, name = stage.details.step, runner_name(stage.run.method, stage.run.ascend)
        if not stage.run.steps:
            return tr("{name}, at the start", name=name)
        if self.frame.result.scene.region and has_arrived(stage.run, self.frame.step):
            return tr("{name}, at the end", name=name)
        return tr("{name}, step {step} → {next}", name=name, step=step, next=step + 1)
