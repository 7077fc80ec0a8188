"""The graph of a typed formula: one node for each operation, just as the parser read it.

A constant is part of the operation that uses it, so `2x` is one node with one input. Each operation
is compiled and differentiated alone, by the same code as a whole formula is.
"""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import sympy

from gdviz.model.analysis.backprop.graph import Graph, GraphNode, Link
from gdviz.model.analysis.backprop.notation import figure, operand, subscript
from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula import Formula, derivative, name_text, symbol
from gdviz.model.formula.printing.plain_text import tree_text
from gdviz.model.formula.symbolic.builder import ExpressionBuilder
from gdviz.model.formula.symbolic.calculus import Derivative
from gdviz.model.formula.tree import Node
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel

MOST_NODES = 40
LONGEST_RULE = 24
# In an operation's own tree, its inputs are named v0, v1, …
_INPUT = re.compile(r"\bv(\d+)", re.ASCII)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPELLINGS = {
    "**": "^",
    "-": "−",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "==": "=",
    "pi": "π",
    "sqrt": "√",
    "Abs": "abs",
    "Sigmoid": "sigmoid",
    "Softplus": "softplus",
}


@dataclass(frozen=True)
class _Part:
    """A leaf, which has a `name`, or an `operation` on the parts with the indices `sources`."""

    name: str = ""
    operation: Node | None = None
    sources: tuple[int, ...] = ()


def formula_graph(formula: Formula, values: Mapping[str, float], chosen: str = "") -> Graph:
    """The graph at a point. `values` has a number for each variable and parameter.

    The walk ends in the update of the variable `chosen`, or else of the first. A formula of more
    than `MOST_NODES` names and operations raises InputError.
    """
    parts = _parts(formula.tree)
    if len(parts) > MOST_NODES:
        raise InputError(
            tr(
                "This formula is too large to draw: it has {count} names and operations, and "
                "the limit is {limit}.",
                count=len(parts),
                limit=MOST_NODES,
            )
        )
    nodes: list[GraphNode] = []
    for part, name in zip(parts, _names(parts), strict=True):
        if part.operation:
            nodes.append(_operation_node(name, part.operation, part.sources, nodes))
        else:
            nodes.append(GraphNode(name, values[part.name], varies=part.name in formula.variables))
    leaves = variable_nodes(formula)
    by_name = {name: index for index, name in leaves.items()}
    first = next(name for name in formula.variables if name in by_name)
    return Graph(tuple(nodes), by_name.get(chosen, by_name[first]))


def variable_nodes(formula: Formula) -> dict[int, str]:
    """The variables that the formula uses, by the index of their nodes."""
    parts = enumerate(_parts(formula.tree))
    return {index: part.name for index, part in parts if part.name in formula.variables}


@functools.lru_cache(maxsize=16)
def _parts(tree: Node) -> tuple[_Part, ...]:
    """Each operation comes after its inputs, and each name just before its first use."""
    parts: list[_Part] = []
    leaves: dict[str, int] = {}

    def add_operation(node: Node) -> int:
        inputs: list[str | int] = []  # a name, or the index of an operation

        def stand_in(child: Node, parent: Node) -> Node:
            if not _has_names(child):
                return child
            # A subtraction is one operation, and so is a choice together with its conditions.
            if child.is_condition or (parent.kind, child.kind) == ("sum", "negative"):
                return with_stand_ins(child)
            source = child.text if child.kind == "name" else add_operation(child)
            if source not in inputs:
                inputs.append(source)
            return Node("name", text=f"v{inputs.index(source)}")

        def with_stand_ins(parent: Node) -> Node:
            return replace(parent, children=tuple(stand_in(c, parent) for c in parent.children))

        operation = stand_in(node, node) if node.kind == "name" else with_stand_ins(node)
        for name in inputs:
            if isinstance(name, str) and name not in leaves:
                leaves[name] = len(parts)
                parts.append(_Part(name))
        sources = tuple(leaves[each] if isinstance(each, str) else each for each in inputs)
        parts.append(_Part("", operation, sources))
        return len(parts) - 1

    add_operation(tree)
    return tuple(parts)


def _has_names(node: Node) -> bool:
    return node.kind == "name" or any(map(_has_names, node.children))


def _names(parts: Sequence[_Part]) -> list[str]:
    """The operations are u₁, u₂, … and lastly f, unless the formula has taken those letters."""
    taken = {part.name.rstrip("0123456789") for part in parts}
    letter = next((each for each in "uvtsq" if each not in taken), "node")
    counts = iter(range(1, len(parts)))
    inner = [name_text(part.name) or letter + subscript(next(counts)) for part in parts[:-1]]
    return [*inner, "F" if "f" in inner else "f"]


def _operation_node(
    name: str, operation: Node, sources: tuple[int, ...], earlier: Sequence[GraphNode]
) -> GraphNode:
    inputs = [earlier[source] for source in sources]
    kernel, text, rules = _compiled(operation, len(sources))
    value, *slopes = kernel(np.array([[node.value] for node in inputs])).ravel().tolist()

    def in_names(template: str) -> str:
        return _INPUT.sub(lambda found: inputs[int(found[1])].name, template.replace("*", "·"))

    def in_numbers(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()], found.string[found.end() :]
        is_argument = before.endswith(("(", ", ")) and after.startswith((")", ","))
        return (figure if is_argument else operand)(inputs[int(found[1])].value)

    return GraphNode(
        name,
        value,
        tuple(map(Link, sources, slopes, map(in_names, rules))),
        in_names(text),
        _INPUT.sub(in_numbers, text.replace("*", " × ")),
        any(node.varies for node in inputs),
    )


@functools.lru_cache(maxsize=128)
def _compiled(operation: Node, count: int) -> tuple[Kernel, str, tuple[str, ...]]:
    """A kernel for an operation's value and slopes, its text, and the text of each slope."""
    built, names = ExpressionBuilder(operation), [f"v{index}" for index in range(count)]
    slopes = [derivative(built.expression, name) for name in names]
    kernel = compile_kernel(list(map(symbol, names)), [], [built.expression, *slopes], built.domain)
    rules = tuple(_rule(built.expression, name) for name in names)
    return kernel.bound([]), _typeset(tree_text(operation)), rules


def _rule(expression: sympy.Expr, name: str) -> str:
    slope = Derivative({symbol(name): sympy.S.One}, guarded=False)(expression)
    if slope.has(sympy.Piecewise):
        return ""
    # sympy holds 2.3 as 23/10.
    decimals = {each: sympy.Float(each, 6) for each in slope.atoms(sympy.Rational) if each.q > 4}
    with sympy.evaluate(False):
        text = sympy.sstr(slope.xreplace(decimals), full_prec=False, order="none")
    text = _typeset(text.replace("log(", "ln("))
    if len(text) > LONGEST_RULE:
        return ""
    return f"({text})" if slope.is_Add or text.startswith("−") else text


def _typeset(text: str) -> str:
    """Plain text with the signs of print, and whole powers raised."""
    for plain, printed in _SPELLINGS.items():
        text = text.replace(plain, printed)
    return re.sub(r"\^(\d+)(?![\d.e])", lambda found: found[1].translate(_SUPERSCRIPTS), text)
