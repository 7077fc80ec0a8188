"""A classifier's rows: a colour and a shape for each class, and a ring round each mistake."""

from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import Message, tr
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.class_points import ClassScatter
from gdviz.render.chart import Legend
from gdviz.render.marks import Dots, Mark, Note, UnseenHandle
from gdviz.render.theme import Style, Theme

# Blue and orange come first, as the pair that is easiest to tell apart.
_COLOUR_ORDER = (1, 0, 2, 3, 4, 5, 7, 6)
_SHAPES = ("o", "t1", "s", "d", "t", "p", "+")
MOST_KEYS = 10


def class_style(theme: Theme, position: int) -> Style:
    """There are eight colours and seven shapes, so no two classes look alike."""
    colour = theme.runs[_COLOUR_ORDER[position % len(_COLOUR_ORDER)]]
    return Style(colour, 0, shape=_SHAPES[position % len(_SHAPES)], size=10)


def class_name(problem: FitProblem, position: int) -> str:
    """A word stands alone, and a number follows the target's name, as in "class 1"."""
    assert problem.classes
    label = problem.classes.labels[position]
    if any(map(str.isalpha, label)):
        return Message("{label}", {"label": label})
    return Message("{target} {label}", {"target": problem.target, "label": label})


def class_points(scatter: ClassScatter, coefficients: Floats, theme: Theme) -> list[Mark]:
    """The rows, with the mistakes ringed. The user can grab them by the handle "point"."""
    problem, rows = scatter.problem, scatter.drawn_rows
    points, ring = scatter.points(coefficients, rows), _ring(theme, _size(problem))
    wrong = Dots(points[scatter.misclassified(coefficients, rows)], ring)
    marks = [wrong, *class_dots(scatter, coefficients, rows, theme)]
    if scatter.editable:
        return [*marks, UnseenHandle("point", points, ring)]
    note = tr(
        "A sample of {shown:,} of the {rows:,} rows", shown=len(rows), rows=problem.table.rows
    )
    return [*marks, Note(note, (1, 0))]


def class_dots(scatter: ClassScatter, coefficients: Floats, rows: Ints, theme: Theme) -> list[Mark]:
    """Some rows in the styles of their classes. Those that are held out are hollow."""
    points, actual = scatter.points(coefficients, rows), scatter.actual(rows)
    held_out, size = np.isin(rows, scatter.problem.validation_rows), _size(scatter.problem)
    marks: list[Mark] = []
    for position in range(len(scatter.classes.labels)):
        style, own = replace(class_style(theme, position), size=size), actual == position
        marks.append(Dots(points[own & ~held_out], style))
        if held_out.any():
            marks.append(Dots(points[own & held_out], replace(style, width=1.4, hollow=True)))
    return marks


def _size(problem: FitProblem) -> float:
    rows = problem.table.rows
    return 11 if rows <= 60 else 8 if rows <= 400 else 6 if rows <= 1200 else 4.5


def class_legend(problem: FitProblem, theme: Theme) -> Legend:
    assert problem.classes
    listed = range(min(len(problem.classes.labels), MOST_KEYS))
    keys = [(class_name(problem, each), class_style(theme, each)) for each in listed]
    keys.append((tr("misclassified"), _ring(theme, 11)))
    if problem.validation:
        keys.append((tr("held out"), replace(class_style(theme, 0), width=1.4, hollow=True)))
    return tuple(keys)


def _ring(theme: Theme, size: float) -> Style:
    return Style(theme.ink, 1.5 if size > 6 else 1.0, shape="o", size=1.7 * size, hollow=True)
