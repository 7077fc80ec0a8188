"""The Conditioning lab's figures."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Figure, usual_caption
from gdviz.figures.history import Series, history_chart, series_of
from gdviz.figures.labelling import run_label
from gdviz.figures.labs.conditioning_map import (
    ConditioningFrame,
    compared,
    panel_styles,
    side_by_side,
    track_styles,
    valley_map,
)
from gdviz.model.analysis.conditioning.study import MeasuredRun
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.analysis.conditioning.wording import (
    factor_text,
    indexed,
    kappa_text,
    plain_verdict,
)
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.messages import number, tr
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Dots, Handle, Label, Layer, Line, Mark, Rule, block
from gdviz.render.theme import DASHED, DOTTED, Style, Theme
from gdviz.render.viewport import Viewport

# The plot of the factors, and the slider for η, go this far past the stability limit.
ETA_REACH = 1.2
TOP_FACTOR = 1.5


def errors(frame: ConditioningFrame) -> list[Chart]:
    """‖yₜ‖/‖y₀‖ against the step, under its bound. Side by side, there is a line for each κ."""
    result, theme = frame.result, frame.theme
    bound_style = Style(theme.ink, 1.2, DASHED)
    if _is_comparing(frame):
        if not (studies := compared(frame)):
            return [notice()]
        labelled = [
            (kappa_text(study.spectrum), study.plain, style)
            for study, (style, _) in zip(studies, panel_styles(frame), strict=True)
        ]
    else:
        studies = (result.study,)
        labels = run_label(frame.view, 0, tr("measured")), run_label(frame.view, 1, tr("momentum"))
        labelled = list(zip(labels, result.study.tracks, track_styles(theme), strict=False))
    lines = [
        (series_of(track, "ratios"), replace(style, width=3.5)) for _, track, style in labelled
    ]
    lines += [(series_of(study, "bound"), bound_style) for study in studies]
    bound = tr("bound ρ₁ρ₂⋯ρₜ") if studies[0].scheduled else tr("bound ρᵗ")
    legend = (*((label, style) for label, _, style in labelled), (bound, bound_style))
    chart = history_chart(frame, "‖yₜ‖/‖y₀‖", lines, True, legend)
    first, last, floor, top = chart.box
    # The ratio starts at 1, and needs no empty decade above it.
    highest = max(np.nanmax(series.outline[:, 1]) for series, _ in lines)
    floor = min(floor, 0.1)
    top = min(top, 1.3 * highest * max(top / floor, 1) ** 0.02)
    return [replace(chart, box=(first, last, floor, top))]


def _is_comparing(frame: ConditioningFrame) -> bool:
    return frame.view.figure == "compare" and not frame.result.scene.matrix


def _side_by_side_caption(frame: ConditioningFrame) -> list[str]:
    verdicts = (
        tr("{name}: {verdict}", name=kappa_text(study.spectrum), verdict=plain_verdict(study))
        for study in compared(frame)
    )
    return [frame.result.side_by_side_caption(), *verdicts]


def _errors_caption(frame: ConditioningFrame) -> list[str]:
    return _side_by_side_caption(frame) if _is_comparing(frame) else usual_caption(frame)


def coordinates(frame: ConditioningFrame) -> list[Chart]:
    """Each error coordinate yᵢ against the step: the steep one zigzags, the shallow one creeps."""
    theme, series = frame.theme, _error_series(frame.result.study.plain)
    steep, shallow = _steep_and_shallow(theme)
    between = Style(theme.muted, 1.0, opacity=0.5)
    lines = [*((each, between) for each in series[1:-1]), (series[0], replace(steep, width=1.4))]
    legend = [(tr("{name}, steep", name="y₁"), steep)]
    if len(series) > 1:
        lines.append((series[-1], shallow))
        legend.append((tr("{name}, shallow", name=indexed("y", len(series) - 1)), shallow))
    if len(series) > 2:
        legend.append((tr("the others"), between))
    zero = Rule(1, 0, Style(theme.muted, 1.0))
    return [history_chart(frame, "yᵢ", lines, False, tuple(legend), (zero,))]


def factors(frame: ConditioningFrame) -> list[Chart]:
    """Each |1 − ησᵢ²| against η, under their envelope ρ(η)."""
    study, theme = frame.result.study, frame.theme
    spectrum, run = study.spectrum, theme.run(0)
    right = ETA_REACH * spectrum.eta_limit
    eta = min(study.eta, right)
    here = (eta, min(spectrum.rho(eta), TOP_FACTOR))
    marks: list[Mark] = [
        Rule(0, eta, Style(run.colour, 1.4)),
        Label((spectrum.best_eta, spectrum.rho(spectrum.best_eta)), "η*", offset=(-12, -12)),
        Handle("eta", here, replace(run, size=13)),
    ]
    unstable: list[Mark] = []
    if not frame.predicting:
        marks.append(Label((spectrum.eta_limit, 0), "2/σ₁²", theme.bad, (6, -6)))
        unstable.append(Layer(_unstable_band, spectrum))
    if study.scheduled:
        now = study.eta_at(frame.step)
        marks.append(Dots((now, spectrum.rho(now)), replace(run, size=10, hollow=True)))
    steep, shallow = _steep_and_shallow(theme)
    sides = (len(spectrum.sigmas) - 1, shallow), (0, steep)
    keys = {indexed("σ", index): replace(style, shape="") for index, style in sides}
    return [
        Chart(
            (0, 1.03 * right, 0, 1.03 * TOP_FACTOR),
            "η",
            "|1 − ησᵢ²|",
            title=f"η = {number(study.eta)}, ρ = {factor_text(study.log_rho, 4)}",
            backdrop=(*unstable, Layer(_factor_lines, spectrum)),
            marks=marks,
            legend=(*reversed(keys.items()), ("ρ(η)", _envelope(theme))),
            name="factors",
        )
    ]


def _unstable_band(viewport: Viewport, spectrum: Spectrum) -> Iterator[Mark]:
    _, right, _, top = viewport.box
    yield block((spectrum.eta_limit, right, 0, top), Style(viewport.theme.bad, opacity=0.1))


def _factor_lines(viewport: Viewport, spectrum: Spectrum) -> Iterator[Mark]:
    theme, right, best = viewport.theme, viewport.box[1], spectrum.best_eta
    yield Rule(1, 1, Style(theme.muted, 1.0, DOTTED))
    # Every line is straight between these values of η.
    corners = np.unique([0, best, right, *np.minimum(np.power(spectrum.sigmas, -2.0), right)])
    yield Line(np.column_stack([corners, spectrum.rhos(corners)]), _envelope(theme))
    steep, shallow = _steep_and_shallow(theme)
    styles = [steep, *[Style(theme.muted, 1.0, opacity=0.5)] * (len(spectrum.sigmas) - 2), shallow]
    lines = zip(np.abs(spectrum.factors(corners)).T, styles, strict=False)
    for heights, style in reversed([*lines]):
        yield Line(np.column_stack([corners, heights]), style)
    yield Dots((best, spectrum.rho(best)), Style(theme.ink, size=9))


def _steep_and_shallow(theme: Theme) -> tuple[Style, Style]:
    return replace(theme.run(5), width=2.0, dash=()), replace(theme.run(2), width=2.0)


def _envelope(theme: Theme) -> Style:
    return Style(theme.ink, 7.0, opacity=0.22)


@cached_with_first
def _error_series(track: MeasuredRun) -> list[Series]:
    return [Series(column) for column in track.errors.T]


def overview(frame: ConditioningFrame) -> list[Chart]:
    return [*valley_map(frame, large=False), *factors(frame), *errors(frame), *coordinates(frame)]


FIGURES = (
    Figure("contours", tr("Contours"), valley_map, main=True),
    Figure(
        "compare",
        tr("Side by side"),
        side_by_side,
        main=True,
        applies=lambda result: not result.scene.matrix,
        caption=_side_by_side_caption,
    ),
    Figure("overview", tr("Overview"), overview, main=True),
    Figure("error", tr("Error"), errors, caption=_errors_caption),
    Figure("coordinates", tr("Coordinates"), coordinates),
    Figure("factors", tr("Best η"), factors),
)
