"""The descent loop's code, with the current step's numbers under each line."""

from collections.abc import Iterable
from typing import Any

from gdviz.figures.figure import Frame
from gdviz.model.analysis.steps.worked import WorkedLine, worked_step
from gdviz.ui.views.readout import Cell, Row


def worked_rows(lines: Iterable[WorkedLine]) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        indent = 14 + 6 * (len(line.code) - len(line.code.lstrip()))
        working = [Cell(text, "accent", indent=indent) for text in line.working]
        if line.typeset:
            equation = Cell(line.code.lstrip(), indent=indent - 14, latex=True)
            beside = len(working) == 1 and working[0].text.startswith("=")
            rows.append([equation, working.pop()] if beside else [equation])
        else:
            rows.append([Cell(line.code, code=True, bold=True)])
        rows.extend([cell] for cell in working)
    return rows


def focused_step(frame: Frame[Any, Any], symbol: str = "x") -> list[Row]:
    """The current step of the run in focus, with `symbol` for its point."""
    result = frame.result
    run = result.runs[result.focus(frame.view)]
    return worked_rows(worked_step(run, frame.explained_step, result.objective, symbol))
