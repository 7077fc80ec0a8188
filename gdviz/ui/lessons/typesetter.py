"""A lesson's formulas, typeset in the background."""

import re
from xml.etree import ElementTree

from PySide6.QtCore import QObject, QTimer, Signal

from gdviz.model.arrays import Progress
from gdviz.model.lessons.markup import Formula
from gdviz.plots.typeset import Typeset, typeset
from gdviz.ui.jobs import Jobs

INLINE_SIZE, DISPLAYED_SIZE = 16, 17
LARGEST = 5000  # pixels
MOST_EFFORT = 30_000
# Macros can make a short formula as long as they like.
_MACRO = re.compile(r"\\(?:(?:re)?new[a-z]+|def|let|Declare[A-Za-z]+)(?![A-Za-z])")


def picture_of(formula: Formula) -> Typeset | None:
    """None for LaTeX that cannot be typeset."""
    from ziamath.tex import tex2mml

    latex = formula.latex
    if _MACRO.search(latex):
        return None
    try:
        if _effort(ElementTree.fromstring(tex2mml(latex))) > MOST_EFFORT:
            return None
        if formula.displayed:
            made = typeset(latex, DISPLAYED_SIZE)
        else:
            made = typeset(rf"\textstyle {latex}", INLINE_SIZE)
    except Exception:  # The converter's errors share no other base.
        return None
    sizes = (made.width, made.height)
    return made if all(0 < size < LARGEST for size in sizes) else None


def _effort(element: ElementTree.Element) -> int:
    """Nested line breaks, phantoms and long arrows still double the time at each level."""
    return 1 + 2 * sum(map(_effort, element))


class Typesetter(QObject):
    ready = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.pictures: dict[Formula, Typeset | None] = {}
        self._jobs = jobs
        self._wanted: dict[Formula, None] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._submit)

    def want(self, formulas: list[Formula]) -> None:
        self._wanted |= {formula: None for formula in formulas if formula not in self.pictures}
        if self._wanted:
            self._soon.start()

    def _submit(self) -> None:
        wanted = list(self._wanted)

        def work(progress: Progress) -> dict[Formula, Typeset | None]:
            made = {}
            for formula in wanted:
                progress(0.0)
                made[formula] = picture_of(formula)
            return made

        self._jobs.submit(self, work, self._keep, lane="lesson typesetting")

    def _keep(self, made: dict[Formula, Typeset | None]) -> None:
        self.pictures |= made
        self._wanted = {formula: None for formula in self._wanted if formula not in made}
        self.ready.emit()
