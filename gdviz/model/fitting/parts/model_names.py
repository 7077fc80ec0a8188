"""Matches the names in a typed model with a table's columns."""

import difflib
import re
from collections.abc import Iterator

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.formula import Formula
from gdviz.model.formula.hints import lost_power
from gdviz.model.formula.tree import Node
from gdviz.model.tables.table import no_such_column

# y, Y, ŷ and Desmos's y₁ stand for whichever column is the target.
_ANY_TARGET = re.compile(r"[yYŷ](?:_?hat|_?[0-9i])?")


def named_target(formula: Formula, columns: tuple[str, ...]) -> str | None:
    """The column that a head such as `price =` names, in any letter case.

    A head that names no column is an error, unless it is `y =` or a function such as `f(x) =`.
    """
    if not (head := formula.head):
        return None
    unused = [name for name in columns if name not in formula.names]
    if head in (unused if formula.has_arguments else columns):
        return head
    if len(alike := [name for name in unused if _loosely(name) == _loosely(head)]) == 1:
        return alike[0]
    if formula.has_arguments or _ANY_TARGET.fullmatch(head):
        return None
    raise no_such_column(head, columns)


def _loosely(name: str) -> str:
    return re.sub(r"[\s_]", "", name).casefold()


def check_target(formula: Formula, columns: tuple[str, ...], target: str) -> None:
    """Refuse a head such as `price =` where another column is the target."""
    named = None if formula.has_arguments else named_target(formula, columns)
    if named and named != target:
        problem = tr(
            "The model predicts “{named}”, but the target is “{target}”.",
            named=named,
            target=target,
        )
        raise InputError(problem)


def check_spelling(formula: Formula, columns: tuple[str, ...]) -> None:
    """Refuse a term such as `c x2` or `b wieght`, in which a column has become a coefficient.

    Such a term is a product of coefficients alone, which no data could tell apart.
    """
    for term in _terms(formula.tree):
        names = [factor for factor in term.children if factor.kind == "name"]
        if term.kind != "product" or len(names) < 2 or not _is_constant(term, columns):
            continue
        for name in names:
            near = difflib.get_close_matches(name.text, columns, n=1, cutoff=0.7)
            if meant := lost_power(name.text, columns) or (len(name.text) > 2 and near and near[0]):
                problem = tr("There is no column “{name}”.", name=name.text)
                advice = tr("Did you mean {name}?", name=meant)
                raise InputError(joined([problem, advice]), name.span)


def _terms(node: Node) -> Iterator[Node]:
    if node.kind in ("sum", "negative"):
        for child in node.children:
            yield from _terms(child)
    else:
        yield node


def _is_constant(node: Node, columns: tuple[str, ...]) -> bool:
    is_column = node.kind == "name" and node.text in columns
    return not is_column and all(_is_constant(child, columns) for child in node.children)
