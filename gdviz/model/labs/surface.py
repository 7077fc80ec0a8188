"""The Surface lab: a function of two variables, or a slice through one of more."""

from dataclasses import dataclass

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import setting
from gdviz.model.labs.base import Lab
from gdviz.model.labs.function import FunctionScene, FunctionView, solve
from gdviz.model.labs.landscape import LandscapeView


@dataclass(frozen=True)
class SurfaceView(LandscapeView, FunctionView):
    field: bool = setting(
        True, tr("Show the arrow field"), tr("The way that a step goes from each point.")
    )


LAB = Lab(FunctionScene, SurfaceView, solve)
