"""The Surface lab's controls."""

from typing import ClassVar

from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.base.messages import tr
from gdviz.model.formula import name_text
from gdviz.ui.controls.bound import Switch
from gdviz.ui.controls.coordinates import add_plane_choice
from gdviz.ui.controls.form import Form
from gdviz.ui.controls.solid import add_solid_controls, touch_solid
from gdviz.ui.labs.function import FunctionPanel
from gdviz.ui.labs.maps import MinimaList, touch_sweep
from gdviz.ui.views.canvas import PointerEvent


class Panel(FunctionPanel):
    example_groups: ClassVar = {
        "rosenbrock": tr("Test functions"),
        "race": tr("Races and rules"),
        "line-search": tr("Classical methods"),
        "noise": tr("Noise and theory"),
        "hills": tr("3D, basins and sweeps"),
        "projection": tr("Constraints"),
        "backprop": tr("Backpropagation"),
    }

    def add_view_controls(self) -> None:
        add_plane_choice(self, lambda: [name_text(name) for name in self.scene.function.variables])
        editor = self.editor
        self.add(
            MinimaList(editor), lambda: editor.view.figure == "basins" and not editor.predicting
        )
        add_solid_controls(self)

    def add_more(self, form: Form) -> None:
        for path in ("view.field", "view.equal"):
            form.add(Switch(self.editor, path))
        super().add_more(form)

    def derivative_changes(self, shown: bool) -> dict[str, object]:
        return {"view.field": shown}

    def shown_axes(self) -> tuple[int, ...]:
        return tuple(self.editor.view.plane(len(self.scene.start)))

    def fit_view(self) -> None:
        self.editor.change({"view.box": None, "view.camera": Camera()})

    def touch(self, touch: PointerEvent) -> None:
        if touch.chart == "map" and touch.moves_start:
            self.move_start(dict(zip(self.shown_axes(), touch.point, strict=True)))
        elif touch.chart != "solid":
            touch_sweep(self.editor, touch)
        elif place := touch_solid(self.editor, touch):
            self.move_start(dict(zip(self.shown_axes(), place, strict=True)))
