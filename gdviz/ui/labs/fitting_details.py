"""The figures beside a fit's pictures: its coefficients against the answer, and the worked step."""

from gdviz.model.labs.fitting_summary import comparison, conditioning
from gdviz.model.messages import point, tr
from gdviz.model.worked_step import worked_step
from gdviz.plots.labs.fitting_data import FittingFrame
from gdviz.ui.readout import Cell, Row
from gdviz.ui.worked_step import worked_rows

MOST_LISTED = 40
MOST_IN_FULL = 6
LONGEST_NAME = 24


def coefficient_rows(frame: FittingFrame) -> list[Row]:
    fit = frame.result.fit
    step = min(frame.step, fit.working_run.steps)
    table = comparison(fit, step, 5)

    def cells(row: tuple[str, ...], bold: bool) -> Row:
        name, ours, exact, gap = row
        name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        return [Cell(name, bold=bold), Cell(ours, "accent"), exact, Cell(gap, "muted")]

    rows: list[Row] = [[Cell(text, "muted") for text in table.heading]]
    rows += [cells(row, True) for row in table.coefficients[:MOST_LISTED]]
    if unlisted := len(table.coefficients[MOST_LISTED:]):
        rows.append([Cell(tr("… and {count} more, under All steps.", count=unlisted), "muted")])
    rows += [cells(row, False) for row in table.scores]
    rows += [[line] for line in conditioning(fit)]
    if fit.problem.textbook and len(fit.names) <= MOST_IN_FULL:
        # Enough digits to compare with one's own code.
        rows.append([Cell(tr("In full: {point}", point=point(fit.point(step), 9)), "accent")])
    return rows + [[Cell(note, "warning")] for note in fit.notes]


def step_rows(frame: FittingFrame) -> list[Row]:
    fit = frame.result.fit
    rows = worked_rows(worked_step(fit.working_run, frame.step))
    if fit.problem.standardised:
        rows.append([Cell(tr("These numbers are in standardised units."), "muted")])
    return rows
