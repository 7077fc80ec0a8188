"""A kernel under construction, and its compilation."""

import functools
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import binding, ir

from gdviz.model.kernels.kernel import Kernel

DOUBLE, INTEGER = ir.DoubleType(), ir.IntType(64)
# Lanes to a vector. LLVM splits vectors on machines whose own are shorter.
WIDE = 8
# For many runs: two vectors at a time, if there are registers enough, so that one need not wait.
WIDEST = 2 * WIDE if binding.get_host_cpu_features().get("avx512f") else WIDE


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
        self.count, self.stride, self.inputs, self.outputs, self.data, self.step, _ = function.args
        self.setup = ir.IRBuilder(function.append_basic_block())
        self._first_block = function.append_basic_block()
        self.body = ir.IRBuilder(self._first_block)

    def constant(self, index: int) -> ir.Value:
        """One of the numbers that `Kernel.bound` supplies."""
        return self.setup.load(self.setup.gep(self.data, [INTEGER(index)]))

    def spread(self, scalar: ir.Value) -> ir.Value:
        """A value of the setup, in every lane."""
        if self.width == 1:
            return scalar
        vector = ir.Constant(ir.VectorType(scalar.type, self.width), ir.Undefined)
        first = self.setup.insert_element(vector, scalar, INTEGER(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), self.width), None)
        return self.setup.shuffle_vector(first, vector, everywhere)

    def variable(self, initial: ir.Value) -> ir.Value:
        """A place for a value that changes in a loop."""
        with self.setup.goto_entry_block():
            place = self.setup.alloca(initial.type)
        self.body.store(initial, place)
        return place

    @contextmanager
    def loop(self, count: ir.Value, step: int = 1) -> Iterator[ir.Value]:
        """Repeat what `body` builds meanwhile for 0, step, … below `count`."""
        body, before = self.body, self.body.block
        inside, after = body.append_basic_block(), body.append_basic_block()
        body.cbranch(body.icmp_signed(">", count, INTEGER(0)), inside, after)
        body.position_at_end(inside)
        index = body.phi(INTEGER)
        index.add_incoming(INTEGER(0), before)
        yield index
        following = body.add(index, INTEGER(step))
        index.add_incoming(following, body.block)
        body.cbranch(body.icmp_signed("<", following, count), inside, after)
        body.position_at_end(after)

    def load(self, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> ir.Value:
        return self.body.load(self._place(array, row, lane), align=8)

    def store(self, value: ir.Value, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> None:
        self.body.store(value, self._place(array, row, lane), align=8)

    def _place(self, array: ir.Value, row: int | ir.Value, lane: ir.Value) -> ir.Value:
        start = self.body.mul(INTEGER(row) if isinstance(row, int) else row, self.stride)
        place = self.body.gep(self.body.gep(array, [start]), [lane])
        return self.body.bitcast(place, self.number.as_pointer())

    def compile(self, outputs: int) -> Kernel:
        self.setup.branch(self._first_block)
        self.body.ret_void()
        code = MachineCode(str(self._module))
        return Kernel(code.address, outputs, owner=code)


class MachineCode:
    """The code of the function `kernel` in some LLVM text. It is freed with this object."""

    def __init__(self, text: str) -> None:
        # A machine that has compiled holds 0.8 MB of tables, so one compiles for all.
        # The engine, which insists on a machine of its own, only loads the result.
        machine, context = _compiler(), binding.create_context()
        with binding.parse_assembly(text, context) as module:
            module.triple, module.data_layout = machine.triple, str(machine.target_data)
            _tidy(module, machine)
            code = binding.ObjectFileRef.from_data(machine.emit_object(module))
        engine = binding.create_mcjit_compiler(binding.parse_assembly("", context), _machine())
        engine.add_object_file(code)
        engine.finalize_object()
        self.address: int = engine.get_function_address("kernel")
        weakref.finalize(self, _close, engine, context).atexit = False


def _tidy(module: binding.ModuleRef, machine: binding.TargetMachine) -> None:
    """Move variables into registers. LLVM's full pipeline would triple the time to compile."""
    passes = binding.create_new_function_pass_manager()
    passes.add_sroa_pass()
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options())
    passes.run(module.get_function("kernel"), builder)


def _close(engine: binding.ExecutionEngine, context: binding.ContextRef) -> None:
    # In this order, which the garbage collector would not keep to.
    engine.close()
    context.close()


def _machine() -> binding.TargetMachine:
    target, cpu, features = _host()
    return target.create_target_machine(cpu=cpu, features=features, opt=2, jit=True)


_compiler = functools.cache(_machine)


@functools.cache
def _host() -> tuple[binding.Target, str, str]:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    return target, binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
