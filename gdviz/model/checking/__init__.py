"""Checking a path that someone computed against a run."""

from gdviz.model.checking.comparison import Comparison, compare
from gdviz.model.checking.iterates import read_iterates

__all__ = ["Comparison", "compare", "read_iterates"]
