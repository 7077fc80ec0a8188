"""How a fit descends: its start, optimizer and limits."""

from dataclasses import dataclass, field, replace
from typing import Any

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, Record, fields_of, setting
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.optimize import Limits, Method


def _optional(limit: str) -> Any:
    """A field of `Limits`, which may be left as None."""
    return field(default=None, metadata={"setting": fields_of(Limits)[limit][1]})


@dataclass(frozen=True)
class FitOptions(Record):
    """How to descend. What is left open comes from the data, except in the textbook loop."""

    start: Numbers = setting(  # noqa: RUF009
        NO_NUMBERS, tr("Start"), tr("The coefficients to begin from, in the data's units.")
    )
    method: Method = setting(Method(), tr("Optimizer"))  # noqa: RUF009
    automatic_rate: bool = setting(
        True, tr("Automatic rate"), tr("Take the rate from the curvature of the loss.")
    )
    eps: float | None = _optional("eps")
    max_steps: int | None = _optional("max_steps")
    early_stopping: bool = setting(
        False, tr("Stop early"), tr("End at the step with the least validation loss.")
    )
    automatic_schedule: bool = setting(
        True,
        tr("Automatic schedule"),
        tr("Let a constant automatic rate decay where the loss has kinks."),
    )
    automatic_optimizer: bool = setting(
        True,
        tr("Automatic optimizer"),
        tr("Let a quicker optimizer take over where plain descent cannot reach the optimum."),
    )

    def at_rate(self, lr: float) -> "FitOptions":
        return replace(self, method=replace(self.method, lr=lr), automatic_rate=False)

    def suited_to(self, problem: FitProblem) -> "FitOptions":
        """This plan without the start of any coefficient that the problem does not have."""
        names = set(problem.names)
        kept = {name: value for name, value in self.start.items() if name in names}
        return replace(self, start=Numbers(kept))
