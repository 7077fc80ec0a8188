"""How three optimizers find a step: trial points, a simplex, and a local quadratic."""

import itertools
from dataclasses import replace

import numpy as np

from gdviz.figures.steps.card import Entry
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.model.analysis.steps.anatomy import (
    local_parabola,
    local_quadratic,
    parabola_vertex,
    simplices,
)
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.render.marks import Area, Dots, Label, Line
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, DOTTED, Style

PAST_SIMPLICES = 80
MOST_PAST_EDGES = 600
# In pixels.
LABEL_ROOM = 22
LEAST_QUADRATIC = 70


def trial_points(stage: Stage) -> Sketch:
    """A line search's trials, numbered in order. The last is the one that it takes."""
    if stage.details.trials is None:
        return
    places, theme = stage.places(stage.details.trials), stage.viewport.theme
    refused = Style(theme.ink, shape="x", size=12)
    taken = Style(stage.style.colour, 2.0, shape="o", size=14, hollow=True)
    if stage.axes:
        yield Line([stage.here, places[0]], Style(theme.ink, 1.4, DOTTED))
    yield Dots(places[:-1], refused)
    yield Entry(tr("trials refused"), str(len(places) - 1), refused)
    yield Dots(places[-1], taken)
    yield Entry(tr("the trial taken"), style=taken)
    for order, (place, nearer) in enumerate(itertools.pairwise([*places, stage.here]), 1):
        if stage.pixels_in(place - nearer) > LABEL_ROOM:
            yield Label(place, str(order), offset=(12, -9))


def simplex(stage: Stage) -> Sketch:
    """Nelder–Mead's simplex, the earlier ones faintly, and the next one dashed."""
    size, step, colour = len(stage.names), stage.details.step, stage.style.colour
    past = min(PAST_SIMPLICES, MOST_PAST_EDGES // size**2) if stage.axes else 0
    shapes = simplices(stage.run, step, past + 1)
    now, following = Style(colour, 2.0), Style(stage.viewport.theme.ink, 1.3, DASHED)
    corners = stage.places(shapes[-1])
    if size == 2:
        yield Area(corners, replace(now, opacity=0.22))
    yield Line(_edges(stage, shapes[:-1]), now.faint())
    yield Line(_edges(stage, simplices(stage.run, step + 1, 1)), following)
    yield Line(_edges(stage, shapes[-1:]), now)
    yield Dots(corners, Style(colour, 1.6, shape="o", size=8, hollow=True))
    yield Entry(tr("the simplex"), style=now)
    yield Entry(tr("the next simplex"), style=following)


def _edges(stage: Stage, shapes: Floats) -> Floats:
    _, corners, size = shapes.shape
    ends = (shapes[:, each].reshape(-1, size) for each in np.triu_indices(corners, 1))
    return separate(*map(stage.places, ends))


def quadratic(stage: Stage) -> Sketch:
    """The quadratic that matches f at the point. Newton's step goes to where it is level."""
    colour, details = stage.colour(5), stage.details
    line, level = Style(colour, 1.6), Style(colour, shape="+", size=14)
    key = Entry(tr("the local quadratic"), style=line)
    if stage.axes:
        found = local_quadratic(details, stage.axes, LEAST_QUADRATIC * stage.per_pixel.min())
        if not found:
            yield Entry(tr("the Hessian is singular here"))
            return
        yield from (key, Line(found.contours, line), Dots(found.centre, level))
    else:
        vertex, least = parabola_vertex(details), 2 * LEAST_QUADRATIC * stage.per_pixel[0]
        away = abs(vertex[0] - details.point[0])
        reach = np.clip(np.nan_to_num(2.4 * away), least, 20 * least)
        yield from (key, Line(local_parabola(details, reach), line))
        if not np.isfinite(away):
            return
        landing = stage.places(np.array([vertex[:1]]))[0]
        yield from (Line([vertex, landing], replace(line, dash=DOTTED)), Dots(vertex, level))
    yield Entry(tr("where it is level"), style=level)


SKETCHES = {"line-search": trial_points, "nelder-mead": simplex, "newton": quadratic}
