"""Translates the idioms of LaTeX, Python, R, MATLAB, Mathematica, Excel and Desmos."""

import re
from collections.abc import Callable
from operator import methodcaller

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.formula.limits import MAX_SUMMED_TOKENS
from gdviz.model.formula.spelling.models import from_model_notation
from gdviz.model.formula.spelling.pasted_code import inline_function
from gdviz.model.formula.spelling.source import (
    SourceText,
    closing_bracket,
    mask_names,
    split_outside_brackets,
)
from gdviz.model.formula.vocabulary import GREEK

_ENVIRONMENTS = "equation|align|aligned|eqnarray|gather|gathered|multline|split|displaymath|math"
_GREEK = "|".join(GREEK)
_LETTER = r"\\?[A-Za-z]+|[Α-Ωα-ω]"
_RESPELLINGS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # LaTeX
        (rf"\\(?:begin|end)\s*\{{(?:{_ENVIRONMENTS})\*?\}}|\\(?:label|tag)\s*\{{[^{{}}]*\}}", " "),
        (r"\\boxed\s*\{(.*)\}", r" \1"),
        (r"\\underset\s*(\{(?:[^{}]|\{[^{}]*\})*\})\s*\{([^{}]*)\}", r"\2_\1"),
        (r"\\operatorname\*\s*\{([^{}]*)\}", r" \1"),
        (r"\\(?:nonumber|notag|limits|nolimits|mleft|mright|rm|it|bf)(?![A-Za-z])", " "),
        (r"\\(?:vec|bm)\s*(?:\{([^{}]*)\}|(?![A-Za-z]))", r" \1"),
        (r"\\(?:sim|approx)(?![A-Za-z])|≈", "~"),
        (r"\\sum(?![A-Za-z])|(?:Σ|\bsum)(?=\s*_\s*[{(]\s*\w\s*=)", "∑"),
        (r"\\prod(?![A-Za-z])|(?:Π|\bprod)(?=\s*_\s*[{(]\s*\w\s*=)", "∏"),
        (rf"(?<![_^])\{{\s*({_LETTER})\s*\}}\s*(?=_)", r" \1"),
        (r"(?<=[A-Za-zΑ-Ωα-ω])\s+(?=_[{0-9])", ""),
        (
            r"(?<=[^\W\d])(\^(?:[0-9]+|\{[^{}]*\}|\([^()]*\)))(_(?:[0-9]+|[a-z]|\{[^{}]*\}))",
            r"\2\1",
        ),
        (rf"\(\s*\{{\s*({_LETTER})\s*\}}\s*\)", r"(\1)"),
        ("~=~", " = "),
        (rf"_\s*(?:\\({_GREEK})(?![A-Za-z])|\{{\s*\\({_GREEK})\s*\}}|([α-ω]))", r"_{\1\2\3}"),
        (r"\{([^{}]*)\\over(?![A-Za-z])([^{}]*)\}", r"\\frac{\1}{\2}"),
        # A function as an arrow, as in Maple, Julia and JavaScript
        (r"(?:\A|(?<==))\s*\(?([\w ,]+?)\)?\s*(?:[-=]>|↦|\\mapsto)", r" lambda \1:"),
        # Unicode's lowered signs, as in ∑ᵢ₌₁ and xᵢ₊₁
        (r"_\{(\w+)\}([-+=])_\{(\w+)\}", r"_{\1\2\3}"),
        # MATLAB, Mathematica and Excel
        (r"(@\s*\([^%]*)%.*", r"\1"),
        (r"@\s*\(([\w\s,]+)\)", r"lambda \1:"),
        (r"\.\.\.[ \t\r]*\n", " "),
        (r"(?<=\w)_(?=\s*(?:,[\w\s,]*)?\]\s*:?=)", ""),
        (r"(?<=\w)\[\[\s*([0-9]+)\s*\]\]", r"[\1]"),
        ("<>", "!="),
        (r"\b(?:Math|tf(?:\.math)?|jax\.numpy)\.(?=[A-Za-z]{2})", "math."),
        (r"(?i)\bpi\(\s*\)", "pi "),
    )
)
_ALIGNMENT = re.compile(r"\\\\|&(?=\s*[-+=])|(?<==)\s*&")
_CASE_WORD = re.compile(r"\b(?:for|when)\b")
_CELL = re.compile(r"\$?([A-Z]{1,2})\$([0-9]+)")
_GOAL = re.compile(
    r"(?i)(?:find\s+)?(?:the\s+)?\\?(?:arg\s*)?\\?(min|max)(?:imi[sz]e\b|imum\s+of\b|(?=[\s_]))"
    r"(?:\s*_\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\?\w+))?\s*:?\s*"
)
# Commas belong to these, and to the head `lambda x, y:`.
_CHOICE = re.compile(r"\bif\b|\\begin|lambda\s.*:")
_COMMENT = re.compile(r"(?:\s#|;\s*%).*\Z")
_COLUMN_OF_MATRIX = re.compile(r"(\w+)(?:\(\s*:\s*,\s*([0-9]+)\s*\)|\[\s*:\s*,\s*([0-9]+)\s*\])")
_FROM_THE_END = re.compile(r"(?<=[^\W\d])\[-[0-9]+\]")
# What (x - 1)² becomes when it is copied from many pages.
_LOST_POWER = re.compile(r"\)([2-9])(?=\s*(?:[-+)/]|\Z))")
_DESMOS_CASE = re.compile(r"([^:]*[<>=][^:]*):([^:]*)")
_GENERATOR = re.compile(r"(?s)\s*\[?(.+)\sfor\s+([A-Za-z])\s+in\s+(range)?[(\[](.*?)[)\]]\s*\]?\s*")
_CLAUSE = re.compile(
    r"[\w)\]}|,;]\s*\b(from|for|where|with|given|when|subject to|such that|s\.t\.)\s+[^\s(*/^+]"
    r"|\s(on|over|in)\s*[(\[][^()\[\]]*,"
)


