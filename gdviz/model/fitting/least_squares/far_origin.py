"""A linear model whose terms differ only by rounding, as 1, t and t² do over a few timestamps."""

import functools
from dataclasses import replace

import numpy as np

from gdviz.model.base.messages import Message, tr
from gdviz.model.base.numbers import rounded, typed
from gdviz.model.fitting.parts.design import ALL_ROWS, Design
from gdviz.model.tables import Table

# Terms less distinct than this leave the coefficients with under five or six right digits.
_INDISTINCT = 5e-12


@functools.lru_cache(maxsize=2)
def far_origin(design: Design) -> Message | None:
    """What to say if rounding would spoil a fit, and counting from a nearer origin would mend it.

    Centring could find the answer, but floats could not hold it: terms of 10¹⁸ that must cancel
    to 10 would give no right prediction.
    """
    sample = design.sample(500)
    if sample.rows < sample.dimension or not _distinctness(sample) < _INDISTINCT:
        return None
    columns = {name: sample.table[name] for name in sample.table.names}
    for name in design.model.inputs:
        low, width = float(columns[name].min()), float(np.ptp(columns[name]))
        if not 0 < 2 * width < abs(low):
            continue
        origin = rounded(low, width)
        columns[name] = columns[name] - origin
        if _distinctness(replace(sample, table=Table(columns))) > 1e3 * _INDISTINCT:
            return tr(
                "“{name}” is so far from 0, beside its range, that rounding would spoil this "
                "fit. Count from a nearer origin: write {shifted} in its place.",
                name=name,
                shifted=f"({name} {'-' if origin > 0 else '+'} {typed(abs(origin))})",
            )
    return None


def _distinctness(design: Design) -> float:
    """The least singular value of the terms, each scaled to length 1. NaN if any has no value."""
    terms = design.terms(ALL_ROWS)[:-1]
    with np.errstate(all="ignore"):
        terms = terms / np.linalg.norm(terms, axis=1, keepdims=True)
    return float(np.linalg.svd(terms, compute_uv=False)[-1]) if np.isfinite(terms).all() else np.nan
