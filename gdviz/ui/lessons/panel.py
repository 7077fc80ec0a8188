"""The side panel: one page of a lesson, with its question and then its answer."""

import functools
import string
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy, QTabBar, QWidget

from gdviz.model.lessons.lesson import MOST_CHOICES, Wording
from gdviz.render.text.language import translate_now
from gdviz.render.theme import font
from gdviz.ui.lessons.flow import PlaceholderTexts
from gdviz.ui.lessons.prose import AnswerButton, LessonTypesetter, Prose
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, caption, plain_label, show_if_any, tell

PANEL_WIDTH = 380


def quiet_button(
    label: str, help: str, act: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    """A button that a click does not focus, so that the space bar still plays the run."""
    made = button(label, help, act, role)
    made.setAccessibleName(label)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def menu_button(label: str, help: str) -> tuple[QPushButton, QMenu]:
    made = quiet_button(label, help, role="menu")
    made.setMenu(menu := QMenu(made))
    menu.setStyleSheet("menu-scrollable: 1")
    return made, menu


class LessonPanel(QFrame):
    """The widgets of one page. It holds no state of the lesson: LessonReader fills it."""

    chosen = Signal(int)  # a choice, counted from 1; 0 asks for the answer without one
    turned = Signal(int)  # to this page

    def __init__(self, typesetter: LessonTypesetter) -> None:
        super().__init__()
        self.setMinimumWidth(PANEL_WIDTH - 60)
        self.contents, self.pages = menu_button(
            translate_now("Pages"), translate_now("Go to any page of this lesson.")
        )
        self._lesson_title = ""
        self.contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.leave = quiet_button(
            translate_now("Leave"), translate_now("Leave the lesson, and go back to your own work.")
        )
        self.title = plain_label(role="heading")
        self.title.setFont(font(17, bold=True))
        self.title.setMinimumWidth(1)
        self.text, self.question, self.answer = (Prose(typesetter) for _ in range(3))
        self.asking, self.judgement = plain_label(role="heading"), plain_label(role="heading")
        self.choices = [AnswerButton(typesetter) for _ in range(MOST_CHOICES)]
        for number, choice in enumerate(self.choices, 1):
            choice.setToolTip(translate_now("Choose this, and see the answer."))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.clicked.connect(lambda _=False, number=number: self.chosen.emit(number))
        self.reveal = quiet_button(
            translate_now("Show the answer"),
            translate_now("Set the scene for the answer, and read it."),
        )
        self.reveal.clicked.connect(lambda: self.chosen.emit(0))
        self.edited_warning = plain_label(
            translate_now("You have changed the scene. The answer is about the page’s own."),
            "warning",
        )
        self.back = quiet_button(translate_now("Back"), translate_now("Go to the page before."))
        self.reset = quiet_button(
            translate_now("Reset"), translate_now("Start this page again, with its own scene.")
        )
        self.next = quiet_button(
            translate_now("Next"),
            translate_now("Go to the next page. Page Down shows the answer first."),
        )
        self.next.setProperty("role", "primary")
        self.beside = QTabBar(expanding=False, usesScrollButtons=False)
        self.beside.setAccessibleName(translate_now("Beside the picture"))
        self.beside.setToolTip(
            translate_now("What to show beside the picture. A wide window shows both.")
        )
        self.beside.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for label in (translate_now("Controls"), translate_now("Plots")):
            self.beside.addTab(label)
        self._arrange()

    def _arrange(self) -> None:
        body = QWidget()
        asked = self.asking, self.question, *self.choices, self.reveal
        parts = self.title, self.text, *asked, self.judgement, self.answer
        layouts.column(*parts, layouts.STRETCH, on=body, spacing=7, margins=(16, 6, 14, 10))
        for heading in (self.asking, self.judgement):
            heading.setContentsMargins(0, 5, 0, 0)
        self.scroller = layouts.scrolling(body)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName(translate_now("Lesson"))
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.edited_warning.setContentsMargins(16, 4, 14, 0)
        top = layouts.row((self.contents, 1), self.leave, margins=(14, 10, 12, 4))
        moves = self.reset, self.back, self.next
        bottom = layouts.row(self.beside, layouts.STRETCH, *moves, spacing=5, margins=(8, 6, 12, 8))
        layouts.column(top, (self.scroller, 1), self.edited_warning, bottom, on=self)

    def show_contents(self, title: str, titles: list[str]) -> None:
        self._lesson_title = title
        self.pages.clear()
        for index, each in enumerate(titles):
            label = f"{index + 1}.  {self._label(each, 2 * PANEL_WIDTH)}"
            self.pages.addAction(label, functools.partial(self.turned.emit, index))

    def show_page(self, wording: Wording, index: int) -> None:
        name = self._label(self._lesson_title, PANEL_WIDTH - 175)
        self.contents.setText(f"{name} · {index + 1}/{len(self.pages.actions())}")
        self.back.setEnabled(index > 0)
        show_if_any(self.title, wording.title)
        self.asking.setText(
            translate_now("Predict") if wording.choices else translate_now("Try it")
        )
        self.asking.setVisible(bool(wording.question or wording.choices))
        for prose, text in ((self.text, wording.text), (self.question, wording.question)):
            prose.show_text(text)
            prose.setVisible(bool(text))
        self.answer.show_text(wording.answer)
        for index, choice in enumerate(self.choices):
            offered = index < len(wording.choices)
            choice.prose.show_text(wording.choices[index] if offered else "")
            choice.show_sign(string.ascii_uppercase[index], "muted")
            choice.setVisible(offered)
        for hidden in (self.judgement, self.answer, self.edited_warning):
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
        if self.reveal.hasFocus():
            self.next.setFocus()
        self.reveal.hide()
        self.judgement.show()
        self.answer.show()
        self._scroll_to_answer()

    def show_numbers(self, asked: PlaceholderTexts, answered: PlaceholderTexts) -> None:
        for prose in (self.text, self.question, *(it.prose for it in self.choices)):
            prose.show_numbers(asked)
        self.answer.show_numbers(answered)

    def _label(self, text: str, room: int) -> str:
        return caption(self, " ".join(text.split()), room)

    def _scroll_to_answer(self) -> None:
        def scroll() -> None:
            if self.answer.isVisible():
                self.scroller.verticalScrollBar().setValue(self.judgement.y())

        # By then the page has its new height, and the answer its numbers.
        QTimer.singleShot(120, self, scroll)
