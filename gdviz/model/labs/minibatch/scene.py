"""What the Minibatch lab solves, and the ways of looking at it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, setting
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.cost import Workload
from gdviz.model.fitting.sampling.experiment import MOST_ESTIMATES
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.stochastic import MOST_RUNS
from gdviz.model.labs.fitting.runners import FitRunner
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import Source
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.labs.race import MOST_RUNNERS

DRAW, UNBIASED, RUNS = TOPICS = ("draw", "unbiased", "runs")


@dataclass(frozen=True)
class MinibatchScene(FittingScene):
    batching: Batching = field(default_factory=Batching)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(rival.batching for rival in self.rivals):
            rivals = (
                replace(each, batching=each.batching or self.batching) for each in self.rivals
            )
            object.__setattr__(self, "rivals", tuple(rivals))
        for batching in self.batchings:
            batching.check(self.problem.design.rows)

    @property
    def first_runner(self) -> FitRunner:
        return replace(super().first_runner, batching=self.batching)

    @property
    def batchings(self) -> tuple[Batching, ...]:
        """Each runner's. A rival that is given none takes the first runner's."""
        return (self.batching, *(rival.batching or self.batching for rival in self.rivals))

    def with_runners(self, runners: Sequence[FitRunner]) -> Self:
        return replace(super().with_runners(runners), batching=runners[0].batching or self.batching)

    def batching_path(self, index: int) -> str:
        """Where in the scene a runner's `Batching` is."""
        return f"{self.runner_path(index)}.batching" if index else "batching"

    def rival_in_size(self, index: int) -> FitRunner:
        """A new runner like this one, with a batch size that is not racing yet if there is one."""
        batching, rows = self.batchings[index], self.problem.design.rows
        taken = {each.size for each in self.batchings}
        wanted = (4 * batching.size, batching.size // 4, 1, rows, *range(2, MOST_RUNNERS + 1))
        sizes = (size for size in wanted if 1 <= size <= rows and size not in taken)
        resized = replace(batching, size=next(sizes, batching.size))
        return replace(self.runners[index], batching=resized)

    def with_batches_within(self, rows: int) -> Self:
        """The scene with every batch shrunk to fit a table of so many rows."""
        shrunk = (replace(each, size=min(each.size, rows)) for each in self.batchings)
        pairs = zip(self.runners, shrunk, strict=True)
        return self.with_runners([replace(runner, batching=each) for runner, each in pairs])

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        fitting = self.with_batches_within(problem.design.rows)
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
        """What the controls, side figures and details are about, which follows the main figure."""
        return self.figure if self.figure in TOPICS else DRAW
