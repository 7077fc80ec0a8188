"""The lines under an exported figure: the problem, typeset, and how each run ended."""

from collections.abc import Sequence

from gdviz.model.base.messages import Message, WithLatex
from gdviz.render.text.language import say
from gdviz.render.text.markup import Markup, escaped, inline_formula, wrapped
from gdviz.render.text.typeset import terms

FONT = 12
# A longer formula takes seconds to typeset, and is given as it was typed.
LONGEST_LATEX = 3000


def caption_lines(paragraphs: Sequence[str], width: float) -> list[str]:
    """Unlike a title, a caption is never cut short: a long formula breaks where it must."""
    width = max(width, 100)
    texts = (Markup(" ".join(say(_as_markup(each, width)).split())) for each in paragraphs)
    return [line for text in texts for line in wrapped(text, width, FONT, whole=True)]


def _as_markup(text: str, width: float) -> str:
    """A message with each of its formulas as LaTeX, if every term of that fits on a line."""
    if isinstance(text, Message):
        values = {
            name: _as_markup(value, width) if isinstance(value, str) else value
            for name, value in text.values.items()
        }
        return Message(text.template, values)
    if isinstance(text, WithLatex) and len(text.latex) <= LONGEST_LATEX:
        for parts in ([text.latex], terms(text.latex)):
            pictures = (inline_formula(part.strip(), FONT) for part in parts)
            if all(picture and picture.width <= width for picture in pictures):
                return " ".join(f"${part.strip()}$" for part in parts)
    return escaped(text)
