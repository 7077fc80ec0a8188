"""What a network adds to its run's verdict: how training went in plain words, and why.

A network has no answer to reach. Its loss is judged beside that of the best constant prediction.
"""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.base.settings import NO_NUMBERS
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.diagnosis import Diagnosis
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.scores import Validation
from gdviz.model.fitting.training.defaults import most_steps, resolve_training, suitable_rate
from gdviz.model.fitting.training.signals import Signals, sample_of, signals_at
from gdviz.model.fitting.tuning.advice import Advice
from gdviz.model.fitting.tuning.automatic import rounded_up
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import NO_RECORD, Task
from gdviz.model.optimize.verdict.wording import steps_text

# As shares of a constant's loss: one that is as good as none, and one that is good once level.
_TINY, _SMALL = 0.02, 0.3
# A loss is clearly lower than another if it is under this share of it.
_CLEARLY = 0.9
# The last quarter of a run that is still improving has this much less loss than the one before.
# A run that is not yet long needs less, in proportion.
_GAIN, _LONG = 0.02, 1000
# A suggestion is tried for at most this many steps and this much work.
_TRIAL_STEPS, _TRIAL_WORK = 500, 200_000_000


class _Cause(NamedTuple):
    """Why training may have failed, and a cure that is yet to be tried."""

    text: str
    cure: Suggestion | None = None


def diagnose_training(advice: Advice, validation: Validation | None) -> Diagnosis:
    """Its `outcome` is "fitted", "improving", "stuck", "overfitted" or "diverged"."""
    with np.errstate(all="ignore"):
        return _Training(advice, validation).diagnosis()


