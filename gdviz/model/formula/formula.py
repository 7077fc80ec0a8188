"""`parse`, which takes typed text through every stage, and the `Formula` that it returns."""

import functools
import re
from dataclasses import dataclass, field

import sympy

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.formula import limits
from gdviz.model.formula.hints import likely_meaning, lost_power
from gdviz.model.formula.names import alphabetical, symbol
from gdviz.model.formula.parsing.head import Head, split_head
from gdviz.model.formula.parsing.sums import SumParser
from gdviz.model.formula.parsing.words import WordTokenizer
from gdviz.model.formula.printing.expressions import expression_latex
from gdviz.model.formula.printing.latex import tree_latex
from gdviz.model.formula.printing.plain_text import quoted_name, tree_text
from gdviz.model.formula.spelling.other_languages import from_other_languages
from gdviz.model.formula.spelling.source import SourceText, normalise
from gdviz.model.formula.symbolic.builder import ExpressionBuilder
from gdviz.model.formula.symbolic.calculus import Derivative
from gdviz.model.formula.tree import Node
from gdviz.model.formula.vocabulary import FUNCTIONS

# What a formula copied from a page or from code may begin and end with.
_WRAPPING = re.compile(r"^(?:\$+|return\s)|[.,;$]+$")


@dataclass(frozen=True)
class Formula:
    """A parsed formula.

    text: what was typed.
    expression: its right side in sympy.
    domain: the condition under which the formula, as typed, has a real value.
    names: every name in it. They divide into `variables`, which descent moves, and `parameters`,
        which get sliders.
    head: the name before the equals sign, if there is one.
    has_arguments: whether the head lists the variables, as in `f(x) =`.
    latex, tree: the right side as LaTeX and as a syntax tree.
    """

    text: str
    expression: sympy.Expr = field(compare=False)
    domain: sympy.Basic = field(compare=False)
    names: tuple[str, ...]
    variables: tuple[str, ...]
    parameters: tuple[str, ...]
    head: str | None
    has_arguments: bool
    latex: str
    tree: Node = field(compare=False, repr=False)

    @property
    def reading(self) -> str:
        """The right side as it was read, in plain text: `2xy` is `2*x*y`."""
        return tree_text(self.tree)

    @property
    def definition(self) -> str:
        """The whole definition in plain text, such as `f(x, y) = 2*x*y`."""
        return f"f({', '.join(map(quoted_name, self.variables))}) = {self.reading}"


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
    if not formula.has_arguments and not re.search(r"[\^_\[]|\*\*", normalise(text).text):
        powers = [lost_power(name, "xyz") for name in formula.variables]
        if all(powers):
            problem = tr("There is {name}, but no variable numbered 1.", name=formula.variables[0])
            advice = tr("Did you mean {name}?", name=powers[0])
            raise InputError(joined([problem, advice]), (0, len(text)))
    return formula


@functools.lru_cache(maxsize=64)
def gradient_latex(formula: Formula) -> tuple[str, ...]:
    """Each variable's partial derivative as LaTeX, or dots for one too long to read."""
    try:
        typed = ExpressionBuilder(formula.tree, stable=False).expression
    except InputError:  # Only the form that cannot overflow is within the limits.
        typed = formula.expression
    slopes = (
        Derivative({symbol(name): sympy.S.One}, guarded=False)(typed) for name in formula.variables
    )
    texts = (expression_latex(slope, _has_decimals(formula.tree)) for slope in slopes)
    return tuple(text if len(text) <= limits.MAX_GRADIENT_LATEX else r"\cdots" for text in texts)


def strip_wrapping(source: SourceText, declared: tuple[str, ...]) -> SourceText:
    """The source without dollar signs, `return` or a full stop round it."""
    if source.text.endswith(declared):
        return source
    return source.replaced(_WRAPPING, lambda match: "").stripped()


@functools.lru_cache(maxsize=256)
def _parse(text: str, declared: tuple[str, ...]) -> Formula:
    whole = 0, len(text)
    source = from_other_languages(strip_wrapping(normalise(text), declared), declared)
    source = strip_wrapping(source, declared)
    if not source.text:
        raise InputError(tr("Type a formula, such as x^2 + 2y^2."), whole)
    head, right_side = split_head(source, declared)
    tokens = WordTokenizer(declared, (*head.variables, *head.parameters)).tokens(right_side)
    parser = SumParser(tokens)
    tree = parser.formula()
    listed = _listed_variables(head, parser.names, right_side.text, whole)
    names = tuple(dict.fromkeys((*listed, *parser.names)))
    if len(names) > limits.MAX_NAMES:
        raise InputError(
            tr("The formula has too many names: the limit is {limit}.", limit=limits.MAX_NAMES),
            whole,
        )
    built = ExpressionBuilder(tree)
    variables = listed or default_variables(names)
    parameters = tuple(name for name in names if name not in variables)
    return Formula(
        text,
        built.expression,
        built.domain,
        names,
        variables,
        parameters,
        head.name,
        bool(listed),
        tree_latex(tree),
        tree,
    )


def _listed_variables(
    head: Head, used: list[str], text: str, span: tuple[int, int]
) -> tuple[str, ...]:
    """The variables that the head lists. A vector is expanded: `f(x) = x1 + x2` gives x1 and x2."""
    listed: list[str] = []
    for name in head.variables:
        entries = {each for each in used if re.fullmatch(f"{re.escape(name)}[0-9]+", each)}
        # Without x1 or a subscript, x2 is more likely a square that has lost its sign.
        is_indexed = entries & {f"{name}0", f"{name}1"} or re.search(r"[_\[]", text)
        is_vector = name not in used and entries and is_indexed
        listed += sorted(entries, key=alphabetical) if is_vector else [name]
    if listed and set(listed).isdisjoint(used):
        if head.name and head.name.lower() in FUNCTIONS:
            problem = tr(
                "Only a name can stand before “=”. Undo {name} on the right side instead.",
                name=head.name,
            )
            raise InputError(problem, span)
        problem = tr("The formula uses none of its variables: {names}.", names=", ".join(listed))
        hints = filter(None, (likely_meaning(name, listed) for name in used))
        raise InputError(joined([problem, next(hints, "")]), span)
    return tuple(dict.fromkeys(listed))


def default_variables(names: tuple[str, ...]) -> tuple[str, ...]:
    """The variables when no head lists them: x, y and z, or else x1, x2, …, or else every name."""
    letters = [name for name in names if name in ("x", "y", "z")]
    numbered = [name for name in names if re.fullmatch("x[0-9]+", name)]
    return tuple(sorted(letters or numbered or names, key=alphabetical))


def _has_decimals(node: Node) -> bool:
    is_decimal = node.kind == "number" and not node.text.isdigit()
    return is_decimal or any(map(_has_decimals, node.children))
