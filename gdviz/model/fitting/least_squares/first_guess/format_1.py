"""The start that format 1 gave a nonlinear fit, which its files did not store.

Today's first guess is another, so an old scene has this one written into it when it is opened.
Nothing here may change: each number decides a run that someone saved.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.centring import centred, centring_of
from gdviz.model.fitting.parts.design import ALL_ROWS, Design
from gdviz.model.fitting.parts.models import TypedModel
from gdviz.model.fitting.parts.scaling import LARGEST_VALUE
from gdviz.model.fitting.problem import FitProblem

_SIZES = [digit * 10.0**power for power in sorted(range(-12, 13), key=abs) for digit in (1, 0.3)]
_LADDER = [sign * size for size in _SIZES for sign in (1, -1)]
_MOST_TRIED_ALONE = 6
_FRESH_DRAWS, _REDRAWS = 500, 200


@np.errstate(all="ignore")
def format_1_start(problem: FitProblem, given: Mapping[str, float]) -> dict[str, float]:
    """The whole start, where some of it had to be guessed. Otherwise it is empty."""
    design, model = problem.design, problem.definition
    if model.linear or problem.textbook or len(given) >= design.dimension:
        return {}
    assert isinstance(model, TypedModel)

    def completed(guess: Floats) -> Floats:
        return np.array([given.get(*pair) for pair in zip(model.names, guess, strict=True)])

    centring, bends = centring_of(design), np.array(model.bending)
    start = completed(_guess(centred(design, centring), bends))
    if centring:
        start = centring.to_typed(start) if centring.holds(start) else _guess(design, bends)
    guessed = dict(zip(model.names, start.tolist(), strict=True))
    return {**guessed, **given} if np.isfinite(start).all() else {}


def _guess(design: Design, bends: NDArray[np.bool_]) -> Floats:
    sample = design.sample(200)
    guess = _from_ladder(sample, bends)
    loss = _loss(sample, guess)
    if not bends.any() or loss < sample.table[sample.target].var() / 2:
        return guess
    other = _from_columns(sample, bends)
    return other if _loss(sample, other) < 0.7 * loss else guess


def _from_ladder(sample: Design, bends: NDArray[np.bool_]) -> Floats:
    """Numbers as near to 1 as will do, which suit a power, a growth or a saturation."""
    # Coefficients that begin equal and play the same part would stay equal for ever.
    apart = 1 / np.maximum(np.cumsum(bends), 1)
    guess = _best(sample, bends, (np.where(bends, value * apart, 1) for value in _LADDER))
    if bends.sum() > 1:
        for alone in np.eye(len(bends), dtype=bool)[bends][:_MOST_TRIED_ALONE]:
            others = [np.where(alone, value, guess) for value in _LADDER]
            guess = _best(sample, bends, [guess, *others])
    return _rounded(guess, 1)


def _from_columns(sample: Design, bends: NDArray[np.bool_]) -> Floats:
    """The best of many places, widths and rates that suit the columns, for a peak or a wave."""
    random, count = np.random.default_rng(0), _FRESH_DRAWS + _REDRAWS
    shape, columns = (count, len(bends)), np.array(sample.columns())
    which = random.integers(len(columns), size=shape)
    with np.errstate(all="ignore"):
        spans = np.ptp(columns, axis=1)[which]
        kinds = (
            columns[which, random.integers(sample.rows, size=shape)],
            spans * 10 ** random.uniform(-2, 0, shape),
            random.uniform(-15, 50, shape) / spans,
        )
    draws = np.where(bends, np.choose(random.integers(len(kinds), size=shape), kinds), 1)
    best, least = np.ones(len(bends)), np.inf
    for turn, draw in enumerate(draws):
        if turn >= _FRESH_DRAWS:
            draw = np.where(
                np.arange(len(bends)) == random.choice(np.flatnonzero(bends)), draw, best
            )
        guess = _scaled_to_fit(sample, np.where(bends, draw, 1), ~bends)
        if (loss := _loss(sample, guess)) < least:
            best, least = guess, loss
    roundings = (_rounded(best, digits) for digits in range(1, 17))
    return next((guess for guess in roundings if _loss(sample, guess) <= 1.2 * least), best)


def _rounded(guess: Floats, digits: int) -> Floats:
    return np.array([float(f"{value:.{digits}g}") for value in guess])


def _loss(design: Design, guess: Floats) -> float:
    outputs = design.jacobian(guess, ALL_ROWS)
    return (
        float(np.square(outputs[-1]).mean()) if np.abs(outputs).max() <= LARGEST_VALUE else np.inf
    )


def _best(design: Design, bends: NDArray[np.bool_], candidates: Iterable[Floats]) -> Floats:
    """The first candidate that fits nearly as well as any, once scaled."""
    size = float(np.abs(design.table[design.target]).mean()) or 1.0
    guesses = [_scaled_to_fit(design, guess, ~bends) for guess in candidates]
    with np.errstate(all="ignore"):
        outputs = np.array([design.jacobian(guess, ALL_ROWS) for guess in guesses])
        losses = np.square(outputs[:, -1]).sum(axis=1)
        effects = np.abs(outputs[:, :-1]).mean(axis=2) * np.abs(guesses) / size
        losses[~np.isfinite(losses + effects.sum(axis=1))] = np.inf
        # Descent is lost where b has no effect, as in exp(−1000b), or a wild one, as in sin(1000b).
        losses[((effects < 0.02) & bends | (effects > 30)).any(axis=1)] *= 1e6
        return guesses[int(np.argmax(losses <= 1.5 * losses.min()))]


def _scaled_to_fit(design: Design, guess: Floats, free: NDArray[np.bool_]) -> Floats:
    """The guess with its `free` coefficients, which only scale the model, fitted."""
    outputs = design.jacobian(guess, ALL_ROWS)
    if not (free.any() and (np.abs(outputs) <= LARGEST_VALUE).all()):
        return guess
    fitted = guess.copy()
    fitted[free] += np.linalg.lstsq(outputs[:-1][free].T, outputs[-1], rcond=1e-3)[0]
    return fitted
