"""A network's Hessian times vectors, by differentiating backpropagation (Pearlmutter's method).

Differences of gradients would not do: one that crosses a ReLU's kink looks like a sharp bend.
"""

from collections.abc import Sequence

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.network.model import Network
from gdviz.model.fitting.parts.row_loss import RowLoss


class HessianProducts:
    """The Hessian, at these coefficients, of the sum of some rows' losses."""

    def __init__(
        self,
        network: Network,
        coefficients: Floats,
        columns: Sequence[Floats],
        target: Floats,
        loss: RowLoss,
    ) -> None:
        self.network, self.layers = network, network.layers(coefficients)
        self.forward = forward = network.forward(coefficients, columns)
        self.deltas = network.backward(coefficients, forward, loss.slopes(forward.outputs, target))
        scale = network.standardising.target_scale
        self.loss_curvatures = loss.curvatures(forward.outputs, target) * scale * scale
        # How each hidden δ changes with its own z, through the activation's slope.
        self.bends = [
            layer.weights.T @ delta * network.activation.curvatures(sums)
            for layer, delta, sums in zip(
                self.layers[1:], self.deltas[1:], forward.sums[:-1], strict=True
            )
        ]

    def times(self, vectors: Floats) -> Floats:
        """The product with each row of `vectors`. Each d_… is a change along those directions."""
        forward, products = self.forward, np.empty_like(vectors)
        d_layers, d_gradients = self.network.layers(vectors), self.network.layers(products)
        d_sums: list[Floats] = []
        for at, (d_weights, d_biases) in enumerate(d_layers):
            d_sums.append(d_weights @ forward.inputs[at] + d_biases[..., None])
            if at:
                d_sums[at] += self.layers[at].weights @ (forward.slopes[at - 1] * d_sums[at - 1])
        d_delta = np.einsum("abn,vbn->van", self.loss_curvatures, d_sums[-1])
        for at in reversed(range(len(d_layers))):
            d_gradients[at].weights[:] = d_delta @ forward.inputs[at].T
            d_gradients[at].biases[:] = d_delta.sum(axis=2)
            if at:
                slopes, d_sum = forward.slopes[at - 1], d_sums[at - 1]
                d_gradients[at].weights[:] += self.deltas[at] @ (slopes * d_sum).swapaxes(1, 2)
                d_delta = self.layers[at].weights.T @ d_delta
                d_delta += d_layers[at].weights.swapaxes(1, 2) @ self.deltas[at]
                d_delta = d_delta * slopes + self.bends[at - 1] * d_sum
        return products
