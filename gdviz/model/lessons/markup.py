"""Parses a lesson's text: one paragraph to a line, with $LaTeX$, **bold** and {quantities}."""

import functools
import re
from dataclasses import dataclass

from gdviz.model.lessons.quantities import QUANTITIES, Placeholder

LONGEST_FORMULA = 600

_TOKEN = re.compile(
    rf"\\(?P<escaped>[$*{{])"
    rf"|\$\$(?P<display>(?:\\\$|[^$]){{1,{LONGEST_FORMULA}}}?)\$\$"
    # As in Pandoc, "$5 or $6" is no formula.
    rf"|\$(?P<inline>(?!\s)(?:\\\$|[^$\n]){{1,{LONGEST_FORMULA}}}?)(?<![\s\\])\$(?!\d)"
    r"|(?<!\*)\*\*(?P<bold>(?!\s)[^*$\n{]{1,200}?)(?<!\s)\*\*(?![0-9A-Za-z])"
    r"|\{(?P<name>[a-z_]{1,40})(?:#(?P<run>[1-8]))?(?:@(?P<step>end|[0-9]{1,8}))?"
    r"(?::(?P<digits>1[0-5]|[1-9]))?\}"
    r"|(?P<newline>\r\n?|[\n\u2028\u2029])"
)


@dataclass(frozen=True)
class TextSpan:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class LatexSpan:
    """Mathematics in the text: inline, or `displayed` on a line of its own."""

    latex: str
    displayed: bool = False

    @property
    def source(self) -> str:
        return f"${self.latex}$"


Piece = TextSpan | LatexSpan | Placeholder
Paragraph = tuple[Piece, ...]


@functools.lru_cache(maxsize=64)
def paragraphs(text: str) -> tuple[Paragraph, ...]:
    """Split text into paragraphs of spans. Anything that is not valid markup stays plain text."""
    lines: list[list[Piece]] = [[]]
    done = 0
    for found in _TOKEN.finditer(text):
        lines[-1].append(TextSpan(text[done : found.start()]))
        done = found.end()
        if found["newline"]:
            lines.append([])
        elif found["display"]:
            lines += [[LatexSpan(found["display"].strip(), displayed=True)], []]
        else:
            lines[-1].append(_piece(found))
    lines[-1].append(TextSpan(text[done:]))
    return tuple(
        tuple(piece for piece in line if piece != TextSpan(""))
        for line in lines
        if any(not isinstance(piece, TextSpan) or piece.text.strip() for piece in line)
    )


def formulas_in(*passages: str) -> list[LatexSpan]:
    return [piece for piece in _pieces(passages) if isinstance(piece, LatexSpan)]


def placeholders_in(*passages: str) -> list[Placeholder]:
    return [piece for piece in _pieces(passages) if isinstance(piece, Placeholder)]


def _pieces(passages: tuple[str, ...]) -> list[Piece]:
    return [piece for text in passages for paragraph in paragraphs(text) for piece in paragraph]


def _piece(found: re.Match[str]) -> Piece:
    if found["inline"]:
        return LatexSpan(found["inline"])
    if found["bold"]:
        return TextSpan(found["bold"], bold=True)
    if found["name"] in QUANTITIES:
        return Placeholder.of(found["name"], found["run"], found["step"], found["digits"])
    return TextSpan(found["escaped"] or found[0])
