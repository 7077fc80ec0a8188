"""What is written under the graph at each stage: a sentence, and the arithmetic in its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gdviz.model.analysis.backprop.graph import Graph, Link
from gdviz.model.analysis.backprop.notation import figure, operand
from gdviz.model.base.messages import tr
from gdviz.model.optimize import Run

MOST_TERMS = 4
MOST_LINES = 4

# A stretch of an equation, and what it is, which decides its colour.
Role = Literal["plain", "value", "gradient"]
Span = tuple[str, Role]
# The first span is the left side. It is empty where a line continues the one above.
Equation = tuple[Span, ...]
_CONTINUED: Span = ("", "plain")


@dataclass(frozen=True)
class Working:
    sentence: str
    equations: tuple[Equation, ...]


@dataclass(frozen=True)
class Update:
    """What a run did to one coordinate in one step. After its last point, `after` is None.

    `gradient` is what the optimizer was given. `source` says where that came from, for when it is
    not the graph's own gradient, and `symbol` is the name of the function that it is then of.
    """

    before: float
    after: float | None
    rate: float
    ascend: bool
    gradient: float
    source: str
    symbol: str = ""

    @classmethod
    def of(
        cls, run: Run, step: int, axis: int, gradient: float, source: str, symbol: str = ""
    ) -> "Update":
        moves = step < run.steps
        after = float(run.path[step + 1, axis]) if moves else None
        rate = float(run.rates[step]) if moves else math.nan
        return cls(float(run.path[step, axis]), after, rate, run.ascend, gradient, source, symbol)

    @property
    def is_plain(self) -> bool:
        """Whether the step was the rate times the gradient, and nothing more."""
        move = self.rate * self.gradient * (1 if self.ascend else -1)
        if self.after is None or not math.isfinite(move):
            return False
        return abs(self.before + move - self.after) <= 1e-9 * abs(move) + 2 * math.ulp(self.before)


def working(graph: Graph, stage: int, update: Update | None) -> Working:
    """The working for the stage with this index. With no `update`, that is left to be predicted."""
    phase, indices = graph.stages[stage].phase, graph.stages[stage].nodes
    if phase == "update":
        return _update(graph, update)
    if phase == "backward":
        return _backward(graph, indices)
    return _forward(graph, indices) if stage else _given(graph, indices)


def _given(graph: Graph, leaves: Sequence[int]) -> Working:
    nodes = [graph.nodes[index] for index in leaves]
    lines: list[Equation] = []
    for first in range(0, min(len(nodes), MOST_TERMS * MOST_LINES), MOST_TERMS):
        spans: list[Span] = []
        for node in nodes[first : first + MOST_TERMS]:
            name = f",   {node.name}" if spans else node.name
            spans += [(name, "plain"), (" = ", "plain"), (figure(node.value), "value")]
        lines.append(tuple(spans))
    sentence = graph.opening or tr("The forward pass starts from the numbers that are given.")
    return Working(sentence, tuple(lines))


def _forward(graph: Graph, indices: Sequence[int]) -> Working:
    first, *others = (graph.nodes[index] for index in indices)
    lines: list[Equation] = [((first.name, "plain"), (f" = {first.definition}", "plain"))]
    for part in f" = {first.worked}".replace("\n", "\n     ").split("\n"):
        lines.append((_CONTINUED, (part, "plain")))
    lines[-1] += (" = ", "plain"), (figure(first.value), "value")
    for node in others:
        steps = f" = {node.definition} = {node.worked} = "
        lines.append(((node.name, "plain"), (steps, "plain"), (figure(node.value), "value")))
    last = graph.nodes[indices[-1]]
    if math.isnan(last.value):
        return Working(tr("{name} has no value here.", name=last.name), tuple(lines))
    sentence = tr("{name} is worked out from its inputs, and kept.", name=last.name)
    return Working(sentence, tuple(lines))


def _backward(graph: Graph, indices: Sequence[int]) -> Working:
    name, uses = graph.nodes[indices[0]].name, graph.users[indices[0]]
    if not uses:
        one: Equation = ((_gradient_name(graph, indices[0]), "gradient"), (" = ", "plain"))
        sentence = tr("The backward pass starts at the end, with a gradient of 1.")
        return Working(sentence, ((*one, ("1", "gradient")),))
    if len(uses) == 1:
        sentence = tr(
            "The chain rule: the gradient of {user}, times its slope along {name}.",
            user=graph.nodes[uses[0][0]].name,
            name=name,
        )
    else:
        sentence = tr(
            "{name} is used {count} times, so the chain rule adds up {count} terms.",
            name=name,
            count=len(uses),
        )
    lines = (line for index in indices for line in _chain_rule(graph, index, len(indices) == 1))
    return Working(sentence, tuple(lines))


def _gradient_name(graph: Graph, index: int) -> str:
    return f"∂{graph.nodes[-1].name}/∂{graph.nodes[index].name}"


def _chain_rule(graph: Graph, index: int, in_full: bool) -> list[Equation]:
    """A node's gradient with its local slopes as rules, and then as numbers.

    `in_full`, a line with the slopes as partial derivatives comes first. Of many terms, only the
    largest are written.
    """
    shown = uses = graph.users[index]
    if len(uses) > MOST_TERMS:
        largest = sorted(uses, key=lambda use: -abs(use[1].passes(graph.gradients[use[0]])))
        shown = sorted(largest[: MOST_TERMS - 1], key=lambda use: use[0])

    def partial(user: int) -> str:
        return f"∂{graph.nodes[user].name}/∂{graph.nodes[index].name}"

    def total(terms: Sequence[tuple[str, str]]) -> list[Span]:
        spans: list[Span] = []
        for gradient, slope in terms:
            sign = "  +  " if spans else " = "
            spans += [(sign, "plain"), (gradient, "gradient"), (f" × {slope}", "plain")]
        return [*spans, ("  +  …", "plain")] if len(shown) < len(uses) else spans

    def in_numbers(user: int, link: Link) -> tuple[str, str]:
        return operand(graph.gradients[user]), operand(link.slope)

    general = total([(_gradient_name(graph, user), partial(user)) for user, _ in shown])
    rules = total([(_gradient_name(graph, by), link.rule or partial(by)) for by, link in shown])
    numbers = total([in_numbers(*use) for use in shown])
    numbers += [(" = ", "plain"), (figure(graph.gradients[index]), "gradient")]
    first, *others = [general, rules, numbers] if in_full and rules != general else [rules, numbers]
    left: Span = (_gradient_name(graph, index), "gradient")
    return [(left, *first), *((_CONTINUED, *line) for line in others)]


def _update(graph: Graph, update: Update | None) -> Working:
    name, own = graph.nodes[graph.chosen].name, graph.gradients[graph.chosen]
    rules, numbers = _chain_rule(graph, graph.chosen, in_full=False)
    lines, slope = [rules, numbers], _gradient_name(graph, graph.chosen)
    if update is None:
        return Working(tr("Predict how {name} will move. P shows it.", name=name), tuple(lines))
    if update.after is None:
        sentence = tr("The run ends here. Go to an earlier step to see {name} move.", name=name)
        return Working(sentence, tuple(lines))
    if update.ascend:
        sentence = tr("The update: {name} takes a step along its gradient.", name=name)
    else:
        sentence = tr("The update: {name} takes a step against its gradient.", name=name)
    if not math.isclose(own, update.gradient, rel_tol=1e-6, abs_tol=1e-12):
        slope = f"∂{update.symbol}/∂{name}" if update.symbol else "g"
        given = (figure(update.gradient), "gradient"), ("   ", "plain"), (update.source, "plain")
        lines.append(((slope, "gradient"), (" = ", "plain"), *given))  # type: ignore[arg-type]
    digits = _digits_to_differ(update.before, update.after)
    before, sign = figure(update.before, digits), "+" if update.ascend else "−"
    spans: list[Span]
    if update.is_plain:
        spans = [
            *((f" ← {name} {sign} lr × ", "plain"), (slope, "gradient"), (" = ", "plain")),
            *((before, "value"), (f" {sign} {figure(update.rate)} × ", "plain")),
            (operand(update.gradient), "gradient"),
        ]
    else:
        sentence = tr("The update: the optimizer's own rule decides how {name} moves.", name=name)
        move = f" + {operand(update.after - update.before)}"
        spans = [(" ← ", "plain"), (before, "value"), (move, "plain")]
    after: Span = (figure(update.after, digits), "value")
    lines.append(((name, "plain"), *spans, (" = ", "plain"), after))
    return Working(sentence, tuple(lines))


def _digits_to_differ(before: float, after: float) -> int:
    """Enough digits to show that a small step has changed a number."""
    return next((n for n in range(4, 9) if figure(before, n - 1) != figure(after, n - 1)), 4)
