"""The Curve lab's controls."""

from gdviz.ui.controls.bound import NumberSlider, Switch
from gdviz.ui.labs.function import FunctionPanel
from gdviz.ui.labs.maps import MinimaList, touch_sweep
from gdviz.ui.views.canvas import PointerEvent


class Panel(FunctionPanel):
    def add_view_controls(self) -> None:
        editor = self.editor
        self.add(Switch(editor, "view.derivative", write=self.derivative_changes))
        self.add(Switch(editor, "view.secant"))
        self.add(NumberSlider(editor, "view.h"), when=lambda: editor.view.secant)
        self.add(Switch(editor, "view.basins"))
        self.add(MinimaList(editor), when=lambda: editor.view.basins and not editor.predicting)

    def key_slider(self) -> NumberSlider:
        if self.editor.view.secant:
            return NumberSlider(self.editor, "view.h")
        return super().key_slider()

    def derivative_changes(self, shown: bool) -> dict[str, object]:
        return {"view.derivative": shown, **({"view.box": None} if shown else {})}

    def shown_axes(self) -> tuple[int, ...]:
        return (0,)

    def touch(self, touch: PointerEvent) -> None:
        frame, x = self.editor.frame(), touch.point[0]
        if touch.chart:
            touch_sweep(self.editor, touch)
        elif touch.moves_start:
            self.move_start({0: x})
        elif (touch.action, touch.handle) == ("drag", "secant") and frame:
            run = frame.result.runs[frame.result.focus(frame.view)]
            self.editor.drag({"view.h": x - run.path[min(frame.step, run.steps), 0]})
