"""Decides what runs of letters mean: `mx` is a product, `rate` a name, and `x(1)` is x₁."""

import difflib
import itertools
import re

from gdviz.model.formula.parsing.tokens import (
    INDEX,
    MODULE,
    Lexeme,
    Token,
    Tokenizer,
    unknown_function,
)
from gdviz.model.formula.spelling.source import SourceText
from gdviz.model.formula.vocabulary import ARGUMENTS, CALLED_AS, FUNCTIONS, GREEK

_WORD = re.compile(
    rf"(?P<stem>(?P<letters>[A-Za-z]+)(?:_[A-Za-z]+)*)(?:{INDEX}|_(?P<label>[0-9]+))?"
)
_POWER = re.compile(r"\s*(?:\.?\^|\*\*)")
# What can begin an argument, perhaps after the power of sin^2 x.
_ARGUMENT = re.compile(r"(?:\^[-{(]*[0-9]++[})]*+)?\s*[\w(\[{|√\\⟦]")
_FIXED_POWER = re.compile(rf"{_POWER.pattern}\s*(?:[0-9]|([A-Za-z])(?![A-Za-z0-9]))")
_AMPLITUDE = re.compile("A(?:sin|cos|tan)")
_LONE_LETTER = re.compile(r"(?<![A-Za-z_])[A-Za-z](?![A-Za-z])")
_COUNTER = re.compile(r"[∑∏][^=]*?_\s*[{(]\s*([A-Za-z])\s*=")
_BRACKET = re.compile(r"\s*[(\[{]")
_NAMED = ("name", "word")
_SHORTEST_CASELESS = 3


