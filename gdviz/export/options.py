"""What can be exported, and the choices that shape it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.numbers import typed
from gdviz.model.base.settings import Record, Setting, setting, unknown
from gdviz.model.labs.labels import Annotation, FigureLabels, Labels, PanelLabels
from gdviz.model.labs.page_setup import (
    THEMES,
    UNITS_PER_INCH,
    PageSetup,
    dpi_setting,
    font_size_setting,
    read_size,
)

Kind = Literal["still", "animation", "page", "text"]


@dataclass(frozen=True)
class Format:
    """A kind of file. An `opaque` one cannot have a transparent background."""

    label: str
    suffix: str
    kind: Kind
    opaque: bool = False


FORMATS = {
    "png": Format(tr("PNG picture"), ".png", "still"),
    "svg": Format(tr("SVG drawing"), ".svg", "still"),
    "pdf": Format(tr("PDF drawing"), ".pdf", "still"),
    "mp4": Format(tr("MP4 video"), ".mp4", "animation", opaque=True),
    "gif": Format(tr("GIF animation"), ".gif", "animation", opaque=True),
    "frames": Format(tr("Numbered PNG frames"), ".png", "animation"),
    "html": Format(tr("Web page"), ".html", "page"),
    "csv": Format(tr("CSV numbers"), ".csv", "text"),
    "json": Format(tr("JSON numbers"), ".json", "text"),
    "py": Format(tr("Python script"), ".py", "text"),
    "gdviz": Format(tr("gdviz scene"), ".gdviz", "text"),
}
SIDE = Setting(tr("Size"), least=16, most=16_384)
MOST_MEGAPIXELS = {"still": 140, "animation": 36}
# Browsers slow down a GIF whose frames are shorter than 1/50 s.
MOST_GIF_FPS = 50
END = 2**62  # a step beyond that of any run
LABEL_CHOICES = (
    *("title", "x_label", "y_label", "limits", "run_names"),
    *("legend", "colour_bar", "arrows", "annotations"),
)
VIEW_CHOICES = ("log_steps", "predict", "stage", "weight", "row")
# Where a frame's number goes in its name: step-###.png or step-%03d.png.
COUNTER = re.compile(r"(?P<hashes>#{2,})|%(?:0(?P<digits>\d))?d")


@dataclass(frozen=True)
class Options(Record):
    """The choices of one export, checked. `Outcome.save` describes them.

    `size` may be given as text, and is kept in pixels. A size in cm or inches is also kept, in
    inches, as `paper`. Where `step`, a label or one of `VIEW_CHOICES` is None, the scene's own is
    used.
    """

    format: str = setting(
        "png",
        tr("Format"),
        tr("SVG and PDF stay sharp at any size. MP4 plays in slides and browsers."),
        choices={name: each.label for name, each in FORMATS.items()},
    )
    plot: str = setting(
        "main", tr("Plot"), tr("The main plot, one of the others, or all together.")
    )
    step: int | None = setting(None, tr("Step"), tr("The moment of the run to show."), least=0)
    log_steps: bool | None = setting(
        None,
        tr("Logarithmic step axis"),
        tr("Space the steps by powers of ten, so that early and late ones both show."),
    )
    predict: bool | None = setting(
        None,
        tr("Predict first"),
        tr("Hide the way ahead and how the run ends, until it has been played."),
    )
    stage: int | None = setting(
        None, tr("Stage"), tr("The stage of backpropagation to show, from 1."), least=1
    )
    weight: str | None = setting(
        None, tr("Weight"), tr("The variable or weight whose update ends backpropagation.")
    )
    row: int | None = setting(
        None, tr("Row"), tr("The row that backpropagation follows, from 1."), least=1
    )
    theme: str = setting(
        "light", tr("Background"), tr("The colours of the figure."), choices=THEMES
    )
    caption: bool = setting(
        False, tr("Caption"), tr("Add the formula, start, rate, seed and verdict underneath.")
    )
    size: tuple[int, int] = setting(
        (1280, 720),
        tr("Size"),
        tr("Width and height: in pixels, or on paper, such as 8.5 × 6.5 cm or 3.4 × 2.5 in."),
    )
    paper: tuple[float, float] | None = None
    dpi: float | None = dpi_setting()
    font_size: float | None = font_size_setting()
    text_size: float = setting(
        1.0,
        tr("Text size"),
        tr("Enlarges text and lines, unless there is a font size."),
        least=0.5,
        most=2,
    )
    seconds: float | None = setting(
        None,
        tr("Length"),
        tr("In seconds. Left out, it suits the number of steps."),
        above=0,
        most=3600,
    )
    fps: int = setting(25, tr("Frame rate"), tr("Frames a second."), least=1, most=120)
    panel: int | None = setting(
        None, tr("Panel"), tr("Of a figure with several plots, only this one, from 1."), least=1
    )
    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None
    limits: Box | None = None
    run_names: tuple[str, ...] | None = None
    legend: bool | None = None
    colour_bar: bool | None = None
    arrows: bool | None = None
    annotations: tuple[Annotation, ...] | None = None

    def __post_init__(self) -> None:
        step: object = self.step
        if isinstance(step, str) and step == "end":
            object.__setattr__(self, "step", END)
        if isinstance(size := vars(self)["size"], str):
            width, height, on_paper = read_size(size)
            object.__setattr__(self, "paper", (width, height) if on_paper else None)
            object.__setattr__(self, "size", (0, 0) if on_paper else (width, height))
        super().__post_init__()
        if self.paper:
            pixels = tuple(round(side * self.resolution) for side in self.paper)
            object.__setattr__(self, "size", pixels)
        for side in self.size:
            SIDE.check(tr("size in pixels") if self.paper else "size", side)
        # These have the checks of what is saved in a scene.
        FigureLabels(**self.given("title"))
        PanelLabels(**self.given("x_label", "y_label", "limits", "annotations"))
        Labels(**self.given("run_names"))
        most = MOST_MEGAPIXELS.get(self.kind)
        if most and self.size[0] * self.size[1] > most * 1e6:
            raise InputError(tr("size must be at most {most} million pixels.", most=most))
        if FORMATS[self.format].opaque and self.transparent:
            raise InputError(tr("GIF and MP4 cannot be transparent. Numbered PNG frames can."))
        if self.format == "gif" and self.fps > MOST_GIF_FPS:
            raise InputError(tr("fps must be at most {most} for a GIF.", most=MOST_GIF_FPS))

    @property
    def kind(self) -> Kind:
        return FORMATS[self.format].kind

    @property
    def resolution(self) -> float:
        """Pixels to the inch."""
        return self.dpi or (300 if self.paper else 150)

    @property
    def inches(self) -> tuple[float, float]:
        """The width and height on paper."""
        return self.paper or (self.size[0] / self.resolution, self.size[1] / self.resolution)

    @property
    def size_text(self) -> str:
        """The size as one would type it, in whichever of cm and inches takes fewer digits."""
        if not self.paper:
            return "{}x{}".format(*self.size)
        texts = [
            "x".join(typed(round(side * UNITS_PER_INCH[unit], 4)) for side in self.paper) + unit
            for unit in ("in", "cm")
        ]
        return min(texts, key=len)

    @property
    def sets_labels(self) -> bool:
        return bool(self.given(*LABEL_CHOICES))

    def for_the_web(self) -> "Options":
        """Without what a web page takes from its scene (the labels) or sets itself (the type)."""
        unset: dict[str, Any] = dict.fromkeys((*LABEL_CHOICES, "paper", "font_size", "panel"))
        return replace(self, **unset)

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these choices that are not None."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def page_choices(self) -> Mapping[str, Any]:
        """The choices that a scene's `PageSetup` can keep, less those that are the defaults."""
        usual = Options()
        names = (name for name in vars(PageSetup()) if getattr(self, name) != getattr(usual, name))
        return {name: self.size_text if name == "size" else getattr(self, name) for name in names}

    @property
    def transparent(self) -> bool:
        return self.theme.startswith("transparent")

    @property
    def dark(self) -> bool:
        return self.theme.endswith("dark")


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    name = path.suffix.lower().removeprefix(".")
    if name == "png" and COUNTER.search(path.stem):
        return "frames"
    suffixes = dict.fromkeys(each.suffix for each in FORMATS.values())
    if f".{name}" not in suffixes:
        problem = tr("The ending of “{name}” names no format.", name=path.name)
        raise unknown(problem, path.suffix, suffixes)
    return name
