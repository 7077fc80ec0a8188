"""A fit in formulas and figures, for the window and the command line alike."""

import functools
import math
import unicodedata
from dataclasses import dataclass

from gdviz.model.base.arrays import Ints
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.parts.losses import LOSSES, SquaredLoss
from gdviz.model.fitting.parts.models import Model, TypedModel
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.scores import confusion
from gdviz.model.fitting.tuning.curvature import has_curvature
from gdviz.model.formula import name_latex, name_text
from gdviz.model.labs.race import runner_label

NOTHING = "–"
MOST_TERMS = 5


def formula_parts(problem: FitProblem) -> tuple[Model, str, str, bool, bool]:
    """The arguments of `formula_lines`, which stay the same as points or penalties are dragged."""
    return problem.definition, problem.target, problem.loss, bool(problem.l1), bool(problem.l2)


def formula_lines(model: Model, target: str, loss: str, l1: bool, l2: bool) -> list[str]:
    """LaTeX for the model, and for the loss. `l1` and `l2` say which penalties there are."""
    chosen = LOSSES[loss]
    penalty = r" + \lambda_1 \|w\|_1" * l1 + r" + \frac{\lambda_2}{2} \|w\|^2" * l2
    if isinstance(chosen, SquaredLoss):
        slope = _squared_gradient(chosen, model)
        return [
            rf"{name_latex(target)} \approx {model.latex}",
            "L = " + chosen.latex + (penalty or rf",\quad \nabla L = {{{slope}}}"),
        ]
    output, each = "z", chosen.latex or chosen.parsed.latex
    if model.outputs > 1:
        output, each = "z_k", r"\ln \Sigma_k\, e^{z_k} - z_y"
    return [
        rf"{output} = {model.latex}",
        rf"\ell = {each}",
        rf"L = \frac{{1}}{{n}} \Sigma\, \ell{penalty}",
    ]


def gradient_lines(model: Model, target: str, loss: str, l1: bool, l2: bool) -> list[str]:
    """LaTeX for the problem on one line, and for its gradient on another."""
    lines, chosen = formula_lines(model, target, loss, l1, l2), LOSSES[loss]
    problem = r", \quad ".join(lines).partition(r",\quad \nabla L")[0]
    slope = r"\frac{1}{n} \Sigma\, (\partial \ell / \partial z)\, \nabla z"
    if isinstance(chosen, SquaredLoss):
        slope = _squared_gradient(chosen, model)
    penalty = r" + \lambda_1\, \mathrm{sign}(w)" * l1 + r" + \lambda_2 w" * l2
    return [problem, rf"\nabla L = {{{slope}}}{penalty}"]


def _squared_gradient(loss: SquaredLoss, model: Model) -> str:
    return loss.gradient_latex if model.linear else loss.gradient_latex.replace("X", "J")


def loss_text(problem: FitProblem) -> str:
    """The loss's name, with the settings that change it."""
    shown = {
        "delta": problem.delta * problem.row_loss.loss.uses_delta,
        "l1": problem.l1,
        "l2": problem.l2,
    }
    parts: list[str] = [f"{name} {number(value, 6)}" for name, value in shown.items() if value]
    if problem.validation:
        parts.append(
            tr(
                "validation {share} (seed {seed})",
                share=number(problem.validation),
                seed=problem.seed,
            )
        )
    return joined([problem.loss, *parts], ", ")


def model_text(problem: FitProblem) -> str:
    if network := problem.network:
        return tr(
            "{target}: network {sizes}, {activation}, initial scale {scale}, seed {seed}",
            target=problem.target,
            sizes="–".join(map(str, network.sizes)),
            activation=network.activation.label,
            scale=number(problem.initial_scale),
            seed=problem.seed,
        )
    if isinstance(model := problem.definition, TypedModel):
        formula = model.formula
        has_head = formula.head or formula.has_arguments
        text = formula.reading if has_head else " ".join(problem.model.split())
        return f"{_predicted(problem)} {text}"
    terms = [f"{name_text(f'beta{at}')}·{name}" for at, name in enumerate(problem.terms.names, 1)]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["…"]
    return f"{_predicted(problem)} {' + '.join(terms + ['β₀'] * problem.intercept)}"


def _predicted(problem: FitProblem) -> str:
    """The left side of a model: a classifier's output is a score, and not the target itself."""
    return f"{problem.target}: z =" if problem.row_loss.loss.classifies else f"{problem.target} ≈"


Figures = tuple[str, str, str, str]


@dataclass(frozen=True)
class AnswerTable:
    """Rows of a name, descent's value, the answer's, and descent's less the answer's."""

    heading: Figures
    coefficients: list[Figures]
    scores: list[Figures]


