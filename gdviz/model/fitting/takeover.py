"""A quicker optimizer in place of plain descent, where that cannot reach a fit's optimum.

Columns are not decorrelated under a penalty, so a high degree leaves a long narrow valley. So do
classes that can all but be separated.
"""

from dataclasses import replace

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import tr
from gdviz.model.fitting.diagnosis import has_reached
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.tuning.automatic import quicker_method
from gdviz.model.fitting.tuning.curvature import has_curvature
from gdviz.model.optimize import Method, Run, descend

# Each step of a search works out a Hessian, and it needs a few dozen.
_MOST_SEARCH_STEPS = 500


def needs_quicker_optimizer(prepared: PreparedProblem, plan: FitOptions, run: Run) -> bool:
    """Whether everything was left to the defaults, and plain descent ran out of steps.

    Early stopping is not after the optimum: it wants the slow way there.
    """
    automatic = plan.automatic_optimizer and plan.automatic_rate and not plan.early_stopping
    chosen = plan.method != Method(lr=plan.method.lr) or (plan.eps, plan.max_steps) != (None, None)
    if chosen or not automatic or run.objective.noisy:
        return False
    smooth = prepared.linear and has_curvature(prepared) and not prepared.pointed
    free = smooth and prepared.problem.standardised and run.status == "step-limit"
    return free and not has_reached(prepared, run)


def quicker_run(prepared: PreparedProblem, plain: Run, progress: Progress) -> Run:
    """The quicker optimizer's run from the same start, or the plain one if that got nearer."""
    method = replace(quicker_method(prepared), lr=plain.method.lr)
    steps = prepared.most_steps if method.definition.uses_rate else _MOST_SEARCH_STEPS
    limits = replace(plain.limits, max_steps=steps)
    run = descend(plain.objective, plain.path[0], method, limits, advise=False, progress=progress)
    return run if prepared.gap(run.path[-1]) < prepared.gap(plain.path[-1]) else plain


def takeover_text(run: Run) -> str:
    return tr(
        "Plain descent is too slow here, so this is {name}.", name=run.method.definition.label
    )
