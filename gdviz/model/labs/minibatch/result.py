"""A minibatch run, beside the full-batch run from the same start."""

import functools
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats, Progress, no_progress
from gdviz.model.batches.samplers import SAMPLERS
from gdviz.model.data.fitting import Fit, fit, full_batch
from gdviz.model.data.full_loss import full_loss
from gdviz.model.data.stochastic import BatchStep, batch_step
from gdviz.model.geometry import norms
from gdviz.model.labs.base import Cure
from gdviz.model.labs.fitting.lab import FittingResult
from gdviz.model.labs.minibatch.batch_column import BatchColumn
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.messages import joined, tr


@dataclass(frozen=True, eq=False)
class MinibatchResult(FittingResult):
    """Without a `comparison`, the full-batch run is made when it is first wanted."""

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
        matrix = self.fit.regression.way_to(self.units).matrix
        with np.errstate(all="ignore"):
            return -gradients @ matrix @ matrix.T

    @functools.cached_property
    def full_slopes(self) -> Floats:
        """The length of the gradient on every row at each step, in `units`, for drawing."""
        regression, run = self.fit.regression, self.fit.working_run
        if not (losses := full_loss(run)):
            return norms(regression.objective(self.units).gradients(self.path))
        points, unit = run.path[losses.marks], regression.loss_unit
        return losses.between(
            norms(regression.way_to(self.units).gradients_to_data(points, losses.gradients, unit))
        )

    def step_at(self, epochs: float) -> int:
        return min(int(np.searchsorted(self.epochs, epochs)), self.steps)

    def cures(self, index: int = 0) -> tuple[Cure, ...]:
        """Those that keep to an optimizer which can take batches."""
        pairs = zip(super().cures(index), self.fit.cures, strict=True)
        return tuple(cure for cure, made in pairs if made.plan.method.definition.elementwise)

    def caption(self) -> str:
        batching = self.scene.batching
        batches = tr(
            "batches: {sampler}, k = {size}, seed {seed}",
            sampler=SAMPLERS[batching.sampler].label,
            size=batching.size,
            seed=batching.seed,
        )
        return joined([super().caption(), batches], " · ")

    def columns(self, index: int = 0) -> list[tuple[str, NDArray[Any]]]:
        """A step's value is the full loss, and its gradient is that of its `batch`."""
        batches = BatchColumn(self.scene.batching, self.fit.rows, self.steps + 1)
        return [
            *super().columns(index),
            ("rows_read", self.fit.rows_read),
            ("batch", cast("NDArray[Any]", batches)),
        ]


def solve(scene: MinibatchScene, progress: Progress = no_progress) -> MinibatchResult:
    noisy = fit(scene.problem, scene.plan, scene.batching, lambda share: progress(share / 2))
    full = full_batch(noisy, lambda share: progress((1 + share) / 2))
    return MinibatchResult.of(scene, noisy, comparison=full)
