"""The search for the best minimum: draw many points, refine the promising, and vary the best."""

from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.fitting.least_squares.first_guess.scales import Scales
from gdviz.model.fitting.least_squares.first_guess.trials import Trials, jacobians
from gdviz.model.fitting.parts.design import ALL_ROWS, Design, sample_rows
from gdviz.model.tables import Table

_SEARCH_ROWS = 160
_DRAWS_EACH, _MOST_DRAWS, _MOST_ROUNDS, _MOST_IDLE = 40, 200, 16, 6
_REFINED, _KEPT, _STEPS = 8, 6, 14
# Losses this close count as equal, and so do all below this share of the target's variance.
_TIE, _PERFECT = 1.001, 1e-13
_NUDGE = 1e-4


def telling_rows(design: Design, most: int) -> Design:
    """About `most` rows: a fair sample, some at each height of the target, and each column's ends.

    A fair sample alone could miss a narrow peak, or the row where the model has no value.
    """
    if design.rows <= most:
        return design
    target = design.table[design.target]
    order = np.argsort(target)
    heights = np.linspace(target.min(), target.max(), most // 4, endpoint=False)
    ends = [end(column) for column in (*design.columns(), target) for end in (np.argmin, np.argmax)]
    rows = sample_rows(design.rows, most), order[np.searchsorted(target[order], heights)], ends
    return design.subset(np.unique(np.concatenate(rows)))


class MinimaSearch:
    """`points` are the best minima so far, best first, and `losses` theirs.

    `origin` has the values of any coefficients that are held. The random numbers are seeded, so
    the same data always give the same answer.
    """

    def __init__(self, whole: Trials, origin: Floats) -> None:
        self._whole, self._origin, self._random = whole.design, origin, np.random.default_rng(0)
        sample = telling_rows(self._whole, _SEARCH_ROWS)
        self._trials, self._nudged = replace(whole, design=sample), _nudged(sample, self._whole)
        self._target = sample.table[sample.target]
        self._total = sample.rows * float(self._target.var()) or float(self._target @ self._target)
        self._floor = _PERFECT * self._total
        self._axes = np.flatnonzero(whole.bending)
        self.points, self.losses = np.empty((0, len(origin))), np.empty(0)

    def best(self) -> Floats:
        """Search until the residuals look like noise, or several rounds bring nothing better."""
        size = len(self._axes)
        if not size:
            return self._origin
        count, patience = min(_DRAWS_EACH * size, _MOST_DRAWS), min(2 * size - 1, _MOST_IDLE)
        scales = Scales(self._whole, self._whole.table[self._whole.target], self._random)
        # Coefficients that begin equal and play the same part would stay equal for ever.
        plain = self._with(np.outer([1, -1, 1e-6], 1 / np.arange(1, size + 1)))
        waves = self._each_in_turn(plain[-1], scales.strongest)
        self._try(np.vstack([plain[:-1], waves, self._with(scales.draw(count, size))]))
        idle = 0
        for _ in range(_MOST_ROUNDS):
            least, leader = self.losses[0], self.points[0]
            if least <= _TIE * self._floor or idle >= patience:
                break
            candidates = [self._with(scales.draw(count // 2, size))]
            if not idle:
                left = self._unexplained(leader)
                confirmed = (self.losses[1:] < _TIE * least).any()
                if not left.periodic and self._leaves_noise():
                    if confirmed:
                        break
                    patience = 1
                candidates.append(self._each_in_turn(leader, left.strongest))
            self._try(np.vstack([*candidates, self._varied(left, count)]))
            idle = 0 if self.losses[0] < 0.98 * least else idle + 1
        if ((plainest := self._plainest())[self._trials.moving] < 0).any():
            self._try(self._mirrored(plainest))
        return self._plainest()

    def _unexplained(self, point: Floats) -> Scales:
        """The scales of what the model leaves unexplained at a point."""
        residuals = self._whole.table[self._whole.target] - self._whole.predictions(point)
        return Scales(self._whole, np.where(np.isfinite(residuals), residuals, 0), self._random)

    def _with(self, values: Floats) -> Floats:
        """Points that have these values for their bending coefficients."""
        points = np.tile(self._origin, (len(values), 1))
        points[:, self._axes] = values
        return points

    def _each_in_turn(self, point: Floats, values: Floats) -> Floats:
        """The point with each of the values as each of its bending coefficients."""
        axes = np.repeat(self._axes, len(values))
        points = np.tile(point, (len(axes), 1))
        points[np.arange(len(axes)), axes] = np.tile(values, len(self._axes))
        return points

    def _varied(self, scales: Scales, count: int) -> Floats:
        """The best minima, each with a few of its coefficients drawn again."""
        parents = (self._random.random(count) ** 3 * len(self.points)).astype(int)
        values = self.points[parents][:, self._axes]
        ranks = self._random.random(values.shape).argsort(axis=1)
        redrawn = ranks < self._random.integers(1, 4, (count, 1))
        return self._with(np.where(redrawn, scales.draw(*values.shape), values))

    def _mirrored(self, point: Floats) -> Floats:
        """Points that may give the same curve with fewer minus signs."""
        positive = np.where(self._trials.bending, np.abs(point), point)
        others = self._each_in_turn(positive, np.array([0.5, 2.5, -2]))
        return np.vstack([positive, point * (1 - 2 * np.eye(len(point))[self._axes]), others])

    def _try(self, candidates: Floats) -> None:
        """Refine the candidates that fit best, and those that one step promises most for."""
        trials = self._trials
        points, products = trials.scaled(candidates)
        losses = products[:, -1, -1]
        promised = np.abs(losses - trials.gains(products)) + 1e-6 * losses
        chosen = np.union1d(self._leading(points, losses), self._leading(points, promised))
        # The best so far go on too, in case they had not settled.
        points, losses = trials.refined(np.vstack([self.points[:2], points[chosen]]), _STEPS)
        losses = np.maximum(losses, self._floor) * self._penalties(points)
        points, losses = np.vstack([points, self.points[2:]]), np.append(losses, self.losses[2:])
        order = np.argsort(losses, kind="stable")
        # Keep all that tie for best, and one of each lesser minimum.
        ranked = losses[order]
        kept = (ranked <= _TIE * ranked[0]) | (ranked > 1.02 * np.roll(ranked, 1))
        order = order[kept][: _KEPT + int((ranked <= _TIE * ranked[0]).sum())]
        self.points, self.losses = points[order], losses[order]

    def _leading(self, points: Floats, scores: Floats) -> Ints:
        order = np.argsort(scores, kind="stable")[:_REFINED]
        penalised = scores[order] * self._penalties(points[order])
        return order[np.argsort(penalised, kind="stable")[: _REFINED // 2]]

    def _penalties(self, points: Floats) -> Floats:
        """Over 1 for a curve that swings to and fro between neighbouring rows, as an alias does."""
        outputs = jacobians(self._trials.design, points)
        changes = np.abs(jacobians(self._nudged, points) - outputs) / _NUDGE
        outputs[:, -1] -= self._target
        terms = np.append(self._trials.scaling, True)
        usual = np.sort(changes[:, terms])[..., len(self._target) // 2]
        # A sine sampled twice in each cycle has a ratio of π.
        return np.where((usual > np.pi * outputs[:, terms].std(axis=2)).any(axis=1), 4.0, 1.0)

    def _leaves_noise(self) -> bool:
        """Whether the best curve explains the data, but for scatter from one row to the next."""
        sample, loss = self._trials.design, self.losses[0]
        residuals = sample.jacobian(self.points[0], ALL_ROWS)[-1]
        scatter = min(
            np.square(np.diff(residuals[np.argsort(column)])).sum() / 2
            for column in sample.columns()
        )
        return bool(loss < 0.1 * self._total and loss < 1.2 * scatter)

    def _plainest(self) -> Floats:
        """Of equally good minima, that with the fewest minus signs, and then the smallest terms."""
        points = self.points[self.losses <= _TIE * self.losses[0]]
        lengths = np.sqrt(self._trials.products(points).diagonal(axis1=1, axis2=2)[:, :-1])
        terms = points * lengths
        sizes = np.abs(terms).sum(axis=1)
        signs = (terms < -1e-6 * sizes[:, None]) @ np.where(self._trials.scaling, 1.5, 0.5)
        return np.asarray(points[np.argmin(np.log(sizes) + signs)])


def _nudged(sample: Design, whole: Design) -> Design:
    """The sample with each input moved by a small share of the gap to its nearest neighbour."""
    columns = {sample.target: sample.table[sample.target]}
    for name in sample.model.inputs:
        values, own = np.unique(whole.table[name]), sample.table[name]
        gaps = np.diff(values, prepend=-np.inf, append=np.inf)
        nearest = np.minimum(gaps[:-1], gaps[1:])[np.searchsorted(values, own)]
        columns[name] = own + _NUDGE * np.nan_to_num(nearest, posinf=0)
    return replace(sample, table=Table(columns))
