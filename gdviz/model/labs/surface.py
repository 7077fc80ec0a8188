"""The Surface lab: a function of two variables, or a slice through one of more."""

from dataclasses import dataclass

from gdviz.model.labs.base import Lab, View
from gdviz.model.labs.function import FunctionScene, FunctionView, solve
from gdviz.model.messages import tr
from gdviz.model.settings import setting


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


LAB = Lab(FunctionScene, SurfaceView, solve)
