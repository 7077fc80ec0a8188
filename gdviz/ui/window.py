"""The main window: a page for each lab, under one row of tabs."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from gdviz.model.document import Document
from gdviz.model.examples import opening_document
from gdviz.model.labs import LAB_TITLES
from gdviz.plots.language import say, tr
from gdviz.ui import layouts
from gdviz.ui.files import Files
from gdviz.ui.jobs import Jobs
from gdviz.ui.look import apply_theme
from gdviz.ui.menus import add_menus
from gdviz.ui.page import LabPage
from gdviz.ui.transport import COMMANDS

FIRST_LAB = "surface"
PREFERRED_SIZE = QSize(1440, 900)


class Window(QMainWindow):
    page_changed = Signal()  # another lab is in front, or its document is new

    def __init__(self, document: Document | None = None) -> None:
        super().__init__()
        self.setWindowTitle("gdviz")
        self.jobs = Jobs(self)
        self.pages: dict[str, LabPage] = {}
        self.theme_name = ""
        self.set_theme("")
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

        self.tabs = QTabBar(expanding=False)
        self.tabs.setObjectName("labs")
        self.tabs.setAccessibleName(tr("Labs"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in LAB_TITLES.values():
            self.tabs.addTab(say(title))
        self.tabs.currentChanged.connect(lambda index: self.show_lab(list(LAB_TITLES)[index]))
        self.top = layouts.styled_frame("top")
        self.top_row = layouts.row(self.top, margins=(6, 0, 10, 0))
        self.top_row.addWidget(self.tabs, 1)
        self._stack = QStackedWidget()
        contents = QWidget()
        column = layouts.column(contents)
        column.addWidget(self.top)
        column.addWidget(self._stack, 1)
        self.setCentralWidget(contents)

        self.files = Files(self)
        add_menus(self)
        self.resize(self.screen().availableSize().boundedTo(PREFERRED_SIZE))
        self.open(document or opening_document(FIRST_LAB))

    @property
    def page(self) -> LabPage:
        page = self._stack.currentWidget()
        assert isinstance(page, LabPage)
        return page

    def open(self, document: Document) -> None:
        """Show a document in its lab. What was there is one Undo away."""
        if document.lab in self.pages:
            self.pages[document.lab].editor.load(document)
        else:
            self._add_page(document)
        self.show_lab(document.lab)

    def show_lab(self, lab: str) -> None:
        if lab not in self.pages:
            self._add_page(opening_document(lab))
        page = self.pages[lab]
        if page is not self.page:
            self.page.editor.playback.pause()
        self._stack.setCurrentWidget(page)
        self.tabs.setCurrentIndex(list(LAB_TITLES).index(lab))
        if not self.tabs.hasFocus():
            page.main.canvas.setFocus()
        self.page_changed.emit()

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        apply_theme(name)
        for page in self.pages.values():
            page.editor.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Playback keys are no shortcuts, so that a field or a slider has first use of them."""
        for command in COMMANDS.values():
            if event.key() == command.key:
                command.act(self.page.editor.playback)
                return
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        for page in self.pages.values():
            page.editor.stop()
        self.jobs.close()
        super().closeEvent(event)

    def _add_page(self, document: Document) -> None:
        page = self.pages[document.lab] = LabPage(document, self.jobs)
        page.panel.handed_over.connect(self.open)
        page.editor.changed.connect(self.page_changed)
        self._stack.addWidget(page)

    def _follow_system(self) -> None:
        self.set_theme(self.theme_name)
