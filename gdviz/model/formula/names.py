"""A name as a sympy symbol, as LaTeX and as plain text."""

import re

import sympy

from gdviz.model.formula.vocabulary import GREEK

_PARTS = re.compile(rf"({'|'.join(GREEK)}|[A-Za-z])(?:([0-9]+)|_([A-Za-z0-9]+))?")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
# ziamath passes \text on as XML, and has no other way to escape these.
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "\\{}<>&$"}


def symbol(name: str) -> sympy.Symbol:
    """The symbol that stands for `name` in every expression."""
    return sympy.Symbol(name, real=True)


def name_latex(name: str) -> str:
    """A name as LaTeX. Whatever it holds is drawn as text, never read as a command."""
    parts = _PARTS.fullmatch(name)
    if not parts:
        visible = "".join(character if character.isprintable() else " " for character in name)
        return rf"\text{{{visible.translate(_ESCAPES)}}}"
    stem, digits, label = parts.groups()
    letter = rf"\{stem}" if stem in GREEK else stem
    if label in _ACCENTS:
        return rf"\{label}{{{letter}}}"
    if label and len(label) > 1:
        label = rf"\text{{{label}}}"
    return f"{letter}_{{{digits or label}}}" if digits or label else letter


def name_text(name: str) -> str:
    """A name in plain Unicode: beta1 is β₁."""
    parts = _PARTS.fullmatch(name)
    if not parts:
        return name
    stem, digits, label = parts.groups()
    ending = _ACCENTS.get(label, f"_{label}") if label else (digits or "").translate(_SUBSCRIPTS)
    return GREEK.get(stem, stem) + ending


def alphabetical(name: str) -> tuple[str, int, str, str]:
    """A sort key that puts x2 before x10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), len(name), name[len(stem) :], name
