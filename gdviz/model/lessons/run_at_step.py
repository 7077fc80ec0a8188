"""The object from which a lesson's quantities are read."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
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
            from gdviz.model.fitting.tuning.curvature import stable_rate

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
    def node_on_show(self) -> tuple[float, float]:
        """The value and the gradient of the node that the view's stage of backpropagation is at."""
        view = self.view
        if fit := getattr(self.result, "fit", None):
            from gdviz.model.analysis.backprop.network_graph import network_graph

            graph = network_graph(fit, self.step, view.row_index(fit.problem), view.weight).graph
        else:
            from gdviz.model.analysis.backprop.formula_graph import formula_graph

            scene, point = (
                self.result.scene,
                zip(self.result.names, self.point.tolist(), strict=True),
            )
            values = {**scene.parameters, **dict(point)}
            graph = formula_graph(scene.function.formula, values, view.weight)
        node = graph.stages[view.stage_index(len(graph.stages))].nodes[-1]
        return graph.nodes[node].value, graph.gradients[node]

    @property
    def weight_gradient(self) -> float:
        """The gradient that this step used for the weight that the view has chosen."""
        from gdviz.model.analysis.backprop.network_graph import Weight, weight_update

        weight = Weight.named(self.result.network, self.view.weight)
        return weight_update(self.result.fit, self.step, weight).gradient

    def _own_margins(self, coefficients: Floats) -> Floats:
        """How far each training row is on the right side of the boundary."""
        from gdviz.model.labs.fitting.class_points import margins

        design = self.result.fit.problem.design
        classes = design.table[design.target].astype(int)
        leads = margins(self.result.fit.problem, design.predictions(coefficients))
        return np.asarray(leads[classes, np.arange(design.rows)])

    def _confusion(self, coefficients: Floats) -> Ints:
        from gdviz.model.fitting.scores import confusion

        problem = self.result.fit.problem
        return confusion(problem, coefficients, problem.training_rows)

    def accuracy(self, coefficients: Floats) -> float | None:
        """The percentage of the training rows that some coefficients classify rightly."""
        if not self.result.fit.problem.classes:
            return None
        return float(100 * self._confusion(coefficients).trace() / self.result.fit.rows)

    @property
    def mistakes(self) -> int | None:
        fit = self.result.fit
        return fit.problem.classes and int(fit.rows - self._confusion(self.point).trace())

    @property
    def weights(self) -> Floats:
        """A fit's coefficients, without any intercept."""
        return self.point[list(self.result.fit.problem.definition.penalised)]

    @property
    def weight_length(self) -> float:
        return float(np.linalg.norm(self.weights))

    @property
    def training_loss(self) -> float:
        prepared = self.result.fit.prepared
        return float(prepared.unpenalised.objective(prepared.data).value(self.point))

    @property
    def validation_loss(self) -> float | None:
        fit = self.result.fit
        return fit.score(self.step).validation_loss if fit.validation else None

    @property
    def layer_sizes(self) -> Any:
        from gdviz.model.analysis.network import layer_sizes

        return layer_sizes(self.result.fits[self.index], self.step)

    @property
    def sharpness(self) -> float:
        from gdviz.model.analysis.network import sharpness_at

        return sharpness_at(self.result.fits[self.index], self.step)

    @property
    def rows_in_margin(self) -> int | None:
        """Descent only hovers round a row that is on the margin, so a hundredth is allowed."""
        if not self.result.fit.problem.classes:
            return None
        return int((self._own_margins(self.point) < 1.01).sum())

    @property
    def squared_accuracy(self) -> float | None:
        from gdviz.model.labs.fitting.squared_sigmoid import can_compare, squared_descent

        if not can_compare(fit := self.result.fit):
            return None
        run = squared_descent(fit, self.progress).run
        return self.accuracy(fit.prepared.working.to_data(run.path[min(self.step, run.steps)]))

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
