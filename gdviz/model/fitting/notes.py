"""What a reader should know about a regression's answer, its units and its pictures."""

from gdviz.model.base.messages import number, tr
from gdviz.model.fitting.objectives import PICTURE_ROWS
from gdviz.model.fitting.prepared import PreparedProblem


def notes_on(prepared: PreparedProblem) -> tuple[str, ...]:
    solution = prepared.solution
    notes: list[str] = []
    if not prepared.linear:
        notes.append(
            tr(
                "The reference is a local answer: SciPy's least squares from the same start. "
                "Another start may find a better one."
            )
        )
    if not solution.settled:
        notes.append(tr("SciPy's search had not settled, so the reference is only rough."))
    if not solution.unique:
        notes.append(_not_unique(prepared))
    if prepared.decorrelated:
        notes.append(
            tr(
                "The columns nearly stand in for each other (κ² = {condition} once rescaled), "
                "so standardising has decorrelated them too.",
                condition=number(prepared.curvature_in(solution.standard).kappa_squared),
            )
        )
    if prepared.working.centring:
        notes.append(
            tr("The model's data lie far from 0, so standardising has centred them inside it.")
        )
    if not prepared.linear and prepared.design.rows > PICTURE_ROWS:
        notes.append(
            tr(
                "Contours and bands are drawn from a sample of {count} rows. Descent uses all.",
                count=PICTURE_ROWS,
            )
        )
    return tuple(notes)


def _not_unique(prepared: PreparedProblem) -> str:
    if not prepared.linear:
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
