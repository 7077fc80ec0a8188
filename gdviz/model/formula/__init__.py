"""The formula language: typed text to exact expressions, derivatives and LaTeX."""

from gdviz.model.formula.calculus import derivative
from gdviz.model.formula.formula import Formula, gradient_latex, parse, parse_function
from gdviz.model.formula.hints import likely_meaning
from gdviz.model.formula.names import name_latex, name_text, symbol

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
