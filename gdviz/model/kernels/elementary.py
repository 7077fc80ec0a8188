"""Elementary functions as LLVM instructions.

Arguments are all doubles, or all vectors of doubles of one width. Both forms must give the same
bits, since a run among many has to match the same run made alone.
"""

from llvmlite import ir


def call(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    """Emit the C library's function `name`: exp, log, pow, sin, atan2, tanh, asinh and so on.

    It may add basic blocks, and leaves the builder at the end of the last.
    """
    kind = arguments[0].type
    if isinstance(kind, ir.VectorType):
        result = ir.Constant(kind, None)
        for lane in map(ir.IntType(32), range(kind.count)):
            scalars = [builder.extract_element(argument, lane) for argument in arguments]
            result = builder.insert_element(result, call(builder, name, *scalars), lane)
        return result
    return builder.call(_declared(builder, name, arguments), arguments)


def intrinsic(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    """Emit an operation that LLVM has built in, such as sqrt, fabs or floor."""
    kind = arguments[0].type
    suffix = f"v{kind.count}f64" if isinstance(kind, ir.VectorType) else "f64"
    return builder.call(_declared(builder, f"llvm.{name}.{suffix}", arguments), arguments)


def _declared(builder: ir.IRBuilder, name: str, arguments: tuple[ir.Value, ...]) -> ir.Function:
    kinds = [argument.type for argument in arguments]
    known = builder.module.globals.get(name)
    return known or ir.Function(builder.module, ir.FunctionType(kinds[0], kinds), name)
