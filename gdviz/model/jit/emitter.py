"""From sympy expressions to kernels."""

import math
from collections.abc import Mapping, Sequence

import sympy
from llvmlite import ir

from gdviz.model.jit.elementary import call
from gdviz.model.jit.elementary_lanes import intrinsic
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import DOUBLE, KernelModule
from gdviz.model.jit.operations import apply, like, power

# LLVM takes time that grows as the square of a block's stores, and a Hessian can have 10,000.
_ROWS_IN_A_BLOCK = 100


def compile_kernel(
    inputs: Sequence[sympy.Symbol],
    constants: Sequence[sympy.Symbol],
    outputs: Sequence[sympy.Expr],
    domain: sympy.Basic = sympy.true,
    width: int = 1,
) -> Kernel:
    """A kernel with a row for each input and each output. Outputs are NaN outside the domain.

    Its data is the constants' values, as doubles: see `Kernel.bound`. With `width=WIDE` it gives
    the same bits several times faster, but needs rows with room for a whole number of vectors.
    """
    module = KernelModule(width)
    emitter = Emitter(module, {name: module.constant(at) for at, name in enumerate(constants)})
    with module.loop(module.count, width) as lane:
        for row, name in enumerate(inputs):
            emitter.bind(name, module.load(module.inputs, row, lane))
        for row, output in enumerate(outputs):
            module.store(emitter.within(domain, sympy.S(output)), module.outputs, row, lane)
            if row % _ROWS_IN_A_BLOCK == _ROWS_IN_A_BLOCK - 1:
                module.end_block()
    return module.compile(len(outputs))


class Emitter:
    """Emits each subexpression once: before the loop, if all lanes share its value.

    One that `fuses` rounds a sum of two products once less, where the processor can.
    """

    def __init__(
        self, module: KernelModule, shared: Mapping[sympy.Symbol, ir.Value], fuses: bool = False
    ) -> None:
        self._module, self._fuses = module, fuses
        self._shared = dict(shared)
        self._varying: dict[sympy.Symbol, ir.Value] = {}
        self._values: dict[tuple[sympy.Basic, bool], ir.Value] = {}
        self._varies: dict[sympy.Basic, bool] = {}

    def bind(self, name: sympy.Symbol, value: ir.Value) -> None:
        """From here on, `name` stands for a value that differs from lane to lane."""
        self._varying[name] = value
        self._forget(name)

    def assign(self, name: sympy.Symbol, expression: sympy.Expr) -> None:
        """From here on, `name` stands for the present value of `expression`."""
        if self._differs(expression):
            self.bind(name, self.value(expression))
            return
        value = self.value(expression, in_loop=False)
        if self._varying.pop(name, None) or self._shared.get(name) is not value:
            self._shared[name] = value
            self._forget(name)

    def value(self, node: sympy.Basic, in_loop: bool = True) -> ir.Value:
        if (node, in_loop) not in self._values:
            if in_loop and not self._differs(node):
                value = self._module.spread(self.value(node, in_loop=False))
            else:
                value = self._emit(node, in_loop)
            self._values[node, in_loop] = value
        return self._values[node, in_loop]

    def within(self, domain: sympy.Basic, node: sympy.Basic) -> ir.Value:
        """The value of `node`, or NaN outside the domain."""
        value = self.value(node)
        if domain == sympy.true:
            return value
        return self._module.body.select(self.value(domain), value, like(value, math.nan))

    def _forget(self, name: sympy.Symbol) -> None:
        self._values = {key: value for key, value in self._values.items() if not key[0].has(name)}
        self._varies.clear()

    def _differs(self, node: sympy.Basic) -> bool:
        if node not in self._varies:
            self._varies[node] = node in self._varying or any(map(self._differs, node.args))
        return self._varies[node]

    def _emit(self, node: sympy.Basic, in_loop: bool) -> ir.Value:
        builder = self._module.body if in_loop else self._module.setup
        name = type(node).__name__
        if node.is_Symbol:
            return (self._varying if in_loop else self._shared)[node]
        if not node.args:
            return _literal(node)
        if node.is_Mul:
            return self._product(builder, node.args, in_loop)
        if self._fuses and node.is_Add and [term.is_Mul for term in node.args] == [True, True]:
            weight, factor = node.args[0].as_two_terms()
            operands = (self.value(each, in_loop) for each in (weight, factor, node.args[1]))
            return intrinsic(builder, "fmuladd", *operands)
        if node.is_Piecewise:
            return self._choice(builder, node.args, in_loop)
        first = self.value(node.args[0], in_loop)
        if node.is_Pow and node.exp.is_Number:
            return power(builder, first, float(node.exp))
        if node.is_Pow:
            return call(builder, "pow", first, self.value(node.exp, in_loop))
        if name == "RealPower":
            size = power(builder, intrinsic(builder, "fabs", first), float(node.args[1]))
            return intrinsic(builder, "copysign", size, first) if node.args[1].p % 2 else size
        return apply(builder, name, [self.value(argument, in_loop) for argument in node.args])

    def _product(
        self, builder: ir.IRBuilder, factors: Sequence[sympy.Expr], in_loop: bool
    ) -> ir.Value:
        """A product with at most one division, and none by what all lanes share."""
        above, below = [], []
        if in_loop:
            if shared := [factor for factor in factors if not self._differs(factor)]:
                above.append(self._module.spread(self._product(self._module.setup, shared, False)))
            factors = [factor for factor in factors if self._differs(factor)]
        for factor in factors:
            if factor.is_Pow and factor.exp.is_Number and factor.exp < 0:
                below.append(power(builder, self.value(factor.base, in_loop), -float(factor.exp)))
            else:
                above.append(self.value(factor, in_loop))
        top = apply(builder, "Mul", above or [like(below[0], 1.0)])
        return builder.fdiv(top, apply(builder, "Mul", below)) if below else top

    def _choice(
        self, builder: ir.IRBuilder, pieces: Sequence[sympy.Tuple], in_loop: bool
    ) -> ir.Value:
        result = self.value(sympy.nan, in_loop)
        for piece, condition in reversed(pieces):
            result = builder.select(
                self.value(condition, in_loop), self.value(piece, in_loop), result
            )
        return result


def _literal(node: sympy.Basic) -> ir.Constant:
    if node is sympy.true or node is sympy.false:
        return ir.IntType(1)(bool(node))
    return DOUBLE(float(node) if node.is_extended_real else math.nan)