def from_other_languages(source: SourceText, columns: tuple[str, ...]) -> SourceText:
    """The text in gdviz's own notation. Raises InputError for what has no equivalent there.

    `columns` are the names of a table's columns, which are left as they are.
    """
    source = inline_function(source, keep_defaults=not columns)
    if comment := _COMMENT.search(mask_names(source.text, columns)):
        source = source.part(0, comment.start())
    source = source.replaced(_COLUMN_OF_MATRIX, lambda match: _column_of_matrix(match, columns))
    for pattern, replacement in _RESPELLINGS:
        source = source.replaced(pattern, methodcaller("expand", replacement))
    if r"\begin{cases}" in source.text:
        source = source.replaced(_CASE_WORD, lambda match: "if")
    else:
        source = source.replaced(_ALIGNMENT, lambda match: " ")
    source = source.stripped()
    if source.text.startswith("=") and len(source.text) > 1:
        source = _from_excel(source.part(1))
    # Mathematica writes the base first: Log[base, x].
    source = _with_calls_rewritten(
        source, r"\bLog(?=\[)", lambda parts: f"log({','.join(parts[::-1])})"
    )
    source = _with_calls_rewritten(source, r"(?:\b\w+\.)?\b(?i:sum)(?=[(\[])", _finite_sum)
    if ":" in source.text:
        source = _with_calls_rewritten(source, r"(?<![\w}])(?=\()", _desmos_cases)
    if not columns:
        source = _without_goal(source)
    source = from_model_notation(source, columns)
    masked = mask_names(source.text, columns)
    _refuse_trailing_clause(source, masked)
    _refuse_false_products(source, masked)
    return source.stripped()


def _column_of_matrix(match: re.Match[str], columns: tuple[str, ...]) -> str:
    """`x(:, 1)` and `x[:, 0]`. The first column of a table's column x is x itself."""
    stem, is_first = match[1], match[2] == "1" or match[3] == "0"
    if stem not in columns:
        return f"{stem}_{{{match[2] or match[3]}}}"
    return stem if is_first else match[0]


def _desmos_cases(parts: list[str]) -> str | None:
    """Desmos's `{x < 0: -x, x^2}`."""
    cases = [_DESMOS_CASE.fullmatch(part) for part in parts[:-1]]
    if not (cases and all(cases)) or ":" in parts[-1]:
        return None
    return f" if({''.join(f'{case[1]}, {case[2]}, ' for case in cases if case)}{parts[-1]})"


def _refuse_false_products(source: SourceText, text: str) -> None:
    """Refuse `x[-1]` and `(x - 1)2`, which nobody means as products."""
    if index := _FROM_THE_END.search(text):
        raise InputError(tr("An index cannot be negative."), source.span(*index.span()))
    if power := _LOST_POWER.search(text):
        problem = tr("A sign is missing before this number.")
        advice = tr("Did you mean {name}?", name=f"^{power[1]}")
        raise InputError(joined([problem, advice]), source.span(*power.span(1)))


