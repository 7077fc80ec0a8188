"""The descent loop's code, with the current step's numbers under each line."""

from collections.abc import Iterable

from gdviz.model.worked_step import WorkedLine
from gdviz.ui.readout import Cell, Row


def worked_rows(lines: Iterable[WorkedLine]) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        indent = 14 + 6 * (len(line.code) - len(line.code.lstrip()))
        rows.append([Cell(line.code, code=True, bold=True)])
        rows.extend([Cell(working, "accent", indent=indent)] for working in line.working)
    return rows
