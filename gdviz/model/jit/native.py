"""What numba code needs in order to call a kernel and to read memory by address."""

import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.ccallback import CFunc
from numba.core.sigutils import normalize_signature
from numba.extending import intrinsic

from gdviz.model.jit.disk_cache import cache_for
from gdviz.model.jit.kernel import SIGNATURE

F = TypeVar("F", bound=Callable[..., Any])
_IMPORT = re.compile(rb"^from (gdviz[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_ROOT = Path(__file__).parents[__name__.count(".")]


def compiled(function: F) -> F:
    """Compile on first use, to run without the GIL and to give NaN or ∞ instead of raising."""
    cache = _cache_of(function)
    dispatcher = numba.njit(error_model="numpy", nogil=True)(function)
    dispatcher._cache = cache
    return cast(F, dispatcher)


def compiled_kernel(function: Callable[..., None]) -> Any:
    """Compile at once a function with a kernel's arguments. The result has an `address`."""
    cache = _cache_of(function)
    kernel: Any = CFunc(function, normalize_signature(SIGNATURE), {}, {"error_model": "numpy"})
    kernel._cache = cache
    kernel.compile()
    return kernel


def _cache_of(function: Any) -> Any:
    # numba watches only the function's own file, but builds in constants and helpers from others.
    # It files code under the function's name, so a change to any of them must change that name.
    function.__qualname__ += "_" + _digest(Path(function.__code__.co_filename))
    return cache_for(function)


@functools.cache
def _digest(file: Path) -> str:
    """Sums up a source file, and all the package's files that it imports, however indirectly."""
    files, digest = [file], hashlib.sha256()
    for each in files:
        source, imported = _read(each)
        digest.update(source)
        files += [other for other in imported if other not in files]
    return digest.hexdigest()[:12]


@functools.cache
def _read(file: Path) -> tuple[bytes, list[Path]]:
    source, candidates = file.read_bytes(), []
    for module, names in _IMPORT.findall(source):
        place = _ROOT.joinpath(*module.decode().split("."))
        modules = [place / f"{name}.py" for name in re.findall(r"\w+", names.decode())]
        candidates += [place.with_suffix(".py"), place / "__init__.py", *modules]
    return source, [candidate for candidate in candidates if candidate.is_file()]


def _call_kernel(
    context: Any,
    address: Any,
    count: Any,
    stride: Any,
    inputs: Any,
    outputs: Any,
    data: Any,
    step: Any,
    runs: Any,
) -> Any:
    """Call the kernel at `address`. Pointers are given as integers: `array.ctypes.data`."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        target, *values = arguments
        for index in (2, 3, 4, 6):
            values[index] = builder.inttoptr(values[index], ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in values])
        builder.call(builder.inttoptr(target, kind.as_pointer()), values)
        return context.get_dummy_value()

    return numba.void(*[numba.int64] * 8), emit


def _pointer(context: Any, address: Any) -> Any:
    """An integer address as a pointer, for `numba.carray(pointer(address), shape, dtype)`."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(numba.types.voidptr))

    return numba.types.voidptr(numba.int64), emit


call_kernel = intrinsic(_call_kernel)
pointer = intrinsic(_pointer)
