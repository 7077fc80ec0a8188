"""A lesson page's question, its choices and then its answer: in the panel, or on a slide."""

import string
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from gdviz.model.lessons.lesson import MOST_CHOICES, Page, Wording
from gdviz.render.text.language import translate_now
from gdviz.ui.lessons.flow import PlaceholderTexts
from gdviz.ui.lessons.prose import AnswerButton, LessonTypesetter, Prose
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label, tell


def quiet_button(
    label: str, help: str, act: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    """A button that a click does not focus, so that the space bar still plays the run."""
    made = button(label, help, act, role)
    made.setAccessibleName(label)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class QuestionCard(QFrame):
    """Its widgets are in the column `body` of `scroller`, which its owner places.

    It holds no state of the lesson: LessonReader fills it.
    """

    chosen = Signal(int)  # a choice, counted from 1; 0 asks for the answer without one

    def __init__(self, typesetter: LessonTypesetter, zoom: float = 1) -> None:
        super().__init__()
        self.question, self.answer = Prose(typesetter, zoom), Prose(typesetter, zoom)
        self.asking, self.judgement = plain_label(role="heading"), plain_label(role="heading")
        self.choices = [AnswerButton(typesetter, zoom) for _ in range(MOST_CHOICES)]
        for number, choice in enumerate(self.choices, 1):
            choice.setToolTip(translate_now("Choose this, and see the answer."))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.clicked.connect(lambda _=False, number=number: self.chosen.emit(number))
        self.reveal = quiet_button(
            translate_now("Show the answer"),
            translate_now("Set the scene for the answer, and read it."),
        )
        self.reveal.clicked.connect(lambda: self.chosen.emit(0))
        asked = self.asking, self.question, *self.choices, self.reveal
        parts: list[layouts.Part] = [*asked, self.judgement, self.answer, layouts.STRETCH]
        body = QWidget()
        self.body = layouts.column(*parts, on=body, spacing=7, margins=(16, 6, 14, 10))
        for heading in (self.asking, self.judgement):
            heading.setContentsMargins(0, 5, 0, 0)
        self.scroller = layouts.scrolling(body)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName(translate_now("Lesson"))
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_question(self, page: Page, wording: Wording) -> None:
        self.reveal.setVisible(bool(wording.answer or page.outcome) and not wording.choices)
        self.asking.setText(
            translate_now("Predict") if wording.choices else translate_now("Try it")
        )
        self.asking.setVisible(bool(wording.question or wording.choices))
        self.question.show_text(wording.question)
        self.question.setVisible(bool(wording.question))
        self.answer.show_text(wording.answer)
        for index, choice in enumerate(self.choices):
            offered = index < len(wording.choices)
            choice.prose.show_text(wording.choices[index] if offered else "")
            choice.show_sign(string.ascii_uppercase[index], "muted")
            choice.setVisible(offered)
        for hidden in (self.judgement, self.answer):
            hidden.hide()
        self.scroller.verticalScrollBar().setValue(0)

    def show_answer(self, chosen: int, right: int) -> None:
        for number, choice in enumerate(self.choices, 1):
            if number == right:
                choice.show_sign("✓", "good")
            elif number == chosen:
                choice.show_sign(*(("✗", "bad") if right else ("●", "muted")))
            else:
                choice.show_sign(string.ascii_uppercase[number - 1], "muted")
        if not (chosen and right):
            tell(self.judgement, translate_now("Answer"), "heading")
        elif chosen == right:
            tell(self.judgement, translate_now("That is right."), "good")
        else:
            tell(self.judgement, translate_now("Not quite."), "bad")
        self.reveal.hide()
        self.judgement.show()
        self.answer.show()
        self._scroll_to_answer()

    def show_numbers(self, asked: PlaceholderTexts, answered: PlaceholderTexts) -> None:
        for prose in (self.question, *(it.prose for it in self.choices)):
            prose.show_numbers(asked)
        self.answer.show_numbers(answered)

    def _scroll_to_answer(self) -> None:
        def scroll() -> None:
            if self.answer.isVisible():
                self.scroller.verticalScrollBar().setValue(self.judgement.y())

        # By then the page has its new height, and the answer its numbers.
        QTimer.singleShot(120, self, scroll)
