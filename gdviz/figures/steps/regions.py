"""How each handling takes a step, and how the constraints balance the slope at the end."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gdviz.figures.steps.card import Entry
from gdviz.figures.steps.sketch import Sketch, Stage
from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.regions import level_line, settled_places, walled_at
from gdviz.model.base.messages import number, tr
from gdviz.model.constraints.region import region_of
from gdviz.model.optimize import Run
from gdviz.model.optimize.searches.frank_wolfe import CORNER, GAP
from gdviz.render.marks import Arrows, Dots, Label, Line
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, DOTTED, Style

PAST_STEPS = 25
MOST_LISTED = 6
LONGEST_LABEL = 34
# In pixels.
ARROW = 110
LABEL_ROOM = 34


def has_arrived(run: Run, step: int) -> bool:
    return run.status == "converged" and step >= run.steps


def region_sketchers(
    run: Run, step: int, shows_search: bool, predicting: bool
) -> list[Callable[[Stage], Sketch]]:
    """What to draw about a run's constraints at a step."""
    if not region_of(run.objective):
        return []
    arrived, handling = has_arrived(run, step), run.method.handling
    chosen: list[Callable[[Stage], Sketch]] = [balance] if arrived else []
    if not (shows_search and run.steps):
        return chosen
    if handling == "projection":
        return [*chosen, past_falls] if arrived else [free_step, past_falls]
    if handling == "frank-wolfe":
        return chosen or [linear_model]
    if arrived:
        return [*chosen, optima]
    return [present_mu] if predicting else [present_mu, optima]


def free_step(stage: Stage) -> Sketch:
    """Where the rule's step leads, and its fall back onto the region."""
    lines = [line for line in stage.details.lines if line.name == "x"]
    if not lines or stage.details.move is None:
        return
    free, landing = stage.places(
        np.array([lines[-1].values, stage.run.path[stage.details.step + 1]])
    )
    step, fall = Style(stage.colour(5), 2.0), Style(stage.viewport.theme.ink, 1.6, DOTTED)
    yield from (Arrows(stage.here, free, step), Entry(tr("the free step"), style=step))
    yield from (Line([free, landing], fall), Entry(tr("back onto the region"), style=fall))
    yield Dots(free, replace(step, shape="o", size=9, hollow=True))


def past_falls(stage: Stage) -> Sketch:
    """The same, faintly, for the first steps of plain descent that left the region."""
    run, last = stage.run, min(stage.details.step + 1, stage.run.steps, 2000)
    if run.method.optimizer != "gd" or not stage.axes:
        return
    moves = run.rates[:last, None] * run.gradients[:last] * (1 if run.ascend else -1)
    here, free, landing = map(
        stage.places, (run.path[:last], run.path[:last] + moves, run.path[1 : last + 1])
    )
    falls, gains = (np.hypot(*((each - landing) / stage.per_pixel).T) for each in (free, here))
    shown = np.flatnonzero((falls > 2) & (gains > 4))[:PAST_STEPS]
    yield Line(separate(here[shown], free[shown]), Style(stage.colour(5), 1.1, opacity=0.6))
    yield Line(separate(free[shown], landing[shown]), Style(stage.viewport.theme.ink, 1.1, DOTTED))


def linear_model(stage: Stage) -> Sketch:
    """Frank–Wolfe's tangent plane, by its level lines through the point and the corner."""
    details, memory = stage.details, stage.run.memory[stage.details.step]
    corner, colour = stage.places(memory[None, CORNER:])[0], stage.colour(5)
    model, picked = Style(colour, 1.6), Style(colour, 2.0, shape="d", size=15, hollow=True)
    gap = Style(stage.viewport.theme.ink, 1.6, DASHED)
    if stage.axes:
        along = stage.seen(details.gradient)[::-1] * (1, -1)
        along = 3000 * along / stage.pixels_in(along)
        levels = np.linspace(corner, stage.here, 4)
        yield Line(separate(levels[1:] - along, levels[1:] + along), model.faint())
        yield from (Line([corner - along, corner + along], model), Line([stage.here, corner], gap))
    else:
        corner[1] = details.value + details.gradient[0] * (corner[0] - stage.here[0])
        yield Line([stage.here, corner], model)
        yield Line([(corner[0], details.value), corner], gap)
    yield Entry(tr("the linear model"), style=model)
    yield from (Dots(corner, picked), Entry(tr("its best corner s"), style=picked))
    yield Entry(tr("the gap ∇f·(x − s)"), number(memory[GAP], 3), gap)


