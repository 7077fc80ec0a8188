"""The Surface lab: a function of two variables, or a slice through one of more."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.analysis.solid.relief import Relief, relief_of
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, box_around, squared
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import setting
from gdviz.model.labs.base import Lab, Result, View
from gdviz.model.labs.function import FunctionResult, FunctionScene, FunctionView, solve


@dataclass(frozen=True)
class PlaneView(View):
    """A view along two of a result's coordinates."""

    axes: tuple[int, int] = setting((0, 1), tr("Axes"), tr("The two coordinates to look along."))

    def plane(self, dimension: int) -> tuple[int, int]:
        """`axes`, if they are two different coordinates of so many; otherwise the first two."""
        across, up = self.axes
        fits = across != up and min(across, up) >= 0 and max(across, up) < dimension
        return self.axes if fits else (0, 1)


@dataclass(frozen=True)
class SurfaceView(PlaneView, FunctionView):
    field: bool = setting(
        True, tr("Show the arrow field"), tr("The way that a step goes from each point.")
    )
    equal: bool = setting(
        True, tr("Equal axis scales"), tr("With equal scales, right angles look right.")
    )
    camera: Camera = dataclasses.field(default_factory=Camera)
    tangent: bool = setting(
        True,
        tr("Show the tangent plane"),
        tr("The flat plane that touches the surface at the current point. Its tilt is ∇f."),
    )


def current_point(result: Result, view: View, step: int) -> Floats:
    """Where the run in focus stands, or last stood before it overflowed."""
    run = result.runs[result.focus(view)]
    step = min(step, run.steps)
    return np.asarray(run.path[step if np.isfinite(run.path[step]).all() else step - 1])


def box_in_view(result: FunctionResult, view: SurfaceView) -> Box:
    return view.box or box_around(result.landmarks[:, view.plane(len(result.names))])


def relief_in_view(result: FunctionResult, view: SurfaceView, step: int) -> Relief:
    """The surface through the current point, tall enough to hold the runs' two ends."""
    axes, box = view.plane(len(result.names)), box_in_view(result, view)
    plane = Slice.at(result.objective, axes, current_point(result, view, step))
    ends = [run.path[-1] for run in result.runs if run.status == "converged"]
    visits = np.array([result.scene.start, *ends])[:, axes]
    return relief_of(plane, squared(box) if view.equal else box, result.scene.ascend, visits)


LAB = Lab(FunctionScene, SurfaceView, solve)
