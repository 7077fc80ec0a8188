"""The fold-away panel of what a batch costs."""

from gdviz.figures.labs.minibatch.common import MinibatchFrame
from gdviz.model.base.messages import tr
from gdviz.model.labs.minibatch.costing import cost_of, fit_text, share_text
from gdviz.ui.controls.bound import Choice, Number, Switch, Text
from gdviz.ui.controls.form import Form
from gdviz.ui.views.readout import Cell, Readout, Row


def add_cost(form: Form) -> Readout:
    editor = form.editor
    form.add(Switch(editor, "view.cost_of_table"))
    typed = form.add(Form(editor), when=lambda: not editor.view.cost_of_table)
    typed.add(Text(editor, "view.workload.shape"))
    typed.add(Choice(editor, "view.workload.number_type"))
    typed.add(Number(editor, "view.workload.count"))
    typed.add(Number(editor, "view.workload_batch"))
    form.add(Number(editor, "view.workload.memory"))
    return form.add(Readout(editor, _rows))


def _rows(frame: MinibatchFrame) -> list[Row]:
    cost = cost_of(frame.result.alone(frame.focus).scene, frame.view)

    def fitting(size: int, fits: bool) -> Cell:
        return Cell(fit_text(size, fits), "good" if fits else "bad")

    return [
        [tr("Everything"), fitting(cost.total_bytes, cost.total_fits)],
        [tr("A batch"), fitting(cost.batch_bytes, cost.batch_fits)],
        [tr("Work, k/N"), share_text(cost)],
        [tr("Largest batch"), f"{cost.largest_batch:,}"],
        [Cell(tr("This counts the data alone. A model needs memory too."), "muted")],
    ]
