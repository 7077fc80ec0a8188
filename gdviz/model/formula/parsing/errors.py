"""The parser's error messages, each with the span of the text at fault."""

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.limits import MAX_NESTING
from gdviz.model.formula.parsing.tokens import Token
from gdviz.model.formula.tree import Node, Span
from gdviz.model.formula.vocabulary import ARGUMENTS

_CLOSERS = (")", "]", "}", "⟧", "⌋", "⌉")


def unexpected(token: Token) -> InputError:
    if token.kind == ",":
        return stray_comma(token.span)
    if token.kind in _CLOSERS:
        return InputError(tr("This bracket was never opened."), token.span)
    return InputError(tr("“{text}” cannot stand here.", text=token.text), token.span)


def stray_comma(span: Span) -> InputError:
    return InputError(
        tr("A comma only separates a function's arguments. Write decimals with a point: 0.5."), span
    )


def unclosed(opening: Token, found: Token) -> InputError:
    if found.kind == "end" or opening.kind == "|":
        return InputError(tr("This bracket is never closed."), opening.span)
    if found.kind in _CLOSERS:
        return InputError(tr("This bracket does not match the one that it closes."), found.span)
    return unexpected(found)


def missing_operand(previous: Token | None, found: Token) -> InputError:
    if previous is None:
        if found.kind in ("*", "/", "^"):
            return InputError(
                tr("Something is missing before “{text}”.", text=found.text), found.span
            )
        return unexpected(found)
    if previous.kind == "^":
        return InputError(
            tr("An exponent is missing after “{text}”.", text=previous.text), previous.span
        )
    if previous.kind in ("(", "[", "{", "|") and found.kind == "end":
        return unclosed(previous, found)
    return InputError(tr("Something is missing after “{text}”.", text=previous.text), previous.span)


def too_deep(span: Span) -> InputError:
    return InputError(
        tr("The formula is nested too deeply: the limit is {limit} levels.", limit=MAX_NESTING),
        span,
    )


def check_arguments(call: Node) -> None:
    name, count = call.text, len(call.children)
    least, most = ARGUMENTS[name]
    if name == "if" and (count < least or count % 2 == 0):
        problem = tr("if takes a condition and two values, as in if(x < 0, -x, x).")
    elif count < least:
        problem = tr("{name} needs {count} arguments, separated by commas.", name=name, count=least)
    elif count > most == 1:
        problem = tr("{name} takes one argument. Write decimals with a point: 0.5.", name=name)
    elif count > most:
        problem = tr("{name} takes at most {count} arguments.", name=name, count=most)
    else:
        return
    raise InputError(problem, call.span)
