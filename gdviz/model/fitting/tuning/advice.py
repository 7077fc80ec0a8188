"""The changes that a fit's diagnosis can suggest."""

from dataclasses import dataclass, replace
from typing import Any

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import number, tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.scores import Validation
from gdviz.model.fitting.tuning import automatic
from gdviz.model.fitting.tuning.curvature import curvature_in, has_curvature
from gdviz.model.optimize import Method, Run

_FIRST_PENALTY = 0.01


@dataclass(frozen=True, eq=False)
class Advice:
    """Each method gives a suggestion for a finished `run`, or None if it does not apply.

    The run is in the units that descent works in. A suggestion is a label and what to replace:
    "problem", which says what is fitted, "plan", which says how to descend, or both.
    """

    prepared: PreparedProblem
    plan: FitOptions
    batching: Batching | None
    run: Run
    progress: Progress

    def replanned(self, label: str, **changes: Any) -> Suggestion:
        """The suggestion to change these fields of the plan."""
        return Suggestion(label, {"plan": replace(self.plan, **changes)})

    def larger_rate(self) -> Suggestion | None:
        rate = self._suitable_rate()
        return self.at_rate(rate) if rate and rate >= 3 * self.run.method.lr else None

    def smaller_rate(self) -> Suggestion | None:
        rate = self._suitable_rate()
        return self.at_rate(rate) if rate and rate < self.run.method.lr else self.tried_rate()

    def tried_rate(self) -> Suggestion | None:
        """The rate that the run's own verdict found to do better."""
        return self.at_rate(self.run.better_rate) if self.run.better_rate else None

    def automatic_rate(self) -> Suggestion | None:
        if self.plan.automatic_rate or not self.run.method.definition.uses_rate:
            return None
        return self.replanned(tr("Automatic rate"), automatic_rate=True)

    def _suitable_rate(self) -> float | None:
        """The automatic rate, rounded, where the run had a rate of the user's own."""
        users_rate = self.prepared.problem.textbook or not self.plan.automatic_rate
        if not (users_rate and self.run.method.definition.uses_rate):
            return None
        return self._rounded_rate(self.prepared)

    def _rounded_rate(self, prepared: PreparedProblem) -> float:
        start, method = self.run.path[0], self.run.method
        rate = automatic.automatic_rate(prepared, start, method, self.batching, self.progress)
        return float(f"{rate:.2g}")

    def at_rate(self, rate: float) -> Suggestion:
        rate = float(f"{rate:.2g}")
        return Suggestion(
            tr("Use rate {rate}", rate=number(rate)), {"plan": self.plan.at_rate(rate)}
        )

    def standardise(self) -> Suggestion | None:
        """Where rescaling the columns cuts the Hessian's condition number at least fivefold."""
        prepared = self.prepared
        now = curvature_in(prepared, prepared.working)
        rescaled = curvature_in(prepared, prepared.standardised)
        if now.kappa_squared < 5 * rescaled.kappa_squared:
            return None
        problem = replace(prepared.problem, standardize=True, textbook=False)
        plan = replace(self.plan, automatic_rate=True)
        return Suggestion(tr("Standardise"), {"problem": problem, "plan": plan})

    def more_steps(self) -> Suggestion | None:
        """Allow the steps that the curvature predicts or, failing that, five times as many."""
        run, further = self.run, 4.0 * self.run.steps or 100
        if has_curvature(self.prepared) and not run.objective.noisy:
            further = automatic.steps_to_answer(self.prepared, run.path[-1], run.method)
        if not run.steps + further <= self.prepared.most_steps:
            return None
        steps = automatic.rounded_up(max(run.steps + further, 2 * run.steps))
        return self.replanned(tr("Allow {count:,} steps", count=steps), max_steps=steps)

    def square(self) -> Suggestion:
        """Swap a loss such as the RMSE for its square, whose slope fades near the answer."""
        prepared = self.prepared
        summed_over_rows = prepared.weight > 1
        squared = replace(prepared.problem, loss="sse" if summed_over_rows else "mse")
        # A rate that suited the unsquared loss may be past the squared one's limit.
        plan = replace(self.plan, automatic_rate=True)
        if squared.textbook and self.run.method.definition.uses_rate:
            plan = self.plan.at_rate(self._rounded_rate(replace(prepared, problem=squared)))
        return Suggestion(tr("Square the loss"), {"problem": squared, "plan": plan})

    def decay(self) -> Suggestion | None:
        method = self.run.method
        if method.schedule != "constant" or not method.definition.uses_rate:
            return None
        decaying = replace(self.plan.method, schedule="cosine")
        return self.replanned(tr("Let the rate decay"), method=decaying)

    def optimizer(self, method: Method) -> Suggestion | None:
        if method.optimizer == self.run.method.optimizer:
            return None
        label = tr("Switch to {name}", name=method.definition.label)
        return self.replanned(label, method=method, automatic_rate=True)

    def quicker_optimizer(self) -> Suggestion | None:
        """For a long narrow valley, which batches would only rattle about in."""
        if self.run.objective.noisy:
            return None
        return self.optimizer(automatic.quicker_method(self.prepared))

    def penalty(self) -> Suggestion:
        label = tr("Add an L2 penalty of {size}", size=number(_FIRST_PENALTY))
        return Suggestion(label, {"problem": replace(self.prepared.problem, l2=_FIRST_PENALTY)})

    def stop_early(self, validation: Validation) -> Suggestion | None:
        """Where the validation loss ends clearly above its least."""
        best, losses = validation.best_step, validation.curve
        if not best or self.run.status == "diverged" or not losses[-1] > 1.02 * losses[best]:
            return None
        label, method = tr("Stop at step {step:,}", step=best), self.run.method
        if method.optimizer != self.plan.method.optimizer:  # The step is that optimizer's.
            return self.replanned(label, early_stopping=True, method=method)
        return self.replanned(label, early_stopping=True)
