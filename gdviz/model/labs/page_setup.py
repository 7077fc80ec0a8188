"""The size, type and colours that a scene's still pictures are exported with."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, setting

THEMES = {
    "light": tr("Light"),
    "dark": tr("Dark"),
    "print": tr("Print, also in grey"),
    "transparent": tr("Transparent"),
    "transparent-dark": tr("Transparent, for dark slides"),
}
UNITS_PER_INCH = {"cm": 2.54, "mm": 25.4, "in": 1.0, "pt": 72.0}
_SIDE = r"\s*(\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(cm|mm|in|pt)?(?:(?<=in)ch(?:es)?)?\s*"
_ON_PAPER = re.compile(rf"{_SIDE}[x×*]{_SIDE}", re.IGNORECASE)
_IN_PIXELS = re.compile(r"\s*(\d{1,9})\s*[x×*,]\s*(\d{1,9})\s*(?:px)?\s*", re.IGNORECASE)


class Size(NamedTuple):
    width: float
    height: float
    on_paper: bool  # in inches, and otherwise in pixels


def read_size(text: str) -> Size:
    """A size such as "1280x720", "8.5x6.5cm" or "3.4 in × 2.5 in"."""
    if found := _IN_PIXELS.fullmatch(text):
        return Size(int(found[1]), int(found[2]), on_paper=False)
    if (found := _ON_PAPER.fullmatch(text)) and found[4]:
        sides = (found[1], found[2] or found[4]), (found[3], found[4])
        width, height = (
            float(side.replace(",", ".")) / UNITS_PER_INCH[unit.lower()] for side, unit in sides
        )
        return Size(width, height, on_paper=True)
    raise InputError(
        tr("Write the size as width and height, such as 1280x720, 8.5x6.5cm or 3.4x2.5in.")
    )


def font_size_setting() -> Any:
    return setting(
        None,
        tr("Font size"),
        tr("In points, on paper. Margins shrink to suit, so that the plot gets most of the page."),
        least=4,
        most=72,
    )


def dpi_setting() -> Any:
    return setting(
        None,
        tr("Resolution"),
        tr("Pixels to the inch: 300 for a size in cm or inches, and otherwise 150."),
        least=10,
        most=4800,
    )


@dataclass(frozen=True)
class PageSetup(Record):
    """Each field stands in for the export choice of its name, where that is not given."""

    size: str | None = None
    font_size: float | None = font_size_setting()
    dpi: float | None = dpi_setting()
    theme: str | None = setting(None, tr("Background"), choices=THEMES)
    caption: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None:
            read_size(self.size)

    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}