def _refuse_trailing_clause(source: SourceText, text: str) -> None:
    """Refuse a range, a constraint or a definition that follows the formula."""
    if clause := _CLAUSE.search(text):
        start, end = clause.span(1 if clause[1] else 2)
    else:
        first, *rest = split_outside_brackets(SourceText(text, source.origins), ",")
        if not any(re.search("[<>=]", part.text) for part in rest) or _CHOICE.search(text):
            return
        start, end = len(first.text), len(first.text) + 1
    problem = tr(
        "Type the formula alone: what follows “{word}” is not part of it.", word=text[start:end]
    )
    raise InputError(problem, source.span(start, len(text)))


def _with_calls_rewritten(
    source: SourceText, name: str, rewrite: Callable[[list[str]], str | None]
) -> SourceText:
    """Replace each call that matches the pattern `name` by `rewrite(arguments)`, inside out."""
    for call in reversed(list(re.finditer(name, source.text))):
        if end := closing_bracket(source.text, call.end()):
            arguments = split_outside_brackets(source.part(call.end() + 1, end), ",")
            try:
                new = rewrite([argument.text for argument in arguments])
            except InputError as error:
                raise InputError(error.message, source.span(call.start(), end + 1)) from None
            if new:
                source = source.spliced(call.start(), end + 1, new)
    return source


def _from_excel(source: SourceText) -> SourceText:
    """Excel's LOG is to base 10, and its ATAN2 takes x first."""
    source = source.replaced(_CELL, lambda match: match[1] + match[2])
    if ";" in source.text:  # It parts the arguments wherever the comma is the decimal mark.
        source = source.replaced(re.compile("[,;]"), lambda match: "." if match[0] == "," else ",")
    source = _with_calls_rewritten(
        source, r"\bSUMSQ(?=\()", lambda parts: f"({'+'.join(f'({x})^2' for x in parts)})"
    )
    source = _with_calls_rewritten(
        source, r"\bLOG(?=\()", lambda parts: None if parts[1:] else f"lg({parts[0]})"
    )
    source = _with_calls_rewritten(source, r"\bSUM(?=\()", lambda parts: f"({'+'.join(parts)})")
    return _with_calls_rewritten(
        source, r"\bATAN2(?=\()", lambda parts: f"atan2({','.join(parts[::-1])})"
    )


def _finite_sum(arguments: list[str]) -> str:
    """Python's `sum(… for i in …)`, and `sum(…, i, 1, 3)` with or without inner brackets."""
    term, *rest = arguments
    if not rest and (loop := _GENERATOR.fullmatch(term)):
        term, counter, values = loop[1], loop[2], loop[4].split(",")
        if not loop[3] and len(term) * len(values) <= MAX_SUMMED_TOKENS:
            terms = (f"({value})".join(re.split(rf"\b{counter}\b", term)) for value in values)
            return f"({'+'.join(f'({each})' for each in terms)})"
        if loop[3] and len(values) < 3:
            first, stop = ("0", *values)[-2:]
            return f"(∑_{{{counter}={first}}}^{{{stop}-1}}({term}))"
    limits = re.fullmatch(r"[\s({]*([A-Za-z])\s*,([^,]+),([^,]+?)[\s)}]*", ",".join(rest))
    if not limits:
        raise sum_needs_limits()
    return f"(∑_{{{limits[1]}={limits[2]}}}^{{{limits[3]}}}({term}))"


def sum_needs_limits(span: tuple[int, int] | None = None) -> InputError:
    problem = tr(
        "A sum needs a counter that runs between whole numbers, as in {example}.",
        example="sum(x_i^2, i, 1, 3)",
    )
    return InputError(problem, span)


def _without_goal(source: SourceText) -> SourceText:
    """Drop a leading “minimise” or “argmin”. A leading “maximise” is refused, with advice."""
    goal = _GOAL.match(source.text)
    if not goal or goal.end() == len(source.text):
        return source
    bracket = closing_bracket(source.text, goal.end()) or goal.end()
    if split_outside_brackets(source.part(goal.end() + 1, bracket), ",")[1:]:
        return source  # The function min (x, y).
    if goal[1].lower() == "max":
        problem = tr("To find a maximum, type the formula alone and turn on “ascend”.")
        raise InputError(problem, source.span(*goal.span()))
    return source.part(goal.end()).stripped()
