"""How a network standardises its data, and its layers as they apply to the data's own units."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.network.model import LayerWeights, Network, Standardising
from gdviz.model.fitting.parts.features import Features
from gdviz.model.fitting.parts.scaling import check_column_size
from gdviz.model.objectives.objective import as_numbers


def standardising_of(
    features: Features, columns: Sequence[Floats], target: Floats | None
) -> Standardising:
    """What gives each term, and a numeric `target`, mean 0 and standard deviation 1."""
    if target is not None:
        check_column_size(float(np.abs(target).max()) or 1)
    terms = np.empty((len(features.terms), len(columns[0]) if columns else 0))
    features.fill(terms, columns)
    moments = [_moments(term) for term in terms]
    shifts, scales = (tuple(each[at] for each in moments) for at in (0, 1))
    return Standardising(shifts, scales, *(() if target is None else _moments(target)))


def no_standardising(features: Features) -> Standardising:
    return Standardising((0.0,) * len(features.terms), (1.0,) * len(features.terms))


def _moments(values: Floats) -> tuple[float, float]:
    """The mean and the standard deviation, which is taken as 1 for a constant."""
    with np.errstate(all="ignore"):
        apart = values - values[0]
        reach = np.abs(apart).max()
        deviation = reach * (apart / reach).std() if reach else 1.0
        return float(values[0] + apart.mean()), float(deviation)


def in_data_units(network: Network, coefficients: Floats) -> list[LayerWeights]:
    """Layers that compute the same outputs from terms that have not been standardised."""
    layers, units = network.layers(coefficients.copy()), network.standardising
    with np.errstate(all="ignore"):
        layers[0].weights[:] /= units.scales
        layers[0].biases[:] -= layers[0].weights @ units.shifts
        layers[-1].weights[:] *= units.target_scale
        layers[-1].biases[:] = units.target_shift + units.target_scale * layers[-1].biases
    return layers


def from_data_units(network: Network, pairs: Iterable[Any]) -> Floats:
    """The coefficients for a user's list of (W, b): the inverse of `in_data_units`."""
    coefficients, units, pairs = np.zeros(len(network.names)), network.standardising, list(pairs)
    layers = network.layers(coefficients)
    if len(pairs) != len(layers) or any(len(pair) != 2 for pair in pairs):
        raise InputError(
            tr(
                "The start needs {count} pairs (W, b): one for each hidden layer, and one for the "
                "output.",
                count=len(layers),
            )
        )
    for number, (layer, pair) in enumerate(zip(layers, pairs, strict=True), 1):
        weights, biases = as_numbers(pair[0]), np.atleast_1d(as_numbers(pair[1]))
        if (weights.shape, biases.shape) != (layer.weights.shape, layer.biases.shape):
            raise InputError(
                tr(
                    "Layer {layer} of the start needs W of shape {weights} and b of shape "
                    "{biases}, not {given_weights} and {given_biases}. W is (outputs, inputs).",
                    layer=number,
                    weights=str(layer.weights.shape),
                    biases=str(layer.biases.shape),
                    given_weights=str(weights.shape),
                    given_biases=str(biases.shape),
                )
            )
        layer.weights[:], layer.biases[:] = weights, biases
    with np.errstate(all="ignore"):
        layers[-1].biases[:] = (layers[-1].biases - units.target_shift) / units.target_scale
        layers[-1].weights[:] /= units.target_scale
        layers[0].biases[:] += layers[0].weights @ units.shifts
        layers[0].weights[:] *= units.scales
    return coefficients
