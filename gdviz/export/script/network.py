"""A network as a script, written the way a first implementation of backpropagation would be."""

from gdviz.export.script.batches import batch_source
from gdviz.export.script.fits import data_block, term_columns
from gdviz.export.script.problems import ScriptParts
from gdviz.export.script.source import Printer, block, literals
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.network.model import Network
from gdviz.model.formula import derivative

# What a batch's sum is divided by, where that is not just its size.
_DIVISORS = {"bernoulli": "(n if rows == slice(None) else k)", "bernoulli-mean": "max(len(z), 1)"}

_UNPACK = '''def unpack(point):
    """Each layer's weights W, of shape (outputs, inputs), and its biases b."""
    layers = []
    for inputs, outputs in zip(sizes, sizes[1:]):
        W, b, point = np.split(point, [outputs * inputs, outputs * inputs + outputs])
        layers.append((W.reshape(outputs, inputs), b))
    return layers


def pack(layers):
    """All the weights and biases in one vector, which is what the optimizer moves."""
    return np.concatenate([np.append(W, b) for W, b in layers])'''

_PASSES = '''def forward(layers, x):
    """What each layer reads, and its weighted sums z. Each has a row for each row of x."""
    inputs, sums = [x], []
    for W, b in layers[:-1]:
        sums.append(inputs[-1] @ W.T + b)
        inputs.append(activation(sums[-1]))
    W, b = layers[-1]  # The last layer has no activation.
    sums.append(inputs[-1] @ W.T + b)
    return inputs, sums


def backward(layers, inputs, sums, delta):
    """The gradient of each W and b, from delta: the loss's slope along the last layer's z."""
    gradients = []
    for i in reversed(range(len(layers))):
        gradients.insert(0, (delta.T @ inputs[i], delta.sum(axis=0)))
        if i > 0:  # The chain rule takes delta back through W, and then through the activation.
            W, b = layers[i]
            delta = (delta @ W) * activation_slope(sums[i - 1])
    return gradients'''

_SOFTMAX = '''def loss(z, y):
    """The cross-entropy of each row: minus the logarithm of its true class's probability."""
    return np.logaddexp.reduce(z, axis=1, keepdims=True) - np.take_along_axis(z, y.astype(int), 1)


def loss_slope(z, y):
    probabilities = np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
    return probabilities - (y == np.arange(z.shape[1]))'''

_HESSIAN = '''def hessian(point, h=1e-5):
    """By central differences of the gradient."""
    steps = h * np.eye(len(point))
    return np.array([gradient(point + s) - gradient(point - s) for s in steps]) / (2 * h)'''


def network_problem(fit: Fit, curved: bool) -> ScriptParts:
    network = fit.problem.network
    assert network
    code, (value, slope) = Printer(("z",)), network.activation.expressions
    blocks = [
        data_block(fit),
        _inputs(fit, network),
        _UNPACK,
        block("def activation(z):", f"return {code(value)}"),
        block("def activation_slope(z):", f"return {code(slope)}"),
        _PASSES,
        _loss(fit),
        *_objective(fit, network),
        *[_HESSIAN] * curved,
    ]
    if fit.noisy and fit.batching:
        blocks += batch_source(fit.batching, fit.rows)
    return ScriptParts(blocks, [fit.working_run], fit.noisy, ending=_ending(fit))


def _inputs(fit: Fit, network: Network) -> str:
    units, lines = network.standardising, [f"X = np.column_stack({term_columns(fit)})"]
    if fit.problem.standardised:
        lines += [
            f"mean = np.array({literals(units.shifts)})",
            f"deviation = np.array({literals(units.scales)})",
            "X = (X - mean) / deviation  # Standardised inputs train best.",
        ]
    lines.append("Y = target.reshape(n, 1)")
    if _rescales_target(network):
        lines += [
            "# The network's last sum is the target in standard deviations from its mean.",
            f"target_mean, target_scale = {units.target_shift!r}, {units.target_scale!r}",
        ]
    sizes = f"sizes = {list(network.sizes)}  # the inputs, each hidden layer, and the outputs"
    return "\n".join([*lines, sizes])


def _rescales_target(network: Network) -> bool:
    return network.standardising[2:] != (0, 1)


def _loss(fit: Fit) -> str:
    loss, code = fit.prepared.loss, Printer(("z", "y", "delta"))
    if loss.outputs > 1:
        return _SOFTMAX
    code.names["delta"], value = "threshold", loss.loss.parsed.expression
    blocks = [
        *[f"threshold = {loss.delta!r}"] * loss.loss.uses_delta,
        block("def loss(z, y):", f"return {code(value)}"),
        block("def loss_slope(z, y):", f"return {code(derivative(value, 'z'))}"),
    ]
    return "\n\n\n".join(blocks)


def _objective(fit: Fit, network: Network) -> list[str]:
    """`f` and `gradient`. An L1 penalty is not in them, but in the loop's last line."""
    prepared, blocks = fit.prepared, []
    root, sampler = prepared.loss.root, fit.batching.sampler if fit.batching else ""
    divisor = _DIVISORS.get(sampler, "len(z)")
    factor, weight = prepared.row_sum(prepared.working).factor, ""
    if factor != 1:
        weight = "weight * "
        blocks.append(f"weight = {factor!r}  # what the mean of the rows' losses is multiplied by")
    output, delta = "sums[-1]", f"{weight}loss_slope(z, Y[rows]) / {divisor}"
    if _rescales_target(network):
        output, delta = "target_mean + target_scale * sums[-1]", f"target_scale * {delta}"
    opening = f"layers = unpack(point)\ninputs, sums = forward(layers, X[rows])\nz = {output}"
    value, slope = (
        f"{weight}loss(z, Y[rows]).sum() / {divisor}",
        "pack(backward(layers, inputs, sums, delta))",
    )
    if root:
        opening += f"\nroot = np.sqrt({value})"
        value, delta = "root", f"{delta} / (2 * root or 1)"
    if prepared.penalty.l2:
        blocks.append(
            f"l2 = {float(prepared.penalty_in(prepared.working).l2.max())!r}\n"
            "is_weight = pack([(np.ones((b, a)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])])"
        )
        value += " + l2 * is_weight @ point**2 / 2"
        slope += " + l2 * is_weight * point"
    head = "point, rows=slice(None)"
    return [
        *blocks,
        block(f"def f({head}):", '"""The loss on these rows."""', opening, f"return {value}"),
        block(f"def gradient({head}):", opening, f"delta = {delta}", f"return {slope}"),
    ]


def _ending(fit: Fit) -> str:
    unit = fit.prepared.loss_unit
    loss = "f(path[-1])" + f" * {unit!r}" * (unit != 1)
    return f'print(len(path) - 1, "steps, ending at a loss of", {loss})'
