"""A fit as a script's data, model and loss, in the units that its descent worked in."""

import numpy as np

from gdviz.export.script.batches import batch_source
from gdviz.export.script.problems import GLOBALS, ScriptParts
from gdviz.export.script.source import Printer, block, column, comment, listed, literals
from gdviz.model.documents.values import MOST_READABLE_ROWS
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.parts.features import Factor
from gdviz.model.fitting.parts.models import TypedModel
from gdviz.model.formula import derivative

_TAKEN = (
    *GLOBALS,
    *("data", "target", "n", "k", "X", "rows", "ones", "b64decode", "seed", "weight", "l2"),
    *("to_data", "shift", "target_scale", "predict", "slopes", "bends", "loss", "delta"),
    *("batch", "bits", "fraction", "shuffled", "stream", "z", "r", "J", "uncentred"),
)
_PREDICT = (
    "def predict(point, rows):",
    '"""The outputs for these rows, and their slopes along each coefficient."""',
)
_SOFTMAX = '''def loss(z, y):
    """Each row's loss, and its first and second derivatives along the classes' scores."""
    truth = np.eye(z.shape[1])[y.astype(int)]
    z = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
    p = np.exp(z)
    return -(truth * z).sum(axis=1), p - truth, p[:, :, None] * (np.eye(z.shape[1]) - p[:, None])'''


def fit_problem(fit: Fit, curved: bool) -> ScriptParts:
    prepared, noisy = fit.prepared, fit.descended.noisy
    rescaled = prepared.working is not prepared.data
    blocks = [data_block(fit)]
    if rescaled:
        blocks.append(_units(fit))
    if isinstance(prepared.design.model, TypedModel):
        blocks += _typed_model(fit, rescaled, curved)
    else:
        blocks += _weighted_sum(fit, rescaled)
    blocks += [_row_loss(fit), *_objective(fit, rescaled, curved)]
    if noisy and fit.batching:
        blocks += batch_source(fit.batching, fit.rows)
    reported = "{} @ to_data.T + shift" if rescaled else "{}"
    if prepared.working.centring:
        reported = f"uncentred({reported})"
    return ScriptParts(blocks, [fit.working_run], noisy, reported)


def data_block(fit: Fit) -> str:
    problem, design = fit.problem, fit.prepared.design
    entries = [f"{name!r}: {column(design.table[name])}," for name in design.model.inputs]
    coded = {
        each.column: each.names for each in problem.levels if each.column in design.model.inputs
    }
    if problem.classes:
        coded[design.target] = problem.classes.labels
    lines = [
        "from base64 import b64decode\n" if design.rows > MOST_READABLE_ROWS else "",
        comment("These are the training rows.") if problem.validation else "",
        *(comment(f"{name} counts from 0: {', '.join(texts)}") for name, texts in coded.items()),
        block("data = {", *entries) + "\n}",
        f"target = {column(design.table[design.target])}  {comment(design.target[:60])}",
        "n = len(target)",
        ""
        if problem.network
        else comment(f"The coefficients are, in order: {', '.join(fit.names)}"),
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


def term_columns(fit: Fit, ones: bool = False) -> str:
    """A list of the columns that the model weighs, and then perhaps one of ones."""
    features = fit.problem.terms

    def factor(each: Factor) -> str:
        values = f"data[{features.inputs[each.place]!r}]"
        return values if each.code is None else f"1.0 * ({values} == {each.code})"

    terms = [" * ".join(map(factor, term)) for term in features.terms]
    terms = ["*data.values()"] if features.plain else terms
    return listed(terms + ["np.ones(n)"] * ones)


def _weighted_sum(fit: Fit, rescaled: bool) -> list[str]:
    outputs = fit.prepared.loss.outputs
    lines = [f"X = np.column_stack({term_columns(fit, ones=fit.problem.intercept)})"]
    if outputs > 1:
        if rescaled:
            lines.append("X = X @ to_data[: X.shape[1], : X.shape[1]]  # the same for each class")
        returned = f"X[rows] @ point.reshape({outputs}, -1).T, X[rows]"
    elif rescaled:
        lines.append("offset, X = X @ shift, X @ to_data")
        returned = "X[rows] @ point + offset[rows], X[rows]"
    else:
        returned = "X[rows] @ point, X[rows]"
    return ["\n".join(lines), block(*_PREDICT, f"return {returned}")]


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
            *_PREDICT,
            *opening,
            f"z = ones * ({code(expression)})",
            f"slopes = {code.gradient(expression, model.names)}",
            "J = np.column_stack([ones * each for each in slopes])",
            "return z, J @ to_data" if rescaled else "return z, J",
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
                '"""The second derivatives of the outputs, weighted by r."""',
                *opening,
                f"slopes = {code.hessian(expression, model.names)}",
                "J = np.array([[r @ (ones * each) for each in row] for row in slopes])",
                "return to_data.T @ J @ to_data" if rescaled else "return J",
            )
        )
    return blocks


