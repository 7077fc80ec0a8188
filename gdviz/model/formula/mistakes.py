"""What the parser says when a formula is not well formed."""

from gdviz.model.formula.limits import MAX_ARGUMENTS, MAX_NESTING
from gdviz.model.formula.tokens import Token
from gdviz.model.formula.tree import Node, Span
from gdviz.model.formula.vocabulary import ARGUMENTS
from gdviz.model.messages import InputError, tr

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


def missing_argument(function: Token) -> InputError:
    return InputError(
        tr("{name} needs an argument, as in {name}(x).", name=function.text), function.span
    )


def missing_else(word: Token) -> InputError:
    return InputError(tr("Write a choice as if(x < 0, -x, x)."), word.span)


def adjacent_numbers(first: Token, second: Token) -> InputError:
    return InputError(
        tr("A sign is missing between these numbers."), (first.span[0], second.span[1])
    )


def bare_condition(node: Node) -> InputError:
    return InputError(
        tr("A comparison is not a function. Use it in a choice, such as if(x < 0, -x, x)."),
        node.span,
    )


def no_inverse(function: Token, exponent: Node) -> InputError:
    return InputError(
        tr(
            "The inverse of {name} is not known. For one over it, write 1/{name}(x).",
            name=function.text,
        ),
        (function.span[0], exponent.span[1]),
    )


def too_deep(span: Span) -> InputError:
    return InputError(
        tr("The formula is nested too deeply: the limit is {limit} levels.", limit=MAX_NESTING),
        span,
    )


def too_many_parts(span: Span) -> InputError:
    return InputError(
        tr("This has too many parts: the limit is {limit}.", limit=MAX_ARGUMENTS), span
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
