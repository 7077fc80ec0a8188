"""A computation graph at one point, its backward pass, and the stages in which both are shown."""

import functools
from dataclasses import dataclass
from typing import Literal

Phase = Literal["forward", "backward", "update"]


@dataclass(frozen=True)
class Link:
    """One input of a node: the index of its `source`, and the node's `slope` with respect to it.

    `rule` is that slope in symbols, such as `cos(u₁)`, or "" if it has no short form.
    """

    source: int
    slope: float
    rule: str = ""

    def passes(self, gradient: float) -> float:
        """What a gradient adds to the source's. 0 adds 0, even from a branch that has no slope."""
        return gradient * self.slope if gradient else 0.0


@dataclass(frozen=True)
class GraphNode:
    """One quantity, and how it is made.

    `definition` is its operation on the names of its inputs, and `worked` the same on their values,
    in one line or two. A leaf has neither. A node that does not depend on anything that descent
    moves, such as a parameter or a row's data, has `varies` False and gets no gradient.
    """

    name: str
    value: float
    links: tuple[Link, ...] = ()
    definition: str = ""
    worked: str = ""
    varies: bool = True


@dataclass(frozen=True)
class BackpropStage:
    """One stop of the walk through a graph: the nodes that get their values, or their gradients."""

    phase: Phase
    nodes: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes in an order in which they can be computed. The last is the function, or the loss.

    A node whose index is in `joined` shares its stages with the node before it, as a neuron's
    activation does with its weighted sum. `chosen` is the leaf whose update ends the walk.
    `opening` is what to say of the leaves, if the usual sentence will not do.
    """

    nodes: tuple[GraphNode, ...]
    chosen: int
    joined: frozenset[int] = frozenset()
    opening: str = ""

    @functools.cached_property
    def users(self) -> list[list[tuple[int, Link]]]:
        """For each node, the nodes that use it, each with the link by which it does."""
        found: list[list[tuple[int, Link]]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes):
            for link in node.links:
                found[link.source].append((index, link))
        return found

    @functools.cached_property
    def gradients(self) -> list[float]:
        """The last node's derivative with respect to each node.

        A node's gradient is the sum, over its users, of their gradient times the local slope.
        """
        found = [0.0] * (len(self.nodes) - 1) + [1.0]
        for index in reversed(range(len(self.nodes) - 1)):
            uses = self.users[index]
            found[index] = sum((link.passes(found[by]) for by, link in uses), 0.0)
        return found

    @functools.cached_property
    def stages(self) -> list[BackpropStage]:
        """All the leaves, each operation in turn, the same in reverse, and then the update."""
        groups: list[tuple[int, ...]] = []
        for index in range(len(self.nodes)):
            groups.append((*groups.pop(), index) if index in self.joined else (index,))
        leaves = tuple(index for index, node in enumerate(self.nodes) if not node.links)
        operations = (group for group in groups if self.nodes[group[0]].links)
        varying = (group[::-1] for group in reversed(groups) if self.nodes[group[0]].varies)
        return [
            *(BackpropStage("forward", group) for group in (leaves, *operations)),
            *(BackpropStage("backward", group) for group in varying),
            BackpropStage("update", (self.chosen,)),
        ]

    def reached(self, phase: Phase, stage: int) -> set[int]:
        """The nodes that a pass has been through, by the end of the stage with this index."""
        done = self.stages[: stage + 1]
        return {index for each in done if each.phase == phase for index in each.nodes}

    def stage_of(self, node: int, now: int) -> int:
        """The stage that explains a node in the pass under way or, if that is `now`, the other."""
        own = [at for at, stage in enumerate(self.stages[:-1]) if node in stage.nodes]
        if self.stages[now].phase != "forward":
            own.reverse()
        return own[-1] if own[0] == now else own[0]
