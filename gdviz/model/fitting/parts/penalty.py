"""The penalty on a model's weights w: l1·‖w‖₁ + (l2/2)·‖w‖²."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.scaling import Scaling


class PenaltyWeights(NamedTuple):
    """A penalty on the coordinates x of a point: Σ l1·|x| + (l2/2)·x²."""

    l1: Floats
    l2: Floats

    def values(self, points: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(np.abs(points) @ self.l1 + np.square(points) @ self.l2 / 2)


@dataclass(frozen=True)
class Penalty:
    """Each w is a coefficient times its entry of `sizes`, which is 0 for an intercept."""

    l1: float = 0.0
    l2: float = 0.0
    sizes: tuple[float, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.l1 or self.l2)

    def sizes_in(self, units: Scaling) -> Floats:
        """What turns each coordinate of a point in these units into its w."""
        return np.abs(np.array(self.sizes) * units.scales) if self else np.zeros(len(units.shift))

    def weights_in(self, units: Scaling, loss_unit: float) -> PenaltyWeights:
        """The penalty for points in these units, where the loss is divided by `loss_unit`."""
        sizes = self.sizes_in(units)
        return PenaltyWeights(self.l1 * sizes / loss_unit, self.l2 * sizes * (sizes / loss_unit))


NO_PENALTY = Penalty()
