"""Where the neurons and edges of a network's diagram lie, in pixels."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats

MOST_SHOWN = 32  # of a layer's neurons
# In pixels: the largest neuron, and the strip under the columns that holds their captions.
LARGEST_SIDE, CAPTION_ROOM = 54, 20


@dataclass(frozen=True)
class DiagramLayout:
    """A column of square neurons for each of `sizes`: the inputs, each hidden layer, the outputs.

    `left` and `right` are the margins for the names of the inputs and the outputs.
    """

    sizes: tuple[int, ...]
    width: float
    height: float
    left: float = 0.0
    right: float = 0.0

    @property
    def shown(self) -> tuple[int, ...]:
        """How many of each column's neurons are drawn: its first ones."""
        return tuple(min(size, MOST_SHOWN) for size in self.sizes)

    @functools.cached_property
    def sides(self) -> tuple[float, ...]:
        """The side of each column's squares. Edges get at least half of the width."""
        room = (self.width - self.left - self.right) / (2.2 * len(self.sizes) - 1.2)
        hidden = max(self.shown[1:-1], default=1)
        counts = self.shown[0], *[hidden] * (len(self.sizes) - 2), self.shown[-1]
        tall = self.height - CAPTION_ROOM
        return tuple(max(min(0.82 * tall / count, room, LARGEST_SIDE), 2.0) for count in counts)

    @functools.cached_property
    def centres(self) -> tuple[Floats, ...]:
        """For each column, the middles (neurons, 2) of its squares from the top down."""
        first, last = self.left + self.sides[0] / 2, self.width - self.right - self.sides[-1] / 2
        places, tall = np.linspace(first + 1, last - 1, len(self.sizes)), self.height - CAPTION_ROOM
        columns = []
        for across, count, side in zip(places, self.shown, self.sides, strict=True):
            pitch = min(tall / count, 1.7 * side)
            down = tall / 2 + pitch * (np.arange(count) - (count - 1) / 2)
            columns.append(np.column_stack([np.full(count, across), down]))
        return tuple(columns)

    @property
    def foot(self) -> float:
        """The bottom of the lowest square."""
        pairs = zip(self.centres, self.sides, strict=True)
        return max(float(centres[-1, 1]) + side / 2 for centres, side in pairs)

    def edges(self, layer: int) -> Floats:
        """The ends (outputs, inputs, 2, 2) of the edges from column `layer` to the next one."""
        return self._edges[layer]

    @functools.cached_property
    def _edges(self) -> list[Floats]:
        return [self._ends(layer) for layer in range(len(self.sizes) - 1)]

    def _ends(self, layer: int) -> Floats:
        tails = self.centres[layer] + (self.sides[layer] / 2, 0)
        heads = self.centres[layer + 1] - (self.sides[layer + 1] / 2, 0)
        return np.stack(np.broadcast_arrays(tails[None], heads[:, None]), axis=2)
