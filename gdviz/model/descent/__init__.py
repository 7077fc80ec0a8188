"""Descent on any objective, by any optimizer, with a verdict on how it ended."""

from gdviz.model.descent.objective import Objective
from gdviz.model.descent.quadratic import Quadratic

__all__ = ["Objective", "Quadratic"]
