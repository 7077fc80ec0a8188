"""The 3D figure's controls, and what the mouse does on it, in any lab."""

from gdviz.model.labs.landscape import plane_in_view, relief_in_view
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import WHEEL_NOTCH, PointerEvent
from gdviz.ui.widgets.basic import control_key, plain_label

DEGREES_PER_PIXEL = 0.4
ZOOM_PER_NOTCH = 1.12


class SolidControls(Form):
    """The tangent plane and the camera, which `apply` only while the 3D figure is on show."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.rebuilt(self.apply, self._add_controls)
        editor.dragging.connect(self._hold_still)

    def apply(self) -> bool:
        return bool(self.editor.view.figure == "3d")

    def _add_controls(self, form: Form) -> None:
        if self.apply():
            form.add(Switch(self.editor, "view.tangent"))
            form.fold(translate_now("Camera"), self._add_camera)

    def _add_camera(self, form: Form) -> None:
        keys = translate_now(
            "Drag the picture to turn it, or press {key} and an arrow. Scroll, + and − zoom.",
            key=control_key(),
        )
        form.add(plain_label(keys, "muted"))
        for name in ("turn", "tilt", "zoom"):
            form.add(NumberSlider(self.editor, f"view.camera.{name}"))

    def _hold_still(self) -> None:
        """The surface stands on the map's box, which must not fit itself anew under the mouse."""
        frame = self.editor.frame()
        if frame and self.apply() and self.editor.view.box is None and len(frame.result.names) > 1:
            plane = plane_in_view(frame.result, frame.view, frame.step)
            self.editor.change({"view.box": frame.result.box(frame.view, plane)})


def add_solid_controls(form: Form) -> None:
    controls = SolidControls(form.editor)
    form.add(controls, when=controls.apply)


def touch_solid(editor: Editor, touch: PointerEvent) -> tuple[float, float] | None:
    """Turn or zoom the camera. If the touch moves the start, give its new place on the plane."""
    camera, (across, down) = editor.view.camera, touch.pixels
    if touch.moves_start:
        if frame := editor.frame():
            relief = relief_in_view(frame.result, frame.view, frame.step)
            if (place := frame.view.camera.pick(relief, touch.point)) is not None:
                return float(place[0]), float(place[1])
    elif touch.action == "drag":
        turned = camera.orbited(-DEGREES_PER_PIXEL * across, DEGREES_PER_PIXEL * down)
        editor.drag({"view.camera": turned})
    elif touch.action == "wheel":
        editor.drag({"view.camera": camera.zoomed(ZOOM_PER_NOTCH ** (down / WHEEL_NOTCH))})
    return None
