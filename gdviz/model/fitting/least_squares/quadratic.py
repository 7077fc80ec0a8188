"""The fast case of a fit: a linear model's squared loss costs the same for any number of rows."""

import numpy as np

from gdviz.model.fitting.least_squares.linear import Solution
from gdviz.model.fitting.parts.penalty import NO_PENALTY, Penalty
from gdviz.model.fitting.parts.row_loss import RowLoss
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.objectives.quadratic import Quadratic

# Under a root, a floor of exactly 0 would leave the gradient undefined at the answer itself.
_LEAST_FLOOR = 1e-300
_FEW_COEFFICIENTS = 30


def quadratic_loss(
    solution: Solution, units: Scaling, loss: RowLoss, weight: float, penalty: Penalty = NO_PENALTY
) -> Quadratic:
    """The same function as the `RowSum` of the rows that have this least-squares `solution`."""
    factor, centre = np.sqrt(2 * weight) * solution.factor_in(units), solution.centre_in(units)
    floor = max(weight * solution.floor_in(units), _LEAST_FLOOR * loss.root)
    if penalty.l2:
        # The L2 penalty is one more squared residual for each weight.
        ridge = np.sqrt(penalty.weights_in(units, loss.unit(units.target_scale)).l2)
        wanted = np.append(factor @ centre, np.zeros(len(centre)))
        factor = np.vstack([factor, np.diag(ridge)])
        lengths = np.linalg.norm(factor, axis=0).clip(1e-300)
        centre = np.linalg.lstsq(factor / lengths, wanted)[0] / lengths
        floor += float(np.square(factor @ centre - wanted).sum()) / 2
        factor = np.linalg.qr(factor, mode="r")
    quadratic = Quadratic(factor, centre, floor, loss.root)
    quadratic.cheap = quadratic.dimension <= _FEW_COEFFICIENTS
    return quadratic
