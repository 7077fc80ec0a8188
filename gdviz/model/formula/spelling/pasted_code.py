"""A function pasted from Python, R or MATLAB, reduced to `f(x, y) = …`. Nothing is run."""

import re

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.limits import MAX_LENGTH
from gdviz.model.formula.spelling.source import SourceText, closing_bracket, split_outside_brackets

# What is copied along with code: a fence from a chat, a console's prompts, and declarations.
_SURROUNDINGS = re.compile(
    r"(?m)^```\w*$|^(?:>{1,3}|\.\.\.) |^(?:import\s|from\s+[\w.]+\s+import\s|library\().*\n"
    r"|^syms [\w ]+[;\n]"
)
_CODE_SPAN = re.compile(r"\A\s*`([^`]*)`\s*\Z")
_DEFINITION = re.compile(
    r"(?:#.*\n|\s)*(?:def\s+(?P<python>\w+)|(?:(?P<r>[\w.]+)\s*(?:=|<-)\s*)?function"
    r"|function\s+(?:\w+\s*=\s*)?(?P<matlab>\w+))\s*(?=\()"
)
_COMMENT = re.compile(r"(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*|(?:\\|\.\.\.)[ \t\r]*\n")
_MATLAB_COMMENT = re.compile(r"%[^\n]*|\bend\s*$")
_BODY = re.compile(r"(?s)\s*(?:(?:->[^:]*)?:(.*)|\{(.*)\}\s*|(.*))")
# A line that ends in an operator goes on.
_LINE_BREAK = re.compile(r"(?<=[-+*/^])\s*\n")
_UPDATE = re.compile(r"(?m)^([ \t]*)(\w+) *([-+*/])=(.*)")
_BRANCH = re.compile(
    r"(?m)^([ \t]*)(?:el)?if\b(.*):\s*return\b(.*)\n(?:[ \t]*\n)*\1(?:else *:\s*)?return\b"
)
_ASSIGNMENT = re.compile(r"([^\W\d][\w\s,]*?)\s*(?:=(?!=)|<-)")
_RETURN = re.compile(r"return\b")
_IDENTIFIER = re.compile(r"(?<![\w.])[^\W\d]\w*")


def inline_function(source: SourceText, keep_defaults: bool) -> SourceText:
    """A function definition as one formula, with its local variables substituted into the result.

    Other text is returned unchanged. With `keep_defaults`, an argument such as `a=1` is replaced by
    its default value; otherwise it stays an argument.
    """
    source = source.replaced(_SURROUNDINGS, lambda match: "")
    source = source.replaced(_CODE_SPAN, lambda match: match[1])
    definition = _DEFINITION.match(source.text)
    if not definition or not (end := closing_bracket(source.text, definition.end())):
        return source
    arguments, values = [], {}
    for argument in split_outside_brackets(source.part(definition.end() + 1, end), ","):
        name, _, default = argument.text.partition("=")
        name = name.partition(":")[0].strip()
        if default and keep_defaults:
            values[name] = default
        elif name not in ("", "self"):
            arguments.append(name)
    statements = _statements(source.part(end + 1), is_matlab=bool(definition["matlab"]))
    if not statements:
        raise InputError(tr("This function returns nothing."), source.span(0, end + 1))
    *steps, result = statements
    for step in steps:
        _assign(step, values, arguments)
    if last := _RETURN.match(result.text) or _ASSIGNMENT.match(result.text):
        result = result.part(last.end())
    name = definition["python"] or definition["matlab"] or "f"
    head = source.part(0, end + 1).spliced(0, end + 1, f"{name}({', '.join(arguments)}) = ")
    result = _substituted(result, values)
    return SourceText(head.text + result.text, head.origins + result.origins)


def _statements(source: SourceText, is_matlab: bool) -> list[SourceText]:
    source = source.replaced(_COMMENT, lambda match: " ")
    if is_matlab:
        source = source.replaced(_MATLAB_COMMENT, lambda match: " ")
    source = source.replaced(_LINE_BREAK, lambda match: " ")
    source = source.replaced(_UPDATE, lambda match: match.expand(r"\1\2 = \2 \3 (\4)"))
    while _BRANCH.search(source.text):
        source = source.replaced(_BRANCH, lambda match: match.expand(r"\1return (\3) if \2 else"))
    body = _BODY.fullmatch(source.text)
    assert body and body.lastindex
    parts = split_outside_brackets(source.part(*body.span(body.lastindex)), ";\n")
    statements = [part.stripped() for part in parts if part.text.strip()]
    # What follows the return, such as a call that tries the function, is not part of it.
    returns = (place + 1 for place, each in enumerate(statements) if _RETURN.match(each.text))
    return statements[: next(returns, None)]


def _assign(step: SourceText, values: dict[str, str], arguments: list[str]) -> None:
    """Record an assignment such as `a = x - 1` in `values`.

    `x, y = point` instead replaces `point` in `arguments` with x and y.
    """
    if assignment := _ASSIGNMENT.match(step.text):
        names = [name.strip() for name in assignment[1].split(",")]
        right = step.part(assignment.end()).stripped()
        if len(names) > 1 and right.text in arguments:
            place = arguments.index(right.text)
            arguments[place : place + 1] = names
            return
        parts = [_substituted(part, values).text for part in split_outside_brackets(right, ",")]
        if len(parts) == len(names) and all(map(str.isidentifier, names)):
            values.update(zip(names, parts, strict=True))
            return
    problem = tr("A pasted function can hold only assignments, and then its result.")
    raise InputError(problem, step.span(0, len(step.text)))


def _substituted(source: SourceText, values: dict[str, str]) -> SourceText:
    added = sum(len(values.get(name, "")) for name in _IDENTIFIER.findall(source.text))
    if added > MAX_LENGTH:
        problem = tr("The formula is too long: the limit is {limit} characters.", limit=MAX_LENGTH)
        raise InputError(problem, source.span(0, len(source.text)))
    return source.replaced(
        _IDENTIFIER, lambda match: f"({values[match[0]]})" if match[0] in values else match[0]
    )
