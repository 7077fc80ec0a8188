"""Where a formula's nodes go: in layers from its leaves to its value, with few lines crossing."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

# The room that a line takes in a layer that it passes through, in pixels.
LINE_BREADTH = 16.0
# How hard a leaf pulls on its neighbours. It is little, so that a chain of operations is straight.
LEAF_PULL = 0.001
SWEEPS = 3

Slot = tuple[int, int]  # a node, and a layer that it is in or that its line passes through


@dataclass(frozen=True, eq=False)
class Layers:
    """`layer` is each node's, from 0. `places` says how far across its layer each slot's middle
    lies, from 0 to `breadth`.
    """

    layer: tuple[int, ...]
    places: dict[Slot, float]
    breadth: float

    @property
    def count(self) -> int:
        return self.layer[-1] + 1


@functools.lru_cache(maxsize=32)
def layered(sources: tuple[tuple[int, ...], ...], breadths: tuple[float, ...]) -> Layers:
    """Lay out a graph, given each node's inputs and the room that it takes across its layer.

    A node stands in the layer just before its first user.
    """
    depth = [0] * len(sources)
    for user in reversed(range(len(sources))):
        for source in sources[user]:
            depth[source] = max(depth[source], depth[user] + 1)
    last = max(depth)
    layer = tuple(last - each for each in depth)

    def feeding(slot: Slot) -> list[Slot]:
        node, at = slot
        return [(each, at - 1) for each in (sources[node] if at == layer[node] else (node,))]

    def room(slot: Slot) -> float:
        return breadths[slot[0]] if layer[slot[0]] == slot[1] else LINE_BREADTH

    def pull(slot: Slot) -> float:
        return 1.0 if sources[slot[0]] else LEAF_PULL

    def arrange(wishes: dict[Slot, Sequence[Slot]]) -> None:
        """Put one layer's slots as near to the given neighbours as they can be without overlap."""
        wanted = {
            slot: np.average([places[each] for each in near], weights=list(map(pull, near)))
            if near
            else places[slot]
            for slot, near in wishes.items()
        }
        slots = sorted(wishes, key=lambda slot: round(wanted[slot], 6))
        sizes = np.array(list(map(room, slots)))
        packed = np.cumsum(sizes) - sizes / 2
        shifts = np.array([wanted[slot] for slot in slots]) - packed
        shifts = isotonic_regression(shifts, weights=list(map(pull, slots))).x
        places.update(zip(slots, (packed + shifts).tolist(), strict=True))

    root = (len(sources) - 1, last)
    places: dict[Slot, float] = {root: 0.0}
    # Each layer's slots, from the last layer to the first, with the slots that they feed.
    fed: list[dict[Slot, list[Slot]]] = [{root: []}]
    for _ in range(last):
        earlier: dict[Slot, list[Slot]] = {}
        for slot in sorted(fed[-1], key=places.__getitem__):
            for each in feeding(slot):
                earlier.setdefault(each, []).append(slot)
        fed.append(earlier)
        arrange(dict(earlier))
    for _ in range(SWEEPS):
        for slots in fed[-2::-1]:
            arrange({slot: feeding(slot) or slots[slot] for slot in slots})
        for slots in fed[1:]:
            arrange(dict(slots))
    low = min(place - room(slot) / 2 for slot, place in places.items())
    high = max(place + room(slot) / 2 for slot, place in places.items())
    return Layers(layer, {slot: place - low for slot, place in places.items()}, high - low)
