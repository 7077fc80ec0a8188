"""Any objective on a plane as a 3D surface to walk round, with a race's paths on it."""

from collections.abc import Iterator

from gdviz.figures.figure import Figure
from gdviz.figures.landscape import LandscapeFrame, has_plane, plane_note
from gdviz.figures.paths import run_styles, runs_legend, start_handle
from gdviz.figures.solid.on_surface import SurfaceTrail, TangentPlane, standing
from gdviz.figures.solid.stage import Floor, Walls
from gdviz.figures.solid.surface import Solid
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.labs.landscape import relief_in_view
from gdviz.render.chart import Chart
from gdviz.render.marks import Mark, Note
from gdviz.render.raster import prepare

# The part of the camera's picture that holds the whole stage, from any side.
PICTURE = (-1.7, 1.7, -1.76, 1.56)
ON_COMPACT_PAGE = (-1.7, 1.7, -2.0, 1.56)
MOST_PROMINENT = 3


def solid_charts(frame: LandscapeFrame, arrows: bool = False) -> list[Chart]:
    """With `arrows`, the floor shows the way that a step goes from each place."""
    result, view = frame.result, frame.view
    relief, camera = relief_in_view(result, view, frame.step), view.camera
    solid = Solid(relief, camera)
    across, up = result.axis_symbols(relief.plane)
    field = arrows * (1 if result.runs[0].ascend else -1)
    backdrop: list[Mark] = [Walls(solid, (across, up, result.symbol))]
    marks: list[Mark] = plane_note(result, relief.plane)
    if frame.ask(prepare):
        backdrop += [Floor(solid, field), solid]
        marks[:0] = _runs(frame, solid)
    else:
        marks.append(Note(tr("Getting ready…"), (0.5, 0.5)))

    def probe(at: Floats) -> str:
        place = camera.pick(relief, (at[0], at[1]))
        return "" if place is None else result.place_text(relief.plane, place)

    return [
        Chart(
            # On a compact page, the axes' numbers take a larger share of the picture.
            ON_COMPACT_PAGE if frame.theme.compact else PICTURE,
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


def _runs(frame: LandscapeFrame, solid: Solid) -> Iterator[Mark]:
    runs, focus = frame.result.shown_runs, frame.focus
    styles = run_styles(frame)
    if frame.view.tangent and focus in styles:
        yield TangentPlane(solid, standing(solid.relief, runs[focus], frame.position))
    start = standing(solid.relief, runs[0], 0)
    yield start_handle(solid.camera.project(start[None])[:, :2], frame.theme)
    for index, style in styles.items():
        prominent = index == focus or len(styles) <= MOST_PROMINENT
        yield SurfaceTrail(solid, runs[index], frame.position, style, prominent)


SOLID = Figure("3d", tr("3D"), solid_charts, main=True, applies=has_plane)
