"""The Surface lab's function as a landscape to walk round."""

from collections.abc import Iterator

from gdviz.figures.figure import Frame
from gdviz.figures.labs.function import runs_legend
from gdviz.figures.labs.plane import axis_names, point_text, slice_note
from gdviz.figures.paths import run_styles, start_handle
from gdviz.figures.solid.on_surface import SurfaceTrail, TangentPlane, standing
from gdviz.figures.solid.stage import Floor, Walls
from gdviz.figures.solid.surface import Solid
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.labs.function import FunctionResult
from gdviz.model.labs.surface import SurfaceView, relief_in_view
from gdviz.render.chart import Chart
from gdviz.render.marks import Mark, Note
from gdviz.render.raster import prepare

# The part of the camera's picture that holds the whole stage, from any side.
PICTURE = (-1.7, 1.7, -1.76, 1.56)
MOST_PROMINENT = 3


def surface_3d(frame: Frame[FunctionResult, SurfaceView]) -> list[Chart]:
    result, view = frame.result, frame.view
    relief, camera = relief_in_view(result, view, frame.step), view.camera
    solid = Solid(relief, camera)
    across, up = axis_names(result, relief.plane)
    field = view.field * (1 if result.scene.ascend else -1)
    backdrop: list[Mark] = [Walls(solid, (across, up, "f"))]
    marks: list[Mark] = slice_note(result, relief.plane)
    if frame.ask(prepare):
        backdrop += [Floor(solid, field), solid]
        marks[:0] = _runs(frame, solid)
    else:
        marks.append(Note(tr("Getting ready…"), (0.5, 0.5)))

    def probe(at: Floats) -> str:
        place = camera.pick(relief, (at[0], at[1]))
        return "" if place is None else point_text(result, relief.plane, place)

    return [
        Chart(
            PICTURE,
            backdrop=tuple(backdrop),
            marks=marks,
            legend=runs_legend(frame),
            equal=True,
            axes=False,
            name="solid",
            orbits=True,
            probe=probe,
        )
    ]


def _runs(frame: Frame[FunctionResult, SurfaceView], solid: Solid) -> Iterator[Mark]:
    runs, focus = frame.result.runs, frame.focus
    styles = run_styles(frame)
    if frame.view.tangent and focus in styles:
        yield TangentPlane(solid, standing(solid.relief, runs[focus], frame.position))
    start = standing(solid.relief, runs[0], 0)
    yield start_handle(solid.camera.project(start[None])[:, :2], frame.theme)
    for index, style in styles.items():
        prominent = index == focus or len(styles) <= MOST_PROMINENT
        yield SurfaceTrail(solid, runs[index], frame.position, style, prominent)
