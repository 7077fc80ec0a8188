"""The Minibatch lab's sidebar."""

from gdviz.model.batches import SAMPLERS
from gdviz.model.descent import OPTIMIZERS
from gdviz.plots.language import tr
from gdviz.ui.controls.bound import Number, NumberSlider, Switch
from gdviz.ui.labs.fitting import FittingPanel
from gdviz.ui.labs.minibatch.buttons import Buttons


class Panel(FittingPanel):
    def arrange(self) -> None:
        editor = self.editor
        self.add(
            NumberSlider(editor, "scene.batching.size", lambda: (1, self.scene.problem.table.rows))
        )
        options = [(name, (each.label, each.description)) for name, each in SAMPLERS.items()]
        self.add(Buttons(editor, "scene.batching.sampler", dict(options[:2]), dict(options[2:])))
        self.add(Number(editor, "scene.batching.seed"))
        self.add_rate(self)
        self.add(Switch(editor, "view.compare"))
        data = self.fold(tr("Data and model"))
        self.add_data(data)
        self.add_model(data)
        more = self.fold(tr("More"))
        self.add_start(more)
        self.add_more(more)

    def allows(self, optimizer: str) -> bool:
        return OPTIMIZERS[optimizer].elementwise
