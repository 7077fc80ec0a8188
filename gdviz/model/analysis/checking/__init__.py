"""Checking a path that someone computed against a run.

`iterates` finds the tables of numbers in printed text, `readings` the ways to take a path from
each, and `causes` the slip whose simulation gives that path. `comparison` picks among them.
"""

from gdviz.model.analysis.checking.comparison import Comparison, compare

__all__ = ["Comparison", "compare"]
