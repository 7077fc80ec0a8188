"""The points that satisfy some constraints."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers
from gdviz.model.constraints import layout
from gdviz.model.constraints.pieces import Pieces, pieces_of
from gdviz.model.constraints.projections import projection_code
from gdviz.model.constraints.reading import Constraint, long_names, read_constraints
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.prox import Prox

MOST_VARIABLES = 100
# A region that reaches this far from its anchor is taken to have no bound.
_ENDLESS = 1e7


@dataclass(frozen=True, eq=False)
class Shape:
    """Which projection serves: a code from `layout`, with a ball's or a box's measures."""

    code: int
    centre: Floats | None = None
    radius: float = 0.0
    bounds: Floats | None = None  # (2, d): lower and upper


@dataclass(frozen=True)
class Region(Prox):
    """The points, in `variables`, that meet the constraints in `text`. Its map is the projection.

    `parameters` has a value for each of the constraints' other names.
    """

    text: str
    variables: tuple[str, ...]
    parameters: Numbers = NO_NUMBERS

    def __post_init__(self) -> None:
        if len(self.variables) > MOST_VARIABLES:
            raise InputError(tr("Constraints take at most {most} variables.", most=MOST_VARIABLES))
        for each in self.constraints:
            names = ", ".join(self.variables[:10])
            if set(each.names).isdisjoint(self.variables):
                problem = tr(
                    "{text} has none of the variables: {names}.", text=each.text, names=names
                )
                raise InputError(problem)
            for name in each.names:
                if name not in self.variables and name not in self.parameters:
                    raise InputError(
                        tr(
                            "No value is given for {name}, in {text}. The variables are {names}.",
                            name=name,
                            text=each.text,
                            names=names,
                        )
                    )

    @property
    def dimension(self) -> int:
        return len(self.variables)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return read_constraints(self.text, long_names((*self.variables, *self.parameters)))

    @property
    def pieces(self) -> Pieces:
        return pieces_of(self.constraints, self.variables, self._has_plain_corners)

    @functools.cached_property
    def _has_plain_corners(self) -> bool:
        pieces = pieces_of(self.constraints, self.variables, True)
        if not pieces.weights:
            return True
        kernel = pieces.weight_values.bound([self.parameters[name] for name in pieces.parameters])
        return bool((kernel(np.zeros((self.dimension, 1))) >= 0).all())

    @functools.cached_property
    def _first(self) -> Kernel:
        return self.pieces.first.bound([self.parameters[name] for name in self.pieces.parameters])

    def evaluate(self, points: Floats) -> tuple[Floats, Floats]:
        """Each piece's value (n, m) and gradient (n, m, d) at points (n, d)."""
        rows = self._first(points.T).T.reshape(len(points), -1, self.dimension + 1)
        return rows[..., 0], rows[..., 1:]

    def violations(self, points: Floats) -> Floats:
        """At each point, the most by which a constraint fails: 0 inside, NaN where undefined."""
        values = self.evaluate(points)[0]
        return np.asarray(np.where(self.pieces.equalities, np.abs(values), values).max(1).clip(0))

    def apply(self, points: Floats, rates: Floats | None = None) -> Floats:
        return self.kernel(points.T).T

    def for_scipy(self) -> list[dict[str, Any]]:
        """The pieces as `scipy.optimize.minimize` takes its `constraints`."""
        equalities = self.pieces.equalities
        return [
            {
                "type": kind,
                "fun": lambda x, chosen=chosen: -self.evaluate(x[None])[0][0, chosen],
                "jac": lambda x, chosen=chosen: -self.evaluate(x[None])[1][0, chosen],
            }
            for kind, chosen in (("eq", equalities), ("ineq", ~equalities))
            if chosen.any()
        ]

    @functools.cached_property
    def shape(self) -> Shape:
        pieces, size = self.pieces, self.dimension
        (values,), (slopes,) = self.evaluate(np.zeros((1, size)))
        if pieces.is_l1_ball and values.max() <= 0:
            return Shape(layout.L1_BALL, np.zeros(size), -values.max())
        if pieces.is_one_quadratic:
            hessian = pieces.second.bound(self._first.data)(np.zeros((size, 1))).reshape(size, size)
            if (bend := hessian[0, 0]) > 0 and np.array_equal(hessian, bend * np.eye(size)):
                centre = -slopes[0] / bend + 0.0
                if (square := centre @ centre - 2 * values[0] / bend) >= 0:
                    return Shape(layout.BALL, centre, float(np.sqrt(square)))
        if pieces.curved:
            return Shape(layout.GENERAL)
        if (np.count_nonzero(slopes, axis=1) == 1).all():
            edges, both = (-values / slopes.sum(axis=1))[:, None] + 0.0, pieces.equalities[:, None]
            low = np.where((slopes < 0) | both & (slopes > 0), edges, -np.inf).max(axis=0)
            high = np.where((slopes > 0) | both & (slopes < 0), edges, np.inf).min(axis=0)
            if (low <= high).all():
                return Shape(layout.BOX, np.clip(0, low, high), bounds=np.array([low, high]))
        return Shape(layout.POLYHEDRON)

    @functools.cached_property
    def anchor(self) -> Floats:
        """Some point of the region. Raises InputError if the region is empty."""
        if self.shape.centre is not None:
            return self.shape.centre
        kernel = self._kernel_from(np.full(self.dimension, np.nan))
        draws = np.random.default_rng(0).normal(size=(32, self.dimension))
        for trials in (0 * draws[:1], np.abs(draws[:4]), draws, 30 * draws, 1e3 * draws):
            found = kernel(trials.T).T
            if len(found := found[np.isfinite(found).all(axis=1)]):
                return np.asarray(found[0])
        if self.pieces.curved:
            raise InputError(
                tr("The region seems empty: no point was found that meets every constraint.")
            )
        raise InputError(tr("The region is empty: no point meets every constraint."))

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._kernel_from(self.anchor)

    def _kernel_from(self, anchor: Floats) -> Kernel:
        pieces, shape, size, code = self.pieces, self.shape, self.dimension, projection_code()
        head = np.zeros(layout.ANCHOR)
        head[: layout.FIRST] = shape.code, size, len(pieces.expressions), pieces.curved
        head[layout.FIRST] = pieces.first.address
        head[layout.SECOND] = pieces.second.address if pieces.curved else 0
        head[layout.PARAMETERS], head[layout.RADIUS] = self._first.data.ctypes.data, shape.radius
        bounds = np.zeros(2 * size) if shape.bounds is None else shape.bounds.ravel()
        data = np.concatenate([head, anchor, bounds, pieces.equalities])
        return Kernel(code.address, size, data, (code, pieces, self._first))

    @functools.cached_property
    def extremes(self) -> Floats:
        """The region's farthest points (2d, d) along each axis, both ways. NaN where it goes on."""
        ways = np.vstack([np.eye(self.dimension), -np.eye(self.dimension)])
        reach = _ENDLESS * max(1.0, np.abs(self.anchor).max())
        found = self.apply(self.anchor + 100 * reach * ways)
        return np.where(
            np.abs(found - self.anchor).max(axis=1, keepdims=True) < reach, found, np.nan
        )

    @property
    def is_bounded(self) -> bool:
        return bool(np.isfinite(self.extremes).all())

    @functools.cached_property
    def is_convex(self) -> bool:
        """For a bounded region, whether it holds the chords between a few hundred of its points."""
        if self.shape.code != layout.GENERAL:
            return True
        low, high = self.extremes.min(axis=0), self.extremes.max(axis=0)
        shares = np.random.default_rng(0).uniform(-0.3, 1.3, (200, self.dimension))
        ends = self.apply(low + shares * (high - low))
        middles = (ends + np.roll(ends, 1, axis=0)) / 2
        return not (np.abs(self.apply(middles) - middles) > 1e-7 * (high - low).max()).any()


def region_of(objective: Objective) -> Region | None:
    """The region to which an objective is confined, if it is."""
    return objective.prox if isinstance(objective.prox, Region) else None
