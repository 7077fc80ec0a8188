"""The numbers beside each main figure: the batch and its update, the moments, or many runs."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gdviz.figures.labs.fitting.data import alone
from gdviz.figures.labs.minibatch.common import MinibatchFrame
from gdviz.figures.labs.minibatch.ensemble import ask_for_ensemble
from gdviz.figures.labs.minibatch.unbiased import ask_for_experiment
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.formula import name_text
from gdviz.model.labs.minibatch.bias import BiasExperiment
from gdviz.model.labs.minibatch.ensemble import EnsembleComparison
from gdviz.model.labs.minibatch.refusal import Refusal
from gdviz.model.labs.minibatch.scene import DRAW, RUNS, UNBIASED
from gdviz.model.labs.minibatch.worked_draw import worked_draw
from gdviz.ui.editing.editor import Editor
from gdviz.ui.labs.fitting.details import with_units
from gdviz.ui.views.readout import Cell, Readout, Row
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.mathematics import Mathematics

# The characters that fit on a line of the table of moments.
LINE_LENGTH = 30


class Workings(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.readout = Readout(
            editor, lambda frame: _ROWS[frame.view.topic](_without_asking(frame, editor))
        )
        self.formulas = Mathematics(editor.jobs, 14)
        layouts.column(self.readout, self.formulas, layouts.STRETCH, on=self, spacing=8)
        editor.framed.connect(self._typeset)
        editor.answered.connect(self.readout.refresh)
        editor.answered.connect(self._typeset)

    def showEvent(self, event: QShowEvent) -> None:
        self._typeset()

    def _typeset(self) -> None:
        if not (frame := self._editor.frame()):
            return
        bias = frame.view.topic == UNBIASED and ask_for_experiment(
            _without_asking(frame, self._editor)
        )
        self.formulas.setVisible(isinstance(bias, BiasExperiment))
        # Typesetting would slow a drag, so the formulas catch up at rest.
        if isinstance(bias, BiasExperiment) and self.isVisible() and not frame.draft:
            self.formulas.show_latex(bias.formulas)


def _without_asking(frame: MinibatchFrame, editor: Editor) -> MinibatchFrame:
    """The run in focus, with the answers that the main figure asked for. It sets no work going."""
    return replace(alone(frame), ask=lambda query, *_: editor.queries.latest(query))


def draw_rows(frame: MinibatchFrame) -> list[Row]:
    fit = frame.result.fit
    return with_units(worked_draw(fit, frame.explained_step), fit)


def _waiting(answer: object) -> list[Row]:
    return [[Cell(answer.message, "bad")]] if isinstance(answer, Refusal) else []


def _moment_rows(frame: MinibatchFrame) -> list[Row]:
    bias = ask_for_experiment(frame)
    if not isinstance(bias, BiasExperiment):
        return _waiting(bias)
    made = bias.experiment
    heading = ["", tr("formula"), tr("experiment")]
    notes = [tr("± is the standard error. Draws: {count:,}.", count=len(made.estimates))]
    if bias.batches_listed:
        heading.append(tr("listing"))
        notes.append(tr("Possible batches, all listed: {count:,}.", count=bias.batches_listed))
    if frame.result.rescaled or frame.result.units.centring:
        notes.append(tr("These numbers are in standardised units."))
    return [
        [Cell(text, "muted") for text in heading],
        *_table_rows(bias),
        [Cell(joined(notes), "muted")],
        *([Cell(note, "warning")] for note in made.notes),
    ]


def _table_rows(bias: BiasExperiment) -> Iterator[Row]:
    """Where numbers are long, each standard error goes beneath its value."""
    means = [name_text(f"g{axis + 1}").replace("g", "E ĝ") for axis in bias.axes]
    texts = [
        [number(formula), number(seen), _error(error), *map(number, listed)]
        for formula, seen, error, *listed in bias.table
    ]
    crowded = sum(max(map(len, column)) for column in zip(*texts, strict=True)) > LINE_LENGTH
    for name, row in zip([*means, "E‖ĝ‖²", "Var ĝ"], texts, strict=True):
        formula, seen, error, *listed = row
        beside = seen if crowded else f"{seen} {error}".strip()
        yield [Cell(name, bold=True), formula, Cell(beside, "accent"), *listed]
        if crowded and error:
            yield ["", "", Cell(error, "accent")]


def _error(error: float) -> str:
    return "" if math.isnan(error) else f"± {number(error, 2)}"


def _ensemble_rows(frame: MinibatchFrame) -> list[Row]:
    ensemble = ask_for_ensemble(frame)
    if not isinstance(ensemble, EnsembleComparison):
        return _waiting(ensemble)
    full = ensemble.result.full.run.values
    steps = min(frame.step, ensemble.result.steps), ensemble.result.steps
    names = tr("90% of runs are below"), tr("median"), tr("10% are below")
    losses = np.transpose([ensemble.summary.percentiles(step)[::-1] for step in steps])
    rows: list[Row] = [[Cell(text, "muted") for text in (tr("loss"), tr("now"), tr("at the end"))]]
    for name, pair in zip(names, losses, strict=True):
        rows.append([name, *(Cell(number(loss), "accent") for loss in pair)])
    rows.append([tr("full batch"), *map(number, full.take(steps, mode="clip"))])
    if ensemble.outcome:
        rows.append([Cell(ensemble.outcome, bold=True)])
    if failed := ensemble.summary.failed:
        rows.append([Cell(tr("Runs that diverged, or had no value: {count}", count=failed), "bad")])
    return rows + [[Cell(note, "warning")] for note in ensemble.summary.notes]


_ROWS = {DRAW: draw_rows, UNBIASED: _moment_rows, RUNS: _ensemble_rows}
