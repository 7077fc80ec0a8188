"""What the Network lab trains, and the ways of looking at it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import NO_NUMBERS, setting
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.training.defaults import OPTIMIZER, suitable_batching
from gdviz.model.labs.backprop import BackpropView
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.runners import FitRunner
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import Source
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.optimize import Method
from gdviz.model.tables import Selection

USUAL_LAYERS = (4, 2)
USUAL_PLAN = FitOptions(method=Method(OPTIMIZER))
# The name of the side figure with each layer's signal sizes.
SIGNALS = "layers"
# The settings that decide the first weights. Changing one drops a start that was given.
_STARTING = ("layers", "initial_scale", "seed")
# The settings that stay when other data is chosen.
_KEPT = (*_STARTING, "activation", "validation")


@dataclass(frozen=True)
class NetworkScene(FittingScene):
    """A fit whose model is always a network. A runner with no `batching` reads every row."""

    problem: FitProblem = field(default_factory=lambda: FitProblem(loss="log"))
    plan: FitOptions = USUAL_PLAN
    source: Source = field(default_factory=lambda: Source("moons"))
    batching: Batching | None = None

    batches_are_optional: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if self.problem.layers is None:
            object.__setattr__(self, "problem", replace(self.problem, layers=USUAL_LAYERS))
        super().__post_init__()
        for runner in self.runners:
            if runner.batching:
                runner.batching.check(self.problem.design.rows)

    @property
    def layers(self) -> tuple[int, ...]:
        """How many neurons each hidden layer has."""
        return self.problem.layers or ()

    @property
    def first_runner(self) -> FitRunner:
        return replace(super().first_runner, batching=self.batching)

    def with_runners(self, runners: Sequence[FitRunner]) -> Self:
        return replace(super().with_runners(runners), batching=runners[0].batching)

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        """A problem that names no layers, as one made for new data, keeps this network.

        A table of other data, or one that has grown large, gets the batches that suit it.
        """
        if problem.layers is None:
            kept = {name: getattr(self.problem, name) for name in _KEPT}
            problem = replace(problem, model="", intercept=True, **kept)
            try:
                _ = problem.classes
            except InputError:  # The new table has too few rows of some class to hold any out.
                problem = replace(problem, validation=0.0)
        suitable = suitable_batching(problem)
        other_data = source is not None and not source.same_as(self.source)

        def suited(runner: FitRunner) -> FitRunner:
            if other_data or runner.batching == suitable_batching(self.problem):
                return replace(runner, batching=suitable)
            too_large = runner.batching and runner.batching.size > problem.design.rows
            return replace(runner, batching=None) if too_large else runner

        # Batches that suit the new table may not suit the old one, so they are put in last.
        whole = self.with_runners([replace(runner, batching=None) for runner in self.runners])
        if any(getattr(problem, name) != getattr(self.problem, name) for name in _STARTING):
            whole = replace(whole, plan=replace(whole.plan, start=NO_NUMBERS))
        scene = FittingScene.with_problem(whole, problem, source)
        pairs = zip(scene.runners, map(suited, self.runners), strict=True)
        return scene.with_runners([replace(new, batching=old.batching) for new, old in pairs])

    def with_table(
        self, selection: Selection, file: str, opened: OpenedTable | None = None
    ) -> Self:
        return replace(super().with_table(selection, file, opened), plan=USUAL_PLAN)

    def with_network(self, **settings: Any) -> Self:
        """The scene with other `layers`, `activation`, `initial_scale` or `seed`."""
        return self.with_problem(replace(self.problem, **settings))

    def with_depth(self, depth: int) -> Self:
        """Layers go from the end, and new ones are as wide as the last."""
        width = (self.layers or USUAL_LAYERS[:1])[-1]
        return self.with_network(layers=(*self.layers, *[width] * depth)[:depth])

    def with_width(self, layer: int, neurons: int) -> Self:
        """The scene with so many neurons in one hidden layer, which is counted from 0."""
        return self.with_network(layers=(*self.layers[:layer], neurons, *self.layers[layer + 1 :]))

    def with_batch_size(self, index: int, size: int) -> Self:
        """One runner reads so many rows a step. As many as there are, or more, means all."""
        runner = self.runners[index]
        batching = replace(runner.batching or Batching(1, "shuffle", self.problem.seed), size=size)
        whole = size >= self.problem.design.rows
        return self.with_runner(index, replace(runner, batching=None if whole else batching))


@dataclass(frozen=True)
class NetworkView(BackpropView, FittingView):
    edges: str = setting(
        "weights",
        tr("Edges"),
        tr("What the diagram's lines show by their colour and thickness."),
        choices={"weights": tr("Weights"), "gradients": tr("Gradients")},
    )
    row: int | None = setting(
        None, tr("Row"), tr("The row that backpropagation follows, from 1."), least=1
    )

    def row_index(self, problem: FitProblem) -> int:
        """The row to follow, from 0. By default it is the first training row."""
        if self.row is None:
            return int(problem.training_rows[0])
        return min(self.row, problem.table.rows) - 1
