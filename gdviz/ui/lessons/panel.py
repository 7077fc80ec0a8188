"""The side panel: one page of a lesson, with its question and then its answer."""

import functools

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QTabBar

from gdviz.model.lessons.lesson import Page, Wording
from gdviz.render.text.language import translate_now
from gdviz.render.theme import font
from gdviz.ui.lessons.flow import PlaceholderTexts
from gdviz.ui.lessons.prose import LessonTypesetter, Prose
from gdviz.ui.lessons.question import QuestionCard, quiet_button
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import caption, plain_label, show_if_any

PANEL_WIDTH = 380


def menu_button(label: str, help: str) -> tuple[QPushButton, QMenu]:
    made = quiet_button(label, help, role="menu")
    made.setMenu(menu := QMenu(made))
    menu.setStyleSheet("menu-scrollable: 1")
    return made, menu


class LessonPanel(QuestionCard):
    """The widgets of one page. It holds no state of the lesson: LessonReader fills it."""

    turned = Signal(int)  # to this page

    def __init__(self, typesetter: LessonTypesetter) -> None:
        super().__init__(typesetter)
        self.text = Prose(typesetter)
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
        self.body.insertWidget(0, self.title)
        self.body.insertWidget(1, self.text)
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

    def show_page(self, page: Page, wording: Wording, index: int) -> None:
        self.show_question(page, wording)
        name = self._label(self._lesson_title, PANEL_WIDTH - 175)
        self.contents.setText(f"{name} · {index + 1}/{len(self.pages.actions())}")
        self.back.setEnabled(index > 0)
        show_if_any(self.title, wording.title)
        self.text.show_text(wording.text)
        self.text.setVisible(bool(wording.text))
        self.edited_warning.hide()

    def show_answer(self, chosen: int, right: int) -> None:
        if self.reveal.hasFocus():
            self.next.setFocus()
        super().show_answer(chosen, right)

    def show_numbers(self, asked: PlaceholderTexts, answered: PlaceholderTexts) -> None:
        self.text.show_numbers(asked)
        super().show_numbers(asked, answered)

    def _label(self, text: str, room: int) -> str:
        return caption(self, " ".join(text.split()), room)
