"""Respells a formula saved in format 1, so that today's rules read it as format 1 did.

Format 1 split every undeclared word into letters, ended the exponent of e after one factor, and
knew no indices in round brackets. That is `Tokenizer` alone, without `words`, `pasted` or `code`.
"""

import re
from typing import NamedTuple

from gdviz.model.base.messages import InputError
from gdviz.model.formula.formula import Formula, default_variables, strip_wrapping
from gdviz.model.formula.limits import MAX_LENGTH
from gdviz.model.formula.parsing.head import Head, split_head
from gdviz.model.formula.parsing.sums import SumParser
from gdviz.model.formula.parsing.tokens import Token, Tokenizer
from gdviz.model.formula.spelling.source import SourceText, normalise
from gdviz.model.formula.tree import Node
from gdviz.model.formula.vocabulary import GREEK

_CALLED_WORD = re.compile(r"(?<![A-Za-z\\.])[A-Za-z]{3,}[0-9]*(?=\s*\()")
_PLAIN_NAME = re.compile(rf"(?:{'|'.join(GREEK)}|(?![eE]$)[A-Za-z])[0-9]*")
_OPERAND_ENDS = tuple('.")]}|⟧⌋⌉')


class Format1Parse(NamedTuple):
    """A formula as format 1 parsed it. `used` are the names in it; `declared` were known before."""

    head: Head
    tokens: list[Token]
    tree: Node
    used: tuple[str, ...]
    declared: tuple[str, ...]

    @property
    def variables(self) -> tuple[str, ...]:
        return self.head.variables or default_variables(self.used)

    def agrees_with(self, formula: Formula) -> bool:
        """Whether today's parse, `formula`, has the same tree, names and variables."""
        names = tuple(dict.fromkeys((*self.head.variables, *self.used)))
        return (self.tree, names, self.variables) == (
            formula.tree,
            formula.names,
            formula.variables,
        )

    def respelt(self, variables: tuple[str, ...] = ()) -> str:
        """The formula with spaces and quotes added, so that today's parser reads it as format 1
        did.

        Given `variables`, it gets the head `f(variables) =`.
        """
        text = ""
        for before, token, after in zip(
            [None, *self.tokens], self.tokens, self.tokens[1:], strict=False
        ):
            word = self._spelling(token, after)
            touches = (text[-1:].isalnum() or text.endswith(_OPERAND_ENDS)) and (
                word[0].isalnum() or word[0] in '".'
            )
            is_index = before and before.kind == "name" and token.kind in ("(", "[")
            is_spaced = before and before.span[1] < token.span[0]
            text += " " * bool(touches or is_index or is_spaced) + word
        if not variables:
            return text
        # A listed variable that is missing from the formula is now a mistake, or a vector.
        unused = [f" + 0 {self._name(name)}" for name in variables if name not in self.used]
        return f"f({', '.join(map(self._name, variables))}) = {text}{''.join(unused)}"

    def _spelling(self, token: Token, after: Token) -> str:
        if token.kind == "name":
            return self._name(token.text)
        if token[:2] == ("constant", "e"):
            is_fifth = after.kind != "^" and set("bcd") <= set(self.used)
            return "math.e" if is_fifth or "e" in (*self.declared, *self.head.variables) else "e"
        return token.text

    def _name(self, name: str) -> str:
        is_declared = name in self.declared and (name.isidentifier() or '"' in name)
        return name if is_declared or _PLAIN_NAME.fullmatch(name) else f'"{name}"'


def parse_format_1(text: str, declared: tuple[str, ...] = ()) -> Format1Parse | None:
    """How format 1 read a formula, or None where it could not."""
    if len(text) > MAX_LENGTH:
        return None
    if not (source := strip_wrapping(normalise(text, gap=""), declared)).text:
        return None
    try:
        head, right_side = split_head(source, declared)
        known = (*declared, *head.variables, *head.parameters)
        tokens = Tokenizer(known).tokens(right_side)
        parser = SumParser(tokens.copy())
        tree = parser.formula()
    except InputError:
        return None
    if _calls_unknown_function(right_side, tokens, known):
        return None
    return Format1Parse(head, tokens, tree, tuple(dict.fromkeys(parser.names)), declared)


def _calls_unknown_function(
    source: SourceText, tokens: list[Token], known: tuple[str, ...]
) -> bool:
    """Format 1 refused `erf(x)` by its stray letters, so that must not now become a product."""
    for word in _CALLED_WORD.finditer(source.text):
        start, end = source.span(*word.span())
        parts = [token for token in tokens if start <= token.span[0] < end]
        stray = sum(
            token.kind in ("name", "constant")
            and bool(re.fullmatch("[^xyz][0-9]*", token.text))
            and token.text not in known
            for token in parts
        )
        kinds = [token.kind for token in parts]
        if stray > (2 if kinds[-1:] == ["function"] else 0 if "function" in kinds else 1):
            return True
    return False
