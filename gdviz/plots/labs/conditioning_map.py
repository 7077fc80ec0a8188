"""The Conditioning lab's valleys: one large, or several side by side."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.conditioning.plane import Plane
from gdviz.model.conditioning.study import Study, Track
from gdviz.model.conditioning.wording import indexed, kappa_text, rate_text, ratio_text
from gdviz.model.geometry import Box, box_around
from gdviz.model.labs.conditioning import ConditioningResult, ConditioningView
from gdviz.model.messages import joined, number, point, tr
from gdviz.plots.chart import Chart, Frame, Legend
from gdviz.plots.marks import Arrows, Dots, Label, Layer, Line, Mark, Note
from gdviz.plots.paths import Trail, start_handle
from gdviz.plots.terrain import ColourBar, FilledContours
from gdviz.plots.theme import DASHED, Style, Theme
from gdviz.plots.viewport import Viewport

ConditioningFrame = Frame[ConditioningResult, ConditioningView]

# A view takes in momentum's overshoot while it is within this many times its own size.
MOST_OVERSHOOT = 3


def valley_map(frame: ConditioningFrame) -> list[Chart]:
    study = frame.result.study
    plane = plane_of(study, frame.view)
    across, up = _axis_names(plane)
    height = "L − L*" if study.problem.residual else "L"
    marks = _runs(frame, study)
    if study.problem.dimension > 2:
        steep, shallow = (indexed("σ", index) for index in plane.indices)
        note = tr("The plane of {steep} and {shallow}", steep=steep, shallow=shallow)
        marks.append(Note(note, (1, 1)))

    def probe(at: Floats) -> str:
        return f"{point(at)}    {height} = {number(float(plane.excess(at)))}"

    return [
        Chart(
            frame.view.box or _box(frame, [study]),
            across,
            up,
            title=_heading(study),
            backdrop=(Layer(_ground, plane, True), Layer(_directions, plane, True)),
            marks=marks,
            legend=_legend(frame),
            equal=True,
            colour_bar=height,
            name="map",
            zoom="box",
            probe=probe,
        )
    ]


def side_by_side(frame: ConditioningFrame) -> list[Chart]:
    studies = frame.result.compared
    box = frame.view.compared_box or _box(frame, studies)
    charts = []
    for study in studies:
        plane = plane_of(study, frame.view)
        charts.append(
            Chart(
                box,
                title=_panel_title(study, frame.step),
                backdrop=(
                    Layer(_ground, plane, False),
                    Layer(_directions, plane, False),
                    Layer(_scale_bar),
                ),
                marks=_runs(frame, study),
                legend=_legend(frame) if study.momentum else (),
                equal=True,
                axes=False,
                name="map",
                zoom="compared_box",
            )
        )
    return charts


def plane_of(study: Study, view: ConditioningView) -> Plane:
    return Plane(study.problem, view.coordinates == "y")


def track_style(theme: Theme, index: int) -> Style:
    """Thinner than other runs, so that the strokes of a tight zigzag stay apart."""
    return replace(theme.run(index), width=1.6)


def _heading(study: Study) -> str:
    return f"{kappa_text(study.spectrum)}, ρ = {rate_text(study.log_rho, 4)}"


def _panel_title(study: Study, step: int) -> str:
    lines = [
        kappa_text(study.spectrum),
        tr("rate ρ = {rho}", rho=rate_text(study.log_rho, 4)),
        tr("distance left: {ratio}", ratio=ratio_text(study.plain.ratio(step), 3)),
    ]
    if study.momentum:
        rate = rate_text(study.spectrum.log_momentum_rate, 4)
        lines += [
            tr("momentum’s rate: {rate}", rate=rate),
            tr("distance left: {ratio}", ratio=ratio_text(study.momentum.ratio(step), 3)),
        ]
    return joined(lines, "\n")


def _legend(frame: ConditioningFrame) -> Legend:
    labels = (tr("descent"), tr("momentum"))[: len(frame.result.runs)]
    return tuple((label, track_style(frame.theme, index)) for index, label in enumerate(labels))


def _axis_names(plane: Plane) -> tuple[str, str]:
    problem = plane.problem
    if plane.is_whole:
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
    """It depends on the start and not on κ, unless momentum needs more room."""
    seen = [plane_of(study, frame.view).landmarks(study.start) for study in studies]
    reach = MOST_OVERSHOOT * np.ptp(seen[0], axis=0).max()
    for study in studies:
        if study.momentum:
            path = _places(plane_of(study, frame.view), study.momentum)[:500]
            seen.append(path[np.abs(path - path[0]).max(axis=1) <= reach])
    return box_around(np.concatenate(seen), 0.09)


@functools.lru_cache(maxsize=14)
def _places(plane: Plane, track: Track) -> Floats:
    return plane.place(track.run.path)


def _runs(frame: ConditioningFrame, study: Study) -> list[Mark]:
    plane, theme = plane_of(study, frame.view), frame.theme
    solution = plane.place(study.problem.solution(study.start))
    return [
        Dots(solution, Style(theme.ink, shape="star", size=15)),
        Label(solution, "θ*", offset=(-13, 9)),
        start_handle(plane.place(study.start), theme),
        *(
            Trail(_places(plane, track), frame.position, track_style(theme, index))
            for index, track in enumerate(study.tracks)
        ),
    ]


def _ground(viewport: Viewport, plane: Plane, keyed: bool) -> Iterator[Mark]:
    contours = plane.contours(viewport.padded(3))
    yield FilledContours(contours)
    if keyed:
        yield ColourBar(contours.levels, viewport.theme.relief_colours(len(contours.bands)))


def _directions(viewport: Viewport, plane: Plane, explained: bool) -> Iterator[Mark]:
    """The singular directions, as lines through the solution with an arrow along each."""
    ink, centre = viewport.theme.ink, plane.centre
    pixel = (viewport.box[1] - viewport.box[0]) / viewport.width
    length = min(viewport.width, viewport.height, 400) / 5
    shown = zip(plane.indices[: plane.problem.dimension], plane.directions, strict=False)
    for (index, direction), sigma in zip(shown, plane.sigmas, strict=False):
        ends = centre + np.outer((-1, 1), direction) * pixel * 4000
        yield Line(ends, Style(ink, 1.0, DASHED, opacity=0.45))
        tip = centre + direction * pixel * length
        yield Arrows(centre, tip, Style(ink, 1.5))
        name = indexed("v", index)
        text = f"{name}: {indexed('σ', index)} = {number(sigma)}" if explained else name
        yield Label(tip, text, offset=(10 if direction[0] > -0.3 else -10, 8))


def _scale_bar(viewport: Viewport) -> Iterator[Mark]:
    """A round length, which shows that the panels share one scale."""
    most = (viewport.box[1] - viewport.box[0]) * 0.4
    unit = 10 ** np.floor(np.log10(most))
    length = max(step * unit for step in (1, 2, 5) if step * unit <= most * (1 + 1e-9))
    right, level = 14 + 0.4 * viewport.width * length / most, viewport.height - 12
    corners = [(14, level - 5), (14, level), (right, level), (right, level - 5)]
    yield Line(viewport.points(corners), Style(viewport.theme.ink, 1.2))
    yield Label(viewport.points([(7 + right / 2, level)]), number(length), offset=(0, -6))
