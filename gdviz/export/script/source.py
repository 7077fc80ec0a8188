"""Numbers, names, text and formulas as Python source."""

import builtins
import functools
import keyword
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import sympy
from numpy.typing import ArrayLike
from sympy.printing.numpy import NumPyPrinter

from gdviz.model.base.arrays import Floats
from gdviz.model.documents.values import MOST_READABLE_ROWS, PackedColumn
from gdviz.model.formula import derivative
from gdviz.model.formula.symbolic.algebra import negate

WIDTH = 96
# A longer list goes on one line, so that the code below it stays in sight.
MOST_WRAPPED = 120

_PAIRWISE = {
    sympy.Min: "minimum",
    sympy.Max: "maximum",
    sympy.And: "logical_and",
    sympy.Or: "logical_or",
}


def comment(text: str) -> str:
    """Any text as a Python comment, cleaned so that it cannot end early or name an encoding."""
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
    return f'np.frombuffer(b64decode("{PackedColumn.of(values)}"), "<f8")'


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

    def __call__(self, expression: sympy.Basic) -> str:
        return str(_NumPyPrinter(self.names).doprint(expression))


class _NumPyPrinter(NumPyPrinter):  # type: ignore[misc]
    """sympy's printer, with gdviz's own functions, and spelt as a person would write NumPy."""

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__({"order": "none"})
        self._names = names

    def _module_format(self, name: str, register: bool = True) -> str:
        return name.replace("numpy.", "np.")

    def _as_ordered_terms(self, total: sympy.Expr, order: object = None) -> list[sympy.Expr]:
        return sorted(total.args, key=lambda term: bool(term.as_coeff_Mul()[0] < 0))

    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return self._names[symbol.name]

    def _print_Rational(self, number: sympy.Rational) -> str:
        """A decimal, unless a fraction is plainer. NumPy cannot take a huge integer."""
        decimal = repr(float(number)).removesuffix(".0").replace("inf", "np.inf")
        fraction = f"({number.p}/{number.q})"
        return fraction if len(fraction) < len(decimal) else decimal

    _print_Integer = _print_Half = _print_Rational

    def _print_Pow(self, power: sympy.Pow, rational: bool = False) -> str:
        return str(self._hprint_Pow(power, rational, sqrt="numpy.sqrt"))

    def _print_Relational(self, test: sympy.Rel) -> str:
        return f"{self._print(test.lhs)} {test.rel_op} {self._print(test.rhs)}"

    def _print_pairwise(self, node: sympy.Basic) -> str:
        """sympy would reduce a list, in which columns and single numbers cannot be mixed."""
        function, arguments = _PAIRWISE[node.func], [str(self._print(each)) for each in node.args]
        return functools.reduce(lambda a, b: f"np.{function}({a}, {b})", arguments)

    _print_Min = _print_Max = _print_And = _print_Or = _print_pairwise

    def _print_Sigmoid(self, node: sympy.Expr) -> str:
        return f"(1/(1 + np.exp({self._print(negate(node.args[0]))})))"

    def _print_Softplus(self, node: sympy.Expr) -> str:
        return f"np.logaddexp(0, {self._print(node.args[0])})"

    def _print_RealPower(self, node: sympy.Expr) -> str:
        base, exponent = map(self._print, node.args)
        size = f"np.power(abs({base}), {exponent})"
        return f"np.copysign({size}, {base})" if node.args[1].p % 2 else size
