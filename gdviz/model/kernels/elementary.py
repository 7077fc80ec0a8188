"""Elementary functions for kernels.

Arguments are all doubles, or all vectors of doubles of one width. Both forms must give the same
bits, since a run among many has to match the same run made alone.

The common functions work on a whole vector at once. Each is compiled when first needed and then
shared by all kernels, so it adds nothing to the time that a new formula takes to compile.
"""

import functools
import threading

from llvmlite import ir

from gdviz.model.kernels.elementary_lanes import Lanes, call_by_name, intrinsic
from gdviz.model.kernels.elementary_series import SERIES
from gdviz.model.kernels.module import INTEGER, MachineCode

__all__ = ["call", "intrinsic"]

# Two threads must not each compile a routine: the loser's code would be freed while in use.
_COMPILING = threading.Lock()


def call(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    """Emit the function that the C library calls `name`: exp, log, pow, sin, atan2 and so on."""
    if name not in SERIES:
        return _lane_by_lane(builder, name, arguments)
    signature = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    with _COMPILING:
        address = _routine(name, signature).address
    return builder.call(builder.inttoptr(INTEGER(address), signature.as_pointer()), arguments)


@functools.cache
def _routine(name: str, signature: ir.FunctionType) -> MachineCode:
    """The series, and the C library for the rare lanes where that is not good."""
    function = ir.Function(ir.Module(), signature, "kernel")
    function.attributes.add("nounwind")
    builder = ir.IRBuilder(function.append_basic_block())
    result, good = SERIES[name](*(Lanes(builder, argument) for argument in function.args))
    if good:
        with builder.if_then(_any_lane(builder, builder.not_(good.value)), likely=False):
            slow = _lane_by_lane(builder, name, function.args)
            builder.ret(builder.select(good.value, result.value, slow))
    builder.ret(result.value)
    return MachineCode(str(function.module))


def _any_lane(builder: ir.IRBuilder, truths: ir.Value) -> ir.Value:
    if not isinstance(truths.type, ir.VectorType):
        return truths
    mask = ir.IntType(truths.type.count)
    return builder.icmp_unsigned("!=", builder.bitcast(truths, mask), mask(0))


def _lane_by_lane(builder: ir.IRBuilder, name: str, arguments: tuple[ir.Value, ...]) -> ir.Value:
    kind = arguments[0].type
    if not isinstance(kind, ir.VectorType):
        return call_by_name(builder, name, *arguments)
    result = ir.Constant(kind, None)
    for lane in map(ir.IntType(32), range(kind.count)):
        scalars = [builder.extract_element(argument, lane) for argument in arguments]
        result = builder.insert_element(result, call_by_name(builder, name, *scalars), lane)
    return result
