"""Formulas and a lesson's passages, as data from which the player builds plain elements."""

import html
import re
from collections.abc import Sequence

from gdviz.export.options import Options
from gdviz.export.web.tape import Tape
from gdviz.model.lessons.markup import LatexSpan, Piece, TextSpan, paragraphs
from gdviz.model.lessons.quantities import Placeholder
from gdviz.render.text.lesson_formulas import picture_of
from gdviz.render.text.typeset import Typeset, terms, typeset
from gdviz.render.theme import DARK, LIGHT

FORMULA_SIZE = 19
MOST_TERMS = 60


def formula_parts(tape: Tape, latex: str, options: Options) -> list[int]:
    """A result's formula in parts, between which a narrow page may break the line."""
    parts = [term for clause in re.split(r"(?<=,) \\quad ", latex) for term in terms(clause)]
    if len(parts) > MOST_TERMS:
        parts[MOST_TERMS:] = [r"\cdots"]
    return [_formula(tape, part, typeset(part, FORMULA_SIZE), options) for part in parts if part]


def passage(
    tape: Tape, text: str, placeholders: Sequence[Placeholder], options: Options
) -> list[list[dict[str, object]]]:
    """Paragraphs of pieces. A live number is given by its place among the `placeholders`."""

    def described(piece: Piece) -> dict[str, object]:
        if isinstance(piece, TextSpan):
            return {"text": piece.text, "style": "bold" if piece.bold else ""}
        if not isinstance(piece, LatexSpan):
            return {"reading": placeholders.index(piece)}
        if picture := picture_of(piece):
            formula = _formula(tape, piece.latex, picture, options)
            return {"formula": formula, "style": "displayed" if piece.displayed else ""}
        return {"text": piece.source, "style": "bad"}

    return [[described(piece) for piece in paragraph] for paragraph in paragraphs(text)]


def _formula(tape: Tape, latex: str, picture: Typeset, options: Options) -> int:
    """The page shows the SVG as an image, in which nothing can run or be fetched."""
    colour = (DARK if options.dark else LIGHT).ink
    svg = picture.svg_in(colour)
    left, top = map(float, re.findall(r'viewBox="(\S+) (\S+)', svg)[0])
    letters = "".join(
        f'<text x="{left + letter.left}" y="{top + letter.baseline}" font-size="{letter.size}" '
        f'font-family="sans-serif" fill="{colour}">{html.escape(letter.text)}</text>'
        for letter in picture.letters
    )
    return tape.add(
        {
            "latex": latex,
            "svg": svg.replace("</svg>", f"{letters}</svg>"),
            "width": round(picture.width, 2),
            "depth": round(picture.height - picture.ascent, 2),
        }
    )
