"""The labs that one window has open: their pages, and which of them is in front."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import opening_document
from gdviz.model.documents.history import History
from gdviz.model.documents.origin import Origin
from gdviz.model.documents.shared_data import adopt_latest_data
from gdviz.ui.editing.editor import Editor
from gdviz.ui.jobs import Jobs
from gdviz.ui.page.lab_page import LabPage


@dataclass(frozen=True)
class UnloadedLab:
    """An autosaved lab that is read only when first shown. `load` gives None if that fails."""

    unsaved: bool
    load: Callable[[], History | None]


class Workspace(QStackedWidget):
    """`pages` hold the user's own work, by lab. A lesson adds pages that are not among them."""

    changed = Signal()  # another page is in front, or a document or its file is new
    page_shown = Signal()
    stepped = Signal()  # playback has moved in one of the user's labs
    notified = Signal(object)  # a few words for the user
    replacement_wanted = Signal(object)  # a Document, for which unsaved work may have to go
    table_wanted = Signal(str)  # "open", "paste" or "columns"

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.jobs = jobs
        self.pages: dict[str, LabPage] = {}
        self.unloaded: dict[str, UnloadedLab] = {}
        self._outdated: set[str] = set()  # the labs whose pages are in another language
        self._own_lab = ""

    @property
    def page(self) -> LabPage:
        page = self.currentWidget()
        assert isinstance(page, LabPage)
        return page

    @property
    def editor(self) -> Editor:
        """That of the page in front."""
        return self.page.editor

    @property
    def lab(self) -> str:
        return self.editor.document.lab

    def history(self, lab: str) -> History:
        return self.pages[lab].editor.history

    def unsaved(self, lab: str) -> bool:
        if lab in self.pages:
            return self.history(lab).unsaved
        return lab in self.unloaded and self.unloaded[lab].unsaved

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def open(self, document: Document, origin: Origin | None = None) -> None:
        """Show other work in its lab. What was there is one Undo away."""
        origin = origin or Origin(document if document.title else None)  # An example is safe.
        if self._prepare_page(document.lab):
            self.pages[document.lab].editor.open(document, origin)
        else:
            self._add_lab(History.opening(document, origin))
        self.show_lab(document.lab)

    def show_lab(self, lab: str) -> None:
        if not self._prepare_page(lab):
            self._add_lab(History(opening_document(lab)))
        self._take_shared_data(lab)
        self._own_lab = lab
        self.show_page(self.pages[lab])

    def show_own_work(self) -> None:
        """Go back from a lesson's page to the lab that was in front before it."""
        self.show_lab(self._own_lab)

    def add_page(self, page: LabPage) -> None:
        page.editor.changed.connect(self.changed)
        page.panel.table_wanted.connect(self.table_wanted)
        self.addWidget(page)

    def remove_page(self, page: LabPage) -> None:
        page.editor.stop()
        self.removeWidget(page)
        page.deleteLater()

    def show_page(self, page: LabPage) -> None:
        if page is not self.page:
            self.editor.playback.pause()
        self.setCurrentWidget(page)
        self.page_shown.emit()
        self.changed.emit()

    def outdate_pages(self) -> None:
        """Have each page built again, in the current language, when it is next wanted."""
        self._outdated = set(self.pages)

    def stop(self) -> None:
        for page in self.findChildren(LabPage):
            page.editor.stop()

    def _prepare_page(self, lab: str) -> bool:
        """Load a lab's autosave or rebuild its outdated page, if need be.

        False if it has no page.
        """
        if lab in self._outdated:
            self._outdated.remove(lab)
            old = self.pages[lab]
            old.editor.history.edit(old.editor.snapshot())
            self._add_lab(old.editor.history)
            if old is self.page:
                self.show_page(self.pages[lab])
            self.remove_page(old)
        elif lab in self.unloaded:
            if history := self.unloaded[lab].load():
                self._add_lab(history)
            del self.unloaded[lab]
        return lab in self.pages

    def _add_lab(self, history: History) -> None:
        page = self.pages[history.document.lab] = LabPage(history, self.jobs, self)
        page.asked_for.connect(self.replacement_wanted)
        page.editor.playback.moved.connect(self.stepped)
        self.add_page(page)

    def _take_shared_data(self, lab: str) -> None:
        editor = self.pages[lab].editor
        others = (
            each for name in self.pages if name != lab for each in self.history(name).documents()
        )
        if found := adopt_latest_data(editor.document, editor.history.origin, others):
            changes, origin = found
            if origin is editor.history.origin:
                editor.change(changes)
            else:
                editor.open(editor.snapshot().changed(changes), origin)
