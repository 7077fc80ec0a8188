"""Every step's numbers as text, at full precision."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Progress
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.model.labs.columns import StepColumn

CELLS_AT_ONCE = 5000
# Where a spreadsheet may begin a cell, whichever separator it splits at, and a formula follows.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")


def delimited(columns: Sequence[StepColumn], steps: range, separator: str = ",") -> Iterator[str]:
    """A header and then the rows of these steps, in pieces."""

    def lines(rows: Any) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
        return text.getvalue()

    yield lines([[_FORMULA.sub(r"\1'", name) for name, _ in columns]])
    for rows in _row_blocks(columns, steps):
        yield lines(zip(*(column.cells(rows).tolist() for column in columns), strict=True))


def _row_blocks(columns: Sequence[StepColumn], steps: range) -> list[slice]:
    """The steps in blocks of a few thousand cells, so that a long run needs little memory."""
    # A cell may list the rows of a whole minibatch.
    width = sum(np.size(column.cells(slice(1))[0]) for column in columns)
    size = CELLS_AT_ONCE // (width + 1) + 1
    return [slice(first, min(first + size, steps.stop)) for first in steps[::size]]


def csv_file(result: Result, progress: Progress) -> Iterator[str]:
    """The text of a CSV file, in pieces. With several runs, each row names its run."""
    count = len(result.runs)
    for index, run in enumerate(result.runs):
        columns, steps = result.columns(index), range(run.steps + 1)
        if count > 1:
            columns = [
                StepColumn.of("run", np.broadcast_to(index + 1, len(steps))),
                StepColumn.of("optimizer", np.broadcast_to(run.method.optimizer, len(steps))),
                *columns,
            ]
            if run.balance:
                columns.insert(
                    2, StepColumn.of("handling", np.broadcast_to(run.method.handling, len(steps)))
                )
        columns = _with_unique_names(columns)
        pieces, total = delimited(columns, steps), len(_row_blocks(columns, steps))
        header = next(pieces)
        if not index:
            # Without the mark, Excel reads other alphabets in the system's code page.
            yield header if header.isascii() else "\ufeff" + header
        for done, piece in enumerate(pieces):
            progress((index + done / total) / count)
            yield piece


def json_file(document: Document, result: Result, progress: Progress) -> Iterator[str]:
    about = {"lab": document.lab, "caption": result.caption(), "variables": result.names}
    yield strict_json(about).removesuffix("}") + ', "runs": ['
    for index, run in enumerate(result.runs):
        summary = {
            "optimizer": run.method.optimizer,
            **{name: getattr(run, name) for name in ("status", "kind", "steps")},
            "message": result.verdict(index),
        }
        if run.balance:
            summary |= {"handling": run.method.handling, "multipliers": run.balance.multipliers}
        yield "," * bool(index) + f'\n  {strict_json(summary).removesuffix("}")}, "columns": {{'
        columns = _with_unique_names(result.columns(index))
        for place, column in enumerate(columns):
            yield "," * bool(place) + f"\n    {strict_json(column.name)}: ["
            for rows in _row_blocks([column], range(run.steps + 1)):
                done = (place + rows.start / (run.steps + 1)) / len(columns)
                progress((index + done) / len(result.runs))
                yield ", " * bool(rows.start) + strict_json(column.cells(rows))[1:-1]
            yield "]"
        yield "\n  }}"
    yield "\n]}\n"


def _with_unique_names(columns: Sequence[StepColumn]) -> list[StepColumn]:
    """The columns with repeated names made distinct: a user's may be called "step" too."""
    named: dict[str, StepColumn] = {}
    for name, cells in columns:
        while name in named:
            name += "_"
        named[name] = StepColumn(name, cells)
    return list(named.values())


def strict_json(value: object) -> str:
    """A value as standard JSON, in which NaN and infinity become null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if hasattr(value, "__array__"):
        value = np.asarray(value)
        if value.dtype.kind != "f" or np.isfinite(value).all():
            return value.tolist()
        return np.where(np.isfinite(value), value, np.array(None)).tolist()
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
