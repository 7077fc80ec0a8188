"""How optimizers find a step: trial points, a simplex, a local quadratic, a trust region."""

from dataclasses import replace

import numpy as np

from gdviz.figures.steps.card import Entry
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.model.analysis.steps.anatomy import (
    circles,
    local_parabola,
    local_quadratic,
    parabola_vertex,
    simplices,
    trust_radii,
)
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import number, tr
from gdviz.model.optimize.searches.trust_region import RADIUS_USED
from gdviz.render.marks import Area, Dots, Label, Line, Rule, block
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, DOTTED, Style, Theme

PAST_SIMPLICES = 80
MOST_PAST_EDGES = 600
PAST_REGIONS = 6
# In pixels.
LABEL_ROOM = 22
LEAST_QUADRATIC = 70


def trial_styles(theme: Theme, run: Style) -> tuple[Style, Style]:
    """The markers of a refused trial and of the one taken."""
    taken = Style(run.colour, 2.0, shape="o", size=14, hollow=True)
    return Style(theme.ink, shape="x", size=12), taken


def trial_points(stage: Stage) -> Sketch:
    """A line search's trials, numbered in order. The last is the one that it takes."""
    if stage.details.trials is None:
        return
    places, theme = stage.places(stage.details.trials), stage.viewport.theme
    refused, taken = trial_styles(theme, stage.style)
    if stage.axes:
        yield Line(
            [stage.here, *places[[np.abs(places - stage.here).sum(axis=1).argmax()]]],
            Style(theme.ink, 1.4, DOTTED),
        )
    # An exact search ends with many trials on one spot.
    yield Dots(places[np.hypot(*((places - places[-1]) / stage.per_pixel).T) > 7], refused)
    yield Entry(tr("trials refused"), str(len(places) - 1), refused)
    yield Dots(places[-1], taken)
    yield Entry(tr("the trial taken"), style=taken)
    numbered = [stage.here]
    for order, place in reversed([*enumerate(places, 1)]):
        if all(stage.pixels_in(place - other) > LABEL_ROOM for other in numbered):
            numbered.append(place)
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


def trust_region(stage: Stage) -> Sketch:
    """The region of this step, any larger ones that it refused, and the last few faintly."""
    run, step, theme = stage.run, stage.details.step, stage.viewport.theme
    radii, now = trust_radii(run, step), Style(stage.colour(5), 2.0)
    refused, first = Style(theme.ink, 1.3, DASHED), max(step - PAST_REGIONS, 0)
    if stage.axes:
        past = circles(
            stage.places(run.path[first:step]), run.memory[first + 1 : step + 1, RADIUS_USED]
        )
        outline = circles(stage.here[None], radii[-1:])[:-1]
        yield from (Line(past, now.faint()), Area(outline, replace(now, opacity=0.14)))
        yield from (Line(circles(stage.here[None], radii[:-1]), refused), Line(outline, now))
    else:
        x, (low, high) = stage.here[0], stage.viewport.box[2:]
        yield block((x - radii[-1], x + radii[-1], low, high), replace(now, opacity=0.12))
        yield from (Rule(0, edge, refused) for edge in (*x - radii[:-1], *x + radii[:-1]))
        yield Line(local_parabola(stage.details, radii[-1]), now)
    yield Entry(tr("the trusted radius Δ"), number(radii[-1], 3), now)
    if len(radii) > 1:
        yield Entry(tr("trials refused"), str(len(radii) - 1), refused)


SKETCHES = {
    "line-search": trial_points,
    "coordinate": trial_points,
    "trust-region": trust_region,
    "nelder-mead": simplex,
    "newton": quadratic,
}
