"""Reads constraints, such as `0 <= x <= 1; x + y = 2`, and whole pasted problems."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula import Formula, limits, parse
from gdviz.model.formula.spelling.source import SourceText, normalise, split_outside_brackets
from gdviz.model.formula.symbolic.algebra import subtract
from gdviz.model.formula.symbolic.conditions import all_of

MOST_CONSTRAINTS = 100

_SEPARATOR = re.compile(r"\band\b|&&?|\\\\|[\r\n]")
_RELATION = re.compile(r"<=|=<|>=|=>|!=|==?|<|>")
_LATEX = {"≤": r"\le", "≥": r"\ge", "=": "="}
# 0 <= x, y <= 1 bounds both variables in some books, and one side of each in others.
_AMBIGUOUS = re.compile(r"\s*[-\d.]+\s*<=?\s*[A-Za-z][\w{}]*\s*,\s*[A-Za-z][\w{}]*\s*<=?[^<>,]*")
_SUBJECT_TO = re.compile(
    r"[,;]?\s*(?:\\(?:text|mathrm)\s*\{\s*)?\b(?:subject\s+to\b|such\s+that\b|s\.\s?t\.)\s*\}?:?",
    re.IGNORECASE,
)
_GOAL = re.compile(
    r"\s*(?:\\(?:text|mathrm)\s*\{\s*)?\\?(min|max)"
    r"(?:imi[sz]e\b\s*\}?|(?=_)|(?=\s+[^\s(])|(?=\s+\([^,]*$))(?:_\{[^{}]*\}|_\w)?:?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Constraint:
    """c ≤ 0, or c = 0 for an `equality`. The `expression` c is left − right (for ≥, right − left).

    `domain` is the condition under which both sides have a value.
    """

    text: str
    latex: str
    equality: bool
    names: tuple[str, ...]
    expression: sympy.Expr = field(compare=False)
    domain: sympy.Basic = field(compare=False)


@functools.lru_cache(maxsize=64)
def read_constraints(text: str, declared: tuple[str, ...] = ()) -> tuple[Constraint, ...]:
    """The constraints in order, one for each sign of a chain. `declared` names are read whole."""
    if len(text) > limits.MAX_LENGTH:
        problem = tr(
            "The constraints can have at most {count} characters.", count=limits.MAX_LENGTH
        )
        raise InputError(problem, (limits.MAX_LENGTH, len(text)))
    source = normalise(text).replaced(_SEPARATOR, lambda match: ";")
    found = (
        constraint
        for statement in split_outside_brackets(source, ";")
        for constraint in _statement(statement, declared)
    )
    constraints = tuple(itertools.islice(found, MOST_CONSTRAINTS + 1))
    if len(constraints) > MOST_CONSTRAINTS:
        problem = tr("There can be at most {count} constraints.", count=MOST_CONSTRAINTS)
        raise InputError(problem, (0, len(text)))
    return constraints


def long_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """The names, such as `price`, that would be read as products of letters unless declared."""
    return tuple(name for name in names if len(name) > 1 and not re.fullmatch(r"x\d+", name))


def split_problem(text: str) -> tuple[str, str | None, bool | None]:
    """From "minimize f subject to c": the formula, the constraints, and whether it is to be
    maximised. What the text does not say is None.
    """
    if len(text) > 2 * limits.MAX_LENGTH:
        return text, None, None
    formula, *rest = _SUBJECT_TO.split(text, maxsplit=1)
    goal = _GOAL.match(formula)
    # Alone, "max" is more likely the function of that name.
    if goal and not (rest or "imi" in goal[0].lower()):
        goal = None
    if not (goal or rest):
        return text, None, None
    constraints = "; ".join(filter(str.strip, rest[0].splitlines())).strip() if rest else None
    if not goal:
        return formula.strip(), constraints, None
    return formula[goal.end() :].strip(), constraints, goal[1].lower() == "max"


def _statement(source: SourceText, declared: tuple[str, ...]) -> Iterator[Constraint]:
    """Commas part constraints, or list the left sides of one: `x, y >= 0`."""
    if _AMBIGUOUS.fullmatch(source.text):
        problem = tr(
            "This can be read in two ways. Part constraints with “;”: 0 <= x <= 1; y <= 1."
        )
        raise InputError(problem, _whole(source))
    waiting: list[SourceText] = []
    for part in split_outside_brackets(source, ","):
        if not part.text.strip():
            continue
        signs = list(_RELATION.finditer(_outside_brackets(part.text)))
        if not signs:
            waiting.append(part)
            continue
        edges = [0, *itertools.chain(*(sign.span() for sign in signs)), len(part.text)]
        sides = [part.part(*pair).stripped() for pair in zip(edges[::2], edges[1::2], strict=True)]
        for index, sign in enumerate(signs):
            span, (left, right) = part.span(*sign.span()), sides[index : index + 2]
            if sign[0] == "!=":
                raise InputError(tr("A constraint uses <=, >= or =."), span)
            if not (left.text and right.text):
                raise InputError(tr("A constraint needs a formula on each side of its sign."), span)
            relation = "≤" if "<" in sign[0] else "≥" if ">" in sign[0] else "="
            for each in (*waiting, left):
                yield _constraint(each.stripped(), relation, right, declared)
            waiting = []
    if waiting:
        problem = tr("A constraint compares two sides, as in x^2 + y^2 <= 1.")
        raise InputError(problem, _whole(waiting[0]))


def _constraint(
    left: SourceText, relation: str, right: SourceText, declared: tuple[str, ...]
) -> Constraint:
    first, second = _side(left, declared), _side(right, declared)
    smaller, larger = (second, first) if relation == "≥" else (first, second)
    written = (re.sub(r"\^\((\d+)\)", r"^\1", side.text) for side in (left, right))
    return Constraint(
        f" {relation} ".join(" ".join(text.split()) for text in written),
        f"{first.latex} {_LATEX[relation]} {{{second.latex}}}",
        relation == "=",
        tuple(dict.fromkeys((*first.names, *second.names))),
        subtract(smaller.expression, larger.expression),
        all_of(first.domain, second.domain),
    )


def _side(source: SourceText, declared: tuple[str, ...]) -> Formula:
    try:
        return parse(source.text, declared)
    except InputError as error:
        start, end = error.span or (0, len(source.text))
        start = min(start, len(source.text) - 1)
        end = min(max(end, start + 1), len(source.text))
        raise InputError(error.message, source.span(start, end)) from None


def _outside_brackets(text: str) -> str:
    """The text with spaces for all that stands in brackets."""
    depths = itertools.accumulate((each in "([{") - (each in ")]}") for each in text)
    return "".join(" " if depth > 0 else each for each, depth in zip(text, depths, strict=True))


def _whole(source: SourceText) -> tuple[int, int]:
    source = source.stripped()
    return source.span(0, len(source.text))
