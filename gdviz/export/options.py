"""What can be exported, and the choices that shape it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, Setting, setting, unknown

Kind = Literal["still", "animation", "page", "text"]


@dataclass(frozen=True)
class Format:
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
BACKGROUNDS = {
    "light": tr("Light"),
    "dark": tr("Dark"),
    "transparent": tr("Transparent"),
    "transparent-dark": tr("Transparent, for dark slides"),
}
SIDE = Setting(tr("Size"), least=16, most=16_384)
MOST_MEGAPIXELS = {"still": 140, "animation": 36}
# Browsers slow down a GIF whose frames are shorter than 1/50 s.
MOST_GIF_FPS = 50
END = 2**62
# Where a frame's number goes in its name: step-###.png or step-%03d.png.
COUNTER = re.compile(r"(?P<hashes>#{2,})|%(?:0(?P<digits>\d))?d")


@dataclass(frozen=True)
class Options(Record):
    """`plot` is "main", "all" or a figure's name. `step` and `log_steps` override the view's."""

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
    theme: str = setting(
        "light", tr("Background"), tr("The colours of the figure."), choices=BACKGROUNDS
    )
    caption: bool = setting(
        False, tr("Caption"), tr("Add the formula, start, rate, seed and verdict underneath.")
    )
    size: tuple[int, int] = setting(
        (1280, 720), tr("Size"), tr("Width and height in pixels. Text and lines scale with it.")
    )
    dpi: float = setting(
        150.0,
        tr("Resolution"),
        tr("Pixels to the inch, which sets the size on paper."),
        least=10,
        most=4800,
    )
    text_size: float = setting(
        1.0,
        tr("Text size"),
        tr("Enlarges text and lines, for a figure that will be printed small."),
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

    def __post_init__(self) -> None:
        step: object = self.step
        if isinstance(step, str) and step == "end":
            object.__setattr__(self, "step", END)
        if isinstance(size := vars(self)["size"], str):
            object.__setattr__(self, "size", _read_size(size))
        super().__post_init__()
        for side in self.size:
            SIDE.check("size", side)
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
    def transparent(self) -> bool:
        return self.theme.startswith("transparent")

    @property
    def dark(self) -> bool:
        return self.theme.endswith("dark")


def format_of(path: Path) -> str:
    name = path.suffix.lower().removeprefix(".")
    if name == "png" and COUNTER.search(path.stem):
        return "frames"
    suffixes = dict.fromkeys(each.suffix for each in FORMATS.values())
    if f".{name}" not in suffixes:
        problem = tr("The ending of “{name}” names no format.", name=path.name)
        raise unknown(problem, path.suffix, suffixes)
    return name


def _read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found:
        raise InputError(tr("Write the size as width and height, such as 1280x720."))
    return int(found[1]), int(found[2])
