"""The Surface lab's controls."""

from gdviz.model.formula import name_text
from gdviz.ui.canvas import Touch
from gdviz.ui.controls.bound import Switch
from gdviz.ui.controls.coordinates import add_plane_choice
from gdviz.ui.editor import Editor
from gdviz.ui.labs.function import FunctionPanel


class Panel(FunctionPanel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        for index, path in enumerate(("view.field", "view.equal")):
            self.more.column.insertWidget(index, Switch(editor, path))

    def add_view_controls(self) -> None:
        add_plane_choice(self, lambda: [name_text(name) for name in self.scene.function.variables])

    def shown_axes(self) -> tuple[int, ...]:
        return tuple(self.editor.value("view").plane(len(self.scene.start)))

    def touch(self, touch: Touch) -> None:
        on_map = touch.chart == "map"
        if on_map and (touch.action, touch.handle) in (("drag", "start"), ("click", "")):
            self.move_start(dict(zip(self.shown_axes(), touch.point, strict=True)))
