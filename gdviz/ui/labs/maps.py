"""The controls that go with basin maps and sweeps."""

from typing import Any

from gdviz.figures.basins.labels import hue_of, minimum_text, percentage
from gdviz.figures.figure import Frame
from gdviz.model.analysis.basins.maps import (
    DIVERGED,
    ELSEWHERE,
    UNDEFINED,
    UNSETTLED,
    BasinMap,
    live_basin_map,
)
from gdviz.model.analysis.sweeps import with_momentum
from gdviz.model.base.messages import number
from gdviz.model.labs.function import FunctionResult
from gdviz.model.labs.race import in_focus
from gdviz.render.axis import signed
from gdviz.render.text.language import translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.readout import Cell, Readout, Row

MOST_LISTED = 12
MOST_MOMENTUM = 0.99


class MinimaList(Readout):
    """The minima on the basin map, with each one's value and share of the starts."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, self._listed)
        self.setAccessibleName(translate_now("Minima found"))
        self.setToolTip(
            translate_now("Where the starts in view end up, and the share of them for each place.")
        )
        editor.answered.connect(self.refresh)

    def _listed(self, frame: Frame[FunctionResult, Any]) -> list[Row]:
        found: BasinMap | None = self._editor.queries.latest(live_basin_map)
        result = frame.result
        method = result.scene.runners[result.focus(frame.view)]
        if not found or not found.basins.is_about(result.objective, method):
            return []
        current = (found.basins.method, found.basins.starts.objective) == (method, result.objective)
        return _rows(found) if current or frame.draft else []


def _rows(found: BasinMap) -> list[Row]:
    title = translate_now("Maxima found") if found.basins.ascend else translate_now("Minima found")
    rows: list[Row] = [
        [Cell(title, bold=True), Cell("f", "muted"), Cell(translate_now("starts"), "muted"), ""]
    ]
    for index in found.deepest(MOST_LISTED):
        value = signed(number(round(float(found.minima.values[index]), 9), 3))
        share, colour = percentage(found.share(index)), Cell("■", hue_of(found, index))
        rows.append([minimum_text(found, index), value, share, colour])
    if (more := len(found.numbers) - MOST_LISTED) > 0:
        rows.append([Cell(translate_now("and {count} more", count=more), "muted")])
    for fate, label in (
        (ELSEWHERE, translate_now("stopped elsewhere")),
        (UNSETTLED, translate_now("unsettled")),
        (DIVERGED, translate_now("diverged")),
        (UNDEFINED, translate_now("undefined")),
    ):
        if found.share(fate):
            rows.append(
                [Cell(label, "muted"), "", Cell(percentage(found.share(fate)), "muted"), ""]
            )
    return rows


def touch_sweep(editor: Editor, touch: PointerEvent) -> None:
    """A click or a drag on a sweep gives its rate, or rate and momentum, to the run in focus."""
    if not touch.picks:
        return
    scene, rate = editor.scene, float(f"{touch.point[0]:.2g}")
    index = in_focus(scene, editor.view)
    if touch.chart == "rates":
        editor.drag({"scene": scene.with_rate(index, rate)})
    elif touch.chart == "momenta":
        momentum = min(max(round(touch.point[1], 2), 0), MOST_MOMENTUM)
        method = with_momentum(scene.methods[index], rate, momentum)
        editor.drag({"scene": scene.with_method(index, method)})
