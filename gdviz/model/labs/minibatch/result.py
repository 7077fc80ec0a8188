"""A minibatch run, beside the full-batch run from the same start."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.fit import Fit, fit, full_batch
from gdviz.model.fitting.sampling.samplers import SAMPLERS
from gdviz.model.fitting.stochastic import BatchStep, batch_step
from gdviz.model.labs.columns import Listed, StepColumn
from gdviz.model.labs.fitting.result import FittingResult, racing
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.labs.race import runner_label, runner_name


@dataclass(frozen=True, eq=False)
class MinibatchResult(FittingResult):
    """Without a `comparison`, the full-batch run is made when it is first wanted.

    What takes no runner's index is about the first runner. For another, ask `alone(index)`.
    """

    scene: MinibatchScene
    comparison: Fit | None = None

    @functools.cached_property
    def full(self) -> Fit:
        return self.comparison or full_batch(self.fit)

    @functools.cached_property
    def epochs(self) -> Floats:
        """How many times over the table had been read at each step."""
        return self.fit.rows_read / self.fit.rows

    def batch(self, step: int) -> BatchStep:
        """The batch drawn at a step, with its loss and gradient in `units`."""
        with np.errstate(all="ignore"):
            return batch_step(self.fit, min(step, self.steps), self.units)

    def downhill(self, gradients: Floats) -> Floats:
        """The ways that plain descent goes for these gradients, all in `units`."""
        matrix = self.fit.prepared.way_to(self.units).matrix
        with np.errstate(all="ignore"):
            return -gradients @ matrix @ matrix.T

    @functools.cached_property
    def full_slopes(self) -> Floats:
        """The length of the gradient on every row at each step, in `units`, for drawing."""
        loss = self.fit.prepared.objective(self.units)
        return self.fit.shown_run.at_every_step(lambda points: norms(loss.gradients(points)))

    def step_at(self, epochs: float) -> int:
        return min(int(np.searchsorted(self.epochs, epochs)), self.steps)

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        """Those that keep to an optimizer which can take batches."""
        if self.entrants:
            return super().suggestions(index)
        offers = super().suggestions(index)
        return tuple(
            each for each in offers if each.changes["scene"].plan.method.definition.elementwise
        )

    def runner_name(self, index: int) -> str:
        names = [runner_name(run.method) for run in self.runs]
        return self._told_apart(index, names)

    def runner_label(self, index: int) -> str:
        labels = [runner_label(run.method) for run in self.runs]
        return self._told_apart(index, labels)

    def _told_apart(self, index: int, methods: list[str]) -> str:
        """Whatever is not the same for all runners: parts of the batching, and the method."""
        parts = [
            (f"k = {each.size}", SAMPLERS[each.sampler].label, tr("seed {seed}", seed=each.seed))
            for each in self.scene.batchings
        ]
        columns = (*zip(*parts, strict=True), methods)
        differing = [texts[index] for texts in columns if len(set(texts)) > 1]
        return joined(differing or [methods[index]], ", ")

    def cost_text(self, index: int) -> str:
        """The epochs that a run read."""
        return number(self.alone(index).epochs[-1])

    def runner_caption(self, index: int) -> str:
        batching = self.scene.batchings[index]
        batches = tr(
            "batches: {sampler}, k = {size}, seed {seed}",
            sampler=SAMPLERS[batching.sampler].label,
            size=batching.size,
            seed=batching.seed,
        )
        return joined([super().runner_caption(index), batches], ", " if self.racing else " · ")

    def columns(self, index: int = 0, most_listed: int | None = None) -> list[StepColumn]:
        """A step's value is the full loss, and its gradient is that of its `batch`."""
        if self.entrants:
            return self.alone(index).columns(0, most_listed)

        def batches(steps: slice) -> NDArray[np.object_]:
            wanted = np.arange(*steps.indices(self.steps + 1))
            parts = self.scene.batching.draw_in_parts(self.fit.rows, wanted)
            cells = (Listed.of(rows, most_listed) for part in parts for rows in part.split())
            return np.fromiter(cells, object)

        return [
            *super().columns(index),
            StepColumn.of("rows_read", self.fit.rows_read),
            StepColumn("batch", batches),
        ]


@racing
def solve(scene: MinibatchScene, progress: Progress) -> MinibatchResult:
    noisy = fit(scene.problem, scene.plan, scene.batching, lambda share: progress(share / 2))
    full = full_batch(noisy, lambda share: progress((1 + share) / 2))
    # The pictures draw batches too. Compiling that code on first use must not hold up the window.
    scene.batching.draw(noisy.rows, np.zeros(0, np.int64))
    return MinibatchResult.of(scene, noisy, comparison=full)
