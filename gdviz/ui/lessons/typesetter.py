"""Typesetting a lesson's formulas in the background."""

from PySide6.QtCore import QObject

from gdviz.model.lessons.markup import LatexSpan
from gdviz.render.text.lesson_formulas import picture_of
from gdviz.render.text.typeset import Typeset
from gdviz.ui.jobs import Jobs
from gdviz.ui.widgets.typesetter import Typesetter


class LessonTypesetter(Typesetter[LatexSpan, Typeset | None]):
    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(jobs, lambda formula, progress: picture_of(formula), parent)