def comparison(fit: Fit, step: int, digits: int, most: int | None = None) -> AnswerTable:
    def row(name: str, ours: float, exact: float) -> Figures:
        figures = (ours, digits), (exact, digits), (ours - exact, 2)
        first, second, third = (
            NOTHING if math.isnan(each[0]) else number(*each) for each in figures
        )
        return name, first, second, third

    ours, exact, problem = fit.score(step), fit.exact_score, fit.problem
    scores = {
        tr("loss"): ("loss", problem.network or not problem.least_squares),
        "R²": ("r_squared", not problem.classes),
        "RMSE": ("rmse", not problem.classes),
        tr("accuracy"): ("accuracy", problem.classes),
        tr("validation loss"): ("validation_loss", problem.validation),
        tr("validation accuracy"): ("validation_accuracy", problem.classes and problem.validation),
    }
    return AnswerTable(
        ("", tr("descent"), answer_name(fit, brief=True), tr("gap")),
        [row(name, ours.coefficients[name], exact.coefficients[name]) for name in fit.names[:most]],
        [
            row(name, getattr(ours, key), getattr(exact, key))
            for name, (key, shown) in scores.items()
            if shown
        ],
    )


@functools.lru_cache(maxsize=1)
def confusions(fit: Fit, step: int) -> tuple[Ints, ...]:
    """The confusion matrix of the training rows at a step, and that of any rows held out."""
    problem = fit.problem
    parts = problem.training_rows, problem.validation_rows
    return tuple(confusion(problem, fit.point(step), rows) for rows in parts if len(rows))


def percentage(counts: Ints) -> str:
    """A confusion matrix's accuracy. It reads 100% only if every row is right."""
    share = counts.trace() / counts.sum()
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def answer_name(fit: Fit, brief: bool = False) -> str:
    """What the reference answer is called."""
    if not (fit.prepared.linear and fit.prepared.loss.convex):
        return tr("local") if brief else tr("local answer")
    return tr("exact") if fit.problem.least_squares else tr("optimum")


def conditioning(fit: Fit) -> list[str]:
    """The condition number, and the rates that are stable."""
    prepared, curvature = fit.prepared, fit.curvature
    kappa, squared = number(curvature.kappa), number(curvature.kappa_squared)
    if not prepared.columns:
        return []
    if fit.problem.least_squares:
        lines = [tr("Columns' κ = {kappa}, Hessian's κ² = {squared}", kappa=kappa, squared=squared)]
    elif has_curvature(prepared):
        lines = [tr("Hessian's κ² = {squared} at the answer", squared=squared)]
    else:
        lines = [tr("Columns' κ = {kappa}", kappa=kappa)]
    return [*lines, _stable_rates(fit)]


def _stable_rates(fit: Fit) -> str:
    if not (limit := fit.stable_rate):
        if fit.noisy:
            return tr("No stable rate is known for this optimizer and loss with batches.")
        return tr("This optimizer or loss has no largest stable rate.")
    rate = number(limit, 5)
    if fit.noisy:
        return tr("With these batches, rates below {rate} are stable at the answer.", rate=rate)
    if fit.prepared.quadratic:
        return tr("Largest stable rate: {rate}", rate=rate)
    return tr("Largest stable rate at the answer: {rate}", rate=rate)


def report(fit: Fit) -> list[str]:
    """The verdict, a table of the figures, and what to try next, as lines of text."""
    problem, table = fit.problem, comparison(fit, -1, 9, 0 if fit.problem.network else None)
    rows: list[tuple[str, ...]] = [table.heading, *table.coefficients, *table.scores]
    if problem.network:  # It has no answer to compare with.
        rows = [row[:2] for row in table.scores]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [fit.message]
    for name, *values in rows:
        cells = (value.rjust(width + 2) for value, width in zip(values, widths[1:], strict=True))
        lines.append(name + " " * (widths[0] - _width(name)) + "".join(cells))
    if problem.network:
        lines.append(model_text(problem))
    if isinstance(model := problem.definition, TypedModel):
        lines.append(f"{_predicted(problem)} {model.formula.reading}")
    units = tr("standardised") if problem.standardised else tr("unscaled")
    lines.append(joined([loss_text(problem), units, runner_label(fit.working_run.method)], ", "))
    lines += [*conditioning(fit), *notes_on(fit.prepared)]
    suggestions = joined([suggestion.label for suggestion in fit.suggestions], "; ")
    return [*lines, tr("Cures to try: {cures}.", cures=suggestions)] if suggestions else lines


def _width(text: str) -> int:
    """Hangul takes two columns of a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
