"""Numbers, names, text and formulas as Python source."""

import builtins
import functools
import keyword
import re
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
import sympy
from numpy.typing import ArrayLike

from gdviz.model.arrays import Floats
from gdviz.model.formula import derivative
from gdviz.model.scene_file_values import MOST_READABLE_ROWS, Packed

WIDTH = 96
# A longer list goes on one line, so that the code below it stays in sight.
MOST_WRAPPED = 120

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_NUMPY = {"Abs": "abs", "ceiling": "ceil", "Not": "logical_not"}
_CHAINED = {"Min": "minimum", "Max": "maximum", "And": "logical_and", "Or": "logical_or"}


def comment(text: str) -> str:
    """Nothing in it can end the comment, or pass for a declaration of the file's encoding."""
    shown = "".join(character if character.isprintable() else " " for character in text)
    lines = textwrap.wrap(re.sub(r"coding(?=[:=])", "coding ", shown), WIDTH)
    return "\n".join(f"# {line}" for line in lines)


def block(*lines: str) -> str:
    """A head, such as `def f(x):`, and its body. Empty lines are left out."""
    return "\n".join([lines[0], *(textwrap.indent(line, "    ") for line in lines[1:] if line)])


def literals(values: ArrayLike) -> str:
    """Finite numbers, or rows of them, with every digit."""
    array = np.asarray(values, dtype=float)
    if array.ndim > 1:
        return listed([literals(row) for row in array])
    text = repr(array.tolist())
    if len(text) < WIDTH - 24 or len(array) > MOST_WRAPPED:
        return text
    return block("[", *textwrap.wrap(text[1:-1], WIDTH - 4, break_on_hyphens=False)) + "\n]"


def listed(items: Sequence[str]) -> str:
    line = f"[{', '.join(items)}]"
    return line if len(line) < WIDTH - 24 else block("[", *(f"{item}," for item in items)) + "\n]"


def column(values: Floats) -> str:
    if len(values) <= MOST_READABLE_ROWS:
        return f"np.array({literals(values)})"
    return f'np.frombuffer(b64decode("{Packed.of(values)}"), "<f8")'


class Printer:
    """Formulas as NumPy code. Users' names are kept where they are safe and `taken` by nothing."""

    def __init__(self, names: Iterable[str], taken: Iterable[str] = ()) -> None:
        used = {"np", *taken, *keyword.kwlist, *dir(builtins)}
        self.names: dict[str, str] = {}
        for name in dict.fromkeys(names):
            safe = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:40]
            stem = safe = safe if safe[:1].isalpha() else f"value{safe}"
            while safe in used:
                safe = f"{stem}_" if safe == stem else f"{stem}_{len(used)}{'_' * len(safe)}"
            used.add(safe)
            self.names[name] = safe

    def unpack(self, names: Sequence[str], source: str) -> str:
        targets = ", ".join(self.names[name] for name in names)
        return f"{targets} = {source}[0]" if len(names) == 1 else f"{targets} = {source}"

    def gradient(self, expression: sympy.Expr, names: Sequence[str]) -> str:
        return listed([self(derivative(expression, name)) for name in names])

    def hessian(self, expression: sympy.Expr, names: Sequence[str]) -> str:
        return listed([self.gradient(derivative(expression, name), names) for name in names])

    def __call__(self, node: sympy.Basic, context: int = _SUM) -> str:
        text, strength = self._print(node)
        return f"({text})" if strength < context else text

    def _print(self, node: sympy.Basic) -> tuple[str, int]:
        if node.is_Symbol:
            return self.names[node.name], _ATOM
        if not node.args:
            return _constant(node)
        if node.is_Add:
            first, *rest = (self(term) for term in sorted(node.args, key=_leads_with_minus))
            signed = (f" - {term[1:]}" if term.startswith("-") else f" + {term}" for term in rest)
            return first + "".join(signed), _SUM
        if node.is_Mul or _is_divisor(node):
            return self._product(sympy.Mul.make_args(node))
        if node.is_Pow:
            return self._power(*node.args)
        if node.is_Relational:
            return f"{self(node.lhs)} {node.rel_op} {self(node.rhs)}", _SUM
        if node.is_Piecewise:
            *branches, (otherwise, _) = node.args
            opened = "".join(f"np.where({self(test)}, {self(value)}, " for value, test in branches)
            return opened + self(otherwise) + ")" * len(branches), _ATOM
        return self._call(node)

    def _product(self, factors: Sequence[sympy.Expr]) -> tuple[str, int]:
        above, below, negative = [], [], False
        for factor in factors:
            if factor.is_Number and factor < 0:
                factor, negative = -factor, not negative
            if _is_divisor(factor):
                text, strength = self._power(factor.base, -factor.exp)
                below.append(f"({text})" if strength < _POWER else text)
            elif factor != 1:
                above.append(self(factor, _PRODUCT))
        text = " / ".join([" * ".join(above) or "1", *below])
        return ("-" + text, _SUM) if negative else (text, _PRODUCT)

    def _power(self, base: sympy.Expr, exponent: sympy.Expr) -> tuple[str, int]:
        if exponent == 1:
            return self._print(base)
        if exponent == sympy.S.Half:
            return f"np.sqrt({self(base)})", _ATOM
        return f"{self(base, _ATOM)}**{self(exponent, _ATOM)}", _POWER

    def _call(self, node: sympy.Basic) -> tuple[str, int]:
        name, arguments = type(node).__name__, [self(argument) for argument in node.args]
        if name in _CHAINED:
            return functools.reduce(lambda a, b: f"np.{_CHAINED[name]}({a}, {b})", arguments), _ATOM
        if name == "Sigmoid":
            return f"1 / (1 + np.exp(-{self(node.args[0], _PRODUCT)}))", _PRODUCT
        if name == "Softplus":
            return f"np.logaddexp(0, {arguments[0]})", _ATOM
        if name == "RealPower":
            size = f"np.abs({arguments[0]})**({arguments[1]})"
            return (f"np.copysign({size}, {arguments[0]})" if node.args[1].p % 2 else size), _POWER
        function = _NUMPY.get(name) or re.sub("^a(?=sin|cos|tan)", "arc", name)
        return f"np.{function}({', '.join(arguments)})", _ATOM


def _constant(node: sympy.Basic) -> tuple[str, int]:
    named = {sympy.pi: "np.pi", sympy.E: "np.e", sympy.true: "True", sympy.false: "False"}
    if node in named:
        return named[node], _ATOM
    value = float(node)
    text = repr(value).removesuffix(".0").replace("inf", "np.inf").replace("nan", "np.nan")
    if node.is_Rational and len(str(node)) < len(text) - 3 and node.q > 1:
        return f"{node.p} / {node.q}", _SUM if value < 0 else _PRODUCT
    return text, _SUM if value < 0 else _ATOM


def _is_divisor(node: sympy.Basic) -> bool:
    return bool(node.is_Pow and node.exp.is_Number and node.exp < 0)


def _leads_with_minus(term: sympy.Expr) -> bool:
    first = sympy.Mul.make_args(term)[0]
    return bool(first.is_Number and first < 0)