def present_mu(stage: Stage) -> Sketch:
    if walled := walled_at(stage.run, stage.details.step):
        yield Entry(tr("this step descends F at μ ="), number(walled.mu))


def optima(stage: Stage) -> Sketch:
    """The path of the changed function's optima, as μ moves."""
    points, mus = settled_places(stage.run)
    if not len(points):
        return
    places, style = stage.places(points), Style(stage.colour(5), 1.6, DASHED)
    marker = Style(style.colour, 1.8, shape="d", size=11, hollow=True)
    yield from (Line(places, style), Dots(places, marker))
    yield Entry(tr("the optimum for each μ"), style=marker)
    for mu, (place, following) in zip(mus, itertools.pairwise(places), strict=False):
        if stage.pixels_in(place - following) > LABEL_ROOM:
            yield Label(place, f"μ = {number(mu)}", style.colour, (12, 14))


def balance(stage: Stage) -> Sketch:
    """−∇f as the sum of the constraints' λ∇c, and the contour that touches the edge there."""
    run, region, theme = stage.run, region_of(stage.objective), stage.viewport.theme
    found = run.balance
    assert region and found
    end, holding = stage.places(found.point[None])[0], np.flatnonzero(found.pushes.any(axis=1))
    colours = itertools.cycle(stage.colour(index) for index in (2, 3, 7, 1))
    styles = {index: Style(next(colours), 2.2) for index in holding}
    if len(holding):
        moves = np.array([stage.seen(each) for each in (found.downhill, *found.pushes[holding])])
        length = min(ARROW, min(stage.viewport.width, stage.viewport.height) / 4)
        total, *tips = end + moves * length / stage.pixels_in(moves)
        if stage.axes:
            yield from _touching_contour(stage, stage.axes)
        slope = Style(theme.ink, 4.0 if len(tips) == 1 else 2.6)
        yield Line(
            separate(np.array(tips), np.array([total] * len(tips))), Style(theme.ink, 1.1, DOTTED)
        )
        yield Arrows(end, total, slope)
        yield Entry(f"{'∇f' if run.ascend else '−∇f'} = Σ λ∇c", style=slope)
        yield from (
            Arrows(end, tip, style) for tip, style in zip(tips, styles.values(), strict=True)
        )
    # Where there is no room for all, the active ones come first.
    for index in sorted(np.argsort(~found.active, kind="stable")[:MOST_LISTED]):
        text = re.sub(r"\^2(?![\d.^])", "²", region.constraints[index].text)
        text = text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"
        if found.active[index]:
            label = tr("{constraint}: active", constraint=text)
        else:
            label = tr("{constraint}: slack", constraint=text)
        yield Entry(label, f"λ = {number(found.multipliers[index], 3)}", styles.get(index))


def _touching_contour(stage: Stage, axes: tuple[int, int]) -> Sketch:
    run, viewport = stage.run, stage.viewport
    plane, style = Slice.at(stage.objective, axes, run.path[-1]), Style(viewport.theme.accent, 1.8)
    cells = viewport.cells(max(viewport.width, viewport.height) / 70)
    # Runs from other starts end at the same level but for the last digits, and share its line.
    level, rounded = run.value(-1), float(f"{run.value(-1):.5g}")
    level = rounded if abs(rounded - level) < 1e-3 * abs(run.value(0) - level) else level
    yield Line(level_line(plane, level, viewport.padded(3), *cells), style)
    yield Entry(tr("the contour through the end"), style=style)