class WordTokenizer(Tokenizer):
    """Reads a run of letters as `Tokenizer` splits it, unless it looks like one word.

    `columns` are names that hold data or a rule's values, and `arguments` those of the head.
    """

    def __init__(self, columns: tuple[str, ...], arguments: tuple[str, ...]) -> None:
        self._columns = set(columns)
        super().__init__((*columns, *arguments))
        self._variables = set(self._declared.values())
        self._has_variable = bool(self._variables)

    def tokens(self, source: SourceText) -> list[Token]:
        text = source.text
        if not self._variables:
            # With no x, y or z, every letter that stands alone is going to be a variable.
            lone = set(_LONE_LETTER.findall(text)) - {"e"}
            self._has_variable = not lone.isdisjoint("xyz")
            self._variables = set("xyz") | (set() if self._has_variable else lone)
        self._variables |= set(_COUNTER.findall(text))
        pieces = self._with_indices(self._scan(source))
        _check_calls(pieces, source)
        pieces = self._resolve_e(pieces, text)
        ends = [None, *(piece.end for piece in pieces)]
        tokens = [
            Token(
                "name" if piece.kind == "word" else piece.kind,
                piece.text,
                source.span(piece.start, piece.end),
                attached=piece.start == end,
            )
            for piece, end in zip(pieces, ends, strict=False)
        ]
        return [*tokens, Token.end_of(source)]

    def _read(self, source: SourceText, start: int) -> list[Lexeme]:
        text = source.text
        word = _WORD.match(text, start)
        pieces = super()._read(source, start)
        if not word or MODULE.match(text, start):
            return pieces
        while pieces[-1].end < word.end("letters"):
            pieces += super()._read(source, pieces[-1].end)
        is_declared = all(piece.text in self._variables for piece in pieces)
        if word[0].lower() in CALLED_AS and text.startswith("(", word.end()) and not is_declared:
            return [Lexeme("function", CALLED_AS[word[0].lower()], start, word.end())]
        name = self._name_found(word)
        if not self._is_product(pieces, word) or self._column_like(word[0]):
            return [name._replace(kind="word", text=self._column_like(word[0]) or name.text)]
        if pieces[0].kind == "function" and _AMPLITUDE.match(text, start):
            return [Lexeme("name", "A", start, start + 1)]  # Asin(wt) is no arcsine.
        return pieces

    def _column_like(self, word: str) -> str | None:
        """The column that a word spells in another letter case."""
        if len(word) < _SHORTEST_CASELESS or word in self._declared or word.lower() in FUNCTIONS:
            return None
        alike = [name for name in self._columns if name.lower() == word.lower()]
        return alike[0] if len(alike) == 1 and word not in GREEK else None

    def _is_product(self, pieces: list[Lexeme], word: re.Match[str]) -> bool:
        """Whether a run of letters is the product of its `pieces`, as `mx` is, and not one name."""
        text, last = word.string, pieces[-1]
        is_snake_case = re.search("_[A-Za-z]{2,}$", word["stem"])
        is_cut_short = last.kind == "name" and last.end < word.end()
        if is_cut_short and (is_snake_case or not text[last.end].isalpha()):
            return False  # The 50 of dose50 is part of the name.
        if len(pieces) == 1 and last.kind == "function" and ARGUMENTS[last.text][0] > 1:
            return last.text == "if" or bool(_BRACKET.match(text, last.end))
        if len(pieces) == 1 or (pieces[0].kind, pieces[1].kind) == ("function", "_"):
            return True
        if is_snake_case and last.text not in self._variables:
            return False
        if self._is_centre(pieces, word):
            return False
        if len(word[0]) == 2 and self._is_coefficient_and_base(word):
            return True
        for place, piece in enumerate(pieces):
            if piece.kind == "function" and not self._has_argument(
                piece, pieces[place + 1 :], text
            ):
                return False
        between_functions = itertools.groupby(pieces, lambda piece: piece.kind == "function")
        return all(
            sum(self._is_stray(piece, text) for piece in run) <= 1 for _, run in between_functions
        )

    def _is_centre(self, pieces: list[Lexeme], word: re.Match[str]) -> bool:
        """Whether a word is the xc of a model's `(x - xc)`, which would only rescale x."""
        column, text = pieces[0].text, word.string
        return (
            len(pieces) == 2
            and column in self._columns
            and self._is_stray(pieces[1], text)
            and text[: word.start()].replace(" ", "").endswith(f"({column}-")
            and text[word.end() :].lstrip().startswith(")")
        )

    def _is_coefficient_and_base(self, pair: re.Match[str]) -> bool:
        """Whether two letters are those of `ab^x`, and not the one name of `Km^n` or `sd^2`."""
        text = pair.string
        without_power = rf"(?<![A-Za-z]){pair[0]}(?!\w|{_POWER.pattern})"
        if not _POWER.match(text, pair.end()) or re.search(without_power, text):
            return False
        # No data could tell apart two coefficients that occur only in such a product.
        fixed = _FIXED_POWER.match(text, pair.end())
        if not self._columns or not fixed or fixed[1] in self._variables:
            return True
        return not set(pair[0]).isdisjoint(_LONE_LETTER.findall(text))

    def _has_argument(self, function: Lexeme, rest: list[Lexeme], text: str) -> bool:
        """Whether a function inside a run of letters is one, as in `xlnx` but not in `Vmax`."""
        if ARGUMENTS[function.text][0] > 1:
            return text.startswith(("(", "[", "{"), function.end) and "," in text[function.end :]
        if not rest or rest[0].kind == "_":
            return bool(_ARGUMENT.match(text, function.end))
        if not self._has_variable and not text.startswith("(", rest[-1].end):
            return True
        return any(piece.text in GREEK or not self._is_stray(piece, text) for piece in rest)

    def _is_stray(self, piece: Lexeme, text: str) -> bool:
        """Whether a piece is an unexplained letter: no variable, column, pi or e with a power.

        One such letter is taken for a coefficient. Two together suggest that the run is a word.
        """
        if piece.kind == "constant":
            return piece.text == "e" and not _POWER.match(text, piece.end)
        stem = re.split("[0-9_]", piece.text)[0]
        return piece.kind == "name" and self._variables.isdisjoint((piece.text, stem))

    def _with_indices(self, pieces: list[Lexeme]) -> list[Lexeme]:
        """`x(1)` is x₁, unless x is a column or also stands by itself."""

        def is_indexed(place: int) -> bool:
            name, *after = pieces[place : place + 4]
            return (
                [piece.kind for piece in after] == ["(", "number", ")"]
                and after[0].start == name.end
                and after[1].text.isdigit()
                and not name.text[-1].isdigit()
            )

        names = {at: piece.text for at, piece in enumerate(pieces) if piece.kind in _NAMED}
        scalars = self._columns | {name for at, name in names.items() if not is_indexed(at)}
        pieces = pieces.copy()
        for at, stem in reversed(names.items()):
            if stem not in scalars:
                name = stem + pieces[at + 2].text
                whole = self._declared.get(name, name), pieces[at].start, pieces[at + 3].end
                pieces[at : at + 4] = [Lexeme("name", *whole)]
        return pieces

    def _resolve_e(self, pieces: list[Lexeme], text: str) -> list[Lexeme]:
        """Decide for each e and E whether it is Euler's number or a name.

        An e with no exponent is a fifth coefficient if b, c and d are names too. E is Euler's
        number if it always has an exponent.
        """
        names = {piece.text for piece in pieces if piece.kind == "name"}
        letters = [piece for piece in pieces if text[piece.start : piece.end] in ("e", "E")]
        bare = [piece for piece in letters if not _POWER.match(text, piece.end)]
        settled = {}
        if names.issuperset("bcd"):
            for piece in bare:
                if not text.endswith(("log_", "log_{", "pow("), 0, piece.start):
                    settled[piece] = piece._replace(kind="name")
        if "E" not in self._declared and all(piece.text != "E" for piece in bare):
            for piece in letters:
                if piece.text == "E":
                    settled[piece] = piece._replace(kind="constant", text="e")
        return [settled.get(piece, piece) for piece in pieces]


def _check_calls(pieces: list[Lexeme], source: SourceText) -> None:
    """Refuse `erf(x)` and `sinn (x)`, which would otherwise be read as products."""
    for word, after in itertools.pairwise(pieces):
        is_call = word.kind == "word" and after.kind in ("(", "[")
        if is_call and (word.end == after.start or _is_misspelt_function(word.text)):
            raise unknown_function(word.text, source.span(word.start, word.end))


def _is_misspelt_function(word: str) -> bool:
    return (
        bool(difflib.get_close_matches(word[:40], FUNCTIONS, n=1, cutoff=0.85)) and word.islower()
    )
