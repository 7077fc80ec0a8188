"""A start for descent: round numbers a short way from the best minimum that the search finds."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.least_squares.first_guess.search import MinimaSearch, telling_rows
from gdviz.model.fitting.least_squares.first_guess.trials import Trials
from gdviz.model.fitting.parts.centring import centred, centring_of
from gdviz.model.fitting.parts.design import ALL_ROWS, Design

_FINAL_ROWS = 5000
# Past this condition number of the scaled Jacobian, plain descent needs over 20,000 steps or so.
_NARROW = 35
_SHARPEST = 20


@dataclass(frozen=True, eq=False)
class FirstGuess:
    """`narrow` says that the minimum lies in a valley too narrow for rescaling to mend.

    The `point` is then near enough for the Jacobian at the minimum to decorrelate the whole way.
    """

    point: Floats
    narrow: bool = False


@functools.lru_cache(maxsize=4)
@np.errstate(all="ignore")
def first_guess(
    design: Design, bending: tuple[bool, ...], given: tuple[float | None, ...]
) -> FirstGuess:
    """A start in the data's units, found for the centred model if there is one.

    `bending` marks the coefficients that do more than scale a term of the model. Those of them
    that are `given` a value keep it, and the others are found to suit.
    """
    centring, bends = centring_of(design), np.array(bending)
    held = bends & [value is not None for value in given]
    if centring:  # A value means nothing to the centred model if centring changes its coefficient.
        held &= [bool(typed.is_Symbol) for typed in centring.to_typed.expressions]
    origin = np.where(held, np.array(given, float), 1.0)
    if not design.table[design.target].any():
        return FirstGuess(origin * bends)
    trials = Trials(centred(design, centring), bends & ~held, ~bends)
    found = MinimaSearch(trials, origin).best()
    trials = replace(trials, design=telling_rows(trials.design, _FINAL_ROWS))
    minima, losses = trials.refined(found[None], 200, enough=1e-12)
    if not np.isfinite(losses[0]):
        return FirstGuess(origin)
    if not centring:
        return _short_of(minima[0], trials, lambda point: True)
    guess = _short_of(minima[0], trials, centring.holds)
    centring.check(guess.point)
    return replace(guess, point=centring.to_typed(guess.point))


def _short_of(minimum: Floats, trials: Trials, allowed: Callable[[Floats], bool]) -> FirstGuess:
    """The farthest of some ever nearer points from which the loss is still much like a bowl."""
    design = trials.design
    slopes = design.jacobian(minimum, ALL_ROWS)[:-1]
    lengths = np.linalg.norm(slopes, axis=1)
    moving = trials.moving & (lengths > 0)
    if not moving.any():
        return FirstGuess(minimum)
    scaled = slopes[moving] / lengths[moving, None]
    axes, values, _ = np.linalg.svd(scaled, full_matrices=False)
    narrow = bool(values[0] > _NARROW * values[values > 1e-10][-1])
    # The directions along which descent will move: in these, the bowl is about round.
    frame = (axes / values).T[values > 1e-10] if narrow else np.eye(len(scaled))
    directions = np.zeros((len(frame), len(minimum)))
    directions[:, moving] = frame / lengths[moving]
    target = design.table[design.target]
    spread = np.sqrt(design.rows) * (target.std() or abs(target[0]))
    for share in 0.5 ** np.arange(1, 40):
        point = minimum.copy()
        point[moving] = [*map(_towards_zero, minimum[moving], share * spread / lengths[moving])]
        change = directions @ (design.jacobian(point, ALL_ROWS)[:-1] - slopes)
        if not (np.isfinite(change).all() and np.linalg.norm(change, 2) < 0.5 and allowed(point)):
            continue
        if not narrow or _sharpness(trials, point, 1e-3 * share * spread * directions) < _SHARPEST:
            return FirstGuess(point, narrow)
    return FirstGuess(minimum, narrow)


def _sharpness(trials: Trials, point: Floats, nudges: Floats) -> float:
    """The loss's greatest curvature along some small steps, over what the Jacobian accounts for.

    A narrow valley also bends, and beside its floor that curvature can be far the greater.
    """
    products = trials.products(np.vstack([point, point + nudges]))
    hessian = (products[0, :-1, -1] - products[1:, :-1, -1]) @ nudges.T
    return float(np.abs(hessian).max() / (nudges @ products[0, :-1, :-1] @ nudges.T).max())


def _towards_zero(value: float, step: float) -> float:
    """A round number, about `step` nearer to 0 than `value`."""
    step = min(step, abs(value) / 2) if abs(value) > 1e-3 * step else step
    return round(float(value - np.copysign(step, value)), -int(np.floor(np.log10(step))))
