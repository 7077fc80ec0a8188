"""A fit in formulas and figures, for the window and the command line alike."""

import math
from dataclasses import dataclass

from gdviz.model.data import LOSSES, Fit
from gdviz.model.data.models import Model
from gdviz.model.formula import name_latex
from gdviz.model.messages import number, tr

NOTHING = "–"


def formula_lines(model: Model, target: str, loss: str) -> list[str]:
    """LaTeX for the model, and for the loss with its gradient."""
    chosen, name = LOSSES[loss], name_latex(target)
    gradient = chosen.gradient_latex if model.linear else chosen.gradient_latex.replace("X", "J")
    return [
        rf"{name} \approx {model.latex}",
        rf"L = {chosen.latex},\quad \nabla L = {gradient}",
    ]


@dataclass(frozen=True)
class Comparison:
    """Rows of a name, descent's value, the answer's, and descent's less the answer's."""

    heading: tuple[str, ...]
    coefficients: list[tuple[str, ...]]
    scores: list[tuple[str, ...]]


def comparison(fit: Fit, step: int, digits: int) -> Comparison:
    def row(name: str, ours: float, exact: float) -> tuple[str, ...]:
        if math.isnan(exact):
            return name, NOTHING, NOTHING, NOTHING
        return name, number(ours, digits), number(exact, digits), number(ours - exact, 2)

    ours, exact = fit.score(step), fit.exact_score
    return Comparison(
        ("", tr("descent"), tr("exact") if fit.regression.linear else tr("local"), tr("gap")),
        [row(name, ours.coefficients[name], exact.coefficients[name]) for name in fit.names],
        [row("R²", ours.r_squared, exact.r_squared), row("RMSE", ours.rmse, exact.rmse)],
    )


def conditioning(fit: Fit) -> list[str]:
    """κ and the largest stable rate, of the loss that is descended."""
    curvature, limit = fit.curvature, fit.stable_rate
    values = {"kappa": number(curvature.kappa), "squared": number(curvature.kappa_squared)}
    return [
        tr("κ = {kappa} for the columns, κ² = {squared} for the Hessian", **values),
        tr("Largest stable rate: {rate}", rate=number(limit, 5))
        if limit
        else tr("This optimizer or loss has no largest stable rate."),
    ]
