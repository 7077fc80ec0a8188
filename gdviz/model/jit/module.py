"""A kernel under construction, and its compilation."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

import numba
from llvmlite import binding, ir

from gdviz.model.jit.kernel import Kernel

DOUBLE, INTEGER = ir.DoubleType(), ir.IntType(64)
# Kernels are made for the same processor as numba's code, so its variables choose for both.
PROCESSOR = numba.config.CPU_NAME or binding.get_host_cpu_name()
FEATURES = numba.config.CPU_FEATURES
if FEATURES is None:
    FEATURES = binding.get_host_cpu_features().flatten()
# Lanes to a vector. LLVM splits vectors on machines whose own are shorter.
WIDE = 8
# For many runs: two vectors at a time, so that one need not wait for the other's result.
WIDEST = 2 * WIDE
ROOMY_REGISTERS = "+avx512f" in FEATURES.split(",")


class KernelModule:
    """One kernel. `setup` builds code that runs once a call; `body` builds the loop over lanes."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.number = DOUBLE if width == 1 else ir.VectorType(DOUBLE, width)
        self._module = ir.Module()
        doubles = DOUBLE.as_pointer()
        arguments = [INTEGER, INTEGER, doubles, doubles, doubles, INTEGER, INTEGER.as_pointer()]
        function = ir.Function(self._module, ir.FunctionType(ir.VoidType(), arguments), "kernel")
        function.attributes.add("nounwind")
        self.count, self.stride, self.inputs, self.outputs, self.data, self.step = function.args[:6]
        self._function = function
        self.setup = ir.IRBuilder(function.append_basic_block())
        self._first_block = function.append_basic_block()
        self.body = ir.IRBuilder(self._first_block)

    def widened(self, width: int) -> "KernelModule":
        """The same kernel, for building a part of it on vectors of another width."""
        wide = copy.copy(self)
        wide.width, wide.number = width, ir.VectorType(DOUBLE, width)
        return wide

    def constant(self, index: int) -> ir.Value:
        """One of the numbers that `Kernel.bound` supplies."""
        return self.setup.load(self.setup.gep(self.data, [INTEGER(index)]))

    def spread(self, scalar: ir.Value) -> ir.Value:
        """A value of the setup, in every lane."""
        if self.width == 1:
            return scalar
        kind = ir.VectorType(scalar.type, self.width)
        if isinstance(scalar, ir.Constant):
            return kind([scalar] * self.width)
        first = self.setup.insert_element(kind(ir.Undefined), scalar, INTEGER(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), self.width), None)
        return self.setup.shuffle_vector(first, first, everywhere)

    @contextmanager
    def loop(self, count: ir.Value, step: int = 1) -> Iterator[ir.Value]:
        """Repeat what `body` builds meanwhile for 0, step, … below `count`, at least once."""
        body, before = self.body, self.body.block
        inside, after = body.append_basic_block(), body.append_basic_block()
        body.branch(inside)
        body.position_at_end(inside)
        index = body.phi(INTEGER)
        index.add_incoming(INTEGER(0), before)
        yield index
        following = body.add(index, INTEGER(step))
        index.add_incoming(following, body.block)
        body.cbranch(body.icmp_signed("<", following, count), inside, after)
        body.position_at_end(after)

    def call(self, address: ir.Value, data: ir.Value, input_row: int, output_row: int) -> None:
        """Call another kernel on every lane, with rows of this one's inputs for both its arrays."""
        body, runs = self.body, self._function.args[-1]
        starts = (body.mul(INTEGER(row), self.stride) for row in (input_row, output_row))
        arrays = [body.gep(self.inputs, [start]) for start in starts]
        arguments = [self.count, self.stride, *arrays, body.inttoptr(data, self.data.type)]
        body.call(body.inttoptr(address, self._function.type), [*arguments, self.step, runs])

    def end_block(self) -> None:
        """Start a new block, by a branch that is never taken and that LLVM cannot remove."""
        with self.body.if_then(self.body.icmp_signed("<", self.step, INTEGER(0)), likely=False):
            self.body.ret_void()

    def load(self, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> ir.Value:
        return self.body.load(self._place(array, row, lane), align=8)

    def store(self, value: ir.Value, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> None:
        self.body.store(value, self._place(array, row, lane), align=8)

    def _place(self, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> ir.Value:
        start = self.body.mul(INTEGER(row) if isinstance(row, int) else row, self.stride)
        place = self.body.gep(self.body.gep(array, [start]), [lane])
        return self.body.bitcast(place, self.number.as_pointer())

    def compile(self, outputs: int) -> Kernel:
        self.body.ret_void()
        with self.setup.if_then(self.setup.icmp_signed(">", self.count, INTEGER(0))):
            self.setup.branch(self._first_block)
        self.setup.ret_void()
        code = MachineCode(str(self._module))
        return Kernel(code.address, outputs, owner=code)


class MachineCode:
    """The code of the function `kernel` in some LLVM text. It is freed with this object."""

    def __init__(self, text: str) -> None:
        # An engine would keep a megabyte of compiler. So it is given finished code, and only links.
        with binding.create_context() as context, binding.parse_assembly(text, context) as module:
            module.triple, module.data_layout = _COMPILER.triple, str(_COMPILER.target_data)
            code = binding.ObjectFileRef.from_data(_COMPILER.emit_object(module))
        self._engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _host_machine())
        self._engine.add_object_file(code)
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address("kernel")


def _host_machine() -> binding.TargetMachine:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(cpu=PROCESSOR, features=FEATURES, opt=2, jit=True)


_COMPILER = _host_machine()
