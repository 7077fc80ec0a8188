"""Whether a linear model's log loss falls for ever, so that it has no minimum."""

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.fitting.objectives import RowSum

_ROWS_AT_ONCE = 300
# In standardised units: a margin that is only the solver's tolerance, and one that is clear.
_SLACK, _CLEAR = 1e-7, 1e-5


def is_separable(loss: RowSum, near: Floats, progress: Progress) -> bool:
    """Whether some direction improves one row's margin and worsens none.

    A linear programme looks for it. It begins with the rows that the point `near` serves worst,
    and takes in others only if its direction harms them, so its size does not grow with the table.
    """
    import scipy.optimize

    terms, outputs = loss.terms, loss.loss.outputs
    classes = loss.design.table[loss.design.target].astype(np.int64)
    # Each class's score is this blend of the outputs.
    blends = np.eye(outputs) if outputs > 1 else np.array([[0.0], [1.0]])
    others = np.arange(len(blends)) != classes[:, None]

    def margins(direction: Floats) -> Floats:
        """For each row, how much its own class's score gains on each other class's."""
        scores = terms @ (blends @ direction.reshape(outputs, -1)).T
        gains = np.take_along_axis(scores, classes[:, None], axis=1) - scores
        return np.asarray(gains[others].reshape(len(classes), -1))

    worst = margins(near).min(axis=1)
    if worst.min() > 0:
        return True
    total = ((len(blends) * blends[classes] - blends.sum(axis=0)).T @ terms).ravel()
    rows = np.argsort(worst)[: _ROWS_AT_ONCE + 2 * len(near)]
    while True:
        progress(0)
        gains = (blends[classes[rows], None] - blends)[..., None] * terms[rows, None, None]
        limits = -gains[others[rows]].reshape(-1, len(near))
        found = scipy.optimize.linprog(-total, limits, np.zeros(len(limits)), bounds=(-1, 1))
        if not found.success:
            return False
        gained = margins(found.x)
        worst = gained.min(axis=1)
        worst[rows] = 0
        if worst.min() >= -_SLACK:
            return bool(gained.max() > _CLEAR)
        harmed = np.argsort(worst)[:_ROWS_AT_ONCE]
        rows = np.append(rows, harmed[worst[harmed] < -_SLACK])
