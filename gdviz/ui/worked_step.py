"""The descent loop's code, with the current step's numbers under each line."""

from collections.abc import Iterable

from gdviz.model.worked_step import WorkedLine
from gdviz.ui.readout import Cell, Row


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
