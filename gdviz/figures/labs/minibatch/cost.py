"""What a batch costs: bytes against the GPU's memory, and the CPU and GPU working side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

from gdviz.figures.labs.minibatch.common import MinibatchFrame, batch_style
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import tr
from gdviz.model.fitting.sampling.cost import Cost, byte_size
from gdviz.model.labs.minibatch.costing import cost_of, cost_title, fit_text
from gdviz.render.chart import Chart
from gdviz.render.marks import Area, Arrows, Label, Mark, Rule, block
from gdviz.render.painter import PlotPainter
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided
from gdviz.render.theme import DASHED, Style, Theme

SLOTS = 4


def cost_charts(frame: MinibatchFrame) -> list[Chart]:
    cost = cost_of(frame.result.scene, frame.view)
    title = cost_title(frame.result.scene, frame.view)
    return [_bytes_chart(cost, title, frame.theme), _pipeline_chart(frame)]


@dataclass(frozen=True)
class Words:
    """Text centred in a box, and cut to its width."""

    box: Box
    text: str
    bold: bool = False

    def paint(self, painter: PlotPainter) -> None:
        left, right, bottom, top = self.box
        corners = painter.viewport.pixels([(left, bottom), (right, top)])
        text = elided(say(self.text), corners[1, 0] - corners[0, 0], 12, self.bold)
        painter.text(text, tuple(corners.mean(axis=0)), (0.5, 0.5), size=12, bold=self.bold)


def _bytes_chart(cost: Cost, title: str, theme: Theme) -> Chart:
    low = min(cost.batch_bytes, cost.memory_bytes or 1) / 100
    limit = Style(theme.ink, 1.5, DASHED)
    everything = tr("everything, {cost}", cost=fit_text(cost.total_bytes, cost.total_fits))
    batch = tr("a batch, {cost}", cost=fit_text(cost.batch_bytes, cost.batch_fits))

    def bar(size: int, fits: bool, middle: float) -> Area:
        style = Style(theme.good if fits else theme.bad, opacity=0.45)
        return block((low, size, middle - 0.19, middle + 0.19), style)

    return Chart(
        (low, 5.0 * max(cost.total_bytes, cost.memory_bytes), 0.02, 0.98),
        title=title,
        marks=[
            bar(cost.total_bytes, cost.total_fits, 0.73),
            bar(cost.batch_bytes, cost.batch_fits, 0.27),
            Rule(0, cost.memory_bytes, limit),
            Label((low * 1.01, 0.73), everything, offset=(10, 0)),
            Label((low * 1.01, 0.27), batch, offset=(10, 0)),
        ],
        legend=((tr("GPU memory, {size}", size=byte_size(cost.memory_bytes)), limit),),
        log=(True, False),
        whole=(False, True),
    )


def _pipeline_chart(frame: MinibatchFrame) -> Chart:
    return Chart(
        (0, SLOTS + 1.45, 0, 3.1),
        title=tr("the next batch is prepared meanwhile"),
        marks=list(_pipeline(frame.step, frame.theme, batch_style(frame).colour)),
        axes=False,
    )


def _pipeline(step: int, theme: Theme, colour: str) -> Iterator[Mark]:
    """The GPU updates on this step's batch, while the CPU is one batch ahead."""
    lanes = {1: (2.1, 3.0), 0: (0.6, 1.5)}
    names = {1: (tr("CPU"), tr("prepares")), 0: (tr("GPU"), tr("updates"))}
    for ahead, (bottom, top) in lanes.items():
        middle = (bottom + top) / 2
        yield Words((0, 1.4, middle, top), names[ahead][0], bold=True)
        yield Words((0, 1.4, bottom, middle), names[ahead][1])
        for slot in range(SLOTS):
            batch, box = step + slot - 1 + ahead, (slot + 1.48, slot + 2.42, bottom, top)
            if batch >= 0:
                yield block(box, Style(colour, opacity=0.5 if batch == step else 0.16))
                yield Words(box, str(batch), bold=batch == step)
    for slot in range(SLOTS - 1):
        yield Arrows((slot + 2.2, 2.05), (slot + 2.7, 1.55), Style(theme.muted, 1.5))
    yield Arrows((2.4, 0.25), (SLOTS + 1.4, 0.25), Style(theme.muted, 1.25))
    yield Words((1.4, 2.4, 0, 0.5), tr("time"))
