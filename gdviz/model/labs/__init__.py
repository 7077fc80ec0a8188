"""The labs. Each has a module of its name here, in `plots.labs` and in `ui.labs`."""

import importlib
from typing import TYPE_CHECKING

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import unknown

if TYPE_CHECKING:
    from gdviz.model.labs.base import Lab

LAB_TITLES = {
    "curve": tr("Curve"),
    "surface": tr("Surface"),
    "conditioning": tr("Conditioning"),
    "regression": tr("Regression"),
    "classification": tr("Classification"),
    "minibatch": tr("Minibatch"),
    "network": tr("Network"),
}


def lab_named(name: str) -> "Lab":
    """A lab, loaded when it is first wanted."""
    if name not in LAB_TITLES:
        raise unknown(tr("There is no lab “{name}”.", name=name), name, LAB_TITLES)
    lab: Lab = importlib.import_module(f"{__name__}.{name}").LAB
    return lab
