"""The window in which a lecturer puts scenes in order, annotates them and saves them."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QBoxLayout, QDialog, QListWidget, QPushButton

from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import translatable
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import ANY_LANGUAGE, LONGEST_TEXT, LONGEST_TITLE, Page, Wording
from gdviz.render.text.language import say, translate_now
from gdviz.ui.dialogs.prompts import ask_to_open
from gdviz.ui.dialogs.waiting import reporting
from gdviz.ui.lessons.draft import LessonDraft
from gdviz.ui.lessons.handout import HandoutDialog
from gdviz.ui.lessons.page_form import PageForm, title_field
from gdviz.ui.lessons.question import quiet_button
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, plain_label
from gdviz.ui.widgets.look import set_title


class LessonBuilder(QDialog):
    """The dialog that edits a LessonDraft. Closing it only hides it, and the draft stays."""

    previewed = Signal(object, int)  # a Lesson, and the page to begin at

    def __init__(self, workspace: Workspace, draft: LessonDraft) -> None:
        super().__init__(workspace)
        self._workspace, self._draft = workspace, draft
        self.buttons: dict[str, QPushButton] = {}
        self.title = title_field(
            translate_now("Lesson title"), translate_now("The name of the whole lesson.")
        )
        self.title.textEdited.connect(self._retitle)
        self.pages = explained(
            QListWidget(), translate_now("Pages"), translate_now("Drag a page to another place.")
        )
        self.pages.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.currentRowChanged.connect(self._show_page)
        self.pages.model().rowsMoved.connect(self._follow_drag, Qt.ConnectionType.DirectConnection)
        self.form = PageForm()
        self.form.edited.connect(self._edit_page)

        heading = plain_label(translate_now("Lesson title"), "heading", wrap=False)
        top = layouts.row(heading, (self.title, 1), spacing=10)
        middle = layouts.row((self._page_column(), 2), (self.form, 5), spacing=16)
        parts = top, (middle, 1), self._file_buttons()
        layouts.column(*parts, on=self, spacing=12, margins=(14, 14, 14, 12))
        self.resize(820, 560)
        draft.changed.connect(self._show)
        self._show()

    def come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def add_scene(self) -> None:
        """The scene on show becomes a page, after the one that is selected."""
        editor, place = self._workspace.editor, self.pages.currentRow() + 1
        document = translatable(editor.document)
        title, note = say(document.title), say(document.note)
        with reporting(self._workspace):
            page = Page(self._scene()).with_wording(
                Wording(title[:LONGEST_TITLE], note[:LONGEST_TEXT])
            )
            self._draft.edit(self._draft.lesson.spliced(place, 0, page))
            self.pages.setCurrentRow(place)
            self.come_forward()
            self.form.title.setFocus()

    def _button(self, name: str, label: str, help: str, act: Callable[[], object]) -> QPushButton:
        self.buttons[name] = quiet_button(label, help, act)
        return self.buttons[name]

    def _page_column(self) -> QBoxLayout:
        add = self._button
        return layouts.column(
            (self.pages, 1),
            layouts.row(
                add(
                    "up",
                    translate_now("Earlier"),
                    translate_now("Move this page earlier."),
                    lambda: self._move(-1),
                ),
                add(
                    "down",
                    translate_now("Later"),
                    translate_now("Move this page later."),
                    lambda: self._move(1),
                ),
                add(
                    "remove",
                    translate_now("Remove"),
                    translate_now("Take this page out."),
                    self._remove,
                ),
            ),
            add(
                "add",
                translate_now("Add the scene on show"),
                translate_now("Make a new page from the scene in the main window."),
                self.add_scene,
            ),
            add(
                "scene",
                translate_now("Use it for this page"),
                translate_now("Replace this page's scene with the one in the main window."),
                lambda: self._replace_page(replace(self._page, document=self._scene())),
            ),
            add(
                "outcome",
                translate_now("Use it for the answer"),
                translate_now(
                    "Bring the scene in the main window on show with this page's answer."
                ),
                self._switch_outcome,
            ),
            spacing=6,
        )

    def _file_buttons(self) -> QBoxLayout:
        add, draft = self._button, self._draft
        row = layouts.row(
            add(
                "new",
                translate_now("New"),
                translate_now("Begin another lesson."),
                lambda: draft.begin(self),
            ),
            add(
                "open",
                translate_now("Open…"),
                translate_now("Edit a lesson that is in a file."),
                self._open,
            ),
            add(
                "undo",
                translate_now("Undo"),
                translate_now("Take back the last change."),
                draft.undo,
            ),
            layouts.STRETCH,
            add(
                "preview",
                translate_now("Preview"),
                translate_now("See this page as a student will."),
                self._preview,
            ),
            add(
                "hand out",
                translate_now("Hand out…"),
                translate_now("Write a web page or a copy for students, with or without answers."),
                self._hand_out,
            ),
            add(
                "save as",
                translate_now("Save as…"),
                translate_now("Save to another file."),
                lambda: draft.save(self, ask=True),
            ),
            add(
                "save",
                translate_now("Save"),
                translate_now("Save the lesson, with its answers."),
                lambda: draft.save(self),
            ),
        )
        self.buttons["save"].setProperty("role", "primary")
        self.buttons["save"].setShortcut(QKeySequence(QKeySequence.StandardKey.Save))
        return row

    @property
    def _page(self) -> Page:
        return self._draft.lesson.pages[self.pages.currentRow()]

    def _scene(self) -> Document:
        return replace(self._workspace.editor.snapshot(), title="", note="")

    def _replace_page(self, page: Page, typing: object = None) -> None:
        self._draft.edit(self._draft.lesson.spliced(self.pages.currentRow(), 1, page), typing)

    def _switch_outcome(self) -> None:
        self._replace_page(
            replace(self._page, outcome=None if self._page.outcome else self._scene())
        )

    def _edit_page(self, page: Page) -> None:
        index = self.pages.currentRow()
        self._replace_page(page, typing=(index, self.focusWidget()))
        self.pages.item(index).setText(_entry(index, page))
        self._show_state()

    def _retitle(self, title: str) -> None:
        self._draft.edit(replace(self._draft.lesson, titles={ANY_LANGUAGE: title}), self.title)
        self._show_state()

    def _move(self, places: int) -> None:
        index = self.pages.currentRow()
        self._draft.edit(self._draft.lesson.moved(index, index + places))
        self.pages.setCurrentRow(index + places)

    def _follow_drag(self, _: QModelIndex, index: int, __: int, ___: QModelIndex, gap: int) -> None:
        self._draft.edit(self._draft.lesson.moved(index, gap - (gap > index)))

    def _remove(self) -> None:
        self._draft.edit(self._draft.lesson.spliced(self.pages.currentRow(), 1))

    def _open(self) -> None:
        if path := ask_to_open(self, translate_now("Lessons"), f"*{file.SUFFIX}"):
            self._draft.begin(self, path)

    def _hand_out(self) -> None:
        HandoutDialog(self, self._workspace.notify, self._draft.lesson, [self._draft.path]).open()

    def _preview(self) -> None:
        self.previewed.emit(self._draft.lesson, self.pages.currentRow())
        self.hide()

    def _show(self) -> None:
        lesson, pages = self._draft.lesson, self.pages
        self.title.setText(lesson.title(ANY_LANGUAGE))
        pages.blockSignals(True)
        row = min(max(pages.currentRow(), 0), len(lesson.pages) - 1)
        while pages.count() > len(lesson.pages):
            pages.takeItem(pages.count() - 1)
        pages.addItems([""] * (len(lesson.pages) - pages.count()))
        for index, page in enumerate(lesson.pages):
            pages.item(index).setText(_entry(index, page))
        pages.setCurrentRow(row)
        pages.blockSignals(False)
        self._show_page()

    def _show_page(self, *_: object) -> None:
        self.form.show_page(self._page if self.pages.currentRow() >= 0 else None)
        self._show_state()

    def _show_state(self) -> None:
        draft, row = self._draft, self.pages.currentRow()
        for name in ("remove", "scene", "outcome", "preview", "hand out", "save", "save as"):
            self.buttons[name].setEnabled(row >= 0)
        self.buttons["up"].setEnabled(row > 0)
        self.buttons["down"].setEnabled(0 <= row < self.pages.count() - 1)
        self.buttons["undo"].setEnabled(bool(draft.past))
        has_outcome = row >= 0 and bool(self._page.outcome)
        label = (
            translate_now("Drop the answer's scene")
            if has_outcome
            else translate_now("Use it for the answer")
        )
        self.buttons["outcome"].setText(label)
        self.buttons["outcome"].setAccessibleName(label)
        set_title(
            self, draft.path.name if draft.path else translate_now("My lesson"), draft.unsaved
        )


def _entry(index: int, page: Page) -> str:
    return f"{index + 1}.  {page.wording(ANY_LANGUAGE).title or say(LAB_TITLES[page.document.lab])}"
