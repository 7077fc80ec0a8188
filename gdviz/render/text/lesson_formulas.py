"""Typesetting a lesson's formulas. They come from a file, and may be wrong or far too costly."""

import re
from xml.etree import ElementTree

from gdviz.model.lessons.markup import LatexSpan
from gdviz.render.text.typeset import Typeset, typeset

INLINE_SIZE, DISPLAYED_SIZE = 16, 17
LARGEST = 5000  # pixels
MOST_EFFORT = 30_000
# Macros can make a short formula as long as they like.
_MACRO = re.compile(r"\\(?:(?:re)?new[a-z]+|def|let|Declare[A-Za-z]+)(?![A-Za-z])")


def picture_of(formula: LatexSpan) -> Typeset | None:
    """None for LaTeX that cannot be typeset."""
    from ziamath.tex import tex2mml

    latex = formula.latex
    if _MACRO.search(latex):
        return None
    try:
        if _effort(ElementTree.fromstring(tex2mml(latex))) > MOST_EFFORT:
            return None
        if formula.displayed:
            made = typeset(latex, DISPLAYED_SIZE)
        else:
            made = typeset(rf"\textstyle {latex}", INLINE_SIZE)
    except Exception:  # The converter's errors share no other base.
        return None
    sizes = (made.width, made.height)
    return made if all(0 < size < LARGEST for size in sizes) else None


def _effort(element: ElementTree.Element) -> int:
    """Nested line breaks, phantoms and long arrows still double the time at each level."""
    return 1 + 2 * sum(map(_effort, element))
