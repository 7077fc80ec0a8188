"""A race seen on its objective's landscape: what contours, 3D and slices need of a lab.

A lab has those figures once its view and result derive from the two classes here.
"""

from dataclasses import dataclass, field

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.analysis.solid.relief import Relief, relief_of
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, box_around, squared
from gdviz.model.base.messages import number, point, tr
from gdviz.model.base.settings import setting
from gdviz.model.formula import name_text
from gdviz.model.labs.race import RaceResult, RaceView
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run

MOST_HELD_LISTED = 3


@dataclass(frozen=True)
class LandscapeView(RaceView):
    axes: tuple[int, int] = setting((0, 1), tr("Axes"), tr("The two coordinates to look along."))
    equal: bool = setting(
        True, tr("Equal axis scales"), tr("With equal scales, right angles look right.")
    )
    camera: Camera = field(default_factory=Camera)
    tangent: bool = setting(
        True,
        tr("Show the tangent plane"),
        tr("The flat plane that touches the surface at the current point. Its tilt is ∇f."),
    )

    def plane(self, dimension: int) -> tuple[int, int]:
        """`axes`, if they are two different coordinates of so many; otherwise the first two."""
        return two_of(dimension, self.axes)


def two_of(count: int, pair: tuple[int, int]) -> tuple[int, int]:
    """`pair`, if it is two different places among so many; otherwise the first two."""
    return pair if pair[0] != pair[1] and min(pair) >= 0 and max(pair) < count else (0, 1)


@dataclass(frozen=True, eq=False)
class LandscapeResult(RaceResult):
    """A subclass gives `landmarks`. The rest suits an objective that is drawn in its own units.

    To look along other directions than two coordinates, override `plane` and `axis_labels`.
    """

    @property
    def landscape(self) -> Objective:
        """The objective as it is drawn."""
        return self.objective

    @property
    def shown_runs(self) -> tuple[Run, ...]:
        """The runs in the coordinates of `landscape`."""
        return self.runs

    @property
    def landmarks(self) -> Floats:
        """Points (n, d) of the landscape that a picture should take in."""
        raise NotImplementedError

    @property
    def symbol(self) -> str:
        """The objective's letter in formulas."""
        return "f"

    @property
    def height_label(self) -> str:
        return self.symbol

    def plane(self, view: LandscapeView, through: Floats) -> Slice:
        """The plane to draw when the run in focus stands at `through`; in one dimension, a line."""
        count = len(self.names)
        return Slice.at(self.landscape, view.plane(count) if count > 1 else (0,), through)

    def axis_labels(self, plane: Slice) -> tuple[str, ...]:
        """What the plane's two directions are called."""
        return tuple(name_text(self.names[axis]) for axis in plane.axes)

    def axis_symbols(self, plane: Slice) -> tuple[str, ...]:
        """`axis_labels`, short enough to go in a formula."""
        return self.axis_labels(plane)

    def equal_scales(self, view: LandscapeView) -> bool:
        return view.equal

    def box(self, view: LandscapeView, plane: Slice) -> Box:
        """The part of the plane that is on show."""
        return view.box or box_around(plane.project(self.landmarks))

    def plane_note(self, plane: Slice) -> str:
        """What the picture leaves out, where the objective has more than two dimensions."""
        if len(self.names) <= 2:
            return ""
        if not plane.axes:
            return tr("The path is a projection.")
        others = [axis for axis in range(len(self.names)) if axis not in plane.axes]
        held = [
            f"{name_text(self.names[axis])} = {number(plane.origin[axis])}"
            for axis in others[:MOST_HELD_LISTED]
        ]
        values = ", ".join(held + ["…"] * (len(others) > len(held)))
        return tr("Slice at {values}; the path is a projection.", values=values)

    def place_text(self, plane: Slice, place: Floats) -> str:
        """What to say of the place under the pointer."""
        full, (across, up) = plane.embed(place[None])[0], self.axis_symbols(plane)
        value, gradient = self.landscape.value(full), self.landscape.slopes(full[None])[0]
        text = f"{across} = {number(place[0])}    {up} = {number(place[1])}"
        if np.isnan(value):
            return tr("{place}    f is not defined here", place=text)
        return f"{text}    {self.symbol} = {number(value)}    ∇{self.symbol} = {point(gradient)}"


def current_point(result: LandscapeResult, view: RaceView, step: int) -> Floats:
    """Where on the landscape the run in focus stands, or last stood before it overflowed."""
    run = result.shown_runs[result.focus(view)]
    step = min(step, run.steps)
    return np.asarray(run.path[step if np.isfinite(run.path[step]).all() else step - 1])


def plane_in_view(result: LandscapeResult, view: LandscapeView, step: int) -> Slice:
    return result.plane(view, current_point(result, view, step))


def relief_in_view(result: LandscapeResult, view: LandscapeView, step: int) -> Relief:
    """The 3D surface over the plane in view, tall enough to hold the runs' two ends."""
    plane, runs = plane_in_view(result, view, step), result.shown_runs
    box = result.box(view, plane)
    ends = [run.path[-1] for run in runs if run.status == "converged"]
    visits = plane.project(np.array([runs[0].path[0], *ends]))
    floor = squared(box) if result.equal_scales(view) else box
    return relief_of(plane, floor, runs[0].ascend, visits)
