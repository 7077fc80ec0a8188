"""The fields in which a lecturer annotates one page."""

import functools
import string
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from gdviz.model.base.messages import InputError
from gdviz.model.lessons.lesson import ANY_LANGUAGE, BESIDE, LONGEST_TITLE, Page, Wording
from gdviz.model.lessons.quantities import QUANTITIES
from gdviz.render.text.language import say, translate_now
from gdviz.ui.lessons.panel import menu_button
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, plain_label, tell
from gdviz.ui.widgets.fields import ComboBox


def title_field(name: str, help: str) -> QLineEdit:
    # Qt counts in UTF-16, so this is never more than the limit.
    return explained(QLineEdit(maxLength=LONGEST_TITLE), name, help)


class PageForm(QWidget):
    edited = Signal(object)  # the Page as it now stands

    def __init__(self) -> None:
        super().__init__()
        self._page: Page | None = None
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.title = title_field(translate_now("Page title"), translate_now("The page's heading."))
        self.title.textEdited.connect(self._read)
        self._form.addRow(translate_now("Page title"), self.title)
        self.text = self._add_text_box(
            translate_now("Text"), translate_now("What to say about the scene."), 5
        )
        self.question = self._add_text_box(
            translate_now("Question"), translate_now("A prediction or an experiment."), 2
        )
        self.choices = self._add_text_box(
            translate_now("Choices"), translate_now("One to a line, or none."), 3
        )
        self.answer = self._add_text_box(
            translate_now("Answer"), translate_now("Hidden until the student asks for it."), 4
        )
        self.right = self._combo_box(
            translate_now("Right choice"), translate_now("The choice that is marked as right.")
        )
        self.beside = self._combo_box(
            translate_now("Beside the picture"), translate_now("What a narrow window shows.")
        )
        self.beside.addItems([translate_now("Controls"), translate_now("Plots")])
        self.numbers, self._menu = menu_button(
            translate_now("Insert a number"), translate_now("Add a live number to the answer.")
        )
        self._form.addRow(translate_now("Right choice"), layouts.row((self.right, 1), self.numbers))
        self._form.addRow(translate_now("Beside the picture"), self.beside)
        self.hint = plain_label(role="muted")
        self._form.addRow(self.hint)

    def show_page(self, page: Page | None) -> None:
        self._page = None
        self.setEnabled(bool(page))
        wording = page.wording(ANY_LANGUAGE) if page else Wording()
        self.title.setText(wording.title)
        for field, text in (
            (self.text, wording.text),
            (self.question, wording.question),
            (self.choices, "\n".join(" ".join(each.splitlines()) for each in wording.choices)),
            (self.answer, wording.answer),
        ):
            if field.toPlainText() != text:
                field.setPlainText(text)
        self._list_choices(len(wording.choices), page.right if page else 0)
        self.beside.setCurrentIndex(BESIDE.index(page.beside) if page else 0)
        self._menu.clear()
        for name, quantity in QUANTITIES.items():
            if page and page.shown(answered=True).lab in quantity.labs:
                label = f"{say(quantity.label)}\t{name}"
                self._menu.addAction(label, functools.partial(self._insert, name))
        self._show_hint()
        self._page = page

    def _add_text_box(self, name: str, help: str, lines: int) -> QPlainTextEdit:
        field = explained(QPlainTextEdit(tabChangesFocus=True, placeholderText=help), name, help)
        field.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 20)
        field.textChanged.connect(functools.partial(self._read_passage, field))
        self._form.addRow(name, field)
        return field

    def _combo_box(self, name: str, help: str) -> ComboBox:
        choices = explained(ComboBox(), name, help)
        choices.activated.connect(self._read)
        return choices

    def _list_choices(self, count: int, right: int) -> None:
        self.right.clear()
        self.right.addItems([translate_now("None"), *string.ascii_uppercase[:count]])
        self.right.setCurrentIndex(right)

    def _insert(self, name: str) -> None:
        self.answer.insertPlainText(f"{{{name}}}")
        self.answer.setFocus()

    def _wording(self) -> Wording:
        choices = tuple(line for line in self.choices.toPlainText().split("\n") if line.strip())
        text, question = self.text.toPlainText(), self.question.toPlainText()
        return Wording(self.title.text(), text, question, choices, self.answer.toPlainText())

    def _read_passage(self, field: QPlainTextEdit) -> None:
        """Text past a limit is taken back, so that what is on show is what will be saved."""
        try:
            self._read()
        except InputError as error:
            self.show_page(self._page)
            field.moveCursor(QTextCursor.MoveOperation.End)
            self._show_hint(error)

    def _read(self, *_: object) -> None:
        if not self._page:
            return
        wording = self._wording()
        page = replace(self._page, beside=BESIDE[self.beside.currentIndex()])
        self._page = replace(page, right=self.right.currentIndex()).with_wording(wording)
        if self.right.count() != len(wording.choices) + 1:
            self._list_choices(len(wording.choices), self._page.right)
        self._show_hint()
        self.edited.emit(self._page)

    def _show_hint(self, error: InputError | None = None) -> None:
        usual = translate_now(
            "Write {inline} for mathematics, {displayed} to display it, and {bold} for bold.",
            inline="$x^2$",
            displayed="$$x^2$$",
            bold="**x**",
        )
        tell(self.hint, error.message if error else usual, "bad" if error else "muted")
