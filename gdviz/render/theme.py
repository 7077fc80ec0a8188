"""The colours of figures and of the window, and the styles of lines and markers."""

import functools
from dataclasses import dataclass, replace

from PySide6.QtGui import QColor, QFont

# Runs differ by marker and dash as well as by colour.
RUN_SHAPES = ("o", "s", "t1", "d", "t", "p", "+", "h")
RUN_DASHES = ((), (), (), (7, 3), (7, 3), (2, 2), (2, 2), (8, 3, 2, 3))
PRINT_DASHES = (
    *((), (6, 2.5), (1.8, 1.8), (7, 2, 1.8, 2)),
    *((12, 3), (3.5, 3.5), (6, 2, 1.8, 2, 1.8, 2), (1.8, 4.5)),
)
DASHED = (5, 4)
DOTTED = (1.5, 3)


@dataclass(frozen=True)
class Style:
    """A line `width` pixels wide, and markers of a pyqtgraph symbol `shape`, if it names one."""

    colour: str
    width: float = 2.0
    dash: tuple[float, ...] = ()
    shape: str = ""
    size: float = 8.0
    opacity: float = 1.0
    hollow: bool = False

    def qcolour(self) -> QColor:
        colour = QColor(self.colour)
        colour.setAlphaF(colour.alphaF() * self.opacity)
        return colour

    def faint(self) -> "Style":
        """The same line, thin and pale."""
        return replace(self, width=1.0, opacity=0.55 * self.opacity)


@dataclass(frozen=True)
class Theme:
    """The colours of a figure. A `compact` one has narrow margins and one size of type."""

    name: str
    paper: str  # behind a figure
    panel: str  # behind controls
    ink: str
    muted: str
    rule: str
    grid: str
    accent: str
    good: str
    warning: str
    bad: str
    runs: tuple[str, ...]  # after Okabe and Ito's colour-blind-safe set
    relief: tuple[str, ...]  # from low ground to high, in even steps of lightness
    dashes: tuple[tuple[float, ...], ...] = RUN_DASHES
    compact: bool = False

    @property
    def dark(self) -> bool:
        return self.name == "dark"

    def run(self, index: int) -> Style:
        """The colour, dash and marker of a run."""
        index %= len(self.runs)
        width = 1.7 if self.compact else 2.25
        return Style(self.runs[index], width, self.dashes[index], RUN_SHAPES[index])


LIGHT = Theme(
    name="light",
    paper="#ffffff",
    panel="#f4f5f7",
    ink="#1c2330",
    muted="#5b6575",
    rule="#cdd2da",
    grid="#eceef2",
    accent="#1f66c1",
    good="#14794f",
    warning="#9a6200",
    bad="#c22f2f",
    runs=("#d1490b", "#0b5cad", "#00805c", "#a93c8b", "#a87400", "#5b3fc4", "#2b2b2b", "#0e8fa8"),
    relief=("#86b3d6", "#abd0dc", "#d5e7dc", "#faf4da"),
)
DARK = Theme(
    name="dark",
    paper="#14171d",
    panel="#1d2129",
    ink="#e8ebf0",
    muted="#9ba5b5",
    rule="#3b4250",
    grid="#232833",
    accent="#6aaeff",
    good="#5fd3a0",
    warning="#f0bd55",
    bad="#ff8585",
    runs=("#ff9147", "#6cc1ff", "#3fd9a4", "#f291cf", "#f2dd52", "#b5a1ff", "#f2f2f2", "#5fe3ef"),
    relief=("#171f45", "#1f3758", "#2f5166", "#4b6b6e"),
)
# Every run has its own dash. The first four also differ clearly in lightness, on pale ground.
# The first is a middle tone, so that a black reference line shows where it lies on top.
PRINT = replace(
    LIGHT,
    name="print",
    ink="#000000",
    muted="#222222",
    rule="#777777",
    grid="#e8e8e8",
    accent="#10265c",
    runs=("#cc5500", "#10265c", "#006650", "#d587c0", "#000000", "#9c7a00", "#3f9fd8", "#7a2a8c"),
    relief=("#bdd3e8", "#d6e5ee", "#ecf3f1", "#fffffb"),
    dashes=PRINT_DASHES,
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}  # those of the window


@functools.cache
def font(pixels: int = 13, bold: bool = False) -> QFont:
    """The application's font, sized in pixels so that it scales with the figure. It is shared."""
    sized = QFont()
    sized.setPixelSize(pixels)
    sized.setBold(bold)
    return sized
