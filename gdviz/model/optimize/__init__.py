"""Descent on any objective, by any optimizer, with a verdict on how it ended."""

from gdviz.model.optimize.catalogue import OPTIMIZERS
from gdviz.model.optimize.details import StepDetails, WorkedEquation, step_details
from gdviz.model.optimize.ensemble import Ensemble, descend_many
from gdviz.model.optimize.method import Limits, Method
from gdviz.model.optimize.optimizer import Optimizer
from gdviz.model.optimize.run import Run, descend
from gdviz.model.optimize.schedules import SCHEDULES, rate_factors
from gdviz.model.optimize.verdict.status import STATUSES

__all__ = [
    "OPTIMIZERS",
    "SCHEDULES",
    "STATUSES",
    "Ensemble",
    "Limits",
    "Method",
    "Optimizer",
    "Run",
    "StepDetails",
    "WorkedEquation",
    "descend",
    "descend_many",
    "rate_factors",
    "step_details",
]
