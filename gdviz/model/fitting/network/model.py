"""A network's shape, its coefficients layer by layer, and its values on rows of data."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.network.activations import ACTIVATIONS, Activation
from gdviz.model.fitting.network.passes import passes_of
from gdviz.model.fitting.parts.features import Features
from gdviz.model.fitting.parts.models import Model
from gdviz.model.fitting.parts.passes import Passes

MOST_LAYERS, MOST_NEURONS, MOST_COEFFICIENTS = 32, 512, 100_000
# Few enough for the processor's cache, and for OpenBLAS to keep to one thread.
_VALUES_AT_ONCE = 8000
# At the start, some neuron of each layer should pass a gradient for this share of typical rows.
_LEAST_ACTIVE = 0.45


class LayerWeights(NamedTuple):
    """`weights` is (outputs, inputs). Of several points at once, both have one more axis first."""

    weights: Floats
    biases: Floats


class Standardising(NamedTuple):
    """The network reads (term − shift) ÷ scale, and gives target_shift + target_scale × its sum."""

    shifts: tuple[float, ...]
    scales: tuple[float, ...]
    target_shift: float = 0.0
    target_scale: float = 1.0


@dataclass(frozen=True, eq=False)
class Forward:
    """A forward pass. Each list has an array (neurons, rows) for each layer, from the first.

    `inputs` are what each layer reads: the standardised terms, and then the hidden activations.
    `sums` are the layers' z. `slopes` are the activation's, so they leave out the last layer.
    `outputs` are the last sums in the target's units.
    """

    inputs: list[Floats]
    sums: list[Floats]
    slopes: list[Floats]
    outputs: Floats


class Network(Model):
    """Layers that each compute z = W·a + b and, but for the last, pass it through the activation.

    `sizes` counts the terms, each hidden layer's neurons, and the outputs. The coefficients go
    layer by layer: W row by row, and then b. They apply to the standardised terms.
    """

    linear = False

    def __init__(
        self,
        features: Features,
        hidden: tuple[int, ...],
        outputs: int,
        activation: str,
        standardising: Standardising,
    ) -> None:
        self.features, self.inputs, self.outputs = features, features.inputs, outputs
        self.sizes, self.standardising = (len(features.terms), *hidden, outputs), standardising
        self.activation: Activation = ACTIVATIONS[activation]
        _check(self.sizes)
        self.names, self.penalised = _coefficients(self.sizes)
        last = len(hidden) + 1
        self.latex = "W_1 x + b_1"
        if hidden:
            inner = self.latex if last == 2 else rf"\cdots {self.latex} \cdots"
            self.latex = rf"W_{{{last}}}\,{self.activation.latex}({inner}) + b_{{{last}}}"

    @property
    def passes(self) -> Passes:
        return passes_of(self.sizes, self.activation, *self.standardising[2:])

    def layers(self, coefficients: Floats) -> list[LayerWeights]:
        """Views of the coefficients, or of their gradient, layer by layer."""
        layers, begin, leading = [], 0, coefficients.shape[:-1]
        for fan_in, size in itertools.pairwise(self.sizes):
            middle, end = begin + size * fan_in, begin + size * (fan_in + 1)
            weights = coefficients[..., begin:middle].reshape(*leading, size, fan_in)
            layers.append(LayerWeights(weights, coefficients[..., middle:end]))
            begin = end
        return layers

    def initial(self, seed: int, scale: float) -> Floats:
        """Normal weights of variance scale² × the activation's gain ÷ fan-in, and zero biases.

        A narrow layer of ReLUs can start all but dead. It then gets the opposite weights, which
        were just as likely.
        """
        coefficients = np.zeros(len(self.names))
        typical = np.random.default_rng(0).standard_normal((self.sizes[0], 64))
        for place, (weights, _) in enumerate(self.layers(coefficients)):
            # With a stream each, a change to one layer leaves the others' weights as they were.
            normal = np.random.default_rng([seed, 1 + place]).standard_normal(weights.shape)
            normal *= np.sqrt(self.activation.gain / weights.shape[1])
            active = (self.activation.at(normal @ typical)[1] != 0).mean(axis=1).max()
            if 0 < place < len(self.sizes) - 2 and active < _LEAST_ACTIVE:
                normal *= -1
            typical = self.activation.at(normal @ typical)[0]
            weights += scale * normal
        return coefficients

    def cells(self, columns: Sequence[Floats]) -> Floats:
        terms = np.empty((self.sizes[0], len(columns[0])))
        self.features.fill(terms, columns)
        shifts, scales = np.array(self.standardising[:2])[..., None]
        with np.errstate(all="ignore"):
            return np.asarray((terms - shifts) / scales)

    def forward(self, coefficients: Floats, columns: Sequence[Floats]) -> Forward:
        """Every neuron's values for some rows, given the columns named in `inputs`."""
        inputs, sums, slopes = [self.cells(columns)], list[Floats](), []
        with np.errstate(all="ignore"):
            for weights, biases in self.layers(coefficients):
                if sums:
                    values, slope = self.activation.at(sums[-1])
                    inputs.append(values)
                    slopes.append(slope)
                sums.append(weights @ inputs[-1] + biases[:, None])
            outputs = self.standardising.target_shift + self.standardising.target_scale * sums[-1]
        return Forward(inputs, sums, slopes, outputs)

    def backward(self, coefficients: Floats, forward: Forward, slopes: Floats) -> list[Floats]:
        """Each layer's δ = ∂ℓ/∂z, (neurons, rows), given the loss's slopes along the outputs."""
        with np.errstate(all="ignore"):
            deltas = [slopes * self.standardising.target_scale]
            for layer, slope in zip(
                self.layers(coefficients)[:0:-1], forward.slopes[::-1], strict=True
            ):
                deltas.append(layer.weights.T @ deltas[-1] * slope)
        return deltas[::-1]

    def predict(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        outputs, stride = np.empty((self.outputs, rows)), _VALUES_AT_ONCE // max(self.sizes)
        for begin in range(0, rows, stride):
            part = slice(begin, begin + stride)
            outputs[:, part] = self.forward(coefficients, [each[part] for each in columns]).outputs
        return outputs if self.outputs > 1 else outputs[0]

    def shares(self, coefficients: Floats, columns: Sequence[Floats]) -> Floats:
        """What each neuron of the last hidden layer adds to the first output, (neurons, rows).

        Together they come to the output, less a constant.
        """
        weights = self.layers(coefficients)[-1].weights[0] * self.standardising.target_scale
        with np.errstate(all="ignore"):
            return np.asarray(weights[:, None] * self.forward(coefficients, columns).inputs[-1])


def _check(sizes: tuple[int, ...]) -> None:
    hidden = sizes[1:-1]
    if not sizes[0]:
        raise InputError(tr("A network needs at least one feature."))
    if len(hidden) > MOST_LAYERS:
        raise InputError(tr("A network can have at most {limit} hidden layers.", limit=MOST_LAYERS))
    if not all(1 <= size <= MOST_NEURONS for size in hidden):
        raise InputError(tr("A layer must have from 1 to {limit} neurons.", limit=MOST_NEURONS))
    count = sum(size * (fan_in + 1) for fan_in, size in itertools.pairwise(sizes))
    if count > MOST_COEFFICIENTS:
        raise InputError(
            tr(
                "This network has {count:,} weights and biases, and the limit is {limit:,}.",
                count=count,
                limit=MOST_COEFFICIENTS,
            )
        )


@functools.lru_cache(maxsize=8)
def _coefficients(sizes: tuple[int, ...]) -> tuple[tuple[str, ...], tuple[bool, ...]]:
    """The names, such as W2[1,3] and b2[1], counted from 1; and which of them are weights."""
    names = []
    for layer, (fan_in, size) in enumerate(itertools.pairwise(sizes), 1):
        names += [f"W{layer}[{i + 1},{j + 1}]" for i in range(size) for j in range(fan_in)]
        names += [f"b{layer}[{i + 1}]" for i in range(size)]
    return tuple(names), tuple(name[0] == "W" for name in names)


network_of = functools.lru_cache(maxsize=8)(Network)
