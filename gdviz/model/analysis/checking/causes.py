"""The usual slips in a descent loop. Each is named only if simulating it gives the user's path."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.analysis.checking.readings import SLACK, Reading
from gdviz.model.analysis.checking.simulation import MOST_STEPS, Change, Loop
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, tr

# A slip must give this many of the points from the first wrong one on, or all if there are fewer.
_ROWS_CHECKED = 20
_FEW_COORDINATES = 6
_LARGEST_H = 0.1


@dataclass(frozen=True)
class Finding:
    """`fitted` says that the slip has a size which was chosen to fit, and is no round number."""

    cause: str
    message: str
    factor: float | None = None
    fitted: bool = False


def numerical_gradient(loop: Loop, reading: Reading) -> str | None:
    """What to say if the path is that of a correct loop which uses finite differences."""
    path, axes = loop.run.path, np.eye(loop.objective.dimension)
    shared = _first_rows(reading, int((reading.steps < min(len(path), MOST_STEPS)).sum()))
    # Finite differences stay near the run, so a path that leaves it is not worth simulating.
    strayed = np.abs(shared.points - path[shared.steps])
    moved = np.abs(path[shared.steps] - path[0]).max(initial=0)
    if not (loop.repeatable and len(strayed) > 1 and strayed.max() < 0.2 * moved):
        return None

    def differences(h: float, central: bool) -> Change:
        def gradient(point: Floats) -> Floats:
            values = loop.objective.values(point + np.vstack([h * axes, -h * central * axes]))
            return np.asarray(np.subtract(*np.split(values, 2)) / (h + h * central))

        return Change(gradient)

    # The path's error grows as h for a one-sided difference, and as h² for a central one.
    early = _first_rows(shared, _ROWS_CHECKED)
    errors = (early.points - path[early.steps]).ravel()
    for trial, central in (1e-4, False), (1e-2, True):
        tried = loop.path(differences(trial, central), int(early.steps[-1]))
        effects = (tried.take(early.steps, axis=0, mode="clip") - path[early.steps]).ravel()
        found = trial * (errors @ effects / (effects @ effects)) ** (0.5 if central else 1)
        for h in (float(f"{found:.{digits}g}") for digits in (1, 2, 4)):
            if 0 < abs(h) <= _LARGEST_H and loop.reproduces(differences(h, central), shared):
                return tr(
                    "It differs slightly, just as a numerical gradient with h = {h} makes it.",
                    h=number(abs(h)),
                )
    return None


class Suspect:
    """A reading of the user's path that leaves the run, to be tried against each slip."""

    def __init__(self, loop: Loop, reading: Reading, names: Sequence[str]) -> None:
        self._loop, self._names, self._true = loop, names, loop.objective.gradient
        self._wrong = reading.rows_agreeing(loop.run.path)
        affordable = max(int((reading.steps <= MOST_STEPS // 10).sum()), self._wrong + 2)
        self._reading = _first_rows(reading, min(self._wrong + _ROWS_CHECKED, affordable))

    def slip(self) -> Finding | None:
        """The first slip that reproduces the path. One of a round size beats a fitted one."""
        steps = self._reading.steps
        if not self._loop.repeatable and steps.tolist() == [0, 1]:
            return self._scaled_first_step()
        # Without the start, one point alone could as well come from another start.
        if not self._loop.repeatable or steps[-1] > MOST_STEPS or len(steps) < 2:
            return None
        fitted = None
        for change, finding in self._slips():
            if not (fitted and finding.fitted) and self._loop.reproduces(change, self._reading):
                if not finding.fitted:
                    return finding
                fitted = finding
        return fitted

    def _scaled_first_step(self) -> Finding | None:
        """A single step can be redone with a round factor, even if the whole loop cannot."""
        start, first = self._loop.run.path[:2]
        made, right = self._reading.points[1] - start, first - start
        factor = made @ right / (right @ right)
        for each in np.round(factor), 1 / np.round(1 / factor):
            redone = np.array([start, start + each * right])
            if np.isfinite(each) and self._reading.agreement(redone).all():
                return _factor_finding(float(each) + 0.0, self._loop.rows)
        return None

    def _slips(self) -> Iterator[tuple[Change, Finding]]:
        loop, size = self._loop, len(self._names)
        for factor, fitted in self._sizes(lambda factor: Change(factor=factor), 1):
            yield Change(factor=factor), replace(_factor_finding(factor, loop.rows), fitted=fitted)
        if loop.plain and size > 1 and loop.run.method.schedule == "constant":
            # The intercept is listed last, but often updated first.
            axes = list(range(size))
            for order in dict.fromkeys(map(tuple, (axes, axes[::-1], axes[-1:] + axes[:-1]))):
                in_turn = Change(functools.partial(self._sequential, order))
                yield in_turn, self._sequential_finding(order)
        first = self._true(loop.run.path[0])
        stale = tr("The gradient is the start's: compute it again in the loop.")
        yield Change(lambda point: first), Finding("stale", stale)
        for axis in range(size) if size <= _FEW_COORDINATES else (0, size - 1):
            yield from self._partial_slips(axis)

    def _partial_slips(self, axis: int) -> Iterator[tuple[Change, Finding]]:
        """One partial derivative off by a factor, or by a constant."""
        alone, wrong = np.eye(len(self._names))[axis], _partial_message(self._names, [axis])

        def scaled(factor: float) -> Change:
            return Change(lambda point: self._true(point) * (1 + (factor - 1) * alone))

        def shifted(term: float) -> Change:
            return Change(lambda point: self._true(point) + term * alone)

        for factor, fitted in self._sizes(scaled, 1) if len(alone) > 1 else ():
            times = tr("It is {factor} times the true one.", factor=number(factor))
            yield scaled(factor), Finding("partial", joined([wrong, times]), factor, fitted)
        for term, fitted in self._sizes(shifted, 0):
            off = tr("It differs from the true one by {term}.", term=number(term))
            yield shifted(term), Finding("partial", joined([wrong, off]), None, fitted)

    def _sequential(self, order: Sequence[int], point: Floats) -> Floats:
        """The partial derivatives as a loop sees them that moves each coordinate in turn."""
        point, slopes = point.copy(), np.empty(len(point))
        for axis in order:
            slopes[axis] = self._true(point)[axis]
            point[axis] += self._loop.rate(0) * slopes[axis]
        return slopes

    def _sequential_finding(self, order: Sequence[int]) -> Finding:
        message = tr(
            "The coordinates are updated one after the other, so later ones see the new "
            "{name}. Compute the whole gradient first, then move them all.",
            name=self._names[order[0]],
        )
        return Finding("sequential", message)

    def _sizes(self, slip: Callable[[float], Change], none: float) -> list[tuple[float, bool]]:
        """Sizes of a slip that could fit the path, and whether each is fitted or round.

        `none` is the size at which there is no slip. The search is Gauss–Newton's, from there.
        """
        size = self._fitted_size(slip, none, _first_rows(self._reading, self._wrong + 1))
        size, rows = self._fitted_size(slip, size, self._reading), self._loop.rows
        rounded = [np.round(size), 1 / np.round(1 / np.float64(size))]
        if none and (np.diff(self._reading.steps) > 1).any():
            # Over many steps a large factor has too wild an effect for the search to follow.
            rounded += [-1, 2, 0.5, *((rows, rows / 2, 1 / rows, 2 / rows) if rows else ())]
        sizes = dict.fromkeys((float(each) + 0.0 for each in rounded), False)
        # A size chosen freely would explain any single number.
        if self._reading.points[self._reading.steps > 0].size > 1:
            for each in float(f"{size:.2g}"), size:
                sizes.setdefault(each, True)
        return [pair for pair in sizes.items() if np.isfinite(pair[0]) and pair[0] != none]

    def _fitted_size(self, slip: Callable[[float], Change], size: float, part: Reading) -> float:
        """The size that fits these rows, starting from `size`, or NaN if none comes close."""
        if np.isnan(size):
            return size
        room = part.blur + SLACK * np.abs(part.points).max(axis=1, keepdims=True) + 1e-300

        def misfits(size: float) -> Floats:
            path = self._loop.path(slip(size), int(part.steps[-1]))
            misfit = (path.take(part.steps, axis=0, mode="clip") - part.points) / room
            return np.asarray(misfit[np.isfinite(room)])

        now = misfits(size)
        for _ in range(6):
            nudge = 1e-6 * max(abs(size), 1e-3)
            slopes = (misfits(size + nudge) - now) / nudge
            tried = size - float(slopes @ now / (slopes @ slopes))
            if not (np.isfinite(tried) and (then := misfits(tried)) @ then < now @ now):
                break
            size, now, settled = tried, then, then @ then > 0.8 * (now @ now)
            if settled or np.abs(now).max() < 1e-3:
                break
        return size if np.abs(now).max(initial=0) < 10 else np.nan

    def wrong_partials(self) -> Finding | None:
        """Coordinates that are wrong in some unknown way, if the rest are right at every step."""
        loop, reading = self._loop, self._reading
        if not (loop.plain and (np.diff(reading.steps) == 1).all() and len(reading.steps) > 2):
            return None
        # The wrong coordinates cannot be simulated, so each step starts from the user's own point.
        points, rates = reading.points, np.array([*map(loop.rate, reading.steps[:-1].tolist())])
        moves = rates[:, None] * loop.objective.gradients(points[:-1])
        room = 2 * (reading.blur[:-1] + reading.blur[1:]) + SLACK * np.abs(points[1:])
        right = (np.abs(np.diff(points, axis=0) - moves) <= room + 1e-3 * np.abs(moves)).all(axis=0)
        # Where the true gradient itself is lost in rounding, agreeing with it shows nothing.
        if right.all() or not (right & (np.abs(moves) > 3 * room).any(axis=0)).any():
            return None
        return Finding("partial", _partial_message(self._names, np.flatnonzero(~right).tolist()))


def unknown_cause(loop: Loop) -> Finding:
    if loop.rows and not loop.repeatable:
        hint = tr(
            "This run standardises or draws minibatches. For the numbers that plain code gives, "
            "turn on the textbook loop and use every row."
        )
    elif loop.run.method.optimizer != "gd":
        hint = tr("Compare your update with the optimizer's equations, and check its settings.")
    else:
        hint = tr("No usual slip explains it. Compare your gradient with this step's.")
    return Finding("unknown", hint)


def _first_rows(reading: Reading, count: int) -> Reading:
    points, steps, blur = reading.points[:count], reading.steps[:count], reading.blur[:count]
    return replace(reading, points=points, steps=steps, blur=blur)


def _partial_message(names: Sequence[str], wrong: list[int]) -> str:
    if len(names) == 1:
        return tr("Your derivative is not the function's.")
    listed = ", ".join(names[axis] for axis in wrong[:_FEW_COORDINATES])
    return tr("The partial derivative for {names} is wrong; the rest are right.", names=listed)


def _factor_finding(factor: float, rows: int) -> Finding:
    if factor == 0:
        return Finding("still", tr("Your point does not move. Is the update assigned?"), 0.0)
    flipped = tr("The sign is flipped: your steps go the opposite way.")
    if factor == -1:
        return Finding("sign", flipped, factor)
    size = abs(factor)
    ratio = max(size, 1 / size)
    if size > 1:
        scaled = tr("Your steps are too long by a factor of {factor}.", factor=number(ratio))
    else:
        scaled = tr("Your steps are too short by a factor of {factor}.", factor=number(ratio))
    parts = [flipped if factor < 0 else "", scaled, _factor_hint(ratio, rows)]
    return Finding("factor", joined(parts), factor)


def _factor_hint(ratio: float, rows: int) -> str:
    if np.isclose(ratio, 2):
        return tr("Look for the 2 that a square's derivative brings, or a ½ in the loss.")
    if np.isclose(ratio, [rows, 2 * rows, rows / 2], 1e-3).any():
        return tr(
            "There are {rows:,} rows: one loss is a sum over them, and one a mean.", rows=rows
        )
    return tr("Check the rate, and any constant in front of the gradient.")
