"""The graph of a network on one row: each neuron's sum and activation, and then the row's loss.

Only the chosen weight is a node. The others are the slopes of the links between neurons.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.backprop.graph import Graph, GraphNode, Link
from gdviz.model.analysis.backprop.notation import figure, operand, subscript
from gdviz.model.analysis.backprop.working import Update
from gdviz.model.analysis.network import signals
from gdviz.model.base.messages import joined, tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.network.model import Network
from gdviz.model.fitting.parts.losses import SquaredLoss
from gdviz.model.fitting.training.signals import Signals

TERMS_IN_A_LINE = 3
# A function and its slope as a textbook writes them, in a neuron's sum z and its activation a.
_ACTIVATIONS = {
    "tanh": ("tanh({z})", "(1 − {a}²)"),
    "relu": ("max(0, {z})", "[{z} > 0]"),
    "sigmoid": ("sigmoid({z})", "{a}·(1 − {a})"),
    "linear": ("{z}", "1"),
}
# The same for a loss, in the output z and the target y.
_LOSSES = {
    "mae": ("|{z} − {y}|", "sign({z} − {y})"),
    "huber": ("huber({z} − {y})", ""),
    "log": ("ln(1 + exp({z})) − {y} × {z}", "(sigmoid({z}) − {y})"),
    "hinge": ("max(0, 1 − (2 × {y} − 1) × {z})", ""),
}


@dataclass(frozen=True)
class Weight:
    """A coefficient's place: it feeds a `neuron` of a `layer` from a `source` in the layer before,
    or is that neuron's bias if `source` is None. All count from 0. `axis` is its index in a point.
    """

    axis: int
    layer: int
    neuron: int
    source: int | None

    @classmethod
    def named(cls, network: Network, name: str) -> "Weight":
        """The coefficient of this name or, if the network has none, its first."""
        axis = rest = network.names.index(name) if name in network.names else 0
        for layer, (weights, biases) in enumerate(network.layers(np.empty(len(network.names)))):
            if rest < weights.size:
                return cls(axis, layer, *divmod(rest, weights.shape[1]))
            if (rest := rest - weights.size) < biases.size:
                break
            rest -= biases.size
        return cls(axis, layer, rest, None)


@dataclass(frozen=True, eq=False)
class NetworkGraph:
    """`columns` has, for each neuron of the inputs and of each layer, its nodes in the `graph`:
    its sum and then its activation, or just one node for an input or an output.
    """

    graph: Graph
    columns: list[list[tuple[int, ...]]]
    weight: Weight


def stage_count(network: Network) -> int:
    """How many stages its graph has: two for each neuron and for the loss, and three more."""
    return 2 * (sum(network.sizes[1:]) + 1) + 3


def network_graph(fit: Fit, step: int, row: int, chosen: str = "") -> NetworkGraph:
    """The graph at a step of training, for the table's row with this index.

    Its numbers are in the units that descent works in, so the data is usually standardised.
    """
    network, found = fit.problem.network, signals(fit, step, np.array([row]))
    assert network
    weight, forward = Weight.named(network, chosen), found.forward
    nodes = [
        GraphNode(f"x[{index}]", value, varies=False)
        for index, value in enumerate(forward.inputs[0][:, 0].tolist(), 1)
    ]
    columns: list[list[tuple[int, ...]]] = [[(index,) for index in range(len(nodes))]]
    activation, rule = _ACTIVATIONS.get(fit.problem.activation, ("act({z})", ""))
    leaf, activations = 0, set()
    for layer, (weights, biases) in enumerate(found.layers):
        sources, mark = [each[-1] for each in columns[-1]], subscript(layer + 1)
        inputs, vector = [nodes[each] for each in sources], f"a{subscript(layer)}" if layer else "x"
        columns.append([])
        for neuron, (own, bias) in enumerate(zip(weights.tolist(), biases.tolist(), strict=True)):
            place = neuron + 1
            links = [
                Link(source, slope, f"W{mark}[{place},{at}]")
                for at, (source, slope) in enumerate(zip(sources, own, strict=True), 1)
            ]
            if (layer, neuron) == (weight.layer, weight.neuron):
                leaf = len(nodes)
                if (at := weight.source) is None:
                    nodes.append(GraphNode(f"b{mark}[{place}]", bias))
                    links.append(Link(leaf, 1.0, "1"))
                else:
                    nodes.append(GraphNode(links[at].rule, own[at]))
                    links.append(Link(leaf, inputs[at].value, inputs[at].name))
            z, a = f"z{mark}[{place}]", f"a{mark}[{place}]"
            total, first = float(forward.sums[layer][neuron, 0]), len(nodes)
            definition = f"W{mark}[{place},:] · {vector} + b{mark}[{place}]"
            nodes.append(GraphNode(z, total, (*links,), definition, _sum(own, inputs, bias)))
            if layer < len(forward.slopes):
                link = Link(first, float(forward.slopes[layer][neuron, 0]), rule.format(z=z, a=a))
                value = float(forward.inputs[layer + 1][neuron, 0])
                texts = activation.format(z=z), activation.format(z=figure(total))
                activations.add(len(nodes))
                nodes.append(GraphNode(a, value, (link,), *texts))
            columns[-1].append(tuple(range(first, len(nodes))))
    _add_loss(nodes, [each[0] for each in columns[-1]], fit, found)
    opening = ""
    if any(network.standardising.shifts):
        opening = tr("The forward pass starts from one row, in standardised units.")
    return NetworkGraph(Graph(tuple(nodes), leaf, frozenset(activations), opening), columns, weight)


def _sum(weights: Sequence[float], inputs: Sequence[GraphNode], bias: float) -> str:
    """A weighted sum in its numbers, on one or two lines."""
    most = 2 * TERMS_IN_A_LINE - 1
    pairs = zip(weights[: most - (len(weights) > most)], inputs, strict=False)
    terms = [f"{operand(weight)} × {operand(node.value)}" for weight, node in pairs]
    terms += ["…"] * (len(weights) > most) + [operand(bias)]
    lines = terms[:TERMS_IN_A_LINE], terms[TERMS_IN_A_LINE:]
    return "\n+ ".join(" + ".join(line) for line in lines if line)


def _add_loss(nodes: list[GraphNode], outputs: list[int], fit: Fit, found: Signals) -> None:
    """Append the row's target and its loss."""
    problem, name = fit.problem, nodes[outputs[0]].name
    assert problem.network
    shift, scale = problem.network.standardising[2:]
    target, loss = float(found.target[0] - shift) / scale, problem.row_loss.loss
    if len(outputs) > 1:
        # The classes are counted from 1, as the outputs are.
        target, vector = target + 1, name.partition("[")[0]
        softmax = [f"softmax({vector})[{at}]" for at in range(1, len(outputs) + 1)]
        rules = [f"({each} − {int(at == target)})" for at, each in enumerate(softmax, 1)]
        definition = f"−ln softmax({vector})[y]"
        worked = f"−ln {figure(float(np.exp(-found.losses[0])))}"
    else:
        formula, rule = _LOSSES.get(problem.loss, ("loss({z}, {y})", ""))
        if isinstance(loss, SquaredLoss):
            factor = loss.weight(fit.rows)
            formula = "({z} − {y})²" if factor == 1 else figure(factor) + " × ({z} − {y})²"
            rule = figure(2 * factor) + "·({z} − {y})"
        definition, rules = formula.format(z=name, y="y"), [rule.format(z=name, y="y")]
        output = nodes[outputs[0]].value
        worked = formula.replace("({z})", f"({figure(output)})")
        worked = worked.format(z=operand(output), y=operand(target))
    links = tuple(map(Link, outputs, found.deltas[-1][:, 0].tolist(), rules))
    nodes.append(GraphNode("y", target, varies=False))
    nodes.append(GraphNode("ℓ", float(found.losses[0]), links, definition, worked))


def weight_update(fit: Fit, step: int, weight: Weight) -> Update:
    """What training did to a weight in one step, from the gradient of all the rows that it read."""
    run = fit.working_run
    rows = (
        tr("over this step's batch")
        if fit.noisy
        else tr("over all {rows:,} training rows", rows=fit.rows)
    )
    source = joined([rows, tr("with the penalty") if fit.problem.l2 else ""], ", ")
    return Update.of(run, step, weight.axis, float(run.gradients[step, weight.axis]), source, "L")
