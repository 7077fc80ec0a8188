"""Elementary functions for kernels.

Arguments are all doubles, or all vectors of doubles of one width. Both forms must give the same
bits, since a run among many has to match the same run made alone.

The common functions work on a whole vector at once. A kernel for one lane calls shared copies of
them, so that a new formula compiles quickly. A wide kernel has its own, which run faster.
"""

import functools
import threading
from collections.abc import Callable

from llvmlite import ir

from gdviz.model.jit.elementary_lanes import Lanes, any_lane, call_by_name
from gdviz.model.jit.elementary_series import SERIES
from gdviz.model.jit.module import INTEGER, MachineCode

# Two threads must not each compile a routine: the loser's code would be freed while in use.
_COMPILING = threading.Lock()
# Each copy adds two blocks. A kernel that has this many calls the shared ones from then on.
_MOST_BLOCKS = 32


def call(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    """Emit the function that the C library calls `name`: exp, log, pow, sin, atan2 and so on."""
    if name not in SERIES:
        return _lane_by_lane(builder, name, arguments)
    if isinstance(arguments[0].type, ir.VectorType) and len(builder.function.blocks) < _MOST_BLOCKS:
        return _series(builder, name, arguments, _call_shared)
    return _call_shared(builder, name, arguments)


def _call_shared(builder: ir.IRBuilder, name: str, arguments: tuple[ir.Value, ...]) -> ir.Value:
    signature = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    with _COMPILING:
        address = _routine(name, signature).address
    return builder.call(builder.inttoptr(INTEGER(address), signature.as_pointer()), arguments)


@functools.cache
def _routine(name: str, signature: ir.FunctionType) -> MachineCode:
    function = ir.Function(ir.Module(), signature, "kernel")
    function.attributes.add("nounwind")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(_series(builder, name, function.args, _lane_by_lane))
    return MachineCode(str(function.module))


def _series(
    builder: ir.IRBuilder,
    name: str,
    arguments: tuple[ir.Value, ...],
    fallback: Callable[..., ir.Value],
) -> ir.Value:
    """The series, and `fallback` for the rare lanes where that is not good."""
    result, good = SERIES[name](*(Lanes(builder, argument) for argument in arguments))
    if not good:
        return result.value
    usual = builder.block
    with builder.if_then(any_lane(builder, (~good).value), likely=False):
        mended = builder.select(good.value, result.value, fallback(builder, name, arguments))
        rare = builder.block
    merged = builder.phi(mended.type)
    merged.add_incoming(result.value, usual)
    merged.add_incoming(mended, rare)
    return merged


def _lane_by_lane(builder: ir.IRBuilder, name: str, arguments: tuple[ir.Value, ...]) -> ir.Value:
    kind = arguments[0].type
    if not isinstance(kind, ir.VectorType):
        return call_by_name(builder, name, *arguments)
    result = ir.Constant(kind, None)
    for lane in map(ir.IntType(32), range(kind.count)):
        scalars = [builder.extract_element(argument, lane) for argument in arguments]
        result = builder.insert_element(result, call_by_name(builder, name, *scalars), lane)
    return result
