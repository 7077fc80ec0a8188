"""What a reader should know about a fit's answer, its units and its pictures."""

import numpy as np

from gdviz.model.base.messages import number, tr
from gdviz.model.fitting.least_squares.far_origin import far_origin
from gdviz.model.fitting.objectives import PICTURE_ROWS
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.tuning.curvature import column_curvature


def notes_on(prepared: PreparedProblem) -> tuple[str, ...]:
    notes = _about_reference(prepared) if prepared.reference else []
    notes += _about_unseen_levels(prepared.problem)
    if prepared.problem.allow_rounding and (spoilt := far_origin(prepared.design)):
        notes.insert(0, spoilt)
    if prepared.decorrelated:
        notes.append(
            tr(
                "The columns nearly stand in for each other (κ² = {condition} once rescaled), "
                "so standardising has decorrelated them too.",
                condition=number(column_curvature(prepared, prepared.standard).kappa_squared),
            )
        )
    if prepared.working.centring:
        notes.append(
            tr("The model's data lie far from 0, so standardising has centred them inside it.")
        )
    if not prepared.quadratic and prepared.design.rows > PICTURE_ROWS:
        notes.append(
            tr(
                "Contours and bands are drawn from a sample of {count} rows. Descent uses all.",
                count=PICTURE_ROWS,
            )
        )
    return tuple(notes)


def _about_reference(prepared: PreparedProblem) -> list[str]:
    solution, notes = prepared.solution, list[str]()
    if not (prepared.linear and prepared.loss.convex):
        notes.append(
            tr(
                "The reference is a local answer: SciPy's search from the same start. "
                "Another start may find a better one."
            )
        )
    if not solution.settled:
        notes.append(tr("SciPy's search had not settled, so the reference is only rough."))
    if not (prepared.penalty or (prepared.columns or solution).unique):
        notes.append(_not_unique(prepared))
    return notes


def _about_unseen_levels(problem: FitProblem) -> list[str]:
    notes: list[str] = []
    for levels in problem.levels if problem.validation else ():
        codes = problem.table[levels.column]
        unseen = np.setdiff1d(codes[problem.validation_rows], codes[problem.training_rows])
        if unseen.size:
            notes.append(
                tr(
                    "No training row has “{level}” in “{name}”, so the rows held out with it "
                    "count as the first level.",
                    level=levels.names[int(unseen[0])],
                    name=levels.column,
                )
            )
    return notes


def _not_unique(prepared: PreparedProblem) -> str:
    if not (prepared.linear and prepared.problem.least_squares):
        return tr("The answer is not unique: other coefficients give the same predictions.")
    if prepared.design.rows < prepared.design.dimension:
        cause = tr("there are fewer rows than coefficients")
    else:
        cause = tr("a column is constant, or a blend of the others")
    return tr(
        "The answer is not unique, because {cause}. The exact one shown is the "
        "pseudo-inverse's; descent may end at another with the same predictions.",
        cause=cause,
    )
