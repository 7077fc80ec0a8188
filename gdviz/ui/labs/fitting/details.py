"""The figures beside a fit's pictures: its coefficients against the answer, and the worked step."""

import unicodedata
from collections.abc import Sequence

from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.model.analysis.steps.worked import THETA, WorkedLine, worked_step
from gdviz.model.base.messages import point, tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.labs.fitting.summary import comparison, conditioning
from gdviz.render.text.language import say
from gdviz.ui.views.readout import Cell, Row
from gdviz.ui.views.worked_step import worked_rows

MOST_LISTED = 40
MOST_IN_FULL = 6
# A long list of coefficients would push the other figures out of sight.
MOST_ON_TOP = 6
# The characters that fit on a line. A longer name gets a line of its own.
LINE_LENGTH = 36
LEAST_NAME_ROOM = len("intercept")


def coefficient_rows(frame: FittingFrame) -> list[Row]:
    fit = frame.result.fits[frame.focus]
    step = min(frame.step, fit.working_run.steps)

    for digits in (5, 4, 3):
        table = comparison(fit, step, digits, MOST_LISTED)
        listed = table.coefficients
        _, *columns = zip(table.heading, *listed, *table.scores, strict=True)
        room = LINE_LENGTH - sum(max(map(len, column)) for column in columns)
        if room >= LEAST_NAME_ROOM:
            break

    def cells(name: str, ours: str, exact: str, gap: str, bold: bool = False) -> list[Row]:
        figures = [Cell(ours, "accent"), Cell(exact), Cell(gap, "muted")]
        if _length(say(name)) <= max(room, 4):
            return [[Cell(name, bold=bold), *figures]]
        return [[Cell(name, bold=bold)], ["", *figures]]

    coefficients = [row for each in listed for row in cells(*each, bold=True)]
    if unlisted := len(fit.names) - len(listed):
        more = tr("… and {count} more, under All steps.", count=unlisted)
        coefficients.append([Cell(more, "muted")])
    heading: list[Row] = [[Cell(text, "muted") for text in table.heading]]
    scores = [row for each in table.scores for row in cells(*each)]
    curvature: list[Row] = [[line] for line in conditioning(fit)]
    rows = heading + coefficients + scores + curvature
    if len(coefficients) > MOST_ON_TOP:
        rows = curvature + heading + scores + coefficients
    if fit.problem.textbook and len(fit.names) <= MOST_IN_FULL:
        # Enough digits to compare with one's own code.
        rows.append([Cell(tr("In full: {point}", point=point(fit.point(step), 9)), "accent")])
    return rows + [[Cell(note, "warning")] for note in fit.notes]


def _length(text: str) -> int:
    """In characters, of which a wide one, such as Hangul, counts as two."""
    return sum(1 + (unicodedata.east_asian_width(each) == "W") for each in text)


def step_rows(frame: FittingFrame) -> list[Row]:
    fit = frame.result.fits[frame.focus]
    lines = worked_step(fit.working_run, frame.explained_step, fit.descended, THETA)
    return with_units(lines, fit)


def with_units(lines: Sequence[WorkedLine], fit: Fit) -> list[Row]:
    if fit.problem.standardised:
        note = tr("θ lists the coefficients, in standardised units.")
    else:
        note = tr("θ lists the coefficients.")
    return [*worked_rows(lines), [Cell(note, "muted")]]
