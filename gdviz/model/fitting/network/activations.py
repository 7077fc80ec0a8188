"""The activation functions. To add one, add a line to `ACTIVATIONS`."""

import functools
from dataclasses import dataclass

from sympy import Expr

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.fitting.parts.row_loss import in_vectors
from gdviz.model.formula import derivative, parse, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import WIDE


@dataclass(frozen=True)
class Activation:
    """A `formula` in a neuron's weighted sum z, and its `slope` as a textbook writes it.

    Weights of variance `gain` ÷ fan-in keep a signal level from layer to layer.
    """

    label: str
    formula: str
    slope: str
    latex: str
    gain: float = 1.0

    @property
    def expressions(self) -> tuple[Expr, Expr]:
        """The formula and the slope."""
        value, slope = (parse(text, ("z",)).expression for text in (self.formula, self.slope))
        return value, slope

    @property
    def kernel(self) -> Kernel:
        """From z to the value and the slope."""
        return _kernel(self, curved=False)

    def at(self, sums: Floats) -> Floats:
        """The values and the slopes at an array of weighted sums, stacked."""
        return in_vectors(self.kernel, [sums.ravel()]).reshape(2, *sums.shape)

    def curvatures(self, sums: Floats) -> Floats:
        """The second derivatives. A kink counts as none."""
        return in_vectors(_kernel(self, curved=True), [sums.ravel()]).reshape(sums.shape)


@functools.cache
def _kernel(activation: Activation, curved: bool) -> Kernel:
    value, slope = activation.expressions
    outputs = [derivative(slope, "z")] if curved else [value, slope]
    return compile_kernel([symbol("z")], [], outputs, width=WIDE)


ACTIVATIONS = {
    "tanh": Activation("tanh", "tanh(z)", "1 - tanh(z)^2", r"\tanh"),
    "relu": Activation("ReLU", "if(z <= 0, 0, z)", "if(z > 0, 1, 0)", r"\mathrm{ReLU}", gain=2),
    "sigmoid": Activation(tr("Sigmoid"), "sigmoid(z)", "sigmoid(z) (1 - sigmoid(z))", r"\sigma"),
    "linear": Activation(tr("No activation"), "z", "1", ""),
}
