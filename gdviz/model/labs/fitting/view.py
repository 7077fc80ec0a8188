"""How a fit is looked at, and how that follows a change of scene."""

from dataclasses import dataclass
from typing import Any

from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import setting
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.landscape import LandscapeView


@dataclass(frozen=True)
class FittingView(LandscapeView):
    """`box` frames the loss, in the result's `units`, and `data_box` the data."""

    data_box: Box | None = None
    pair: tuple[int, int] = (0, 1)  # the two numeric features that a decision map is drawn along
    residuals: bool = setting(
        True, tr("Show the residuals"), tr("A line from each point to the model's prediction.")
    )
    equal: bool = setting(
        True,
        tr("Equal axis scales"),
        tr("With equal scales, the contours show the shape that descent really meets."),
    )
    swept: str = setting(
        "degree",
        tr("Plot against"),
        tr("The setting along the horizontal axis. Moving a setting's slider picks it too."),
        choices={"degree": tr("Degree"), "l2": tr("L2 penalty"), "l1": tr("L1 penalty")},
    )
    penalty_apart: bool = setting(
        True,
        tr("Draw the penalty apart"),
        tr("Show the loss alone and the penalty's shape, in place of the contours of their sum."),
    )
    directions: str = setting(
        "principal",
        tr("Plane"),
        tr("The two directions along which the loss is drawn, through the end of the run."),
        choices={"principal": tr("Principal directions"), "random": tr("Random directions")},
    )
    plane_seed: int = setting(
        0, tr("Seed"), tr("The same seed gives the same random directions."), least=0
    )
    plane_in_3d: bool = setting(
        False, tr("In 3D"), tr("Show the plane's loss as a surface, which a drag turns.")
    )


def scene_changes(before: FittingScene, after: FittingScene) -> dict[str, Any]:
    """The changes to a document for a new scene. Pictures whose axes change fit themselves anew."""
    old, new = before.problem, after.problem
    changes: dict[str, Any] = {"scene": after}
    other_data = not after.source.same_as(before.source) or old.target != new.target
    if other_data or old.definition.inputs != new.definition.inputs:
        changes |= {"view.data_box": None, "view.box": None, "title": "", "note": ""}
    if old.definition is not new.definition or old.standardised != new.standardised:
        changes["view.box"] = None
    return changes
