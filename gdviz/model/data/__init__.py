"""Regression on a table: by descent, with or without minibatches, and exactly."""

from gdviz.model.data.design import sample_rows
from gdviz.model.data.diagnosis import Cure
from gdviz.model.data.fitting import Fit, Setup, fit, full_batch
from gdviz.model.data.losses import LOSSES
from gdviz.model.data.problem import Plan, Problem, select_for
from gdviz.model.data.regression import Regression
from gdviz.model.data.samples import Generator
from gdviz.model.data.stochastic import (
    BatchStep,
    Crowd,
    batch_step,
    many_runs,
    recent_draws,
)
from gdviz.model.data.units import Units

__all__ = [
    "LOSSES",
    "BatchStep",
    "Crowd",
    "Cure",
    "Fit",
    "Generator",
    "Plan",
    "Problem",
    "Regression",
    "Setup",
    "Units",
    "batch_step",
    "fit",
    "full_batch",
    "many_runs",
    "recent_draws",
    "sample_rows",
    "select_for",
]
