"""What a fit adds to its run's verdict: whether it reached the answer, and if not, why not."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.scores import Validation
from gdviz.model.fitting.tuning import automatic
from gdviz.model.fitting.tuning.advice import Advice
from gdviz.model.fitting.tuning.curvature import curvature_in, stable_rate
from gdviz.model.optimize import Method, Run
from gdviz.model.optimize.verdict.wording import hovering, hovering_near_best, steps_text

_SIX_DIGITS = 5e-7
# Columns that nearly cancel have huge coefficients, of which this share is rounding.
_ROUNDING = 1e-11
# Rows that may be read to try whether more steps would help.
_MOST_TRIED = 5_000_000


class Diagnosis(NamedTuple):
    reached: bool
    message: str
    suggestions: tuple[Suggestion, ...] = ()
    outcome: str | None = None  # How a network's training went.


def diagnose(
    prepared: PreparedProblem,
    plan: FitOptions,
    batching: Batching | None,
    run: Run,
    validation: Validation | None,
    progress: Progress,
) -> Diagnosis:
    """`run` is in working units. Its status and kind are taken as they are."""
    if validation and len(validation.path) > len(run.path):
        stopped = tr(
            "Stopped early, at step {step:,}: there the validation loss is least, {loss}.",
            step=run.steps,
            loss=number(validation.objective.value(run.path[-1]) * validation.unit),
        )
        return Diagnosis(prepared.gap(run.path[-1]) <= _SIX_DIGITS, stopped)
    advice = Advice(prepared, plan, batching, run, progress)
    found = _Case(advice).diagnosis()
    if validation and (stop := advice.stop_early(validation)):
        return found._replace(suggestions=(*found.suggestions, stop))
    return found


def has_reached(prepared: PreparedProblem, run: Run) -> bool:
    """Whether a run in working units ends at the reference answer, to six digits."""
    rounding = _ROUNDING * np.abs(prepared.solution.centre).max() * prepared.decorrelated
    return prepared.gap(run.path[-1]) <= max(_SIX_DIGITS, rounding) and run.status != "diverged"


class _Case:
    """A finished run, to be diagnosed."""

    def __init__(self, advice: Advice) -> None:
        self.advice, self.prepared, self.run = advice, advice.prepared, advice.run
        self.problem, self.method = self.prepared.problem, self.run.method
        self.noisy, self.progress = self.run.objective.noisy, advice.progress
        self.gap = self.prepared.gap(self.run.path[-1])
        self.steps = steps_text(self.run.steps)

    def diagnosis(self) -> Diagnosis:
        prepared, run = self.prepared, self.run
        if prepared.separable:
            return self._no_minimum()
        if not prepared.reference:
            return self._missed(run.message, "", self.advice.tried_rate())
        if has_reached(prepared, run):
            return Diagnosis(True, self._arrival())
        if prepared.loss.kinked and run.status not in ("diverged", "undefined"):
            return self._near_kink()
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
                return self._missed(
                    headline, tr("The model has no value there."), self.advice.smaller_rate()
                )
            return self._missed(headline, "", self.advice.optimizer(Method()))
        limit = stable_rate(prepared, self.method)
        last_rate = run.rates[-1] if run.steps else self.method.lr
        beyond = limit is not None and last_rate >= limit * (1 - 1e-9)
        # A nonlinear run may be near another minimum, which has another limit.
        if run.status != "step-limit" or (beyond and prepared.linear and run.steps):
            return self._unstable(limit if beyond and not self.noisy else None)
        if self._has_arrived() and (self.noisy or self.method.stability is None):
            return self._hovering()
        return self._slow()

    def _arrival(self) -> str:
        if not self.problem.least_squares:
            if self.prepared.linear and self.prepared.loss.convex:
                return tr("Reached the optimum in {steps}.", steps=self.steps)
            return tr("Reached the local optimum in {steps}.", steps=self.steps)
        if self.prepared.linear:
            return tr("Reached the least-squares answer in {steps}.", steps=self.steps)
        return tr("Reached the local least-squares answer in {steps}.", steps=self.steps)

    def _missed(self, headline: str, cause: str, *suggestions: Suggestion | None) -> Diagnosis:
        """`headline` says how the run ended, and `cause`, if any, why it is not at the answer."""
        return Diagnosis(
            False,
            joined([headline, cause]),
            tuple(suggestion for suggestion in suggestions if suggestion),
        )

    def _no_minimum(self) -> Diagnosis:
        headline = tr(
            "No minimum exists: some rows can be separated from the other classes, so the loss "
            "falls for ever while the weights grow."
        )
        failed = self.run.message if self.run.status in ("diverged", "undefined") else ""
        return self._missed(headline, failed, self.advice.penalty())

    def _near_kink(self) -> Diagnosis:
        prepared, advice = self.prepared, self.advice
        headline = tr(
            "After {steps} the loss is {gap} above the reference's, {least}.",
            steps=self.steps,
            gap=number(self.gap * prepared.loss.unit(prepared.standard.target_scale), 2),
            least=number(prepared.least_loss, 6),
        )
        if standardise := advice.standardise():
            return self._missed(headline, tr("Unequal scales slow it down."), standardise)
        if decay := advice.decay() if self._has_arrived() else None:
            cause = tr("At a kink the slope does not shrink, so steps of one size hop round it.")
            return self._missed(headline, cause, decay)
        return self._missed(headline, "", advice.automatic_rate(), advice.more_steps())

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
            suggestion = self.advice.replanned(
                tr("Stop below {eps}", eps=number(tight, 2)), eps=tight
            )
            return self._missed(self._short(), cause, suggestion, self.advice.standardise())
        if prepared.linear or self.gap < 1e-3:
            return self._missed(self._short(), "", self.advice.standardise())
        return self._missed(run.message, self._elsewhere())

    def _is_in_answers_basin(self) -> bool:
        prepared = self.prepared
        if prepared.linear:
            return True
        end = prepared.by_name(prepared.working.to_data(self.run.path[-1]))
        onward = prepare(self.problem, end, self.progress)[0].answer_in(prepared.data)
        return prepared.gap(prepared.working.from_data(onward)) < 1e-3

    def _elsewhere(self) -> str:
        return tr(
            "That is not where SciPy's search went: the loss is {ours} here and {theirs} "
            "there. A nonlinear model can have several minima.",
            ours=number(self.run.value(-1) * self.prepared.loss_unit),
            theirs=number(self.prepared.least_loss),
        )

    def _hopping(self) -> Diagnosis:
        cause = tr("On a perfect fit this loss is a cone's tip, and steps hop round it.")
        return self._missed(self._short(), cause, self.advice.square(), self.advice.decay())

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
        elif self.noisy and self.method.stability:
            diverged = tr("Diverged: each step lands farther from the answer.")
            headline = diverged if run.status == "diverged" else self._short()
            cause = tr("A batch can curve far more than the whole table, and needs a smaller rate.")
        elif run.status == "oscillating":
            headline = joined([self._short(), run.message])
            return self._missed(
                headline,
                "",
                self.advice.decay(),
                self.advice.smaller_rate(),
                self.advice.standardise(),
            )
        return self._missed(headline, cause, self.advice.smaller_rate(), self.advice.standardise())

    def _has_arrived(self) -> bool:
        """Whether what keeps the run from a minimum is its own jitter, and not a want of steps."""
        prepared, run, quarter = self.prepared, self.run, self.run.steps // 4
        if self.noisy and self.method.stability and prepared.quadratic and not prepared.pointed:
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
            return self._missed(
                self._short(), cause, self.advice.decay(), self.advice.optimizer(Method())
            )
        prepared, steps = self.prepared, self.run.steps
        if not prepared.linear and self.gap > 1:
            return self._missed(hovering(steps), self._elsewhere(), self.advice.decay())
        cause = tr(
            "The batches' noise leaves a gap of {gap} from the answer, in standardised units.",
            gap=number(self.gap, 2),
        )
        late = prepared.loss_unit * float(np.median(self.run.curve[steps // 2 :]))
        if late > self._far_above():
            return self._missed(
                hovering(steps), cause, self.advice.smaller_rate(), self.advice.decay()
            )
        return self._missed(hovering_near_best(steps, False), cause, self.advice.decay())

    def _far_above(self) -> float:
        """A loss that is several times that of predicting the target's mean, or the least."""
        prepared, design = self.prepared, self.prepared.design
        target = design.table[design.target]
        guess = 0.0 if prepared.loss.loss.classifies else target.mean()
        outputs = np.full((prepared.loss.outputs, design.rows), guess)
        plain = prepared.weight * float(prepared.loss.values(outputs, target).mean())
        if prepared.loss.root:
            return 2 * float(np.hypot(np.sqrt(plain), prepared.least_loss))
        return 4 * (plain + prepared.least_loss)

    def _slow(self) -> Diagnosis:
        prepared, run = self.prepared, self.run
        condition = curvature_in(prepared, prepared.working).kappa_squared
        standardise, rate = self.advice.standardise(), self.advice.larger_rate()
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
            return self._missed(
                self._short(), cause, self.advice.square(), self.advice.more_steps()
            )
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
            return self._missed(self._short(), cause, self.advice.quicker_optimizer())
        more = self.advice.more_steps()
        other = None if more or standardise or rate else self.advice.quicker_optimizer()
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
