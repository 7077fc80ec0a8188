"""The formula language: typed text to exact expressions, derivatives and LaTeX.

`formula.parse` runs the stages in order. `spelling` normalises the text, `parsing` makes a syntax
tree of it, `symbolic` turns the tree into sympy, and `printing` shows either. No text is ever run
as code.
"""

from gdviz.model.formula.formula import Formula, gradient_latex, parse, parse_function
from gdviz.model.formula.hints import likely_meaning
from gdviz.model.formula.names import name_latex, name_text, symbol
from gdviz.model.formula.symbolic.calculus import derivative

__all__ = [
    "Formula",
    "derivative",
    "gradient_latex",
    "likely_meaning",
    "name_latex",
    "name_text",
    "parse",
    "parse_function",
    "symbol",
]
