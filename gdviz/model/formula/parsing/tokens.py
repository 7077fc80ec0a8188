"""Splits a formula into numbers, functions, signs, declared names and single letters.

This alone is how format 1 read a formula, and old files are migrated by it. `words` builds on it.
"""

import difflib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.formula.spelling.source import SourceText, normalise
from gdviz.model.formula.tree import Span
from gdviz.model.formula.vocabulary import FUNCTIONS, GREEK, KEYWORDS, MODULES


class Token(NamedTuple):
    """`kind` is number, name, constant, function or end; for a sign or keyword, it is the text.

    An `attached` token follows the one before it with no space between.
    """

    kind: str
    text: str
    span: Span
    attached: bool = False

    @classmethod
    def end_of(cls, source: SourceText) -> "Token":
        end = source.origins[-1][1]
        return cls("end", "", (end, end))


class Lexeme(NamedTuple):
    """A token during scanning: `start` and `end` index the normalised text, not the typed text."""

    kind: str
    text: str
    start: int
    end: int


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_SIGN = re.compile(
    r"\\(?:begin|end)\{cases\}|\\frac|\\\\|\*\*|\.[*/^]|[<>=!]=|&&"
    r"|[-+*/^_,<>=&|()\[\]{}√∛∜⌊⌋⌈⌉⟦⟧∑∏]"
)
_SAME_SIGN = {"**": "^", "=": "==", "&&": "and", ".*": "*", "./": "/", ".^": "^"}
_KEYWORD = re.compile(rf"(?<![A-Za-z])(?:{_any_of(KEYWORDS)})(?![A-Za-z])")
# exp2x is exp(2x), and "life" holds no "if": such spellings count only before a bracket.
_NEEDS_BRACKET = {"exp2", "atan2", "arctan2", "if", "where", "pow", "power", "mod", "root"}
_FUNCTION = re.compile(
    rf"(?:{_any_of(_NEEDS_BRACKET)})(?=\s*[(\[{{])|(?<![a-z])if(?![a-z])"
    rf"|{_any_of(FUNCTIONS.keys() - _NEEDS_BRACKET)}",
    re.IGNORECASE | re.ASCII,
)
_LOG_BASE = re.compile(r"[0-9]+(?=\s*\()|(?:2|10)(?![0-9.])")
MODULE = re.compile(rf"(?:{_any_of(MODULES)})\.(?=[A-Za-z])")
_PI = re.compile("pi|Pi|PI|π")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
INDEX = r"(?P<index>[0-9]+)|\[\s*(?P<item>[0-9]+)\s*\]|_\{\s*(?P<braced>\w+)\s*\}"
_NAME = re.compile(
    # A word in snake case, a Greek name, a Latin or Greek letter, or a word in another script.
    rf"(?P<stem>(?<![A-Za-z])[A-Za-z]{{3,}}(?=_[A-Za-z]{{2}})|{_any_of(GREEK)}"
    r"|[A-Za-zΑ-Ωα-ω]|[^\W\d_A-Za-zΑ-Ωα-ω]+)"
    rf"(?:{INDEX}|_(?P<label>[0-9]+|[A-Za-z](?=[A-Za-z]_)|[A-Za-z]+))?"
)
_QUOTED = re.compile(r'"([^"]+)"')
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_COMMAND = re.compile(r"\\([A-Za-z]+)")

_OF_VECTORS = ("array", "dot", "len", "linalg", "matmul", "mean", "norm", "prod", "transpose")
_NO_VECTORS = tr("Write vectors out by their entries, as in x1^2 + x2^2.")
_ADVICE = {
    **dict.fromkeys(("@", ".T", ".dot", ".sum"), _NO_VECTORS),
    **dict.fromkeys("'∂∇∫", tr("Type the function itself: gdviz works out its derivatives.")),
    "!": tr("Factorials are not supported."),
    "%": tr("For a remainder, write mod(x, 2)."),
    ";": tr("Type one formula, with commas between a function's arguments."),
}


