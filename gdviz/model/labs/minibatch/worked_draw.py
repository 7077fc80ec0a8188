"""One minibatch step as a few lines of code, with its numbers worked into them."""

from dataclasses import replace

import numpy as np

from gdviz.model.analysis.steps.worked import INDENT, THETA, WorkedLine, worked_step
from gdviz.model.analysis.steps.worked_search import brief
from gdviz.model.base.messages import tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.stochastic import batch_step
from gdviz.model.labs.columns import Listed

MOST_NAMED_ROWS = 8


def worked_draw(fit: Fit, step: int | None) -> list[WorkedLine]:
    """The numbers are in the units that descent works in. With None for `step`, there are none."""
    if step is None:
        return [replace(line, working=()) for line in worked_draw(fit, 0)]
    prepared, run = fit.prepared, fit.working_run
    step = min(step, run.steps)
    with np.errstate(all="ignore"):
        batch = batch_step(fit, step, prepared.working)
        total = f"{brief(batch.gradient * batch.divisor)} / {batch.divisor}"
    rows, estimate = Listed.of(batch.rows, MOST_NAMED_ROWS), f"ĝ = {brief(batch.gradient)}"
    drawn = tr("{count} drawn: {rows}", count=len(batch.rows), rows=str(rows))
    # Under a root, a batch's gradient is no sum over its rows.
    summed = (tr("its rows' sum: {total}", total=total),) if rows and not prepared.loss.root else ()
    full = tr("on every row, ∇L = {gradient}", gradient=brief(batch.full_gradient))
    lines = [
        WorkedLine("batch = draw(k)", (drawn if rows else tr("empty: no row was drawn"),)),
        WorkedLine("g = gradient(θ, batch)", (*summed, estimate, full)),
    ]
    # The loop's body, less the next step's gradient, is the update.
    loop = worked_step(run, step, prepared.picture(prepared.working), THETA)
    *update, _ = (line for line in loop if line.code.startswith(INDENT))
    if step == run.steps:
        update[-1] = replace(update[-1], working=(tr("the run ends here"),))
    return lines + [replace(line, code=line.code.lstrip()) for line in update]
