"""Benchmarks run as on a laptop, whatever this processor can do."""

import os

from llvmlite import binding


def turn_off_avx512():
    """For gdviz and its peers alike, here and in child processes. Call before NumPy is loaded."""
    features = binding.get_host_cpu_features()
    if not features.get("avx512f"):
        return
    features.update({name: False for name in features if name.startswith(("avx512", "avx10"))})
    os.environ.update(
        NUMBA_CPU_FEATURES=features.flatten(),
        NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR",
        OPENBLAS_CORETYPE="Haswell",
        XLA_FLAGS="--xla_cpu_max_isa=AVX2",
    )
