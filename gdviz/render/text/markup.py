"""Lines of text with LaTeX between dollar signs: measuring, wrapping and shortening them.

Only a `Markup` is searched for formulas. In any other string, such as the name of a table's column,
a dollar sign is just a dollar sign.
"""

import functools
import re
from typing import NamedTuple

from PySide6.QtGui import QFontMetricsF

from gdviz.model.base.messages import InputError, tr
from gdviz.render.text.typeset import Typeset, typeset
from gdviz.render.theme import font

# The mathematics font has smaller letters than a sans-serif of the same size.
FORMULA_SCALE = 1.15
# Pandoc's rule, which leaves "$5 to $10" alone.
_FORMULA = r"(?<!\\)\$(?!\s)(?:\\\$|[^$\n])+?(?<![\s\\])\$(?!\d)"
_LETTER = re.compile(rf"{_FORMULA}|\\\$|.")
# A name stays on one line with the value that it equals.
_WORD = re.compile(rf"(?:{_FORMULA}| ?= ?|[^ ])+")


class Markup(str):
    """Text in which `$…$` is a formula, and `\\$` is a dollar sign."""


class Piece(NamedTuple):
    """A stretch of plain words, or one formula, and its width in pixels."""

    content: str | Typeset
    width: float


def escaped(text: str) -> str:
    """Plain text, made safe to put in a `Markup`."""
    return text.replace("$", r"\$")


@functools.lru_cache(maxsize=256)
def pieces(text: Markup, size: int, bold: bool) -> tuple[Piece, ...]:
    """The words and formulas of one line. A formula that cannot be typeset stays as typed."""
    found = []
    for index, part in enumerate(re.split(f"({_FORMULA})", text)):
        if index % 2 and (formula := inline_formula(part[1:-1], size)):
            found.append(Piece(formula, formula.width))
        elif words := part.replace(r"\$", "$"):
            found.append(Piece(words, QFontMetricsF(font(size, bold)).horizontalAdvance(words)))
    return tuple(found)


@functools.lru_cache(maxsize=256)
def inline_formula(latex: str, size: int) -> Typeset | None:
    """A formula typeset to stand among words of this size, or None if it is not valid LaTeX."""
    from gdviz.render.text.typesetter import has_unknown_command

    try:
        # A doubled backslash is a line break, which only a matrix has room for.
        if has_unknown_command(latex) or (r"\\" in latex and r"\begin" not in latex):
            return None
        formula = typeset(rf"\textstyle {latex}", FORMULA_SCALE * size)
    except Exception:  # ziamath and its parser have no common class of error.
        return None
    return formula if formula.width > 0 else None


def require_valid_formulas(text: str) -> None:
    for formula in re.findall(_FORMULA, text):
        if not inline_formula(formula[1:-1], 12):
            raise InputError(tr("“{formula}” is not valid LaTeX.", formula=formula[:60]))


def extent(line: tuple[Piece, ...], size: int, bold: bool) -> tuple[float, float]:
    """How far a line reaches above its baseline, and below it."""
    metrics = QFontMetricsF(font(size, bold))
    formulas = [piece.content for piece in line if isinstance(piece.content, Typeset)]
    return (
        max([metrics.ascent(), *(each.ascent for each in formulas)]),
        max([metrics.descent(), *(each.height - each.ascent for each in formulas)]),
    )


@functools.lru_cache(maxsize=1024, typed=True)
def text_size(text: str, size: int = 13, bold: bool = False) -> tuple[float, float]:
    """The width and height of some text, in pixels."""
    if isinstance(text, Markup):
        line = pieces(text, size, bold)
        return sum(piece.width for piece in line), sum(extent(line, size, bold))
    box = QFontMetricsF(font(size, bold)).size(0, text)
    return box.width(), box.height()


@functools.lru_cache(maxsize=256, typed=True)
def elided(text: str, width: float, size: int = 13, bold: bool = False) -> str:
    """The text or, if it is too wide, as much of it as fits and an ellipsis."""
    if text_size(text, size, bold)[0] <= width + 1:
        return text
    start, _ = _split(text, width - text_size("…", size, bold)[0], size, bold)
    return like(text, start + "…")


def wrapped(
    text: str, width: float, size: int = 13, bold: bool = False, whole: bool = False
) -> tuple[str, ...]:
    """The text in lines no wider than `width`.

    A word that is wider than that is cut short or, if the text must be `whole`, runs on below.
    """
    lines: list[str] = []
    for paragraph in text.splitlines():
        line, end = "", 0
        for word in _WORD.finditer(paragraph):
            longer, end = line + paragraph[end : word.end()], word.end()
            if line and text_size(like(text, longer), size, bold)[0] > width:
                lines.append(line)
                longer = word[0]
            line = longer
            while whole and text_size(like(text, line), size, bold)[0] > width:
                start, rest = _split(like(text, line), width, size, bold)
                if not start:
                    break
                lines.append(start)
                line = rest
        lines.append(line)
    return tuple(elided(like(text, line), width, size, bold) for line in lines if line)


def _split(text: str, width: float, size: int, bold: bool) -> tuple[str, str]:
    """The longest start of the text that fits a width, and the rest. No formula is cut in two."""
    metrics, used, end = QFontMetricsF(font(size, bold)), 0.0, 0
    for letter in _LETTER.findall(text) if isinstance(text, Markup) else text:
        single = len(letter) == 1
        used += metrics.horizontalAdvance(letter) if single else text_size(Markup(letter), size)[0]
        if used > width:
            break
        end += len(letter)
    return text[:end], text[end:]


def like(whole: str, part: str) -> str:
    """A part of some text, as markup if the whole is."""
    return Markup(part) if isinstance(whole, Markup) else part
