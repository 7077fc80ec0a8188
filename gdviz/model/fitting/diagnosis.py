"""Whether a fit reached its answer and, if not, the cause and the cure."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.fitting import automatic
from gdviz.model.fitting.least_squares.nonlinear import solve_locally
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitOptions, FitProblem
from gdviz.model.optimize import Method, Run
from gdviz.model.optimize.verdict.wording import hovering, hovering_near_best, steps_text

if TYPE_CHECKING:
    from gdviz.model.fitting.fit import ResolvedFit

_SIX_DIGITS = 5e-7
# Columns that nearly cancel have huge coefficients, of which this share is rounding.
_ROUNDING = 1e-11
# Rows that may be read to try whether more steps would help.
_MOST_TRIED = 5_000_000


@dataclass(frozen=True)
class FitSuggestion:
    """A button's text, and the problem and plan to use instead."""

    label: str
    problem: FitProblem
    plan: FitOptions


class Diagnosis(NamedTuple):
    reached: bool
    message: str
    suggestions: tuple[FitSuggestion, ...] = ()


class Case:
    """A finished run, to be diagnosed."""

    def __init__(self, setup: "ResolvedFit", run: Run, progress: Progress) -> None:
        prepared, plan, batching = setup.prepared, setup.plan, setup.batching
        self.prepared, self.plan, self.run, self.progress = prepared, plan, run, progress
        self.problem, self.method, self.batching = prepared.problem, run.method, batching
        self.noisy = automatic.is_noisy(prepared, batching)
        self.gap = prepared.gap(run.path[-1])
        self.steps = steps_text(run.steps)
        self.own_rate = self.problem.textbook or not plan.automatic_rate

    def diagnosis(self) -> Diagnosis:
        prepared, run = self.prepared, self.run
        rounding = _ROUNDING * np.abs(prepared.solution.centre).max() * prepared.decorrelated
        if self.gap <= max(_SIX_DIGITS, rounding) and run.status != "diverged":
            return Diagnosis(True, self._arrival())
        if run.status == "converged":
            return self._stopped_elsewhere()
        if prepared.pointed and (
            run.status == "oscillating" or (run.status == "step-limit" and self._has_arrived())
        ):
            return self._hopping()
        if run.status == "undefined":
            where = point(prepared.working.to_data(run.path[-1]))
            headline = tr(
                "After {steps} it is at {point}, where there is no next step to compute.",
                steps=self.steps,
                point=where,
            )
            if not np.isfinite(run.value(-1)):
                return self._missed(headline, tr("The model has no value there."), self._smaller())
            return self._missed(headline, "", self._optimizer("gd"))
        limit = prepared.stable_rate(self.method)
        beyond = limit is not None and self.method.lr >= limit * (1 - 1e-9)
        # A nonlinear run may be near another minimum, which has another limit.
        if run.status != "step-limit" or (beyond and prepared.linear and run.steps):
            return self._unstable(limit if beyond else None)
        if self._has_arrived() and (self.noisy or self.method.stability is None):
            return self._hovering()
        return self._slow()

    def _arrival(self) -> str:
        if self.prepared.linear:
            return tr("Reached the least-squares answer in {steps}.", steps=self.steps)
        return tr("Reached the local least-squares answer in {steps}.", steps=self.steps)

    def _missed(self, headline: str, cause: str, *suggestions: FitSuggestion | None) -> Diagnosis:
        """`headline` says how the run ended, and `cause`, if any, why it is not at the answer."""
        return Diagnosis(
            False,
            joined([headline, cause]),
            tuple(suggestion for suggestion in suggestions if suggestion),
        )

    def _replanned(self, label: str, **changes: Any) -> FitSuggestion:
        return FitSuggestion(label, self.problem, replace(self.plan, **changes))

    def _short(self) -> str:
        return tr(
            "It has not reached the answer in {steps} (standardised gap {gap}).",
            steps=self.steps,
            gap=number(self.gap, 2),
        )

    def _stopped_elsewhere(self) -> Diagnosis:
        prepared, run = self.prepared, self.run
        tight = automatic.automatic_eps(prepared)
        if run.limits.eps > tight and self._is_in_answers_basin():
            cause = tr("The stopping threshold, {eps}, is too loose.", eps=number(run.limits.eps))
            suggestion = self._replanned(tr("Stop below {eps}", eps=number(tight, 2)), eps=tight)
            return self._missed(self._short(), cause, suggestion, self._standardise())
        if prepared.linear or self.gap < 1e-3:
            return self._missed(self._short(), "", self._standardise())
        return self._missed(run.message, self._elsewhere())

    def _is_in_answers_basin(self) -> bool:
        prepared = self.prepared
        if prepared.linear:
            return True
        end = prepared.working.to_data(self.run.path[-1])
        onward = solve_locally(prepared.design, end.tolist(), False, self.progress).coefficients
        return prepared.gap(prepared.working.from_data(onward)) < 1e-3

    def _elsewhere(self) -> str:
        return tr(
            "That is not where SciPy's least squares went: the loss is {ours} here and {theirs} "
            "there. A nonlinear model can have several minima.",
            ours=number(self.run.value(-1) * self.prepared.loss_unit),
            theirs=number(self.prepared.least_loss),
        )

    def _hopping(self) -> Diagnosis:
        cause = tr("On a perfect fit this loss is a cone's tip, and steps hop round it.")
        return self._missed(self._short(), cause, self._square(), self._decay())

    def _unstable(self, limit: float | None) -> Diagnosis:
        run, headline, cause = self.run, self.run.message, ""
        if limit is not None:
            headline = {
                "diverged": tr("Diverged: each step lands farther from the answer."),
                "oscillating": tr("Oscillating: it jumps to and fro across the answer."),
            }.get(run.status, self._short())
            cause = tr(
                "The rate {rate} is too large: the largest stable rate is {limit}.",
                rate=number(self.method.lr, 5),
                limit=number(limit, 5),
            )
        elif self.noisy and run.status == "diverged" and self.method.stability:
            headline = tr("Diverged: each step lands farther from the answer.")
            cause = tr("A batch can curve far more than the whole table, and needs a smaller rate.")
        elif run.status == "oscillating":
            headline = joined([self._short(), run.message])
            return self._missed(headline, "", self._decay(), self._smaller(), self._standardise())
        return self._missed(headline, cause, self._smaller(), self._standardise())

    def _has_arrived(self) -> bool:
        """Whether what keeps the run from a minimum is its own jitter, and not a want of steps."""
        prepared, run, quarter = self.prepared, self.run, self.run.steps // 4
        if self.noisy and self.method.stability and prepared.linear and not prepared.pointed:
            return self._is_mostly_noise()
        if quarter < 2:
            return False
        losses = run.curve
        late, earlier = losses[-quarter:], losses[-2 * quarter : -quarter]
        with np.errstate(all="ignore"):
            gain, rises = earlier.mean() - late.mean(), (np.diff(late) > 0).mean()
            if self.method.schedule != "constant":
                return bool(rises > 0.2)
            return bool(rises > 0.05 and gain < 1.5 * earlier.std())

    def _is_mostly_noise(self) -> bool:
        """The mean of the noisy runs is the full-batch run. Is its gap lost in the scatter?"""
        prepared, run = self.prepared, self.run
        limits = replace(run.limits, eps=automatic.automatic_eps(prepared))
        bowl = prepared.objective(prepared.working)
        path = automatic.path_of(bowl, run.path[0], self.method, limits, self.progress)
        late = np.linspace(run.steps // 2, run.steps, 20).astype(int)
        mean = path.take(late, axis=0, mode="clip")
        strayed = prepared.solution.centre_in(prepared.working) + run.path[late] - mean
        return prepared.gap(mean[-1]) < float(np.median(prepared.gaps(strayed)))

    def _hovering(self) -> Diagnosis:
        if not self.noisy:
            cause = (
                tr("Weight decay pulls it towards zero, away from the answer.")
                if self.method.values.get("weight_decay")
                else tr("This optimizer's steps do not shrink enough as it nears the answer.")
            )
            return self._missed(self._short(), cause, self._decay(), self._optimizer("gd"))
        prepared, steps = self.prepared, self.run.steps
        if not prepared.linear and self.gap > 1:
            return self._missed(hovering(steps), self._elsewhere(), self._decay())
        cause = tr(
            "The batches' noise leaves a gap of {gap} from the least-squares answer, "
            "in standardised units.",
            gap=number(self.gap, 2),
        )
        late = prepared.loss_unit * float(np.median(self.run.curve[steps // 2 :]))
        spread = prepared.target_variance + prepared.solution.floor_in(prepared.data)
        if prepared.loss.mean_square(late, self.problem.table.rows) > 4 * spread:
            return self._missed(hovering(steps), cause, self._smaller(), self._decay())
        return self._missed(hovering_near_best(steps, False), cause, self._decay())

    def _slow(self) -> Diagnosis:
        prepared, run = self.prepared, self.run
        condition, standardise = prepared.curvature.kappa_squared, self._standardise()
        rate = self._rate()
        if rate and rate.plan.method.lr < 3 * self.method.lr:
            rate = None
        shown = f"{condition:,.0f}" if condition < 1e9 else number(condition)
        if standardise:
            cause = tr(
                "“{name}” is crawling: unequal scales make the Hessian's condition number "
                "{condition}.",
                name=self._slowest(),
                condition=shown,
            )
        elif rate:
            cause = tr("The rate {rate} is smaller than it need be.", rate=number(self.method.lr))
        elif prepared.loss.root and automatic.folds_to_bowl(prepared, run.path[-1]) > 10:
            cause = tr("An unsquared loss takes short steps, however far away the answer is.")
            return self._missed(self._short(), cause, self._square(), self._more_steps())
        elif condition > max(run.steps / 20, 100):
            cause = tr(
                "Coefficients nearly stand in for each other: the Hessian's condition number is "
                "{condition}.",
                condition=shown,
            )
        elif self._gains_from_more_steps():
            cause = tr("It needs more steps.")
        else:
            cause = tr("Further steps barely bring it nearer. Try another start.")
            return self._missed(self._short(), cause, self._optimizer("bfgs"))
        more = self._more_steps()
        other = None if more or standardise or rate or self.noisy else self._optimizer("bfgs")
        return self._missed(self._short(), cause, standardise, rate, more, other)

    def _gains_from_more_steps(self) -> bool:
        """Whether the run, if it goes on, closes much of its gap. On a bowl it always does."""
        prepared, run = self.prepared, self.run
        if prepared.linear or self.noisy or not self.method.definition.uses_rate:
            return True
        needed = 4 * automatic.steps_to_answer(prepared, run.path[-1], self.method)
        affordable = max(min(_MOST_TRIED // prepared.design.rows, prepared.most_steps), 20)
        limits = replace(run.limits, max_steps=int(min(max(needed, run.steps, 1000), affordable)))
        objective = prepared.objective(prepared.working)
        path = automatic.path_of(objective, run.path[-1], self.method, limits, self.progress)
        # A trial cut short by its cost need only be on its way.
        share = min(limits.max_steps / needed, 1)
        return prepared.gap(path[-1]) < (1 - share / 2) * self.gap

    def _slowest(self) -> str:
        factor = self.prepared.solution.factor_in(self.prepared.working)
        direction = np.linalg.svd(factor, full_matrices=False)[2][-1]
        return self.problem.names[int(np.abs(direction).argmax())]

    def _rate(self) -> FitSuggestion | None:
        if not (self.own_rate and self.method.definition.uses_rate):
            return None
        return self._automatic_rate(self.prepared)

    def _automatic_rate(self, prepared: PreparedProblem) -> FitSuggestion:
        start, method = self.run.path[0], self.method
        return self._at_rate(
            automatic.automatic_rate(prepared, start, method, self.batching, self.progress)
        )

    def _smaller(self) -> FitSuggestion | None:
        suggestion = self._rate()
        if suggestion and suggestion.plan.method.lr < self.method.lr:
            return suggestion
        return self._at_rate(self.run.better_rate) if self.run.better_rate else None

    def _at_rate(self, rate: float) -> FitSuggestion:
        rate = float(f"{rate:.2g}")
        label = tr("Use rate {rate}", rate=number(rate))
        return FitSuggestion(label, self.problem, self.plan.at_rate(rate))

    def _standardise(self) -> FitSuggestion | None:
        prepared = self.prepared
        rounder = prepared.curvature_in(prepared.standardised)
        if prepared.curvature.kappa_squared < 5 * rounder.kappa_squared:
            return None
        problem = replace(self.problem, standardize=True, textbook=False)
        return FitSuggestion(tr("Standardise"), problem, replace(self.plan, automatic_rate=True))

    def _more_steps(self) -> FitSuggestion | None:
        further = automatic.steps_to_answer(self.prepared, self.run.path[-1], self.method)
        if self.noisy:
            further = 4 * self.run.steps or 100
        if not self.run.steps + further <= self.prepared.most_steps:
            return None
        steps = automatic.rounded_up(max(self.run.steps + further, 2 * self.run.steps))
        return self._replanned(tr("Allow {count:,} steps", count=steps), max_steps=steps)

    def _square(self) -> FitSuggestion:
        squared = replace(self.problem, loss="sse" if self.prepared.loss.summed else "mse")
        # A rate that suited the unsquared loss may be past the squared one's limit.
        plan = replace(self.plan, automatic_rate=True)
        if squared.textbook and self.method.definition.uses_rate:
            plan = self._automatic_rate(replace(self.prepared, problem=squared)).plan
        return FitSuggestion(tr("Square the loss"), squared, plan)

    def _decay(self) -> FitSuggestion | None:
        if self.method.schedule != "constant" or not self.method.definition.uses_rate:
            return None
        decaying = replace(self.plan.method, schedule="cosine")
        return self._replanned(tr("Let the rate decay"), method=decaying)

    def _optimizer(self, name: str) -> FitSuggestion | None:
        if name == self.method.optimizer:
            return None
        label = tr("Switch to {name}", name=Method(name).definition.label)
        return self._replanned(label, method=Method(name), automatic_rate=True)
