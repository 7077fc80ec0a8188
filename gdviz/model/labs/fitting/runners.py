"""The runners of a race on a fit. They share the data, the model, the loss and the start."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, setting_of
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs.race import RaceScene
from gdviz.model.optimize import Method


@dataclass(frozen=True)
class FitRunner(Record):
    """How one runner descends. `batching` is None in a lab that reads every row at each step."""

    method: Method = field(default_factory=Method)
    automatic_rate: bool = field(
        default=True, metadata={"setting": setting_of(FitOptions, "automatic_rate")}
    )
    batching: Batching | None = None
    automatic_schedule: bool = True


class FitRace(RaceScene):
    """The races of a fitting scene, which has the two fields below.

    The first runner is kept in `plan`, as in a scene with no race, and the others are `rivals`.
    """

    plan: FitOptions
    rivals: tuple[FitRunner, ...]
    # Whether some runners may draw batches while others read every row.
    batches_are_optional: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        has_batches = self.batches_are_optional or self.first_runner.batching
        if not has_batches and any(rival.batching for rival in self.rivals):
            raise InputError(tr("In this lab a runner reads every row, and has no batching."))

    @property
    def first_runner(self) -> FitRunner:
        plan = self.plan
        return FitRunner(plan.method, plan.automatic_rate, None, plan.automatic_schedule)

    @property
    def runners(self) -> tuple[FitRunner, ...]:
        return (self.first_runner, *self.rivals)

    def with_runners(self, runners: Sequence[FitRunner]) -> Self:
        first, *rivals = runners
        plan = replace(
            self.plan,
            method=first.method,
            automatic_rate=first.automatic_rate,
            automatic_schedule=first.automatic_schedule,
            # Each runner of a race keeps its own optimizer.
            automatic_optimizer=self.plan.automatic_optimizer and not (rivals or self.rivals),
        )
        return replace(self, plan=plan, rivals=tuple(rivals))  # type: ignore[call-arg]

    def runner_path(self, index: int) -> str:
        """Where in the scene a runner's `method` and `automatic_rate` are."""
        return f"rivals.{index - 1}" if index else "plan"

    def method_path(self, index: int) -> str:
        return f"{self.runner_path(index)}.method"

    def runner_using(self, index: int, method: Method) -> FitRunner:
        return replace(self.runners[index], method=method, automatic_rate=False)

    def rival_of(self, index: int, optimizer: str) -> FitRunner:
        """Its rate is automatic: one optimizer's rate means little to another."""
        runner = self.runners[index]
        return FitRunner(Method(optimizer, runner.method.lr), True, runner.batching)

    def alone(self, index: int) -> Self:
        """The scene with just one of its runners."""
        return self.with_runners([self.runners[index]])

    @property
    def automatic_rivals(self) -> tuple[FitRunner, ...]:
        """The rivals for other data, where the rates that were chosen would mislead."""
        return tuple(replace(rival, automatic_rate=True) for rival in self.rivals)
