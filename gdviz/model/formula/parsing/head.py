"""The head of a formula: `y =`, `f(w, b) =` or `lambda x, y:`."""

import re
from typing import NamedTuple

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.parsing.tokens import Tokenizer
from gdviz.model.formula.spelling.source import SourceText, normalise

_EQUALS = re.compile(r"(?<![<>=!]):?=(?!=)")
_SIGNATURE = re.compile(r"([^()\[]*)[(\[](.*)[)\]]", re.DOTALL)
_LAMBDA = re.compile(r"lambda\s([\w\s,]+):(?!=)")


class Head(NamedTuple):
    """A formula's left side.

    `f(x, y; a)` has the name f, variables x and y, and the parameter a.
    """

    name: str | None = None
    variables: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()


def split_head(source: SourceText, declared: tuple[str, ...]) -> tuple[Head, SourceText]:
    """The head, and the formula's right side."""
    reader = Tokenizer(declared)
    masked = source.text
    for name in declared:
        if "=" in name:
            masked = masked.replace(normalise(name).text, "x" * len(normalise(name).text))
    head = Head()
    equals = _EQUALS.search(masked)
    if equals and equals.start() and _is_outside_brackets(masked[: equals.start()]):
        head = _head(source.part(0, equals.start()).stripped(), reader)
        if not source.text[equals.end() :].strip():
            raise InputError(tr("Type the formula after “=”."), source.span(*equals.span()))
        source = source.part(equals.end()).stripped()
    if (function := _LAMBDA.match(source.text)) and function.end() < len(source.text):
        span = source.span(*function.span())
        head = Head(head.name, _names(function[1], reader, span))
        source = source.part(function.end())
    return head, source


def _is_outside_brackets(before: str) -> bool:
    balanced = sum(map(before.count, "([{")) == sum(map(before.count, ")]}"))
    return balanced and before.count('"') % 2 == 0 and not re.search(r"\bif\b|\\begin", before)


def _head(left: SourceText, reader: Tokenizer) -> Head:
    span = left.span(0, len(left.text))
    if name := reader.name(left.text):
        return Head(name)
    signature = _SIGNATURE.fullmatch(left.text)
    if not signature or not (name := reader.name(signature[1].strip())):
        raise InputError(tr("Only a name can stand before “=”, as in y = or f(x, y) =."), span)
    variables, _, parameters = signature[2].partition(";")
    return Head(
        name,
        _names(variables, reader, span),
        _names(parameters, reader, span) if parameters else (),
    )


def _names(text: str, reader: Tokenizer, span: tuple[int, int]) -> tuple[str, ...]:
    names: list[str] = []
    for part in text.split(","):
        if not (name := reader.name(part.strip())):
            raise InputError(tr("List the variables by name, as in f(x, y) =."), span)
        if name in names:
            raise InputError(tr("The variable {name} is listed twice.", name=name), span)
        names.append(name)
    return tuple(names)
