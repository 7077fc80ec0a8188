"""What a fitted model gives for new rows."""

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import RawTable
from gdviz.model.tables.table import no_such_column


def outputs_for(problem: FitProblem, coefficients: Floats, raw: RawTable) -> Floats:
    """The model's outputs for new rows. A row that has none is refused, not given NaN's class."""
    model = problem.definition
    columns = [_coded_column(problem, raw, name) for name in model.inputs]
    outputs = model.predict(coefficients, columns, raw.rows)
    if not (finite := np.isfinite(np.atleast_2d(outputs)).all(axis=0)).all():
        raise InputError(
            tr(
                "In row {row} the fitted model has no value, or one too large to compute.",
                row=int(finite.argmin()) + 1,
            )
        )
    return outputs


def _coded_column(problem: FitProblem, raw: RawTable, name: str) -> Floats:
    """One of the model's inputs from new rows. Text must be among the training rows' levels."""
    if name.lower() not in map(str.lower, raw.names):
        raise no_such_column(name, raw.names)
    column, levels = raw.column(name), problem.levels_of(name)
    if not levels and column.problem:
        raise InputError(column.problem)
    texts, values = column.categories() if levels else ((), column.values)
    if (gaps := np.isnan(values)).any():
        raise InputError(
            tr("Row {row} has no value in “{name}”.", row=int(gaps.argmax()) + 1, name=name)
        )
    if not levels:
        return values
    trained = np.unique(problem.design.table[name])
    codes = {levels.names[int(code)]: code for code in trained}
    for text in texts:
        if text not in codes:
            unseen = tr("No training row has “{level}” in “{name}”.", level=text[:60], name=name)
            raise unknown(unseen, text, codes)
    return np.array([codes[text] for text in texts])[values.astype(np.int64)]