def _row_loss(fit: Fit) -> str:
    loss, code = fit.prepared.loss, Printer(("z", "y", "delta"))
    if loss.outputs > 1:
        return _SOFTMAX
    value = loss.loss.parsed.expression
    slope = derivative(value, "z")
    return f"delta = {loss.delta!r}\n\n\n" * loss.loss.uses_delta + block(
        "def loss(z, y):",
        '"""Each row\'s loss, and its first and second derivatives along the output z."""',
        f"value = {code(value)}",
        f"slope = {code(slope)}",
        f"curvature = {code(derivative(slope, 'z'))}",
        "return np.broadcast_arrays(value, slope, curvature)",
    )


def _objective(fit: Fit, rescaled: bool, curved: bool) -> list[str]:
    """`f`, `gradient` and `hessian`. An L1 penalty is not in them, but in the loop's last line."""
    prepared, noisy = fit.prepared, fit.descended.noisy
    loss, weight, divisor = prepared.loss, f"{prepared.weight:.17g}", "n"
    if rescaled:
        weight += " / target_scale" + "**2" * (not loss.kinked)
    if noisy and fit.batching:
        divisor = "k" if fit.batching.sampler == "bernoulli" else "max(len(z), 1)"
    head = "point, rows" if noisy else "point, rows=slice(None)"
    opening = "z, J = predict(point, rows)\nvalues, slopes, curvatures = loss(z, target[rows])"
    value, slope = (
        f"weight * values.sum() / {divisor}",
        f"weight * (slopes.T @ J).ravel() / {divisor}",
    )
    curvature = "(J.T * curvatures) @ J" + " + bends(point, slopes)" * (not prepared.linear)
    if loss.outputs > 1:
        curvature = 'np.einsum("nab,ni,nj->aibj", curvatures, J, J).reshape(len(point), -1)'
    curvature = f"weight * ({curvature}) / n"
    if loss.root:
        opening += f"\nroot = np.sqrt({value})"
        value, slope = "root", f"{slope} / (2 * root or 1)"
        curvature = f"({curvature} / 2 - np.outer(*2 * [{slope}])) / root"
    blocks = [f"weight = {weight}  # what the mean of the rows' losses is multiplied by"]
    if prepared.penalty.l2:
        strengths = literals(prepared.penalty_in(prepared.working).l2)
        blocks.append(f"l2 = np.array({strengths})  # the L2 penalty on each coordinate")
        value, slope = f"{value} + l2 @ point**2 / 2", f"{slope} + l2 * point"
        curvature += " + np.diag(l2)"
    blocks += [
        block(f"def f({head}):", opening, f"return {value}"),
        block(f"def gradient({head}):", opening, f"return {slope}"),
    ]
    return blocks + [block(f"def hessian({head}):", opening, f"return {curvature}")] * curved
