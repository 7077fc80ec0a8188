"""The Network lab's sidebar, and the figures beside its pictures."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.figures.labs.network.diagram import NetworkFrame
from gdviz.model.base.messages import number, tr
from gdviz.model.base.settings import setting_of
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs.fitting.summary import confusions, percentage
from gdviz.model.labs.network.scene import SIGNALS, NetworkScene
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.labs.fitting.panel import FittingPanel
from gdviz.ui.labs.fitting.plane import add_landscape_controls
from gdviz.ui.labs.fitting.regularisation import add_validation, in_one_row, setting_slider
from gdviz.ui.labs.fitting.rows import RowsTable
from gdviz.ui.labs.minibatch.panel import EPOCHS
from gdviz.ui.labs.network.backprop import add_backprop
from gdviz.ui.labs.network.layers import add_layers
from gdviz.ui.views.readout import Cell, Readout, Row
from gdviz.ui.views.results_table import ResultsTable


class Panel(FittingPanel):
    scene: NetworkScene

    def arrange(self) -> None:
        editor = self.editor
        self.column.setSpacing(7)
        self.add_data(self)
        add_layers(self)
        self.add(self.key_switch())
        self.add(in_one_row(self._scale_slider()), when=self._is_about_scale)
        self.add_race_bar(self)
        self.add_rate(self)
        self.add(Choice(editor, "view.edges"), when=self._is_about_edges)
        add_landscape_controls(self)
        add_backprop(self)
        self.fold(translate_now("Optimizer and batches"), self._add_training)
        self.fold(translate_now("Overfitting and penalties"), self._add_regularisation)
        self.fold(translate_now("More"), self.add_more)

    def add_start(self, form: Form) -> None:
        form.add(in_one_row(self._scale_slider()), when=lambda: not self._is_about_scale())
        form.add(Number(self.editor, "scene.problem.seed", write=self._network("seed")))

    def add_more(self, form: Form) -> None:
        form.add(Choice(self.editor, "view.edges"), when=lambda: not self._is_about_edges())
        self.add_start(form)
        self.add_loss(form)
        self.add_limits(form)
        form.add(self.standardise_switch())
        form.add(self._switch("textbook"))
        form.add(Switch(self.editor, "view.residuals"), when=lambda: not self.scene.problem.classes)
        self.add_rule(form)

    def key_slider(self) -> NumberSlider:
        return self._scale_slider() if self.editor.view.side == SIGNALS else super().key_slider()

    def key_switch(self) -> Choice:
        return Choice(self.editor, "scene.problem.activation", write=self._network("activation"))

    def details(self) -> dict[str, QWidget]:
        return {
            translate_now("Scores"): Readout(self.editor, score_rows),
            translate_now("Results"): ResultsTable(self.editor, EPOCHS, tr("Final L")),
            translate_now("Rows"): RowsTable(self.editor),
        }

    def _is_about_scale(self) -> bool:
        """Whether the layers' signals are on show, so that the initial scale should be in reach."""
        return bool(self.editor.view.side == SIGNALS)

    def _is_about_edges(self) -> bool:
        view = self.editor.view
        return view.figure == "diagram" or (self._is_about_scale() and view.figure in ("", "both"))

    def _network(self, name: str) -> Any:
        return lambda value: {"scene": self.scene.with_network(**{name: value})}

    def _scale_slider(self) -> NumberSlider:
        path = "scene.problem.initial_scale"
        return NumberSlider(self.editor, path, write=self._network("initial_scale"))

    def _batch_slider(self) -> NumberSlider:
        def rows() -> int:
            return self.scene.problem.design.rows

        return NumberSlider(
            self.editor,
            "scene.batching.size",
            lambda: (1, rows()),
            setting=setting_of(Batching, "size"),
            read=lambda: self.runner.batching.size if self.runner.batching else rows(),
            write=lambda size: {"scene": self.scene.with_batch_size(self.focus, size)},
        )

    def _add_training(self, form: Form) -> None:
        self.add_optimizer(form)
        form.add(self._batch_slider())
        self.add_schedule(form)

    def _add_regularisation(self, form: Form) -> None:
        form.column.setSpacing(5)
        for name in ("l2", "l1"):
            form.add(in_one_row(setting_slider(self.editor, name)))
        add_validation(form)


def score_rows(frame: NetworkFrame) -> list[Row]:
    """How well the run in focus does at this step, on its own rows and on any held out."""
    fit, network = frame.result.fits[frame.focus], frame.result.network
    step, held_out = min(frame.step, fit.run.steps), bool(fit.validation)
    columns = 2 + held_out
    loss = tr("loss + penalty") if fit.prepared.penalty else tr("loss")
    table = [[loss, number(fit.run.value(step))]]
    if validation := fit.validation:
        table[0].append(number(validation.objective.value(fit.point(step)) * validation.unit))
    if fit.problem.classes:
        table.append([tr("accuracy"), *map(percentage, confusions(fit, step))])
    else:
        score = fit.score(step)
        table += [["R²", number(score.r_squared), ""], ["RMSE", number(score.rmse), ""]]
    heading = [Cell(text, "muted") for text in ("", tr("training"), tr("validation"))]
    size = tr(
        "{sizes}: {count:,} weights and biases",
        sizes="–".join(map(str, network.sizes)),
        count=len(network.names),
    )
    cells = [[Cell(name), *(Cell(each, "accent") for each in rest)] for name, *rest in table]
    return [
        *(row[:columns] for row in (heading, *cells)),
        [size],
        *([Cell(note, "muted")] for note in fit.notes),
    ]
