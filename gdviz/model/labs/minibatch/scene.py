"""What the Minibatch lab solves, and the ways of looking at it."""

from dataclasses import dataclass, field, replace
from typing import Self

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, setting
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.cost import Workload
from gdviz.model.fitting.sampling.experiment import MOST_ESTIMATES
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.stochastic import MOST_RUNS
from gdviz.model.labs.fitting.lab import FittingScene, FittingView
from gdviz.model.labs.fitting.source import Source

DRAW, UNBIASED, RUNS = TOPICS = ("draw", "unbiased", "runs")


@dataclass(frozen=True)
class MinibatchScene(FittingScene):
    batching: Batching = field(default_factory=Batching)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.batching.check(self.problem.table.rows)

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        """The batch shrinks to fit a smaller table."""
        size = min(self.batching.size, problem.table.rows)
        fitting = replace(self, batching=replace(self.batching, size=size))
        return FittingScene.with_problem(fitting, problem, source)


@dataclass(frozen=True)
class MinibatchView(FittingView):
    """`held` is where batches are drawn again and again. Left empty, it follows the run."""

    compare: bool = setting(
        True,
        tr("Compare with full batch"),
        tr("The same start, rate and optimizer, reading every row at every step."),
    )
    excess: bool = setting(
        False,
        tr("Subtract the least loss"),
        tr("Plot how far the loss is above its minimum, which brings out the noise floor."),
    )
    held: Numbers = NO_NUMBERS
    draws: int = setting(
        100,
        tr("Batches drawn"),
        tr("How many batches to draw at the held point."),
        least=1,
        most=MOST_ESTIMATES,
        slider=(1, MOST_ESTIMATES),
        log=True,
    )
    runs: int = setting(
        200,
        tr("Runs"),
        tr("How many runs to make. They differ only in the batches that they draw."),
        least=1,
        most=MOST_RUNS,
        slider=(1, MOST_RUNS),
    )
    cost_of_table: bool = setting(
        False,
        tr("Use the loaded data"),
        tr("Count this lab's table and batch size, instead of a data set that you describe."),
    )
    workload: Workload = field(default_factory=Workload)
    workload_batch: int = setting(
        256, tr("Samples a batch"), tr("How many of those samples one step reads, k.")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        Batching(self.workload_batch).check(self.workload.count)

    @property
    def topic(self) -> str:
        """The main figure on show, which the controls, side figures and details all follow."""
        return self.figure if self.figure in TOPICS else DRAW
