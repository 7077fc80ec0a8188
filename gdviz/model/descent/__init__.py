"""Descent on any objective, by any optimizer, with a verdict on how it ended."""

from gdviz.model.descent.catalogue import OPTIMIZERS
from gdviz.model.descent.details import Line, StepDetails, step_details
from gdviz.model.descent.many import Many, descend_many
from gdviz.model.descent.method import Limits, Method
from gdviz.model.descent.objective import Objective
from gdviz.model.descent.optimizer import Optimizer
from gdviz.model.descent.quadratic import Quadratic
from gdviz.model.descent.run import Run, descend
from gdviz.model.descent.schedules import SCHEDULES, rate_factors
from gdviz.model.descent.status import STATUSES

__all__ = [
    "OPTIMIZERS",
    "SCHEDULES",
    "STATUSES",
    "Limits",
    "Line",
    "Many",
    "Method",
    "Objective",
    "Optimizer",
    "Quadratic",
    "Run",
    "StepDetails",
    "descend",
    "descend_many",
    "rate_factors",
    "step_details",
]
