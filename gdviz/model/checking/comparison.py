"""Where a path that was computed elsewhere first departs from a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.arrays import Floats
from gdviz.model.checking.causes import Evidence, likely_cause
from gdviz.model.checking.iterates import read_iterates
from gdviz.model.descent import Objective, Run
from gdviz.model.messages import InputError, joined, point, tr

# Room for a numerical gradient or for single precision, as a share of a coordinate's size.
SLACK = 4e-6


@dataclass(frozen=True, eq=False)
class Comparison:
    """`step` is the first that differs, and `cause` the likely reason; both are None on a match.

    The causes are "start", "sign", "factor", "partial", "sequential", "stale", "still" and
    "unknown". `factor` is the size of the steps checked over the true ones, where that is constant.
    """

    step: int | None
    cause: str | None
    message: str
    factor: float | None
    path: Floats = field(repr=False)

    @property
    def matches(self) -> bool:
        return self.step is None

    def __str__(self) -> str:
        return self.message


@np.errstate(all="ignore")
def compare(
    objective: Objective, run: Run, names: Sequence[str], iterates: ArrayLike | str, rows: int = 0
) -> Comparison:
    """`iterates` are points or printed text. `rows` counts the data behind a loss, if any."""
    if isinstance(iterates, str):
        iterates = read_iterates(iterates, objective.dimension)
    path = objective.as_points(iterates)
    if not len(path):
        raise InputError(tr("There are no points to check."))
    blur = _rounding(path)
    if not _agree(path[:1], run.path[:1], blur[:1])[0]:
        if run.steps and _agree(path[:1], run.path[1:2], blur[:1])[0]:
            # The start was not recorded.
            path, blur = np.vstack([run.path[:1], path]), np.vstack([0 * blur[:1], blur])
        else:
            return _other_start(run, path)
    shared = min(len(path), len(run.path))
    agreed = _agree(path[:shared], run.path[:shared], blur[:shared])
    if agreed.all():
        return Comparison(None, None, _match(len(path) - 1, run.steps), None, path)
    step = int(agreed.argmin())
    finding = likely_cause(Evidence(objective, run, names, path, blur, step, rows))
    where = tr(
        "Your path departs at step {step}: it has {theirs}, not {ours}.",
        step=step,
        theirs=point(path[step, :6], 6),
        ours=point(run.path[step, :6], 6),
    )
    return Comparison(step, finding.cause, joined([where, finding.message]), finding.factor, path)


def _other_start(run: Run, path: Floats) -> Comparison:
    if len(path) > 1 and (path == path[0]).all():
        hint = tr(
            "All your points are equal. An array changed in place is the same array every time "
            "that it is appended: append a copy."
        )
        return Comparison(0, "still", hint, None, path)
    hint = tr(
        "Your path begins at {theirs}, and this run at {ours}. Give both the same start, and "
        "record it as the first point.",
        theirs=point(path[0, :6], 6),
        ours=point(run.path[0, :6], 6),
    )
    return Comparison(0, "start", hint, None, path)


def _match(theirs: int, ours: int) -> str:
    if theirs == ours:
        return tr("Your path matches at every step, to the end at step {steps:,}.", steps=ours)
    return tr(
        "Your path matches as far as both go. Yours ends at step {theirs:,}, and this run at "
        "step {ours:,}.",
        theirs=theirs,
        ours=ours,
    )


def _agree(theirs: Floats, ours: Floats, blur: Floats) -> np.ndarray:
    size = np.maximum.accumulate(np.nan_to_num(np.abs(ours), posinf=0))
    size = np.maximum(size, 1e-4 * size.max(axis=1, keepdims=True))
    near = np.abs(theirs - ours) <= blur + SLACK * size
    return np.asarray((near | ~(np.isfinite(theirs) | np.isfinite(ours))).all(axis=1))


def _rounding(path: Floats) -> Floats:
    """How far printing may have moved each number, judged by the digits that the numbers have."""
    plain = np.where(np.isfinite(path) & (path != 0), path, 1.0)
    leading = 10 ** np.floor(np.log10(np.abs(plain)))
    blur = np.zeros_like(path)
    # Fewer digits than these are more likely to be exact than rounded.
    for unit, fewest in ((np.ones_like(path), 3), (leading, 2)):
        for digits in range(fewest, 9):
            scaled = plain / unit * 10**digits
            if np.abs(scaled).max() < 1e10 and np.abs(scaled - scaled.round()).max() < 1e-5:
                blur = np.maximum(blur, 0.51 * unit / 10**digits)
                break
    return blur
