"""The object from which a lesson's quantities are read."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.optimize import Run, StepDetails, step_details

if TYPE_CHECKING:
    from gdviz.model.fitting.sampling.cost import Cost
    from gdviz.model.fitting.sampling.experiment import Experiment
    from gdviz.model.fitting.sampling.theory import Population


@dataclass(frozen=True, eq=False)
class RunAtStep:
    """Run number `index` of a result at one `step`, with derived values computed on demand.

    `result` and `view` may be any lab's, so a property works only in the labs for which
    `QUANTITIES` uses it. Imports are local so that a lesson loads only the labs that it needs.
    """

    result: Any
    view: Any
    index: int
    step: int
    progress: Progress

    @property
    def run(self) -> Run:
        run: Run = self.result.runs[self.index]
        return run

    @property
    def point(self) -> Floats:
        return np.asarray(self.run.path[self.step])

    @property
    def spectrum(self) -> Any:
        return self.result.study.spectrum

    @property
    def track(self) -> Any:
        return self.result.study.tracks[self.index]

    @functools.cached_property
    def details(self) -> StepDetails:
        return step_details(self.result.objective, self.run, self.step)

    @property
    def rate_limit(self) -> float | None:
        """In a fit with batches, this is the full batch's limit."""
        if (fit := getattr(self.result, "fit", None)) and fit.noisy:
            from gdviz.model.fitting.curvature import stable_rate

            return stable_rate(fit.prepared, self.run.method)
        if self.run.rate_limit or not self.run.method.stability:
            return self.run.rate_limit
        sharpest = float((self.details.curvatures * (-1 if self.run.ascend else 1)).max())
        return self.run.method.stability / sharpest if sharpest > 0 else None

    @property
    def secant_slope(self) -> float:
        from gdviz.model.labs.curve import secant

        return secant(self.result.objective, self.point[0], self.view.h).slope

    @functools.cached_property
    def population(self) -> "Population":
        """Every row's gradient at the point where the Minibatch lab tests for bias."""
        from gdviz.model.labs.minibatch.bias import HeldPoint, population_at

        return population_at(HeldPoint.held(self.result, self.view, self.step))

    @functools.cached_property
    def experiment(self) -> "Experiment":
        from gdviz.model.fitting.sampling.experiment import experiment

        batching = self.result.scene.batching
        return experiment(self.population, batching, self.view.draws, self.progress)

    def variance_with(self, sampler: str) -> float:
        from gdviz.model.fitting.sampling.samplers import Batching

        return self.population.moments(Batching(self.result.scene.batching.size, sampler)).variance

    @property
    def chance_of_empty(self) -> float:
        from gdviz.model.fitting.sampling.theory import chance_of_empty

        return chance_of_empty(self.result.fit.rows, self.result.scene.batching.size)

    @property
    def escaped(self) -> float:
        """The share of many minibatch runs that end lower than the full-batch run."""
        from gdviz.model.fitting.stochastic import many_runs

        summary = many_runs(self.result.fit, self.view.runs, self.progress)
        return float(summary.escapes(self.result.full).mean())

    @property
    def cost(self) -> "Cost":
        from gdviz.model.labs.minibatch.costing import cost_of

        return cost_of(self.result.scene, self.view)
