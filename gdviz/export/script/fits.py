"""A fit as a script's data, model and loss, in the units that its descent worked in."""

import numpy as np

from gdviz.export.script.batches import batch_source
from gdviz.export.script.problems import GLOBALS, ScriptParts
from gdviz.export.script.source import Printer, block, column, comment, listed, literals
from gdviz.model.documents.values import MOST_READABLE_ROWS
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.models import TypedModel

_TAKEN = (
    *GLOBALS,
    *("data", "target", "n", "k", "X", "rows", "ones", "b64decode", "seed", "weight"),
    *("to_data", "shift", "target_scale", "residuals", "slopes", "bends"),
    *("batch", "bits", "fraction", "shuffled", "stream", "r", "J", "uncentred"),
)
_RESIDUALS = (
    "def residuals(point, rows):",
    '"""The errors of the predictions, and their slopes along each coefficient."""',
)


def fit_problem(fit: Fit, curved: bool) -> ScriptParts:
    prepared, noisy = fit.prepared, fit.descended.noisy
    rescaled = prepared.working is not prepared.data
    blocks = [_data(fit)]
    if rescaled:
        blocks.append(_units(fit))
    if isinstance(prepared.design.model, TypedModel):
        blocks += _typed_model(fit, rescaled, curved)
    else:
        blocks += _weighted_sum(fit, rescaled)
    blocks += _loss(fit, curved)
    if noisy and fit.batching:
        blocks += batch_source(fit.batching, fit.rows)
    reported = "{} @ to_data.T + shift" if rescaled else "{}"
    if prepared.working.centring:
        reported = f"uncentred({reported})"
    return ScriptParts(blocks, [fit.working_run], noisy, reported)


def _data(fit: Fit) -> str:
    design = fit.prepared.design
    entries = [f"{name!r}: {column(design.table[name])}," for name in design.model.inputs]
    lines = [
        "from base64 import b64decode\n" if design.rows > MOST_READABLE_ROWS else "",
        block("data = {", *entries) + "\n}",
        f"target = {column(design.table[design.target])}  {comment(design.target[:60])}",
        "n = len(target)",
        comment(f"The coefficients are, in order: {', '.join(fit.names)}"),
    ]
    return "\n".join(filter(None, lines))


def _units(fit: Fit) -> str:
    units = fit.prepared.working
    mixed = np.flatnonzero(np.count_nonzero(units.matrix, axis=1) > 1)
    return "\n".join(
        [
            "# Descent works on standardised columns. In the data's own units, a point stands for",
            "# the coefficients to_data @ point + shift.",
            f"to_data = np.diag({literals(units.matrix.diagonal())})",
            *(f"to_data[{row}] = {literals(units.matrix[row])}" for row in mixed),
            f"shift = np.array({literals(units.shift)})",
            f"target_scale = {float(units.target_scale)!r}",
        ]
    )


def _weighted_sum(fit: Fit, rescaled: bool) -> list[str]:
    lines = [f"X = np.column_stack([*data.values(){', np.ones(n)' * fit.problem.intercept}])"]
    if rescaled:
        lines += ["target = (target - X @ shift) / target_scale", "X = X @ to_data / target_scale"]
    return ["\n".join(lines), block(*_RESIDUALS, "return X[rows] @ point - target[rows], X[rows]")]


def _typed_model(fit: Fit, rescaled: bool, curved: bool) -> list[str]:
    centring = fit.prepared.working.centring
    model = centring.model if centring else fit.prepared.design.model
    assert isinstance(model, TypedModel)
    expression = model.formula.expression
    code = Printer((*model.inputs, *model.names), _TAKEN)
    opening = [
        code.unpack(model.names, "(to_data @ point + shift)" if rescaled else "point"),
        *(f"{code.names[name]} = data[{name!r}][rows]" for name in model.inputs),
        "ones = np.ones_like(target[rows])",
    ]
    blocks = [
        block(
            *_RESIDUALS,
            *opening,
            f"r = {code(expression)} - target[rows]",
            f"slopes = {code.gradient(expression, model.names)}",
            "J = np.column_stack([ones * each for each in slopes])",
            "return r / target_scale, J @ to_data / target_scale" if rescaled else "return r, J",
        )
    ]
    if centring:
        blocks.append(
            block(
                "def uncentred(path):",
                '"""The typed model\'s coefficients, from those of the centred one above."""',
                code.unpack(model.names, "path.T"),
                f"return np.transpose({listed([*map(code, centring.to_typed.expressions)])})",
            )
        )
    if curved and not model.linear:
        blocks.append(
            block(
                "def bends(point, r, rows=slice(None)):",
                '"""The second derivatives of the predictions, weighted by their errors."""',
                *opening,
                f"slopes = {code.hessian(expression, model.names)}",
                "J = np.array([[r @ (ones * each) for each in row] for row in slopes])",
                "return to_data.T @ J @ to_data / target_scale" if rescaled else "return J",
            )
        )
    return blocks


def _loss(fit: Fit, curved: bool) -> list[str]:
    loss, noisy = fit.prepared.loss, fit.descended.noisy
    divisor = "n"
    if noisy and fit.batching:
        divisor = "k" if fit.batching.sampler == "bernoulli" else "max(len(r), 1)"
    weight = f"{'n' if loss.summed else 1}{' / 2' * loss.halved}"
    head = "point, rows" if noisy else "point, rows=slice(None)"
    opening = "r, J = residuals(point, rows)"
    value, slope = f"weight * (r @ r) / {divisor}", f"2 * weight * (J.T @ r) / {divisor}"
    bend = "" if fit.prepared.linear else " + bends(point, r)"
    curvature = f"2 * weight * (J.T @ J{bend}) / n"
    if loss.root:
        value, slope = f"np.sqrt({value})", f"{slope} / (2 * f(point, rows) or 1)"
        curvature = f"({curvature} / 2 - np.outer(gradient(point), gradient(point))) / f(point)"
    blocks = [
        f"weight = {weight}  # what the mean squared error is multiplied by in {fit.problem.loss}",
        block(f"def f({head}):", opening, f"return {value}"),
        block(f"def gradient({head}):", opening, f"return {slope}"),
    ]
    return blocks + [block(f"def hessian({head}):", opening, f"return {curvature}")] * curved
