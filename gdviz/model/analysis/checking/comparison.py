"""Where a path that was computed elsewhere first departs from a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.analysis.checking.causes import Finding, Suspect, numerical_gradient, unknown_cause
from gdviz.model.analysis.checking.iterates import Printout, printouts
from gdviz.model.analysis.checking.readings import Reading, Readings
from gdviz.model.analysis.checking.simulation import MOST_STEPS, Change, Loop
from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import InputError, joined, point, tr
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run

_MOST_SUSPECTS = 8


@dataclass(frozen=True, eq=False)
class Comparison:
    """`step` is the first that differs, and `cause` the likely reason; both are None on a match.

    The causes are "start", "sign", "factor", "partial", "sequential", "stale", "still" and
    "unknown". `factor` is the size of the steps checked over the true ones, where that is constant.
    `path` has the points as they were read, and `steps` the step that each belongs to.
    """

    step: int | None
    cause: str | None
    message: str
    factor: float | None
    path: Floats = field(repr=False)
    steps: Ints = field(repr=False)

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
    try:
        points = _compare_points(objective, run, names, iterates, rows)
    except InputError:
        if values := _compare_values(run, iterates):
            return values
        raise
    return (points.cause == "start" and _compare_values(run, iterates)) or points


def _compare_values(run: Run, text: ArrayLike | str) -> Comparison | None:
    """The verdict on a printout of the loss alone, if it has one that begins as the run's does."""
    if not isinstance(text, str) or run.sampled is not None:
        return None
    values = run.values[:, None]
    readings = [
        each for table in printouts(text, 1) for each in Readings(table, values, ["f"]).guided()
    ]
    # A count of steps may pass for a value, and so may any one number on a long run.
    readings = [each for each in readings if len(each.steps) > 2 and (each.points % 1).any()]
    agreed = {each: each.rows_agreeing(values) for each in readings}
    best = max(agreed, key=agreed.__getitem__, default=None)
    if not best or agreed[best] < (3 if best.doubtful or best.steps[0] else 1):
        return None
    steps = np.union1d(0, best.steps[: agreed[best]])
    path = np.array([run.path[step] for step in steps])
    if agreed[best] == (best.steps < len(values)).sum():
        message = tr("Your values of the function match, up to step {step:,}.", step=int(steps[-1]))
        return Comparison(None, None, message, None, path, steps)
    step = int(best.steps[agreed[best]])
    message = tr(
        "Your values of the function depart at step {step}. Print the points too, to find why.",
        step=step,
    )
    return Comparison(step, "unknown", message, None, path, steps)


def _compare_points(
    objective: Objective, run: Run, names: Sequence[str], iterates: ArrayLike | str, rows: int
) -> Comparison:
    if isinstance(iterates, str):
        tables = printouts(iterates, objective.dimension)
    else:
        tables = (Printout(objective.as_points(iterates)),)
    if not len(tables[0].numbers):
        raise InputError(tr("There are no points to check."))
    readers = [Readings(table, run.path, names) for table in tables]
    guided = [reading for reader in readers for reading in reader.guided()]
    if not guided:
        raise InputError(tr("The “...” stands for rows that were not printed. Print them all."))
    plain = [reading for reader in readers for reading in reader.plain()]
    return _Judge(Loop(objective, run, rows), names).verdict(guided, plain)


