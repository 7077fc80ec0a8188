"""The Conditioning lab's contour maps: one large, or one for each κ side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labelling import run_label
from gdviz.figures.paths import Trail, start_handle
from gdviz.figures.terrain import FilledContours
from gdviz.model.analysis.conditioning.plane import SingularPlane
from gdviz.model.analysis.conditioning.study import MeasuredRun, Study
from gdviz.model.analysis.conditioning.wording import (
    as_term,
    factor_text,
    indexed,
    kappa_text,
    ratio_text,
)
from gdviz.model.base.arrays import Floats, no_progress
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Box, box_around
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.labs.conditioning import ConditioningResult, ConditioningView, SideBySide
from gdviz.render.chart import Chart, Legend, notice
from gdviz.render.marks import Arrows, Dots, Label, Layer, Line, Mark
from gdviz.render.theme import DASHED, Style, Theme
from gdviz.render.viewport import Viewport

ConditioningFrame = Frame[ConditioningResult, ConditioningView]
Styles = tuple[Style, Style]  # of plain descent and of momentum

# A view takes in momentum's overshoot if that is within this many times its own size.
MOST_OVERSHOOT = 3
# Runs this short are quick enough to take while a frame is drawn.
QUICK_STEPS = 5000
# The theme's run styles that panels take, from the last panel back. Momentum has style 1.
PANEL_RUNS = (0, 3, 2, 5, 4, 7)


def valley_map(frame: ConditioningFrame, large: bool = True) -> list[Chart]:
    """The contours with the runs on them.

    A `large` map adds a colour bar and the singular values.
    """
    study = frame.result.study
    plane = frame.view.plane(study.problem)
    across, up = _axis_names(plane)
    height = "L − L*" if study.problem.residual else "L"
    styles = track_styles(frame.theme)

    def probe(at: Floats) -> str:
        return f"{point(at)}    {height} = {number(float(plane.excess(at)))}"

    return [
        Chart(
            frame.view.box or _box(frame, [study]),
            across,
            up,
            title=_heading(study, plane)
            if large and not frame.predicting
            else kappa_text(study.spectrum),
            backdrop=(Layer(_contours_and_axes, plane, large),),
            marks=_run_marks(frame, study, styles),
            legend=_legend(frame, study, styles),
            equal=True,
            colour_bar=height if large else "",
            name="map",
            zoom="box",
            probe=probe,
            locate=plane.project,
        )
    ]


def compared(frame: ConditioningFrame) -> tuple[Study, ...]:
    """The studies to show side by side, or () while they are computed in the background."""
    result = frame.result
    if result.scene.steps <= QUICK_STEPS:
        return _compared_now(result)
    wanted = SideBySide.of(result.scene)
    answered, studies = frame.ask(SideBySide.solved, wanted) or (None, ())
    return studies if answered == wanted else ()


@cached_with_first
def _compared_now(result: ConditioningResult) -> tuple[Study, ...]:
    return SideBySide.of(result.scene).solved(no_progress)[1]


def side_by_side(frame: ConditioningFrame) -> list[Chart]:
    if not (studies := compared(frame)):
        return [notice()]
    box = frame.view.compared_box or _box(frame, studies)
    charts = []
    for study, styles in zip(studies, panel_styles(frame), strict=True):
        plane = frame.view.plane(study.problem)
        charts.append(
            Chart(
                box,
                title=_panel_title(study, frame),
                backdrop=(Layer(_contours_and_axes, plane, False), Layer(_scale_bar)),
                marks=_run_marks(frame, study, styles),
                legend=_legend(frame, study, styles),
                equal=True,
                axes=False,
                name="map",
                zoom="compared_box",
            )
        )
    return charts


def track_styles(theme: Theme, run: int = 0) -> Styles:
    """Thinner than other runs, so that the strokes of a tight zigzag stay apart."""
    return replace(theme.run(run), width=1.5, dash=()), replace(theme.run(1), width=1.5)


def panel_styles(frame: ConditioningFrame) -> list[Styles]:
    """The last panel, which the κ slider moves, looks like the run in the large map."""
    runs = PANEL_RUNS[: len(frame.result.scene.compared)]
    return [track_styles(frame.theme, run) for run in reversed(runs)]


def _heading(study: Study, plane: SingularPlane) -> str:
    numbers = f"{kappa_text(study.spectrum)}, ρ = {factor_text(study.log_rho, 4)}"
    if study.problem.dimension <= 2:
        return numbers
    steep, shallow = (indexed("σ", index) for index in plane.indices)
    where = tr("in the plane of {steep} and {shallow}", steep=steep, shallow=shallow)
    return joined([numbers, where], "\n")


def _panel_title(study: Study, frame: ConditioningFrame) -> str:
    step, rho = frame.step, f"η* = {number(study.eta, 3)}"
    if not frame.predicting:
        rho += f", ρ = {factor_text(study.log_rho, 4)}"
    left = tr("distance left: ×{ratio}", ratio=as_term(ratio_text(study.plain.ratio(step), 3)))
    lines = [kappa_text(study.spectrum), rho, left]
    if study.momentum:
        ratio = as_term(ratio_text(study.momentum.ratio(step), 3))
        lines.append(tr("momentum: ×{ratio}", ratio=ratio))
    return joined(lines, "\n")


def _legend(frame: ConditioningFrame, study: Study, styles: Styles) -> Legend:
    view = frame.view
    plain = run_label(view, 0, tr("plain descent")), styles[0]
    if not study.momentum:
        return (plain,) if view.labels.run_name(0) else ()
    rho = factor_text(study.spectrum.log_momentum_rate, 4)
    name = tr("momentum") if frame.predicting else tr("momentum, ρ = {rho}", rho=rho)
    return plain, (run_label(view, 1, name), styles[1])


def _axis_names(plane: SingularPlane) -> tuple[str, str]:
    problem = plane.problem
    if plane.axes_are_theta:
        return "θ₁", "θ₂"
    if problem.dimension == 1:
        return "y₁" if plane.aligned else "θ₁", ""
    across, up = (
        indexed("y", index)
        if plane.aligned and index < problem.rank
        else tr("θ along {direction}", direction=indexed("v", index))
        for index in plane.indices
    )
    return across, up


def _box(frame: ConditioningFrame, studies: Sequence[Study]) -> Box:
    """The default view. It depends on the start and not on κ, unless momentum needs more room."""
    seen = [frame.view.plane(study.problem).landmarks(study.start) for study in studies]
    reach = MOST_OVERSHOOT * np.ptp(seen[0], axis=0).max()
    for study in studies:
        if study.momentum:
            path = _projected_path(study.momentum, frame.view.plane(study.problem))[:500]
            if np.abs(path - path[0]).max() <= reach:
                seen.append(path)
    return box_around(np.concatenate(seen), 0.09)


@cached_with_first
def _projected_path(track: MeasuredRun, plane: SingularPlane) -> Floats:
    return plane.project(track.run.path)


def _run_marks(frame: ConditioningFrame, study: Study, styles: Styles) -> list[Mark]:
    plane, theme = frame.view.plane(study.problem), frame.theme
    solution = plane.project(study.problem.solution(study.start))
    start = plane.project(study.start)
    trails = [
        Trail(_projected_path(track, plane), frame.position, style)
        for track, style in zip(study.tracks, styles, strict=False)
    ]
    return [
        Dots(solution, Style(theme.ink, size=6.5)),
        Label(solution, "θ*", offset=(-14, 8 if start[1] >= solution[1] else -8)),
        start_handle(start, theme),
        # Momentum's wide swings would hide plain descent.
        *reversed(trails),
    ]


def _contours_and_axes(viewport: Viewport, plane: SingularPlane, labelled: bool) -> Iterator[Mark]:
    """The contours, and the singular directions as axes through the solution: the axes of y."""
    yield FilledContours(plane.contours(viewport.padded(3)), keyed=labelled)
    ink, problem = viewport.theme.ink, plane.problem
    tips = plane.exits(viewport.padded(-2))
    for side, index in enumerate(plane.indices[: problem.dimension]):
        tip, direction = tips[side], plane.directions[side]
        pixel = direction * (viewport.box[1] - viewport.box[0]) / viewport.width
        yield Line([tip - 4000 * pixel, tip], Style(ink, 1.0, DASHED, opacity=0.5))
        yield Arrows(tip - 16 * pixel, tip, Style(ink, 1.8))
        is_axis = plane.aligned and not labelled and index < problem.rank
        text = indexed("y" if is_axis else "v", index)
        if labelled:
            text += f" ({indexed('σ', index)} = {number(plane.sigmas[side])})"
        upright = abs(direction[1]) > abs(direction[0])
        offset = (-14, 2 * np.sign(direction[1])) if upright else (-np.sign(direction[0]), 12)
        yield Label(tip, text, offset=offset)


def _scale_bar(viewport: Viewport) -> Iterator[Mark]:
    """A round length, which shows that the panels share one scale."""
    most = (viewport.box[1] - viewport.box[0]) * 0.4
    unit = 10 ** np.floor(np.log10(most))
    length = max(step * unit for step in (1, 2, 5) if step * unit <= most * (1 + 1e-9))
    right, level = 14 + 0.4 * viewport.width * length / most, viewport.height - 12
    corners = [(14, level - 5), (14, level), (right, level), (right, level - 5)]
    yield Line(viewport.points(corners), Style(viewport.theme.ink, 1.2))
    yield Label(viewport.points([(7 + right / 2, level)]), number(length), offset=(0, -6))
