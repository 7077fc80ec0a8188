"""Descent on any objective, by any optimizer, with a verdict on how it ended."""

from gdviz.model.descent.objective import Objective

__all__ = ["Objective"]
