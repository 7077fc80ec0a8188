"""Normalises Unicode and LaTeX, keeping track of where each character was typed."""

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
}
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_STYLED = re.compile(r"\\(?:operatorname|math[a-z]+|text[a-z]*|boldsymbol|mbox)\s*\{([^{}]*)\}")
_ACCENTED = re.compile(r"\\(hat|bar|tilde)\s*(?:\{\s*(\\?[A-Za-z]+)\s*\}|([A-Za-z]))")
_SIZED_BAR = re.compile(r"\\(left|right)\s*(?:\\?\||\\[lr]?[vV]ert)")
_DISPLAYED = re.compile(r"\s*(\{)\s*\\(?:display|text)style")


@dataclass(frozen=True)
class SourceText:
    """Rewritten text that can still point an error at the right place in what was typed.

    `origins` has, for each character of `text`, the span of the typed text that it came from. Every
    edit returns a new SourceText with the origins kept in step.
    """

    text: str
    origins: tuple[Span, ...]

    def span(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]

    def part(self, start: int, end: int | None = None) -> Self:
        return type(self)(self.text[start:end], self.origins[start:end])

    def stripped(self) -> Self:
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def spliced(self, start: int, end: int, new: str) -> Self:
        origins = (*self.origins[:start], *[self.span(start, end)] * len(new), *self.origins[end:])
        return type(self)(self.text[:start] + new + self.text[end:], origins)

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


def normalise(typed: str, gap: str = " ") -> SourceText:
    r"""Typed text with one spelling for each symbol: x² becomes x^(2), and × or \cdot becomes *.

    The `gap` keeps a letter such as \ell or \hat y from joining the word before it.
    """
    source = SourceText(typed, tuple((index, index + 1) for index in range(len(typed))))
    if not typed.isascii():
        source = source.replaced(_SUPERSCRIPTS, lambda match: f"^({_fold_unicode(match[0])})")
        source = source.replaced(_SUBSCRIPTS, lambda match: f"_{{{_fold_unicode(match[0])}}}")
        source = source.replaced(_FRACTION, _vulgar_fraction)
        source = source.replaced(_UNUSUAL, lambda match: _fold_unicode(match[0]))
    if "\\" in source.text:
        source = _without_display_groups(source)
        source = source.replaced(_STYLED, lambda match: f" {match[1]} ")
        source = source.replaced(_ACCENTED, lambda m: f"{gap}{m[2] or m[3]}_{{{m[1]}}}")
        source = source.replaced(_SIZED_BAR, lambda match: "⟦" if match[1] == "left" else "⟧")
        commands = {**_COMMANDS, "ell": f"{gap}l"}
        source = source.replaced(_COMMAND, lambda match: commands.get(match[1], match[0]))
    return source.stripped()


def closing_bracket(text: str, opening: int) -> int | None:
    """The index of the bracket that closes the one at index `opening`, or None."""
    depth = 0
    for place in range(opening, len(text)):
        depth += (text[place] in "([{") - (text[place] in ")]}")
        if not depth:
            return place
    return None


def split_outside_brackets(source: SourceText, separators: str) -> list[SourceText]:
    parts, start, depth = [], 0, 0
    for place, character in enumerate(source.text):
        depth += (character in "([{") - (character in ")]}")
        if not depth and character in separators:
            parts.append(source.part(start, place))
            start = place + 1
    return [*parts, source.part(start)]


def mask_names(text: str, declared: tuple[str, ...]) -> str:
    """The text with x's over declared and quoted names, so that a search sees nothing in them."""
    for name in sorted((name for name in declared if len(name) > 1), key=len, reverse=True):
        if (spelling := normalise(name).text) in text and any(map(str.isalpha, spelling)):
            text = re.sub(rf"{re.escape(spelling)}(?![A-Za-z])", "x" * len(spelling), text)
    return re.sub(r'"[^"]*"', lambda match: "x" * len(match[0]), text)


def _without_display_groups(source: SourceText) -> SourceText:
    r"""Wikipedia copies a formula as one or more groups of `{\displaystyle …}`."""
    start = 0
    while (group := _DISPLAYED.match(source.text, start)) and (
        end := closing_bracket(source.text, group.start(1))
    ):
        source = source.spliced(end, end + 1, " ").spliced(*group.span(1), " ")
        start = end + 1
    return source


def _fold_unicode(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_CHARACTERS)


def _vulgar_fraction(match: re.Match[str]) -> str:
    whole, fraction = match[1], _fold_unicode(match[2])
    return f"({whole}+{fraction})" if whole else f"({fraction})"
