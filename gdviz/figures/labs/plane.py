"""What the Surface lab's pictures all say about the plane in view."""

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import number, point, tr
from gdviz.model.formula import name_text
from gdviz.model.labs.function import FunctionResult
from gdviz.render.marks import Mark, Note


def axis_names(result: FunctionResult, plane: Slice) -> tuple[str, str]:
    across, up = (name_text(result.names[axis]) for axis in plane.axes)
    return across, up


def slice_note(result: FunctionResult, plane: Slice) -> list[Mark]:
    """Where the other variables are held, if there are any."""
    held = [
        f"{name_text(name)} = {number(plane.through[axis])}"
        for axis, name in enumerate(result.names)
        if axis not in plane.axes
    ]
    values = ", ".join(held[:3] + ["…"] * (len(held) > 3))
    return [Note(tr("Slice at {values}; the path is a projection.", values=values))] if held else []


def point_text(result: FunctionResult, plane: Slice, at: Floats) -> str:
    full, (across, up) = plane.embed(at[None])[0], axis_names(result, plane)
    value, gradient = result.objective.value(full), result.objective.gradient(full)
    place = f"{across} = {number(at[0])}    {up} = {number(at[1])}"
    if np.isnan(value):
        return tr("{place}    f is not defined here", place=place)
    return f"{place}    f = {number(value)}    ∇f = {point(gradient)}"
