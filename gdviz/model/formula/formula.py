"""From typed text to a `Formula`."""

import functools
import re
from dataclasses import dataclass, field

import sympy

from gdviz.model.formula import limits
from gdviz.model.formula.calculus import Derivative
from gdviz.model.formula.head import split_head
from gdviz.model.formula.meaning import Meaning
from gdviz.model.formula.names import alphabetical, symbol
from gdviz.model.formula.parser import Parser
from gdviz.model.formula.source import plain
from gdviz.model.formula.tidy import latex
from gdviz.model.formula.tokens import Tokenizer
from gdviz.model.formula.tree import Node
from gdviz.model.formula.typeset import typeset
from gdviz.model.messages import InputError, tr

# What a formula copied from a page or from code may begin and end with.
_WRAPPING = re.compile(r"^(?:\$+|return\s)|[.,;$]+$")


@dataclass(frozen=True)
class Formula:
    """`domain` is the condition under which the formula, as typed, has a value."""

    text: str
    expression: sympy.Expr = field(compare=False)
    domain: sympy.Basic = field(compare=False)
    names: tuple[str, ...]
    variables: tuple[str, ...]
    parameters: tuple[str, ...]
    head: str | None
    latex: str
    tree: Node = field(compare=False, repr=False)


def parse(text: str, declared: tuple[str, ...] = ()) -> Formula:
    """Read a formula. `declared` names, such as a table's columns, are matched first."""
    if not isinstance(text, str):
        raise InputError(tr("A formula must be text, such as x^2 + 2y^2."))
    if len(text) > limits.MAX_LENGTH:
        problem = tr(
            "The formula is too long: the limit is {limit} characters.", limit=limits.MAX_LENGTH
        )
        raise InputError(problem, (limits.MAX_LENGTH, len(text)))
    return _parse(text, tuple(declared))


def parse_function(text: str) -> Formula:
    """Read a formula that has at least one variable."""
    formula = parse(text)
    if not formula.variables:
        raise InputError(
            tr("There is no variable in this formula. Use one, such as x."), (0, len(text))
        )
    return formula


@functools.lru_cache(maxsize=64)
def gradient_latex(formula: Formula) -> tuple[str, ...]:
    """Each variable's partial derivative as LaTeX, or dots for one too long to read."""
    try:
        written = Meaning(formula.tree, steady=False).expression
    except InputError:  # Only the form that cannot overflow is within the limits.
        written = formula.expression
    slopes = (
        Derivative({symbol(name): sympy.S.One}, guarded=False)(written)
        for name in formula.variables
    )
    texts = (latex(slope, _has_decimals(formula.tree)) for slope in slopes)
    return tuple(text if len(text) <= limits.MAX_GRADIENT_LATEX else r"\cdots" for text in texts)


@functools.lru_cache(maxsize=256)
def _parse(text: str, declared: tuple[str, ...]) -> Formula:
    whole = 0, len(text)
    source = plain(text)
    if not source.text.endswith(declared):
        source = source.replaced(_WRAPPING, lambda match: "").stripped()
    if not source.text:
        raise InputError(tr("Type a formula, such as x^2 + 2y^2."), whole)
    head, right_side = split_head(source, declared)
    tokens = Tokenizer((*declared, *head.variables, *head.parameters)).tokens(right_side)
    tree = Parser(tokens).formula()
    used = (token.text for token in tokens if token.kind == "name")
    names = tuple(dict.fromkeys((*head.variables, *used)))
    if len(names) > limits.MAX_NAMES:
        raise InputError(
            tr("The formula has too many names: the limit is {limit}.", limit=limits.MAX_NAMES),
            whole,
        )
    meaning = Meaning(tree)
    variables = head.variables or _variables(names)
    parameters = tuple(name for name in names if name not in variables)
    return Formula(
        text,
        meaning.expression,
        meaning.domain,
        names,
        variables,
        parameters,
        head.name,
        typeset(tree),
        tree,
    )


def _variables(names: tuple[str, ...]) -> tuple[str, ...]:
    letters = [name for name in names if name in ("x", "y", "z")]
    numbered = [name for name in names if re.fullmatch("x[0-9]+", name)]
    return tuple(sorted(letters or numbered or names, key=alphabetical))


def _has_decimals(node: Node) -> bool:
    is_decimal = node.kind == "number" and not node.text.isdigit()
    return is_decimal or any(map(_has_decimals, node.children))
