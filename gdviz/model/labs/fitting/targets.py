"""Whether a target is to be classified or fitted as numbers, and the loss and lab that follow."""

import re
from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.classes import MOST_CLASSES
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import Column, RawTable

_NAMES_CLASSES = re.compile(
    r"y|class|label|target|species|category|outcome|diagnosis|survived|클래스|레이블|품종|종|분류",
    re.IGNORECASE,
)


def suiting_target(problem: FitProblem, before: FitProblem) -> FitProblem:
    """A problem with a new target, and the loss that was in use `before` if that suits it.

    Text is classified. A few whole numbers are classified only if the target before was.
    """
    loss, is_text = LOSSES[before.loss], bool(problem.levels_of(problem.target))
    if is_text or before.classes:
        values = np.unique(problem.table[problem.target])
        if is_text or _could_be_classes(values):
            suits = loss.classifies and (loss.softmax or len(values) == 2)
            return replace(problem, loss=before.loss if suits else "log")
    return replace(problem, loss="mse" if loss.classifies else before.loss)


def _could_be_classes(distinct: Floats) -> bool:
    return 2 <= len(distinct) <= MOST_CLASSES and bool((distinct % 1 == 0).all())


def likely_classes(raw: RawTable) -> str | None:
    """The column that a table is probably meant to be classified by, if any could be.

    That is one with a name such as "class", or else the last column, or else the first of text.
    """

    def could_be(column: Column) -> bool:
        if column.has_levels:
            return 2 <= len(column.categories()[0]) <= MOST_CLASSES
        known = column.values[~np.isnan(column.values)]
        return column.kind in ("number", "yes/no") and _could_be_classes(np.unique(known))

    named = [column for column in raw.columns if _NAMES_CLASSES.fullmatch(column.name)]
    words = [column for column in raw.columns if not column.is_numeric]
    return next((each.name for each in (*named, raw.columns[-1], *words) if could_be(each)), None)


def lab_for(problem: FitProblem) -> str:
    """The lab that descends on every row of such a problem."""
    if problem.network:
        return "network"
    return "classification" if problem.classes else "regression"


def takes(lab: str, classes: bool) -> bool:
    """Whether a lab is meant for a target with classes, or one without. The others take both."""
    return lab != ("regression" if classes else "classification")