class _Judge:
    """Picks the reading and the explanation that assume least."""

    def __init__(self, loop: Loop, names: Sequence[str]) -> None:
        self._loop, self._names, self._path = loop, names, loop.run.path

    def verdict(self, guided: list[Reading], plain: list[Reading]) -> Comparison:
        matching = [reading for reading in guided if self._matches(reading)]
        if clear := next((reading for reading in matching if not reading.doubtful), None):
            return self._match(clear)
        suspects = self._suspects(
            each for each in plain + guided if not (matching and each.doubtful)
        )
        for reading in (each for each in suspects if not each.doubtful):
            if remark := numerical_gradient(self._loop, reading):
                return self._match(reading, remark)
            # Digits that were cut off, or rounded at each step by hand, are no slip.
            if self._matches(reading, loosened=2):
                return self._match(reading)
        slips = ((each, Suspect(self._loop, each, self._names).slip()) for each in suspects)
        slip = next(((each, found) for each, found in slips if found), None)
        # With a small rate, steps twice too long look just like every second step.
        if matching and not (slip and not slip[1].fitted):
            return self._match(max(matching, key=lambda reading: len(reading.steps)))
        if slip:
            return self._departure(*slip)
        return self._unexplained(suspects[0] if suspects else guided[0], guided)

    def _matches(self, reading: Reading, loosened: float = 1.0) -> bool:
        """Whether it agrees with the run throughout, at enough steps for that to mean something."""
        agreed = reading.agreement(self._path, loosened)
        return bool(agreed.all() and (reading.steps[: len(agreed)] > 0).sum() > reading.doubtful)

    def _suspects(self, readings: Iterable[Reading]) -> list[Reading]:
        """The readings that leave the run, with those that keep to it for longest first."""
        distinct: dict[bytes, Reading] = {}
        for each in readings:
            distinct.setdefault(each.points.tobytes() + each.steps.tobytes(), each)
        agreed = {each: each.rows_agreeing(self._path) for each in distinct.values()}
        # A reading that has the wrong start can be explained by no slip.
        kept = [each for each in agreed if agreed[each] or each.steps[0]]
        kept = [each for each in kept if agreed[each] < (each.steps < len(self._path)).sum()]
        return sorted(kept, key=lambda each: (each.doubtful, -agreed[each]))[:_MOST_SUSPECTS]

    def _unexplained(self, reading: Reading, guided: list[Reading]) -> Comparison:
        begun = [each for each in (reading, *guided) if each.rows_agreeing(self._path)]
        if not begun:
            return self._other_start(guided[0])
        reading = begun[0]
        if not reading.agreement(self._path).all():
            finding = Suspect(self._loop, reading, self._names).wrong_partials()
            return self._departure(reading, finding or unknown_cause(self._loop))
        # Only the start is shared: the run ended before the next step that was printed.
        last = int(reading.steps[:2][-1])
        if self._loop.plain and last <= MOST_STEPS:
            longer = self._loop.path(Change(), last)
            if not reading.agreement(longer).all():
                self._path = longer
                found = Suspect(self._loop, reading, self._names).slip()
                return self._departure(reading, found or unknown_cause(self._loop))
        return self._match(reading)

    def _match(self, reading: Reading, remark: str = "") -> Comparison:
        theirs, ours = int(reading.steps[-1]), self._loop.run.steps
        if theirs == ours:
            extent = tr(
                "Your path matches at every step, to the end at step {steps:,}.", steps=ours
            )
        else:
            extent = tr(
                "Your path matches as far as both go. Yours ends at step {theirs:,}, and this run "
                "at step {ours:,}.",
                theirs=theirs,
                ours=ours,
            )
        return self._comparison(reading, None, None, [extent, remark])

    def _departure(self, reading: Reading, finding: Finding) -> Comparison:
        row = reading.rows_agreeing(self._path)
        step = int(reading.steps[row])
        where = tr(
            "Your path departs at step {step}: it has {theirs}, not {ours}.",
            step=step,
            theirs=point(reading.points[row, :6], 6),
            ours=point(self._path[step, :6], 6),
        )
        parts = [where, finding.message]
        return self._comparison(reading, step, finding.cause, parts, finding.factor)

    def _other_start(self, reading: Reading) -> Comparison:
        points, cause = reading.points, "start"
        hint = tr(
            "Your path begins at {theirs}, and this run at {ours}. Give both the same start, and "
            "record it as the first point.",
            theirs=point(points[0, :6], 6),
            ours=point(self._path[0, :6], 6),
        )
        if len(points) > 1 and (points == points[0]).all():
            cause = "still"
            hint = tr(
                "All your points are equal. An array changed in place is the same array every time "
                "that it is appended: append a copy."
            )
        elif self._loop.rows and not self._loop.repeatable:
            hint = joined([hint, unknown_cause(self._loop).message])
        return Comparison(0, cause, hint, None, points, reading.steps - reading.steps[0])

    def _comparison(
        self,
        reading: Reading,
        step: int | None,
        cause: str | None,
        parts: list[str],
        factor: float | None = None,
    ) -> Comparison:
        """The result. It tells what the reading assumed, and has the start if that was left out."""
        points, steps, strides = reading.points, reading.steps, set(np.diff(reading.steps).tolist())
        if len(strides) == 1 and strides != {1}:
            parts.append(tr("Your points were read as {count:,} steps apart.", count=strides.pop()))
        if list(reading.order) != sorted(reading.order):
            names = ", ".join(self._names[axis] for axis in np.argsort(reading.order)[:8])
            parts.append(tr("Your columns were read in the order {names}.", names=names))
        if steps[0]:
            points, steps = np.vstack([self._path[:1], points]), np.append(0, steps)
        return Comparison(step, cause, joined(parts), factor, points, steps)
