"""The Surface lab's controls."""

from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.formula import name_text
from gdviz.model.labs.surface import box_in_view, relief_in_view
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import NumberSlider, Switch
from gdviz.ui.controls.coordinates import add_plane_choice
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.labs.function import FunctionPanel
from gdviz.ui.labs.maps import MinimaList, touch_sweep
from gdviz.ui.views.canvas import WHEEL_NOTCH, PointerEvent
from gdviz.ui.widgets.basic import plain_label

DEGREES_PER_PIXEL = 0.4
ZOOM_PER_NOTCH = 1.12


class Panel(FunctionPanel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        editor.dragging.connect(self._hold_still)

    def add_view_controls(self) -> None:
        add_plane_choice(self, lambda: [name_text(name) for name in self.scene.function.variables])
        self.add(MinimaList(self.editor), when=lambda: self.editor.view.figure == "basins")
        self.rebuilt(lambda: self.editor.view.figure == "3d", self._add_solid)

    def add_more(self, form: Form) -> None:
        for path in ("view.field", "view.equal"):
            form.add(Switch(self.editor, path))
        super().add_more(form)

    def shown_axes(self) -> tuple[int, ...]:
        return tuple(self.editor.view.plane(len(self.scene.start)))

    def fit_view(self) -> None:
        self.editor.change({"view.box": None, "view.camera": Camera()})

    def touch(self, touch: PointerEvent) -> None:
        if touch.chart == "map" and touch.moves_start:
            self.move_start(dict(zip(self.shown_axes(), touch.point, strict=True)))
        elif touch.chart == "solid" and touch.moves_start:
            self._start_on_surface(touch.point)
        elif touch.chart == "solid":
            self._move_camera(touch)
        else:
            touch_sweep(self.editor, touch)

    def _add_solid(self, form: Form) -> None:
        if self.editor.view.figure == "3d":
            form.add(Switch(self.editor, "view.tangent"))
            form.fold(translate_now("Camera"), self._add_camera)

    def _add_camera(self, form: Form) -> None:
        keys = translate_now(
            "Drag the picture to turn it, or press Ctrl and an arrow. Scroll, + and − zoom."
        )
        form.add(plain_label(keys, "muted"))
        for name in ("turn", "tilt", "zoom"):
            form.add(NumberSlider(self.editor, f"view.camera.{name}"))

    def _move_camera(self, touch: PointerEvent) -> None:
        camera, (across, down) = self.editor.view.camera, touch.pixels
        if touch.action == "drag":
            turned = camera.orbited(-DEGREES_PER_PIXEL * across, DEGREES_PER_PIXEL * down)
            self.editor.drag({"view.camera": turned})
        elif touch.action == "wheel":
            self.editor.drag({"view.camera": camera.zoomed(ZOOM_PER_NOTCH ** (down / WHEEL_NOTCH))})

    def _start_on_surface(self, at: tuple[float, float]) -> None:
        if frame := self.editor.frame():
            relief = relief_in_view(frame.result, frame.view, frame.step)
            if (place := frame.view.camera.pick(relief, at)) is not None:
                self.move_start(dict(zip(self.shown_axes(), place.tolist(), strict=True)))

    def _hold_still(self) -> None:
        """The surface stands on the map's box, which must not fit itself anew under the mouse."""
        frame = self.editor.frame()
        if frame and self.editor.view.figure == "3d" and self.editor.view.box is None:
            self.editor.change({"view.box": box_in_view(frame.result, frame.view)})