class Tokenizer:
    """A longest-match tokenizer. In a tie, a `declared` name such as a table's column wins."""

    def __init__(self, declared: Iterable[str]) -> None:
        self._declared = {normalise(name).text: name for name in declared}
        self._by_initial: dict[str, list[str]] = {}
        for spelling in sorted(self._declared, key=len, reverse=True):
            # A column headed 2 or % must not change what arithmetic means. Quotes reach it.
            if any(map(str.isalpha, spelling)):
                self._by_initial.setdefault(spelling[0], []).append(spelling)
        for spelling, name in list(self._declared.items()):
            if match := _NAME.fullmatch(spelling):
                self._declared.setdefault(_standard_name(match), name)

    def name(self, text: str) -> str | None:
        """The name that the whole of `text` spells, as on the left of an equals sign."""
        text = text.removeprefix("\\")
        if text in self._declared:
            return self._declared[text]
        if match := _QUOTED.fullmatch(text) or _NAME.fullmatch(text):
            return self._name_found(match).text
        if text.isidentifier():
            return text
        alike = (spelling for spelling in self._declared if spelling.casefold() == text.casefold())
        return self._declared.get(next(alike, text))

    def tokens(self, source: SourceText) -> list[Token]:
        pieces = self._scan(source)
        tokens = [Token(kind, text, source.span(start, end)) for kind, text, start, end in pieces]
        return [*tokens, Token.end_of(source)]

    def _scan(self, source: SourceText) -> list[Lexeme]:
        pieces: list[Lexeme] = []
        start = 0
        while start < len(source.text):
            found = self._read(source, start)
            pieces += found
            start = found[-1].end if found else start + 1
        return pieces

    def _read(self, source: SourceText, start: int) -> list[Lexeme]:
        """What begins at `start`: nothing for a space, and three pieces for `log2`."""
        text = source.text
        found = self._longest(text, start) or self._prefixed(source, start)
        if found is None:
            if text[start] not in "$~" and not text[start].isspace():
                raise _not_mathematics(source, start)
            return []
        if found[:2] == ("function", "log") and (base := _LOG_BASE.match(text, found.end)):
            return [found, Lexeme("_", "_", *base.span()), Lexeme("number", base[0], *base.span())]
        return [found]

    def _longest(self, text: str, start: int) -> Lexeme | None:
        candidates = self._candidates(text, start)
        return max(candidates, key=lambda reading: reading.end, default=None)

    def _candidates(self, text: str, start: int) -> Iterator[Lexeme]:
        """Every lexeme that could begin at `start`, in the order that breaks ties."""
        function = _FUNCTION.match(text, start)
        if function and (text.startswith("(", function.end()) or function[0] not in self._declared):
            yield Lexeme("function", FUNCTIONS[function[0].lower()], *function.span())
            if function[0].lower() == "log" and text.startswith("_", function.end()):
                yield from self._declared_at(text, start)
                return
        yield from self._declared_at(text, start)
        if match := _KEYWORD.match(text, start):
            yield Lexeme(match[0], match[0], *match.span())
        if match := _PI.match(text, start):
            yield Lexeme("constant", "pi", *match.span())
        if MODULE.match(text, start):
            return
        if match := _QUOTED.match(text, start) or _NAME.match(text, start):
            found = self._name_found(match)
            is_euler = match[0] == "e" and "e" not in self._declared
            yield found._replace(kind="constant") if is_euler else found
        if match := _NUMBER.match(text, start):
            yield Lexeme("number", match[0], *match.span())
        if match := _SIGN.match(text, start):
            yield Lexeme(_SAME_SIGN.get(match[0], match[0]), match[0], *match.span())

    def _declared_at(self, text: str, start: int) -> Iterator[Lexeme]:
        for spelling in self._by_initial.get(text[start], ()):
            if text.startswith(spelling, start) and not MODULE.match(text, start):
                yield Lexeme("name", self._declared[spelling], start, start + len(spelling))

    def _name_found(self, match: re.Match[str]) -> Lexeme:
        name = match[1] if match.re is _QUOTED else _standard_name(match)
        return Lexeme("name", self._declared.get(name, name), *match.span())

    def _prefixed(self, source: SourceText, start: int) -> Lexeme | None:
        """A function or constant after `np.` or a backslash, where it must be the whole word."""
        text = source.text
        if module := MODULE.match(text, start):
            word = _WORD.match(text, module.end())
            assert word
            if word[0].lower() in ("e", "pi"):
                return Lexeme("constant", word[0].lower(), start, word.end())
            if word[0] in ("log2", "log10"):
                return Lexeme("function", "log", start, word.start() + len("log"))
            if word[0].lower() in FUNCTIONS:
                return Lexeme("function", FUNCTIONS[word[0].lower()], start, word.end())
            raise unknown_function(word[0], source.span(*word.span()))
        if command := _COMMAND.match(text, start):
            if command[1] in GREEK or command[1] in FUNCTIONS or command[1] == "pi":
                found = self._longest(text, start + 1)
                return found and found._replace(start=start)
            problem = tr(
                "The LaTeX command {command} cannot be used here.", command=command[0][:40]
            )
            raise InputError(problem, source.span(*command.span()))
        return None


def _standard_name(match: re.Match[str]) -> str:
    """One name for every spelling: β₁, beta_1 and beta[1] are all beta1."""
    stem = _GREEK_NAMES.get(match["stem"], match["stem"])
    ending = match["index"] or match["item"] or match["braced"] or match["label"] or ""
    return f"{stem}_{ending}" if ending and not ending.isdigit() else stem + ending


def unknown_function(word: str, span: Span) -> InputError:
    known = [*FUNCTIONS, "log2", "log10"]
    nearest = difflib.get_close_matches(word[:40].replace("In", "ln").lower(), known, 1, 0.7)
    if word.lower() in _OF_VECTORS:
        advice = _NO_VECTORS
    elif nearest and (word.islower() or not word.endswith(nearest[0])):
        advice = tr("Did you mean {name}?", name=nearest[0])
    else:
        advice = tr("To multiply, put * before the bracket.")
    return InputError(joined([tr("There is no function “{name}”.", name=word[:40]), advice]), span)


def _not_mathematics(source: SourceText, start: int) -> InputError:
    end = word.end() if (word := _WORD.match(source.text, start + 1)) else start + 1
    text = source.text[start : end if source.text[start] == "." else start + 1]
    shown = text[:40] if text.isprintable() else ascii(text)[1:-1]
    problem = tr("“{text}” has no meaning in a formula.", text=shown)
    advice = _ADVICE.get(text, "")
    return InputError(joined([problem, advice]), source.span(start, start + len(text)))
