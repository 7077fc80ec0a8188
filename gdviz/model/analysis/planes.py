"""Planes on which to draw the loss round a run in many dimensions."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run
from gdviz.model.optimize.run import steps_to_draw

_STEPS, _LARGEST = 100, 1e100


@dataclass(frozen=True, eq=False)
class RunPlane:
    """A plane through the end of a run, and the `places` (n, 2) on it of some of the run's `steps`.

    `share` is how much of the path's variance lies in the plane. `heights` is the loss on the plane
    at each place, which can be far from the true one, `losses`, because the path leaves the plane.
    """

    plane: Slice
    steps: Ints
    places: Floats
    share: float
    heights: Floats
    losses: Floats


def run_plane(objective: Objective, run: Run, seed: int | None = None) -> RunPlane:
    """Along the path's two principal directions or, given a `seed`, along two random ones.

    `objective` is the loss to draw, in the run's units. Steps that have overflowed are left out.
    """
    steps = steps_to_draw(run.path, _STEPS)
    points = run.path[steps]
    usable = (np.abs(points).max(axis=1) < _LARGEST) | (steps == 0)
    steps, points = steps[usable], points[usable]
    # Early steps are sampled more densely, so each point is weighted by the steps it stands for.
    weights = np.gradient(steps) if len(steps) > 1 else np.ones(1)
    spread = (points - np.average(points, axis=0, weights=weights)) * np.sqrt(weights)[:, None]
    vectors = np.random.default_rng(seed or 0).standard_normal((2, objective.dimension))
    if seed is None:
        principal = _principal_directions(spread)
        # The run goes from left to right, whichever signs the eigenvectors came with.
        signs = np.where(principal @ (points[-1] - points[0]) < 0, -1, 1)
        vectors[: len(principal)] = signs[:, None] * principal
    plane = Slice.spanning(objective, points[-1], vectors)
    places, total = plane.project(points), np.square(spread).sum()
    share = float(np.square(spread @ plane.basis.T).sum() / total) if total else 1.0
    return RunPlane(plane, steps, places, share, plane.values(places), objective.values(points))


def _principal_directions(spread: Floats) -> Floats:
    """The two directions in which the rows vary most, or as many as they vary in at all."""
    variances, mixes = np.linalg.eigh(spread @ spread.T)
    varying = np.flatnonzero(variances > 1e-14 * variances[-1])[::-1][:2]
    return np.asarray(mixes[:, varying].T @ spread)
