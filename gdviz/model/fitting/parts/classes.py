"""The classes of a target, and what a model's outputs say about them."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.parts.features import Levels
from gdviz.model.fitting.parts.losses import Loss
from gdviz.model.fitting.parts.row_loss import softmax

MOST_CLASSES = 30


@dataclass(frozen=True)
class Classes:
    """In sorted order: the `values` that the table's target holds, and their `labels` as text."""

    values: tuple[float, ...]
    labels: tuple[str, ...]

    @property
    def outputs(self) -> int:
        """Two classes share one output, which is high for the second."""
        return len(self.labels) if len(self.labels) > 2 else 1

    def positions(self, target: Floats) -> Ints:
        """Each row's class, counted from 0."""
        return np.searchsorted(self.values, target)

    def predicted(self, outputs: Floats, loss: Loss) -> Ints:
        """The class, counted from 0, that the model's outputs pick for each row."""
        if self.outputs > 1:
            return np.asarray(outputs.argmax(axis=0))
        # A loss that does not classify fits the output to 0 and 1 themselves.
        return (outputs > (0 if loss.classifies else 0.5)).astype(np.int64)

    def probabilities(self, outputs: Floats) -> Floats:
        """The probability that the log loss gives to each class, (rows, classes)."""
        scores = outputs if self.outputs > 1 else np.array([np.zeros_like(outputs), outputs])
        return softmax(scores).T


def classes_of(name: str, target: Floats, levels: Levels | None, training: Ints) -> Classes:
    """The classes of the column called `name`. Each must be among the `training` rows."""
    values = np.unique(target).tolist()
    if len(values) > MOST_CLASSES:
        raise InputError(
            tr(
                "“{name}” has {count:,} different values, and a target can have at most {limit} "
                "classes. Choose another target, or a loss for numbers.",
                name=name,
                count=len(values),
                limit=MOST_CLASSES,
            )
        )
    labels = [levels.names[int(v)] if levels else repr(v).removesuffix(".0") for v in values]
    if len(values) == 1:
        raise InputError(
            tr(
                "Every row of “{name}” is in the class “{label}”. Classifying needs two or more.",
                name=name,
                label=labels[0],
            )
        )
    if not (trained := np.isin(values, target[training])).all():
        raise InputError(
            tr(
                "Validation holds out every row of the class “{label}”. Lower its share, or "
                "change the seed.",
                label=labels[trained.argmin()],
            )
        )
    return Classes(tuple(values), tuple(labels))
