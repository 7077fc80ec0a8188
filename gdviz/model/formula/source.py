"""Pasted Unicode and LaTeX reduced to one plain spelling that remembers where it was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from gdviz.model.formula.tree import Span

_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("−–—‐", "-"),
        **dict.fromkeys("×·⋅∙•∗", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("∣‖∥", "|"),
        **dict.fromkeys("≤⩽≦", "<="),
        **dict.fromkeys("≥⩾≧", ">="),
        **dict.fromkeys("←≔", "="),
        **dict.fromkeys("“”`", '"'),
        **dict.fromkeys("\u200b\u2061\u2062\ufeff", " "),
        "≠": "!=",
        "ˆ": "^",
        "∧": " and ",
        "∨": " or ",
        "¬": " not ",
    }
)

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᶻᵗ]+")
_SUBSCRIPTS = re.compile("[₀-₉ₐₑₒₓₖₘₙₜᵢⱼ]+")
_FRACTION = re.compile("([0-9]*)([¼-¾⅐-⅞])")
# A letter comes with its accents, and a Hangul syllable with its parts, so that they compose.
_UNUSUAL = re.compile(r".[\u0300-\u036f\u1160-\u11ff]+|[^\x00-\x7f]")

_COMMANDS = {
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("vert", "lvert", "rvert", "Vert", "lVert", "rVert", "mid", "|"), "|"),
    **dict.fromkeys(("le", "leq", "leqslant"), "<="),
    **dict.fromkeys(("ge", "geq", "geqslant"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("gets", "leftarrow", "coloneqq"), "="),
    **dict.fromkeys(("land", "wedge"), " and "),
    **dict.fromkeys(("lor", "vee"), " or "),
    **dict.fromkeys(("dfrac", "tfrac", "cfrac"), r"\frac"),
    **dict.fromkeys(("left", "right", "displaystyle", "textstyle", "quad", "qquad"), " "),
    **dict.fromkeys(",;:! ()[]", " "),
    **{size + side: " " for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **{f"var{letter}": rf"\{letter}" for letter in ("epsilon", "theta", "phi", "rho")},
    "lfloor": "⌊",
    "rfloor": "⌋",
    "lceil": "⌈",
    "rceil": "⌉",
    "{": "(",
    "}": ")",
    "lt": "<",
    "gt": ">",
    "div": "/",
    "_": "_",
    "ell": "l",
}
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_STYLED = re.compile(r"\\(?:operatorname|math[a-z]+|text[a-z]*|boldsymbol|mbox)\s*\{([^{}]*)\}")
_ACCENTED = re.compile(r"\\(hat|bar|tilde)\s*(?:\{\s*(\\?[A-Za-z]+)\s*\}|([A-Za-z]))")
_SIZED_BAR = re.compile(r"\\(left|right)\s*(?:\\?\||\\[lr]?[vV]ert)")
_WIKIPEDIA = re.compile(r"^\s*\{\s*\\(?:display|text)style|\}\s*$")


@dataclass(frozen=True)
class Source:
    """Text, with the span of the typed text that each of its characters came from."""

    text: str
    origins: tuple[Span, ...]

    def span(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]

    def part(self, start: int, end: int | None = None) -> Self:
        return type(self)(self.text[start:end], self.origins[start:end])

    def stripped(self) -> Self:
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def replaced(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> Self:
        pieces: list[str] = []
        origins: list[Span] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = rewrite(match)
            pieces += self.text[done : match.start()], new
            origins += self.origins[done : match.start()] + (self.span(*match.span()),) * len(new)
            done = match.end()
        return type(self)("".join(pieces) + self.text[done:], (*origins, *self.origins[done:]))


def plain(typed: str) -> Source:
    """Typed text in its plain spelling."""
    source = Source(typed, tuple((index, index + 1) for index in range(len(typed))))
    if not typed.isascii():
        source = source.replaced(_SUPERSCRIPTS, lambda match: f"^({_compatible(match[0])})")
        source = source.replaced(_SUBSCRIPTS, lambda match: f"_{{{_compatible(match[0])}}}")
        source = source.replaced(_FRACTION, _vulgar_fraction)
        source = source.replaced(_UNUSUAL, lambda match: _compatible(match[0]))
    if "\\" in source.text:
        if _WIKIPEDIA.match(source.text):
            source = source.replaced(_WIKIPEDIA, lambda match: " ")
        source = source.replaced(_STYLED, lambda match: f" {match[1]} ")
        source = source.replaced(_ACCENTED, lambda match: f"{match[2] or match[3]}_{{{match[1]}}}")
        source = source.replaced(_SIZED_BAR, lambda match: "⟦" if match[1] == "left" else "⟧")
        source = source.replaced(_COMMAND, lambda match: _COMMANDS.get(match[1], match[0]))
    return source.stripped()


def _compatible(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_CHARACTERS)


def _vulgar_fraction(match: re.Match[str]) -> str:
    whole, fraction = match[1], _compatible(match[2])
    return f"({whole}+{fraction})" if whole else f"({fraction})"
