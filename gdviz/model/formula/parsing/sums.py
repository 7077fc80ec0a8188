"""The grammar of finite sums and products, which are written out term by term as they are read."""

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.limits import MAX_SUMMED_TOKENS
from gdviz.model.formula.parsing.parser import FormulaParser
from gdviz.model.formula.parsing.tokens import Token
from gdviz.model.formula.spelling.other_languages import sum_needs_limits
from gdviz.model.formula.symbolic.builder import ExpressionBuilder
from gdviz.model.formula.tree import Node


class SumParser(FormulaParser):
    """Adds ∑ and ∏ to the grammar, by parsing the term again for each value of the counter."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._counters: dict[str, int] = {}
        self._tokens_read = 0

    def _compound(self, token: Token) -> Node:
        if token.kind not in ("∑", "∏"):
            return super()._compound(token)
        counter, first, last = self._limits(token)
        start, outer, names_before = self._index, self._counters, len(self.names)
        terms = []
        # An empty sum's term is read too, to find where it ends.
        for value in range(first, max(first, last) + 1):
            self._index, self._counters = start, {**outer, counter: value}
            terms.append(self._operand() if self._next.kind == "-" else self._product())
            self._tokens_read += self._index - start
            if self._tokens_read > MAX_SUMMED_TOKENS:
                problem = tr(
                    "This sum is too long: written out, it can have {limit:,} symbols.",
                    limit=MAX_SUMMED_TOKENS,
                )
                raise InputError(problem, token.span)
        self._counters = outer
        if last < first:
            del self.names[names_before:]
            return self._node("number", [], token, "0" if token.kind == "∑" else "1")
        return self._combine("sum" if token.kind == "∑" else "product", terms)

    def _limits(self, sign: Token) -> tuple[str, int, int]:
        """The counter and its first and last values, from `_{i=1}^{3}` in either order."""
        last = self._atom() if self._take("^") else None
        opening = self._take("_") and self._take("{", "(")
        counter = opening and self._take("name")
        if not opening or not counter or not self._take("=="):
            raise sum_needs_limits(sign.span)
        first = self._bracketed(opening)[0]
        if not last and not self._take("^"):
            raise sum_needs_limits(sign.span)
        return counter.text, _integer(first), _integer(last or self._atom())

    def _name(self, token: Token) -> Node:
        if not self._counters:
            return super()._name(token)
        if token.text in self._counters:
            value = self._counters[token.text]
            number = Node("number", (), str(abs(value)), token.span)
            return Node("negative", (number,), "", token.span) if value < 0 else number
        stem, _, label = token.text.rpartition("_")
        if label in self._counters:
            index = self._counters[label]
        elif self._take("_") or self._at_index():
            stem, index = token.text, _integer(self._atom())
        else:
            return super()._name(token)
        if index < 0:
            raise InputError(tr("An index cannot be negative."), token.span)
        return super()._name(token._replace(text=f"{stem}{index}"))

    def _at_index(self) -> bool:
        """Whether `[i + 1]` or `(i)` comes next."""
        opening, inside, after = (*self._tokens[self._index : self._index + 3], None, None)[:3]
        if not (opening and inside and after and opening.attached):
            return False
        is_counter = inside.text in self._counters
        if opening.kind == "(":
            return is_counter and after.kind == ")"
        return opening.kind == "[" and (is_counter or inside.kind == "number")


def _integer(node: Node) -> int:
    value = ExpressionBuilder(node).expression
    if not value.is_Integer:
        raise sum_needs_limits(node.span)
    return int(value)
