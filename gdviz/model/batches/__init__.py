"""Drawing minibatches, and the theory of the estimates that they give."""

from gdviz.model.batches.cost import Cost, Workload, byte_size
from gdviz.model.batches.experiment import Experiment, VarianceCurve, experiment, variance_curves
from gdviz.model.batches.samplers import SAMPLERS, Batching, draw_batches
from gdviz.model.batches.theory import Population, batch_moments

__all__ = [
    "SAMPLERS",
    "Batching",
    "Cost",
    "Experiment",
    "Population",
    "VarianceCurve",
    "Workload",
    "batch_moments",
    "byte_size",
    "draw_batches",
    "experiment",
    "variance_curves",
]
