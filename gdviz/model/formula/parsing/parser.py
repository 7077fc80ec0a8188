"""A recursive-descent parser, with one method for each precedence level, loosest first.

It is not generated, because what `|` does and where `sin 2x` ends depend on context.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.limits import MAX_ARGUMENTS, MAX_NESTING
from gdviz.model.formula.parsing import errors
from gdviz.model.formula.parsing.tokens import Token
from gdviz.model.formula.tree import Kind, Node
from gdviz.model.formula.vocabulary import INVERSES

_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|", "⟦": "⟧", "⌊": "⌋", "⌈": "⌉"}
_BRACKET_FUNCTIONS = {"|": "abs", "⟦": "abs", "⌊": "floor", "⌈": "ceil"}
_ROOTS = {"√": "2", "∛": "3", "∜": "4"}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LEAVES: dict[str, Kind] = {"number": "number", "name": "name", "constant": "constant"}
_OPERANDS = {*_LEAVES, *_CLOSING, *_ROOTS, "function", "∑", "∏", r"\frac", r"\begin{cases}"}


class FormulaParser:
    """Parses tokens into a syntax tree.

    `names` collects every name met, in the order of the text.
    """

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self.names: list[str] = []
        self._index = 0
        self._nesting = 0
        self._open: list[Token] = []

    def formula(self) -> Node:
        node = self._conditional()
        if self._next.kind != "end":
            raise errors.unexpected(self._next)
        if node.is_condition:
            problem = tr(
                "A comparison is not a function. Use it in a choice, such as if(x < 0, -x, x)."
            )
            raise InputError(problem, node.span)
        return node

    @property
    def _next(self) -> Token:
        return self._tokens[self._index]

    def _take(self, *kinds: str) -> Token | None:
        return self._advance() if self._next.kind in kinds else None

    def _advance(self) -> Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def _node(
        self, kind: Kind, children: Sequence[Node], first: Token | Node, text: str = ""
    ) -> Node:
        """A node that reaches from `first` to the last token taken."""
        span = first.span[0], self._tokens[self._index - 1].span[1]
        node = Node(kind, tuple(children), text, span)
        if node.depth > 2 * MAX_NESTING:
            raise errors.too_deep(span)
        if len(children) > MAX_ARGUMENTS and kind not in ("sum", "product"):
            problem = tr("This has too many parts: the limit is {limit}.", limit=MAX_ARGUMENTS)
            raise InputError(problem, span)
        return node

    def _combine(self, kind: Kind, children: Sequence[Node]) -> Node:
        """A node of this kind over the children, or the child itself if there is only one."""
        return children[0] if len(children) == 1 else self._node(kind, children, children[0])

    def _nested(self, read: Callable[[], Node]) -> Node:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise errors.too_deep(self._tokens[self._index - 1].span)
        node = read()
        self._nesting -= 1
        return node

    def _conditional(self) -> Node:
        """Python's `a if c else b`."""
        value = self._logic()
        if not self._at_infix_if():
            return value
        word = self._advance()
        condition = self._logic()
        self._take(",")
        if not self._take("else", "otherwise"):
            raise InputError(tr("Write a choice as if(x < 0, -x, x)."), word.span)
        return self._node("cases", [condition, value, self._nested(self._conditional)], value)

    def _at_infix_if(self) -> bool:
        """Whether an `if` comes next that is not the function `if(c, a, b)`."""
        if self._next[:2] != ("function", "if"):
            return False
        depth = 0
        for token in self._tokens[self._index + 1 :]:
            depth += (token.kind in "([{") - (token.kind in ")]}")
            if depth <= 0 or (depth == 1 and token.kind == ","):
                break
        return token.kind != ","

    def _logic(self) -> Node:
        alternatives = [[self._comparison()]]
        in_cases = bool(self._open) and self._open[-1].kind == r"\begin{cases}"
        while word := self._take("and", "or", "and" if in_cases else "&"):
            if word.kind == "or":
                alternatives.append([])
            alternatives[-1].append(self._comparison())
        return self._combine("or", [self._combine("and", parts) for parts in alternatives])

    def _comparison(self) -> Node:
        if word := self._take("not"):
            return self._node("not", [self._nested(self._comparison)], word)
        sides, signs = [self._sum()], []
        while sign := self._take(*_COMPARISONS):
            signs.append(sign.kind)
            sides.append(self._sum())
        return self._node("compare", sides, sides[0], " ".join(signs)) if signs else sides[0]

    def _sum(self) -> Node:
        terms = [self._signed(self._product)]
        while self._next.kind in ("+", "-"):
            terms.append(self._signed(self._product))
        return self._combine("sum", terms)

    def _signed(self, read: Callable[[], Node]) -> Node:
        first, negative = self._next, False
        while sign := self._take("+", "-"):
            negative ^= sign.kind == "-"
        node = read()
        return self._node("negative", [node], first) if negative else node

    def _product(self) -> Node:
        """Written and implied products rank the same, so 1/2x is half of x."""
        factors = [self._power()]
        numerator = 0
        while True:
            if self._take("/"):
                numerator = min(numerator, len(factors) - 1)
                above, below = (
                    self._combine("product", factors[numerator:]),
                    self._operand(),
                )
                factors[numerator:] = [self._node("fraction", [above, below], above)]
                numerator = len(factors)
            elif self._take("*") or self._at_factor():
                factors.append(self._operand())
            else:
                return self._combine("product", factors)

    def _operand(self) -> Node:
        return self._signed(self._power)

    def _at_factor(self) -> bool:
        """Whether an implied product goes on. A bar closes an open bar if it can."""
        previous, token = self._tokens[self._index - 1 : self._index + 1]
        if previous.kind == token.kind == "number":
            span = previous.span[0], token.span[1]
            raise InputError(tr("A sign is missing between these numbers."), span)
        if token.kind == "|":
            return not self._open or self._open[-1].kind != "|"
        return token.kind in _OPERANDS and not self._at_infix_if()

    def _power(self) -> Node:
        base = self._atom()
        if not self._take("^"):
            return base
        is_euler = (base.kind, base.text) == ("constant", "e")
        exponent = self._nested(self._exponent_of_e if is_euler else self._operand)
        return self._node("power", [base, exponent], base)

    def _exponent_of_e(self) -> Node:
        """The -kt of `e^-kt`: numbers and letters with no space between them."""

        def factors() -> Node:
            is_open = self._next.kind in _LEAVES
            found = [self._power()]
            while is_open and self._next.attached and self._at_simple_factor():
                found.append(self._power())
            return self._combine("product", found)

        return self._signed(factors)

    def _at_simple_factor(self) -> bool:
        """Whether a number or a letter comes next, other than an e with a power."""
        if self._next.kind not in _LEAVES or not self._at_factor():
            return False
        return (self._next.text, self._tokens[self._index + 1].kind) != ("e", "^")

    def _atom(self) -> Node:
        if self._next.kind not in _OPERANDS:
            previous = self._tokens[self._index - 1] if self._index else None
            raise errors.missing_operand(previous, self._next)
        token = self._advance()
        if token.kind == "name":
            return self._name(token)
        if token.kind in _LEAVES:
            return Node(_LEAVES[token.kind], (), token.text, token.span)
        return self._nested(lambda: self._compound(token))

    def _name(self, token: Token) -> Node:
        self.names.append(token.text)
        return Node("name", (), token.text, token.span)

    def _compound(self, token: Token) -> Node:
        if token.kind == "function":
            return self._call(token)
        if token.kind in _ROOTS:
            degree = Node("number", (), _ROOTS[token.kind], token.span)
            return self._node("call", [self._operand(), degree], token, "root")
        if token.kind == r"\frac":
            return self._node("fraction", [self._latex_argument(), self._latex_argument()], token)
        if token.kind == r"\begin{cases}":
            return self._cases(token)
        inside, *others = self._bracketed(token)
        if others:
            start, end = sorted((inside.span[1], others[0].span[0]))
            raise errors.stray_comma((start, end))
        if token.kind in _BRACKET_FUNCTIONS:
            return self._node("call", [inside], token, _BRACKET_FUNCTIONS[token.kind])
        return replace(inside, span=(token.span[0], self._tokens[self._index - 1].span[1]))

    def _bracketed(self, opening: Token) -> list[Node]:
        self._open.append(opening)
        items = [self._conditional()]
        while self._take(","):
            items.append(self._conditional())
        self._close(_CLOSING[opening.kind])
        return items

    def _close(self, closing: str) -> None:
        opening = self._open.pop()
        if not self._take(closing):
            raise errors.unclosed(opening, self._next)

    def _latex_argument(self) -> Node:
        r"""Without braces LaTeX takes one character: \frac12 is a half."""
        kind, text, (start, end), _ = self._next
        if kind != "number" or len(text) == 1 or not text.isdigit():
            return self._atom()
        self._tokens[self._index] = Token(kind, text[1:], (min(start + 1, end - 1), end))
        return Node("number", (), text[0], (start, start + 1))

    def _cases(self, opening: Token) -> Node:
        self._open.append(opening)
        parts: list[Node] = []
        while not parts or (self._take("\\\\") and self._next.kind != r"\end{cases}"):
            value = self._sum()
            self._take(",")
            self._take("&")
            if self._next[:2] == ("function", "if"):
                self._advance()
            parts += [value] if self._take("else", "otherwise") else [self._logic(), value]
            self._take(",")
            if len(parts) % 2:
                self._take("\\\\")
                break
        self._close(r"\end{cases}")
        return self._node("cases", parts, opening)

    def _call(self, function: Token) -> Node:
        name, extra = function.text, []
        if name == "log" and self._take("_"):
            extra = [self._atom()]
        elif name == "sqrt" and (degree := self._root_degree()):
            name, extra = "root", [degree]
        exponent = self._signed(self._atom) if self._take("^") else None
        if exponent and exponent.kind == "negative" and exponent.children[0].text == "1":
            if name not in INVERSES:
                problem = tr(
                    "The inverse of {name} is not known. For one over it, write 1/{name}(x).",
                    name=function.text,
                )
                raise InputError(problem, (function.span[0], exponent.span[1]))
            name, exponent = INVERSES[name], None
        call = self._node("call", self._arguments(function) + extra, function, name)
        errors.check_arguments(call)
        if name == "if":
            call = replace(call, kind="cases", text="")
        return self._node("power", [call, exponent], function) if exponent else call

    def _root_degree(self) -> Node | None:
        r"""The 3 of \sqrt[3]{x}, as opposed to the x of sqrt[x]."""
        kinds = [token.kind for token in self._tokens[self._index : self._index + 4]]
        is_degree = kinds[:1] == ["["] and kinds[2:3] == ["]"] and kinds[3] in _OPERANDS
        return self._atom() if is_degree and (kinds[1] == "number" or kinds[3] == "{") else None

    def _arguments(self, function: Token) -> list[Node]:
        if opening := self._take("(", "[", "{"):
            return self._bracketed(opening)
        if self._next.kind in _CLOSING:
            return [self._atom()]
        if self._next.kind not in {*_OPERANDS, "-"}:
            problem = tr("{name} needs an argument, as in {name}(x).", name=function.text)
            raise InputError(problem, function.span)
        return [self._signed(self._bare_argument)]

    def _bare_argument(self) -> Node:
        """The 2πx of `sin 2πx cos y`: it ends at a sign, a function, a bracket or a power of e."""
        factors = [self._power()]
        while self._at_factor():
            coefficient = all(factor.kind in ("number", "constant") for factor in factors)
            if self._next.kind == "function" or not (self._at_simple_factor() or coefficient):
                break
            factors.append(self._power())
        return self._combine("product", factors)
