"""Splits a formula into numbers, names, functions and signs."""

import difflib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdviz.model.formula.source import Source, plain
from gdviz.model.formula.tree import Span
from gdviz.model.formula.vocabulary import FUNCTIONS, GREEK, KEYWORDS, MODULES
from gdviz.model.messages import InputError, joined, tr


class Token(NamedTuple):
    """`kind` is number, name, constant, function or end; for a sign or keyword, it is the text."""

    kind: str
    text: str
    span: Span


class _Found(NamedTuple):
    kind: str
    text: str
    end: int


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_SIGN = re.compile(
    r"\\(?:begin|end)\{cases\}|\\frac|\\\\|\*\*|[<>=!]=|&&|[-+*/^_,<>=&|()\[\]{}√∛∜⌊⌋⌈⌉⟦⟧]"
)
_SAME_SIGN = {"**": "^", "=": "==", "&&": "and"}
_KEYWORD = re.compile(rf"(?<![A-Za-z])(?:{_any_of(KEYWORDS)})(?![A-Za-z])")
# exp2x is exp(2x), and "life" holds no "if": such spellings count only before a bracket.
_NEEDS_BRACKET = {"exp2", "atan2", "arctan2", "if", "where", "pow", "power", "mod", "root"}
_FUNCTION = re.compile(
    rf"(?:{_any_of(_NEEDS_BRACKET)})(?=\s*[(\[{{])|(?<![a-z])if(?![a-z])"
    rf"|{_any_of(FUNCTIONS.keys() - _NEEDS_BRACKET)}",
    re.IGNORECASE | re.ASCII,
)
_LOG_BASE = re.compile(r"[0-9]+(?=\s*\()|(?:2|10)(?![0-9.])")
_MODULE = re.compile(rf"(?:{_any_of(MODULES)})\.(?=[A-Za-z])")
_PI = re.compile("pi|Pi|PI|π")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
_NAME = re.compile(
    # A word in snake case, a Greek name, a Latin or Greek letter, or a word in another script.
    rf"(?P<stem>(?<![A-Za-z])[A-Za-z]{{3,}}(?=_[A-Za-z]{{2}})|{_any_of(GREEK)}"
    r"|[A-Za-zΑ-Ωα-ω]|[^\W\d_A-Za-zΑ-Ωα-ω]+)"
    r"(?:(?P<index>[0-9]+)|\[\s*(?P<item>[0-9]+)\s*\]|_\{\s*(?P<braced>\w+)\s*\}"
    r"|_(?P<label>[0-9]+|[A-Za-z](?=[A-Za-z]_)|[A-Za-z]+))?"
)
_QUOTED = re.compile(r'"([^"]+)"')
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_COMMAND = re.compile(r"\\([A-Za-z]+)")


