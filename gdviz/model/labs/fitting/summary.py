"""A fit in formulas and figures, for the window and the command line alike."""

import math
import unicodedata
from dataclasses import dataclass

from gdviz.model.base.messages import joined, number, tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.losses import LOSSES
from gdviz.model.fitting.models import Model, TypedModel
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.formula import name_latex, name_text
from gdviz.model.labs.race import runner_label

NOTHING = "–"
MOST_TERMS = 5


def formula_lines(model: Model, target: str, loss: str) -> list[str]:
    """LaTeX for the model, and for the loss with its gradient."""
    chosen = LOSSES[loss]
    gradient = chosen.gradient_latex if model.linear else chosen.gradient_latex.replace("X", "J")
    return [
        rf"{name_latex(target)} \approx {model.latex}",
        rf"L = {chosen.latex},\quad \nabla L = {{{gradient}}}",
    ]


def model_text(problem: FitProblem) -> str:
    if isinstance(model := problem.definition, TypedModel):
        formula = model.formula
        has_head = formula.head or formula.has_arguments
        text = formula.reading if has_head else " ".join(problem.model.split())
        return f"{problem.target} ≈ {text}"
    terms = [f"{name_text(f'beta{at}')}·{name}" for at, name in enumerate(problem.features, 1)]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["…"]
    return f"{problem.target} ≈ {' + '.join(terms + ['β₀'] * problem.intercept)}"


Figures = tuple[str, str, str, str]


@dataclass(frozen=True)
class Comparison:
    """Rows of a name, descent's value, the answer's, and descent's less the answer's."""

    heading: Figures
    coefficients: list[Figures]
    scores: list[Figures]


def comparison(fit: Fit, step: int, digits: int, most: int | None = None) -> Comparison:
    def row(name: str, ours: float, exact: float) -> Figures:
        if math.isnan(exact):
            return name, NOTHING, NOTHING, NOTHING
        return name, number(ours, digits), number(exact, digits), number(ours - exact, 2)

    ours, exact = fit.score(step), fit.prepared.exact_score
    return Comparison(
        ("", tr("descent"), tr("exact") if fit.prepared.linear else tr("local"), tr("gap")),
        [row(name, ours.coefficients[name], exact.coefficients[name]) for name in fit.names[:most]],
        [row("R²", ours.r_squared, exact.r_squared), row("RMSE", ours.rmse, exact.rmse)],
    )


def conditioning(fit: Fit) -> list[str]:
    """κ and the largest stable rate, of the loss that is descended."""
    curvature, limit = fit.curvature, fit.stable_rate
    values = {"kappa": number(curvature.kappa), "squared": number(curvature.kappa_squared)}
    return [
        tr("Columns' κ = {kappa}, Hessian's κ² = {squared}", **values),
        tr("Largest stable rate: {rate}", rate=number(limit, 5))
        if limit
        else tr("This optimizer or loss has no largest stable rate."),
    ]


def report(fit: Fit) -> list[str]:
    """The verdict, a table of the figures, and what to try next, as lines of text."""
    table = comparison(fit, -1, 9)
    rows = [table.heading, *table.coefficients, *table.scores]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [fit.message]
    for name, *values in rows:
        cells = (value.rjust(width + 2) for value, width in zip(values, widths[1:], strict=True))
        lines.append(name + " " * (widths[0] - _width(name)) + "".join(cells))
    problem = fit.problem
    if isinstance(model := problem.definition, TypedModel):
        lines.append(f"{problem.target} ≈ {model.formula.reading}")
    units = tr("standardised") if problem.standardised else tr("unscaled")
    lines.append(joined([problem.loss, units, runner_label(fit.working_run.method)], ", "))
    lines += [*conditioning(fit), *notes_on(fit.prepared)]
    suggestions = joined([suggestion.label for suggestion in fit.suggestions], "; ")
    return [*lines, tr("Cures to try: {cures}.", suggestions=suggestions)] if suggestions else lines


def _width(text: str) -> int:
    """Hangul takes two columns of a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
