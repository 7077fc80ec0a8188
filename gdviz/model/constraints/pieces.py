"""Constraints as smooth pieces, compiled for any values of their parameters.

A constraint with corners is the largest of several smooth ones: |x| + |y| ≤ 1 is the four
half-planes ±x ± y ≤ 1. Solvers work on the pieces, whose gradients are right at a corner too.
"""

import functools
import itertools
import math

import numpy as np
import sympy
from sympy import Expr

from gdviz.model.constraints.reading import Constraint
from gdviz.model.formula import derivative, symbol
from gdviz.model.formula.symbolic.algebra import add, multiply, negate
from gdviz.model.formula.symbolic.conditions import all_of
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel

# A constraint that would have more pieces than this stays whole.
_MOST_PIECES = 64


class Pieces:
    """`expressions` lists the pieces, the `curved` ones first; `owners` has each one's constraint.

    a·|x| is split only if a ≥ 0. `weights` lists such factors, so that they can be checked once the
    parameters are known. Without `trusting`, terms with such a factor stay whole.
    """

    def __init__(
        self, constraints: tuple[Constraint, ...], variables: tuple[str, ...], trusting: bool
    ) -> None:
        self.constraints, self.variables, self._trusting = constraints, variables, trusting
        names = dict.fromkeys(name for each in constraints for name in each.names)
        self.parameters = tuple(name for name in names if name not in variables)
        self.domain = all_of(*(each.domain for each in constraints))
        self.weights: list[Expr] = []
        self._symbols = [symbol(name) for name in variables]
        rows = [
            (owner, piece, [derivative(piece, name) for name in variables])
            for owner, each in enumerate(constraints)
            for piece in ([each.expression] if each.equality else self._split(each.expression))
        ]
        rows.sort(key=lambda row: self._is_linear(*row[1:]))
        self.curved = sum(not self._is_linear(*row[1:]) for row in rows)
        self.owners = np.array([row[0] for row in rows])
        self.equalities = np.array([constraints[owner].equality for owner in self.owners])
        self.expressions, self.partials = [row[1] for row in rows], [row[2] for row in rows]

    @functools.cached_property
    def first(self) -> Kernel:
        """For each piece, its value and then its partial derivatives."""
        rows = zip(self.expressions, self.partials, strict=True)
        return self._compile([each for value, partials in rows for each in (value, *partials)])

    @functools.cached_property
    def second(self) -> Kernel:
        """For each curved piece, its Hessian, row after row."""
        return self._compile(self._second_partials)

    @functools.cached_property
    def weight_values(self) -> Kernel:
        return compile_kernel(self._symbols, list(map(symbol, self.parameters)), self.weights)

    @functools.cached_property
    def is_one_quadratic(self) -> bool:
        """Whether there is just one inequality, with the same Hessian everywhere."""
        if not len(self.expressions) == self.curved == 1 or self.equalities[0]:
            return False
        (piece,) = self.expressions
        return self._is_polynomial(piece) and not any(map(self._varies, self._second_partials))

    @functools.cached_property
    def is_l1_ball(self) -> bool:
        """Whether the one constraint is |x| + |y| + … ≤ r."""
        terms = sympy.Add.make_args(self.constraints[0].expression)
        sizes = [
            term.args[0] if term.func is sympy.Abs else 0 for term in terms if self._varies(term)
        ]
        alone = len(self.constraints) == 1 and not self.constraints[0].equality
        return alone and len(sizes) == len(self._symbols) and set(sizes) == set(self._symbols)

    @functools.cached_property
    def _second_partials(self) -> list[Expr]:
        rows = itertools.chain(*self.partials[: self.curved])
        return [derivative(partial, name) for partial in rows for name in self.variables]

    def _compile(self, outputs: list[Expr]) -> Kernel:
        parameters = [symbol(name) for name in self.parameters]
        return compile_kernel(self._symbols, parameters, outputs, self.domain)

    def _varies(self, expression: Expr) -> bool:
        return not expression.free_symbols.isdisjoint(self._symbols)

    def _is_polynomial(self, expression: Expr) -> bool:
        if expression.is_Symbol or not self._varies(expression):
            return True
        whole_power = expression.is_Pow and expression.exp.is_Integer and expression.exp > 0
        plain = expression.is_Add or expression.is_Mul or whole_power
        return bool(plain) and all(map(self._is_polynomial, expression.args))

    def _is_linear(self, piece: Expr, partials: list[Expr]) -> bool:
        return self._is_polynomial(piece) and not any(map(self._varies, partials))

    def _split(self, expression: Expr) -> list[Expr]:
        """Expressions whose largest is this one."""
        if expression.is_Add:
            terms = [self._split(term) for term in expression.args]
            if 1 < math.prod(map(len, terms)) <= _MOST_PIECES:
                return [add(*choice) for choice in itertools.product(*terms)]
            return [expression]
        factors = sympy.Mul.make_args(expression)
        varying = [factor for factor in factors if self._varies(factor)]
        if len(varying) != 1:
            return [expression]
        (core,), weight = varying, multiply(*(each for each in factors if each not in varying))
        negative = bool(weight.as_coeff_Mul()[0] < 0)
        if core.is_Add:
            pieces = self._split(add(*(multiply(weight, term) for term in core.args)))
            return pieces if len(pieces) > 1 else [expression]
        if core.func is sympy.Abs and not negative:
            options = [core.args[0], negate(core.args[0])]
        elif core.func is (sympy.Min if negative else sympy.Max):
            options = list(core.args)
        else:
            return [expression]
        if not weight.is_Rational:
            if not self._trusting:
                return [expression]
            self.weights.append(negate(weight) if negative else weight)
        pieces = [piece for option in options for piece in self._split(multiply(weight, option))]
        return pieces if len(pieces) <= _MOST_PIECES else [expression]


pieces_of = functools.lru_cache(maxsize=32)(Pieces)