class Tokenizer:
    """Takes the longest reading at each place; among equally long ones, a declared name."""

    def __init__(self, declared: Iterable[str]) -> None:
        self._declared = {plain(name).text: name for name in declared}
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
        return text if text.isidentifier() else None

    def tokens(self, source: Source) -> list[Token]:
        end = source.origins[-1][1]
        found = list(self._scan(source))
        self._check_calls(found, source)
        tokens = [Token(item.kind, item.text, source.span(at, item.end)) for at, item in found]
        return [*tokens, Token("end", "", (end, end))]

    def _scan(self, source: Source) -> Iterator[tuple[int, _Found]]:
        text, start = source.text, 0
        while start < len(text):
            found = self._longest(text, start) or self._prefixed(source, start)
            if found is None:
                if text[start] not in "$~" and not text[start].isspace():
                    raise _not_mathematics(source, start)
                start += 1
                continue
            yield start, found
            start = found.end
            if found[:2] == ("function", "log") and (base := _LOG_BASE.match(text, start)):
                yield start, _Found("_", "_", base.end())
                yield start, _Found("number", base[0], base.end())
                start = base.end()

    def _longest(self, text: str, start: int) -> _Found | None:
        readings = self._readings(text, start)
        return max(readings, key=lambda reading: reading.end, default=None)

    def _readings(self, text: str, start: int) -> Iterator[_Found]:
        function = _FUNCTION.match(text, start)
        if function and (text.startswith("(", function.end()) or function[0] not in self._declared):
            yield _Found("function", FUNCTIONS[function[0].lower()], function.end())
            if function[0].lower() == "log" and text.startswith("_", function.end()):
                yield from self._declared_at(text, start)
                return
        yield from self._declared_at(text, start)
        if match := _KEYWORD.match(text, start):
            yield _Found(match[0], match[0], match.end())
        if match := _PI.match(text, start):
            yield _Found("constant", "pi", match.end())
        if _MODULE.match(text, start):
            return
        if match := _QUOTED.match(text, start) or _NAME.match(text, start):
            found = self._name_found(match)
            is_euler = match[0] == "e" and "e" not in self._declared
            yield found._replace(kind="constant") if is_euler else found
        if match := _NUMBER.match(text, start):
            yield _Found("number", match[0], match.end())
        if match := _SIGN.match(text, start):
            sign = _SAME_SIGN.get(match[0], match[0])
            yield _Found(sign, match[0], match.end())

    def _declared_at(self, text: str, start: int) -> Iterator[_Found]:
        for spelling in self._by_initial.get(text[start], ()):
            if text.startswith(spelling, start) and not _MODULE.match(text, start):
                yield _Found("name", self._declared[spelling], start + len(spelling))

    def _name_found(self, match: re.Match[str]) -> _Found:
        name = match[1] if match.re is _QUOTED else _standard_name(match)
        return _Found("name", self._declared.get(name, name), match.end())

    def _prefixed(self, source: Source, start: int) -> _Found | None:
        """A function or constant after `np.` or a backslash, where it must be the whole word."""
        text = source.text
        if module := _MODULE.match(text, start):
            word = _WORD.match(text, module.end())
            assert word
            if word[0].lower() in ("e", "pi"):
                return _Found("constant", word[0].lower(), word.end())
            if word[0] in ("log2", "log10"):
                return _Found("function", "log", word.start() + len("log"))
            if word[0].lower() in FUNCTIONS:
                return _Found("function", FUNCTIONS[word[0].lower()], word.end())
            raise _unknown_function(word[0], source.span(*word.span()))
        if command := _COMMAND.match(text, start):
            if command[1] in GREEK or command[1] in FUNCTIONS or command[1] == "pi":
                return self._longest(text, start + 1)
            problem = tr(
                "The LaTeX command {command} cannot be used here.", command=command[0][:40]
            )
            raise InputError(problem, source.span(*command.span()))
        return None

    def _check_calls(self, found: list[tuple[int, _Found]], source: Source) -> None:
        """Refuse `sinn(x)` and `erf(x)`, which would otherwise be read as products."""
        for word in re.finditer(r"(?<![A-Za-z\\.])[A-Za-z]{3,}[0-9]*(?=\s*\()", source.text):
            parts = [item for start, item in found if word.start() <= start < word.end()]
            loose = sum(
                item.kind in ("name", "constant")
                and len(item.text.rstrip("0123456789")) == 1
                and item.text[0] not in "xyz"
                and item.text not in self._declared.values()
                for item in parts
            )
            kinds = [item.kind for item in parts]
            allowed = 2 if kinds[-1:] == ["function"] else 0 if "function" in kinds else 1
            if loose > allowed:
                raise _unknown_function(word[0], source.span(*word.span()))


def _standard_name(match: re.Match[str]) -> str:
    """One name for every spelling: β₁, beta_1 and beta[1] are all beta1."""
    stem = _GREEK_NAMES.get(match["stem"], match["stem"])
    ending = match["index"] or match["item"] or match["braced"] or match["label"] or ""
    return f"{stem}_{ending}" if ending and not ending.isdigit() else stem + ending


def _unknown_function(word: str, span: Span) -> InputError:
    nearest = difflib.get_close_matches(word[:40].lower(), [*FUNCTIONS, "log2", "log10"], n=1)
    advice = (
        tr("Did you mean {name}?", name=nearest[0])
        if nearest
        else tr("To multiply, put * before the bracket.")
    )
    return InputError(joined([tr("There is no function “{name}”.", name=word[:40]), advice]), span)


def _not_mathematics(source: Source, start: int) -> InputError:
    end = word.end() if (word := _WORD.match(source.text, start + 1)) else start + 1
    text = source.text[start : end if source.text[start] == "." else start + 1]
    shown = text[:40] if text.isprintable() else ascii(text)[1:-1]
    problem = tr("“{text}” has no meaning in a formula.", text=shown)
    return InputError(problem, source.span(start, start + len(text)))
