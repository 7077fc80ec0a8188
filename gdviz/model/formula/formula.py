"""From typed text to a `Formula`."""

import functools
import re
from dataclasses import dataclass, field

import sympy

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.formula import limits
from gdviz.model.formula.calculus import Derivative
from gdviz.model.formula.head import Head, split_head
from gdviz.model.formula.hints import likely_meaning, lost_power
from gdviz.model.formula.meaning import Meaning
from gdviz.model.formula.names import alphabetical, symbol
from gdviz.model.formula.pasted import unwrapped
from gdviz.model.formula.source import Source, plain
from gdviz.model.formula.sums import SumParser
from gdviz.model.formula.tidy import latex
from gdviz.model.formula.tree import Node
from gdviz.model.formula.typeset import typeset
from gdviz.model.formula.vocabulary import FUNCTIONS
from gdviz.model.formula.words import WordTokenizer
from gdviz.model.formula.written import written, written_name

# What a formula copied from a page or from code may begin and end with.
_WRAPPING = re.compile(r"^(?:\$+|return\s)|[.,;$]+$")


@dataclass(frozen=True)
class Formula:
    """`domain` is the condition under which the formula, as typed, has a value.

    `head` is the name before the equals sign, and `has_arguments` says that variables were listed
    there, as in `f(x) =`.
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
        return written(self.tree)

    @property
    def definition(self) -> str:
        """The reading under a head that lists the variables."""
        return f"f({', '.join(map(written_name, self.variables))}) = {self.reading}"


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
    if not formula.has_arguments and not re.search(r"[\^_\[]|\*\*", plain(text).text):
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
        typed = Meaning(formula.tree, steady=False).expression
    except InputError:  # Only the form that cannot overflow is within the limits.
        typed = formula.expression
    slopes = (
        Derivative({symbol(name): sympy.S.One}, guarded=False)(typed) for name in formula.variables
    )
    texts = (latex(slope, _has_decimals(formula.tree)) for slope in slopes)
    return tuple(text if len(text) <= limits.MAX_GRADIENT_LATEX else r"\cdots" for text in texts)


def trimmed(source: Source, declared: tuple[str, ...]) -> Source:
    """The source without dollar signs, `return` or a full stop round it."""
    if source.text.endswith(declared):
        return source
    return source.replaced(_WRAPPING, lambda match: "").stripped()


@functools.lru_cache(maxsize=256)
def _parse(text: str, declared: tuple[str, ...]) -> Formula:
    whole = 0, len(text)
    source = trimmed(unwrapped(trimmed(plain(text), declared), declared), declared)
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
    meaning = Meaning(tree)
    variables = listed or default_variables(names)
    parameters = tuple(name for name in names if name not in variables)
    return Formula(
        text,
        meaning.expression,
        meaning.domain,
        names,
        variables,
        parameters,
        head.name,
        bool(listed),
        typeset(tree),
        tree,
    )


def _listed_variables(
    head: Head, used: list[str], text: str, span: tuple[int, int]
) -> tuple[str, ...]:
    """The head's variables. One that appears only with indices stands for those."""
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
    """The variables of a formula whose head lists none."""
    letters = [name for name in names if name in ("x", "y", "z")]
    numbered = [name for name in names if re.fullmatch("x[0-9]+", name)]
    return tuple(sorted(letters or numbered or names, key=alphabetical))


def _has_decimals(node: Node) -> bool:
    is_decimal = node.kind == "number" and not node.text.isdigit()
    return is_decimal or any(map(_has_decimals, node.children))
