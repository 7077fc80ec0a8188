"""Translates a model as R, Desmos and statistics books write it."""

import re

from gdviz.model.formula.spelling.source import (
    SourceText,
    closing_bracket,
    mask_names,
    split_outside_brackets,
)

_FITTING_CALL = re.compile(r"(?:[\w.]+\s*(?:<-|=)\s*)?(?:lm|nls)\s*(?=\()")
# R's and Desmos's sign after a lone name. Elsewhere, ~ is LaTeX's space.
_MODEL_SIGN = re.compile(r"([^-+*/^=~<>|]+?)\s*(?:(~)(?!\s*(?:[=*/^]|[-+]~))|<-)")
_SUBSCRIPTED = re.compile(r"([A-Za-z])(?:_?([0-9])|_\{([0-9])\})(?![0-9])")
_ROW = r"(?:_i(?![A-Za-z0-9])|_\{i\}|\^\{\(i\)\})"
_OF_ROW = re.compile(rf"(?<=[\w}}]){_ROW}")
_ERROR_TERM = re.compile(rf"\+\s*(?:\\?epsilon|ε){_ROW}?\s*\Z")
_NAME = re.compile(r"[^\W\d]\w*+(?!\s*\()")


def from_model_notation(source: SourceText, columns: tuple[str, ...]) -> SourceText:
    """`y ~ …` and `y <- …` become `y = …`, and a model loses what stands for its rows."""
    call = _FITTING_CALL.match(source.text)
    if call and closing_bracket(source.text, call.end()) == len(source.text) - 1:
        source = split_outside_brackets(source.part(call.end() + 1, -1), ",")[0].stripped()
    if columns:
        source = _without_rows(source, columns)
    sign = _MODEL_SIGN.match(mask_names(source.text, columns))
    if not sign or not re.fullmatch(r"[^\W\d][\w{}]*(?:\([\w\s,]*\))?", sign[1].lstrip("\\")):
        return source
    source = source.spliced(sign.end(1), sign.end(), " = ")
    if not sign[2]:
        return source
    source = _with_coefficients(source, sign.end(1) + len(" = "), columns)
    source = source.replaced(re.compile(r"\bI(?=\()"), lambda match: "I" * ("I" in columns))
    return _with_desmos_columns(source, columns)


def _without_rows(source: SourceText, columns: tuple[str, ...]) -> SourceText:
    """In `y_i = a + b x_i + ε_i`, i counts the rows and ε is the residual. Neither is fitted."""
    masked = mask_names(source.text, columns)
    head, equals, _ = masked.partition("=")
    if not equals or re.search("[∑∏]", masked):
        return source
    error = _ERROR_TERM.search(masked)
    if error and "(" not in _OF_ROW.sub("", head) and len(re.findall("epsilon|ε", masked)) == 1:
        source = source.part(0, error.start())

    def without_row(match: re.Match[str]) -> str:
        is_head = match.start() < len(head)
        is_column = source.text.endswith(columns, 0, match.start())
        is_masked = masked[match.start()] != match[0][0]
        return " " if (is_head or is_column) and not is_masked else match[0]

    return source.replaced(_OF_ROW, without_row)


def _with_coefficients(source: SourceText, start: int, columns: tuple[str, ...]) -> SourceText:
    """R's `y ~ x + I(x^2)` names only columns. Each term has a coefficient, beside an intercept."""
    terms = [term.stripped() for term in split_outside_brackets(source.part(start), "+")]
    names = [f"b{place}" for place in range(1, len(terms) + 1)]

    def is_plain(term: str) -> bool:
        call = re.match(r"\w+(?=\()", term)
        if not call or closing_bracket(term, call.end()) != len(term) - 1:
            return term in columns
        used = _NAME.findall(term)
        return bool(used) and set(used) <= set(columns)

    if not all(is_plain(term.text) for term in terms) or {*names, "intercept"} & set(columns):
        return source
    weighted = (f"{name}*{term.text} + " for name, term in zip(names, terms, strict=True))
    return source.spliced(start, len(source.text), f"{''.join(weighted)}intercept")


def _with_desmos_columns(source: SourceText, columns: tuple[str, ...]) -> SourceText:
    """Desmos calls a table's columns x₁ and y₁."""
    if not (head := _SUBSCRIPTED.match(source.text)):
        return source
    table = head[2] or head[3]

    def column(match: re.Match[str]) -> str:
        own = {match[1] + table, f"{match[1]}_{table}"}.intersection(columns)
        is_column = (match[2] or match[3]) == table and match[1] in columns and not own
        return f"{match[1]} " if is_column else match[0]

    return source.replaced(_SUBSCRIPTED, column)
