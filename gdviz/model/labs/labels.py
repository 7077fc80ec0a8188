"""What the user has written on a lab's figures: titles, axis names, limits, notes and arrows.

Any of the text may hold LaTeX between dollar signs. Empty text leaves gdviz's own in place, and a
single space removes it.
"""

from dataclasses import dataclass, replace

from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, setting

LONGEST_TEXT = 500
MOST_ANNOTATIONS = 100


def _require_short(*texts: str) -> None:
    if any(len(text) > LONGEST_TEXT for text in texts):
        raise InputError(tr("A label can have at most {most} characters.", most=LONGEST_TEXT))


@dataclass(frozen=True)
class Annotation(Record):
    """Text centred `at` a point, an arrow from there `to` another, or both. In the axes' units."""

    text: str = setting("", tr("Text"), tr("Put LaTeX between dollar signs."))
    at: tuple[float, float] = setting(
        (0.0, 0.0), tr("At"), tr("Where the text is, and where the arrow begins.")
    )
    to: tuple[float, float] | None = setting(
        None, tr("Arrow to"), tr("Where the arrow points. Leave it empty for no arrow.")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_short(self.text)


@dataclass(frozen=True)
class PanelLabels(Record):
    """The labels of one pair of axes."""

    x_label: str = setting("", tr("Horizontal axis"), tr("Put LaTeX between dollar signs."))
    y_label: str = setting("", tr("Vertical axis"), tr("Put LaTeX between dollar signs."))
    limits: Box | None = setting(  # noqa: RUF009 (it makes a field)
        None, tr("Limits"), tr("Left, right, bottom and top, such as -2, 2, -1, 3.")
    )
    annotations: tuple[Annotation, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_short(self.x_label, self.y_label)
        if (box := self.limits) and not (box[0] < box[1] and box[2] < box[3]):
            raise InputError(tr("limits are left, right, bottom and top: each pair must rise."))
        if len(self.annotations) > MOST_ANNOTATIONS:
            raise InputError(tr("A plot can have at most {most} notes.", most=MOST_ANNOTATIONS))


@dataclass(frozen=True)
class FigureLabels(Record):
    """The title of the figure of this `name`, and the labels of its panels in order."""

    name: str = ""
    title: str = setting("", tr("Title"), tr("Put LaTeX between dollar signs."))
    panels: tuple[PanelLabels, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_short(self.title)

    def panel(self, index: int) -> PanelLabels:
        return self.panels[index] if index < len(self.panels) else _NO_PANEL_LABELS


@dataclass(frozen=True)
class Labels(Record):
    """The labels of all a lab's figures. One that has none is left out of `figures`."""

    legend: bool = setting(True, tr("Show the legend"), tr("The names of the runs and lines."))
    colour_bar: bool = setting(True, tr("Show the colour bar"), tr("The scale beside a map."))
    run_names: tuple[str, ...] = ()
    figures: tuple[FigureLabels, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_short(*self.run_names)

    def of(self, figure: str) -> FigureLabels:
        return next((each for each in self.figures if each.name == figure), _NO_FIGURE_LABELS)

    def run_name(self, index: int) -> str:
        return self.run_names[index] if index < len(self.run_names) else ""

    def with_run_name(self, index: int, name: str) -> "Labels":
        names = [self.run_name(each) for each in range(max(index + 1, len(self.run_names)))]
        names[index] = name
        while names and not names[-1]:
            names.pop()
        return replace(self, run_names=tuple(names))

    def without_run(self, index: int) -> "Labels":
        return replace(self, run_names=self.run_names[:index] + self.run_names[index + 1 :])

    def with_title(self, figure: str, title: str) -> "Labels":
        return self._with(replace(self.of(figure), name=figure, title=title))

    def with_panel(self, figure: str, index: int, panel: PanelLabels) -> "Labels":
        old = self.of(figure)
        panels = [old.panel(each) for each in range(max(index + 1, len(old.panels)))]
        panels[index] = panel
        while panels and panels[-1] == _NO_PANEL_LABELS:
            panels.pop()
        return self._with(replace(old, name=figure, panels=tuple(panels)))

    def without_limits(self, figure: str, index: int | None = None) -> "Labels":
        """With one panel of a figure, or all of them, free to be zoomed or fitted again."""
        labels = self
        for each, panel in enumerate(self.of(figure).panels):
            if panel.limits and index in (None, each):
                labels = labels.with_panel(figure, each, replace(panel, limits=None))
        return labels

    def _with(self, new: FigureLabels) -> "Labels":
        figures = {each.name: each for each in self.figures} | {new.name: new}
        kept = (each for each in figures.values() if each.title or each.panels)
        return replace(self, figures=tuple(kept))


_NO_PANEL_LABELS, _NO_FIGURE_LABELS = PanelLabels(), FigureLabels()
NO_LABELS = Labels()
