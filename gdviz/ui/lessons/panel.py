"""The side panel: one page of a lesson, with its question and then its answer."""

import functools
import string

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy, QTabBar, QWidget

from gdviz.model.lessons.lesson import BESIDE, MOST_CHOICES, Wording
from gdviz.plots.language import tr
from gdviz.plots.theme import font
from gdviz.ui import layouts
from gdviz.ui.lessons.flow import Numbers
from gdviz.ui.lessons.prose import Choice, Prose
from gdviz.ui.lessons.typesetter import Typesetter
from gdviz.ui.look import plain_label, set_role

PANEL_WIDTH = 380


def button(label: str, help: str) -> QPushButton:
    made = QPushButton(label, autoDefault=False)
    made.setToolTip(help)
    made.setAccessibleName(label)
    # A click leaves the keys with the picture, so that the space bar still plays.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class LessonPanel(QFrame):
    chosen = Signal(int)  # a choice, counted from 1; 0 asks for the answer without one
    turned = Signal(int)  # to this page

    def __init__(self, typesetter: Typesetter) -> None:
        super().__init__()
        self.setMinimumWidth(PANEL_WIDTH - 60)
        self.contents = button(tr("Pages"), tr("Go to any page of this lesson."))
        self.contents.setProperty("role", "menu")
        self.pages = QMenu(self.contents)
        self.pages.setStyleSheet("menu-scrollable: 1")
        self.contents.setMenu(self.pages)
        self._lesson_title = ""
        self.contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.leave = button(tr("Leave"), tr("Leave the lesson, and go back to your own work."))
        self.title = plain_label(role="heading")
        self.title.setFont(font(17, bold=True))
        self.title.setMinimumWidth(1)
        self.text, self.question, self.answer = (Prose(typesetter) for _ in range(3))
        self.asking, self.judgement = plain_label(role="heading"), plain_label(role="heading")
        self.choices = [Choice(typesetter) for _ in range(MOST_CHOICES)]
        for number, choice in enumerate(self.choices, 1):
            choice.setToolTip(tr("Choose this, and see the answer."))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.clicked.connect(functools.partial(self._choose, number))
        self.reveal = button(
            tr("Show the answer"), tr("Set the scene for the answer, and read it.")
        )
        self.reveal.clicked.connect(functools.partial(self._choose, 0))
        self.drift = plain_label(
            tr("You have changed the scene. The numbers follow it, but the words may not fit."),
            "warning",
        )
        self.back = button(tr("Back"), tr("Go to the page before."))
        self.reset = button(tr("Reset"), tr("Start this page again, with its own scene."))
        self.next = button(tr("Next"), tr("Go to the next page. Page Down shows the answer first."))
        self.next.setProperty("role", "primary")
        self.beside = QTabBar(expanding=False)
        self.beside.setAccessibleName(tr("Beside the picture"))
        self.beside.setToolTip(tr("What to show beside the picture. A wide window shows both."))
        self.beside.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.beside.setUsesScrollButtons(False)
        for _, label in zip(BESIDE, (tr("Controls"), tr("Plots")), strict=True):
            self.beside.addTab(label)
        self._arrange()

    def _arrange(self) -> None:
        body = QWidget()
        column = layouts.column(body, spacing=7, margins=(16, 6, 14, 10))
        column.addWidget(self.title)
        for parts in (
            (self.text,),
            (self.asking, self.question, *self.choices, self.reveal),
            (self.judgement, self.answer),
        ):
            for part in parts:
                column.addWidget(part)
        for heading in (self.asking, self.judgement):
            heading.setContentsMargins(0, 5, 0, 0)
        column.addStretch(1)
        self.scroller = layouts.scrolling(body)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName(tr("Lesson"))
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.drift.setContentsMargins(16, 4, 14, 0)
        top = layouts.row(margins=(14, 10, 12, 4))
        top.addWidget(self.contents, 1)
        top.addWidget(self.leave)
        bottom = layouts.row(spacing=5, margins=(8, 6, 12, 8))
        bottom.addWidget(self.beside)
        bottom.addStretch(1)
        for each in (self.reset, self.back, self.next):
            bottom.addWidget(each)
        whole = layouts.column(self)
        whole.addLayout(top)
        whole.addWidget(self.scroller, 1)
        whole.addWidget(self.drift)
        whole.addLayout(bottom)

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
        self.title.setText(wording.title)
        self.title.setVisible(bool(wording.title))
        self.asking.setText(tr("Predict") if wording.choices else tr("Try it"))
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
        for hidden in (self.judgement, self.answer, self.drift):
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
        if chosen and right:
            self.judgement.setText(tr("That is right.") if chosen == right else tr("Not quite."))
            set_role(self.judgement, "good" if chosen == right else "bad")
        else:
            self.judgement.setText(tr("Answer"))
            set_role(self.judgement, "heading")
        if self.reveal.hasFocus():
            self.next.setFocus()
        self.reveal.hide()
        self.judgement.show()
        self.answer.show()
        self._scroll_to_answer()

    def show_numbers(self, numbers: Numbers) -> None:
        for prose in (self.text, self.question, self.answer, *(it.prose for it in self.choices)):
            prose.show_numbers(numbers)

    def _label(self, text: str, room: int) -> str:
        line = " ".join(text.split())
        return (
            self.fontMetrics()
            .elidedText(line, Qt.TextElideMode.ElideRight, room)
            .replace("&", "&&")
        )

    def _choose(self, number: int, *_: object) -> None:
        self.chosen.emit(number)

    def _scroll_to_answer(self) -> None:
        def scroll() -> None:
            if self.answer.isVisible():
                self.scroller.verticalScrollBar().setValue(self.judgement.y())

        # By then the page has its new height, and the answer its numbers.
        QTimer.singleShot(120, self, scroll)