class _Training:
    def __init__(self, advice: Advice, validation: Validation | None) -> None:
        self.advice, self.validation, self.run = advice, validation, advice.run
        self.prepared, self.problem = advice.prepared, advice.prepared.problem
        self.signals = signals_at(self.prepared, self.run.path[-1])
        self.share = _share(self.prepared, self.signals)
        loss = self.run.value(-1) * self.prepared.loss_unit
        self.figures = {"steps": steps_text(self.run.steps), "loss": number(loss, 3)}

    def diagnosis(self) -> Diagnosis:
        if self.run.status in ("diverged", "undefined"):
            diverged = tr("Diverged after {steps}.", steps=self.figures["steps"])
            return self._explained("diverged", diverged, self._setup_causes())
        if self.validation and len(self.validation.path) > len(self.run.path):
            stopped = tr(
                "Stopped early, at step {step:,}: there the validation loss is least, {loss}.",
                step=self.run.steps,
                loss=number(self._validation_loss(self.run.steps)),
            )
            if self._is_held_back_by_symmetry():
                return self._explained("stuck", stopped, self._symmetry())
            return Diagnosis(False, stopped, (), "fitted" if self.share < _SMALL else "improving")
        underfits = self._underfits()
        if not underfits and (overfitted := self._overfitted()):
            return overfitted
        improving, alike = self._is_improving(), self._is_held_back_by_symmetry()
        fitted = tr("Fitted in {steps}: the loss is {loss}.", **self.figures)
        enough = _TINY if improving or alike or underfits else _SMALL
        if self.share < enough or self._classifies_every_row():
            return Diagnosis(False, fitted, (), "fitted")
        if improving or not self.run.limits.max_steps:
            headline = tr("Still improving after {steps}: the loss is {loss}.", **self.figures)
            causes = self._symmetry() if alike else self._small_rate()
            found = self._explained("improving", headline, causes)
            return found._replace(suggestions=(*found.suggestions, *self._more_steps()))
        stuck = tr("Stuck after {steps}, at a loss of {loss}.", **self.figures)
        if alike:
            return self._explained("stuck", stuck, self._symmetry())
        if self._penalty_prevents_overfitting():
            useful = tr("Without the penalty it would be lower, but the validation loss higher.")
            return Diagnosis(False, joined([fitted, useful]), (), "fitted")
        return self._explained("stuck", stuck, self._stuck_causes())

    def _explained(self, outcome: str, headline: str, causes: Iterator[_Cause]) -> Diagnosis:
        """With the first cause that is certain, having no cure to try, or whose cure helps."""
        for cause, cure in causes:
            if not cure or self._helps(cure):
                return Diagnosis(False, joined([headline, cause]), (cure,) if cure else (), outcome)
        return Diagnosis(False, headline, (), outcome)

    def _is_improving(self) -> bool:
        """Whether the loss is clearly falling, or is falling steadily under a rate that is tiny."""
        curve, quarter = self.run.curve, max(self.run.steps // 4, 1)
        if self.run.status != "step-limit" or not curve[-1] < curve[0]:
            return False
        late, earlier = np.median(curve[-quarter:]), np.median(curve[-2 * quarter : -quarter])
        noise = np.std(np.diff(curve[-quarter :: quarter // 8 + 1])) if quarter > 8 else 0
        slow = self._rate_ratio < 0.1 and self.run.method.schedule == "constant"
        gain = 1e-6 if slow else _GAIN * min(self.run.steps / _LONG, 1)
        return bool(earlier - late > max(gain * late, noise / 2))

    def _underfits(self) -> bool:
        """Whether the training rows hold more to learn. A penalty leaves some on purpose."""
        if self.share < _TINY or self._classifies_every_row():
            return False
        unpenalised = not (self.problem.l1 or self.problem.l2)
        return (unpenalised or self._is_linear) and self.signals.errors_form_a_pattern

    @property
    def _is_linear(self) -> bool:
        return self.problem.activation == "linear" or not self.problem.layers

    def _classifies_every_row(self) -> bool:
        classes, problem = self.problem.classes, self.problem
        if not classes or len(self.signals.target) < len(problem.training_rows):
            return False
        predicted = classes.predicted(self.signals.forward.outputs, problem.row_loss.loss)
        return bool((predicted == self.signals.target).all())

    def _validation_loss(self, step: int) -> float:
        assert self.validation
        return self.validation.objective.value(self.validation.path[step]) * self.validation.unit

    def _overfitted(self) -> Diagnosis | None:
        """Where the validation loss is well above its least, while the training loss fell."""
        if not (self.validation and (best := self.validation.best_step)):
            return None
        least, last = self._validation_loss(best), self._validation_loss(-1)
        constant = _constant_loss(self.prepared, self.signals.target) * self.prepared.loss_unit
        if not (last > 1.1 * least + 0.05 * constant and self.run.value(-1) < self.run.value(best)):
            return None
        message = tr(
            "Overfitted: since step {step:,} the training loss has fallen, but the validation loss "
            "has risen from {least} to {last}.",
            step=best,
            least=number(least, 3),
            last=number(last, 3),
        )
        stop = self.advice.replanned(tr("Stop at step {step:,}", step=best), early_stopping=True)
        return Diagnosis(False, message, (stop,), "overfitted")

    def _is_held_back_by_symmetry(self) -> bool:
        """Whether a layer's neurons have been copies of one throughout, and one is not enough."""
        assert self.problem.network
        first, last = self.problem.network.layers(self.run.path[0]), self.signals.layers
        alike = any(
            len(start.biases) > 1 and not np.ptp([start.weights, end.weights], axis=1).any()
            for start, end in zip(first[:-1], last[:-1], strict=True)
        )
        return alike and not (self.share < _TINY or self._classifies_every_row())

    def _symmetry(self) -> Iterator[_Cause]:
        alike = tr("A layer's neurons started alike, so they get one gradient and stay alike.")
        yield _Cause(alike, self._fresh_start())
        yield _Cause(alike)  # It is certain, even if a short trial is too short to cure it.

    def _penalty_prevents_overfitting(self) -> bool:
        """Whether the network has learnt, and does better on held-out rows than with no penalty."""
        if not self._removing_penalty_overfits:
            return False
        return _held_out_share(self.prepared, self.run.path[-1]) < _CLEARLY

    @functools.cached_property
    def _removing_penalty_overfits(self) -> bool:
        """Whether a run with no penalty has a lower training loss, but a higher validation loss."""
        if not (self.validation and (self.problem.l1 or self.problem.l2)):
            return False
        affordable = max(most_steps(self.prepared, self.advice.batching, _TRIAL_WORK), 20)
        prepared, end = self._trial(self._no_penalty(), min(self.run.limits.max_steps, affordable))
        ours = _held_out_share(self.prepared, self.run.path[-1])
        closer = _share(prepared, signals_at(prepared, end)) < _CLEARLY * self.share
        return closer and _held_out_share(prepared, end) > ours

    def _no_penalty(self) -> Suggestion:
        return self._changed(tr("Remove the penalty"), l1=0.0, l2=0.0)

    def _penalty_causes(self) -> Iterator[_Cause]:
        problem, heavy = self.problem, tr("The penalty holds the weights back.")
        if self._removing_penalty_overfits:
            lighter = tr("Lighten the penalty")
            yield _Cause(heavy, self._changed(lighter, l1=problem.l1 / 10, l2=problem.l2 / 10))
            yield _Cause(heavy)
        elif problem.l1 or problem.l2:
            if not self.validation and self.share < _CLEARLY:
                unknown = tr("Hold out some rows to see whether that prevents overfitting.")
                heavy = joined([heavy, unknown])
            yield _Cause(heavy, self._no_penalty())

    def _stuck_causes(self) -> Iterator[_Cause]:
        problem, signals, sizes = self.problem, self.signals, self.signals.sizes
        yield from self._penalty_causes()
        dead = ""
        if problem.activation == "relu" and sizes.dead.max() > 0.5:
            dead = tr(
                "In layer {layer}, {share:.0%} of the neurons are dead: they give 0 on every row.",
                layer=int(sizes.dead.argmax()) + 1,
                share=float(sizes.dead.max()),
            )
        for cause, cure in self._setup_causes():
            yield _Cause(joined([dead, cause]), cure)
        yield from self._small_rate()
        if dead:
            yield _Cause(dead)
        tanh = self._changed(tr("Use tanh"), activation="tanh")
        if self._is_linear:
            straight = tr("With no activation, a network can fit only what is linear.")
            if problem.layers:
                yield _Cause(straight, tanh)
            yield _Cause(straight)
        first = signals_at(self.prepared, self.run.path[0]).sizes.deltas
        if first[0] < 1e-3 * first[-1]:
            vanishing = tr("The gradient vanishes on its way back to the first layer.")
            if problem.activation == "sigmoid":
                yield _Cause(vanishing, tanh)
            yield _Cause(vanishing)
        if signals.errors_form_a_pattern:
            yield _Cause(tr("Its errors are not just noise: try more neurons or another seed."))
        yield _Cause(tr("What is left may be noise, or may need more neurons or another seed."))

    def _setup_causes(self) -> Iterator[_Cause]:
        """The settings that can both stall training and make it diverge."""
        problem = self.problem
        if problem.initial_scale < 0.7:
            small = tr("The first weights were so small that the gradients vanish.")
            yield _Cause(small, self._fresh_start())
        if problem.initial_scale > 1.5:
            large = tr("The first weights were so large that the signals explode or saturate.")
            yield _Cause(large, self._fresh_start())
        if not problem.standardised and np.abs(self.signals.forward.inputs[0]).max() > 10:
            changes = {
                "problem": replace(problem, standardize=True, textbook=False),
                "plan": replace(self.advice.plan, automatic_rate=True, start=NO_NUMBERS),
            }
            yield _Cause(tr("The inputs are too large."), Suggestion(tr("Standardise"), changes))
        if self._rate_ratio > 2 or self.run.status in ("diverged", "oscillating"):
            rate = self.run.method.lr / max(self._rate_ratio, 3)
            yield _Cause(tr("The rate is too large."), self.advice.at_rate(rate))

    def _small_rate(self) -> Iterator[_Cause]:
        if self._rate_ratio < 0.2:
            rate = self.run.method.lr
            slow = tr("The rate {rate} is smaller than it need be.", rate=number(rate))
            yield _Cause(slow, self.advice.at_rate(rate / self._rate_ratio))

    @functools.cached_property
    def _rate_ratio(self) -> float:
        """The run's rate, as a multiple of the automatic one."""
        advice, method = self.advice, self.run.method
        own = self.problem.textbook or not advice.plan.automatic_rate
        if not (own and method.definition.uses_rate):
            return 1.0
        return method.lr / suitable_rate(self.prepared, self.run.path[0], method, advice.batching)

    def _more_steps(self) -> Iterator[Suggestion]:
        steps = rounded_up(max(4 * self.run.steps, 100))
        if steps <= min(most_steps(self.prepared, self.advice.batching) // 10, 10**6):
            yield self.advice.replanned(tr("Allow {count:,} steps", count=steps), max_steps=steps)

    def _fresh_start(self) -> Suggestion:
        problem = replace(self.problem, initial_scale=1.0)
        plan = replace(self.advice.plan, start=NO_NUMBERS)
        return Suggestion(tr("Start at the usual scale"), {"problem": problem, "plan": plan})

    def _changed(self, label: str, **changes: Any) -> Suggestion:
        return Suggestion(label, {"problem": replace(self.problem, **changes)})

    def _helps(self, cure: Suggestion) -> bool:
        """Whether a short run with it ends clearly lower than this run did after as many steps."""
        batching = self.advice.batching
        steps = min(_TRIAL_STEPS, max(most_steps(self.prepared, batching, _TRIAL_WORK), 20))
        allowed = self.run.limits.max_steps
        steps = min(steps, allowed, max(allowed // 10, 200))
        prepared, end = self._trial(cure, steps)
        ours = _share(self.prepared, signals_at(self.prepared, self.run.path[0]))
        if self.run.status not in ("diverged", "undefined"):
            point = self.run.path[min(steps, self.run.steps)]
            ours = _share(self.prepared, signals_at(self.prepared, point))
        return bool(_share(prepared, signals_at(prepared, end)) < _CLEARLY * np.fmin(ours, np.inf))

    def _trial(self, cure: Suggestion, steps: int) -> tuple[PreparedProblem, Floats]:
        """The problem as the cure leaves it, and where a run of so many steps on it ends."""
        advice, batching = self.advice, self.advice.batching
        plan = replace(cure.changes.get("plan", advice.plan), max_steps=steps)
        problem = cure.changes.get("problem", self.problem)
        prepared, start = prepare(problem, plan.start, advice.progress)
        method, limits = resolve_training(prepared, start, plan, batching)
        objective = prepared.descended(batching)
        task = Task(objective, start[None], np.array([method.lr]), method, limits, False)
        end = run_loop(task, NO_RECORD, lambda share: advice.progress(1.0)).ends[0]
        return prepared, end


def _held_out_share(prepared: PreparedProblem, point: Floats) -> float:
    rows = sample_of(prepared.problem.validation_rows)
    return _share(prepared, signals_at(prepared, point, rows))


def _share(prepared: PreparedProblem, signals: Signals) -> float:
    """The loss with no penalty, as a share of the best constant prediction's."""
    constant = _constant_loss(prepared, signals.target) ** (2 if prepared.loss.root else 1)
    return float(signals.losses.mean() / (constant or 1.0))


def _constant_loss(prepared: PreparedProblem, target: Floats) -> float:
    """The loss, in working units, of giving every row the same output: the best of a few."""
    loss, guesses = prepared.loss, np.array([[target.mean()], [np.median(target)]])
    if loss.loss.classifies:
        logs = np.log(np.bincount(target.astype(int), minlength=max(loss.outputs, 2)) + 1e-9)
        guesses = logs[None] if loss.outputs > 1 else np.array([[logs[1] - logs[0]], [-1], [1]])
    least = min(
        loss.values(np.outer(each, np.ones(len(target))), target).mean() for each in guesses
    )
    least *= prepared.row_sum(prepared.working).factor
    return float(np.sqrt(least) if loss.root else least)
