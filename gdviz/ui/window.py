"""The main window: a page for each lab, under one row of tabs."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from gdviz.model.document import Document
from gdviz.model.examples import opening_document
from gdviz.model.labs import LAB_TITLES
from gdviz.plots.language import say, set_language, tr
from gdviz.ui import layouts, recent
from gdviz.ui.help import warn_of_missing_font
from gdviz.ui.icons import icon
from gdviz.ui.jobs import Jobs
from gdviz.ui.lessons.lessons import Lessons
from gdviz.ui.look import apply_theme, set_title
from gdviz.ui.menus import Menus
from gdviz.ui.page import LabPage
from gdviz.ui.presenter import Presenter
from gdviz.ui.saving.autosave import Autosave
from gdviz.ui.saving.files import Files
from gdviz.ui.saving.saved import Saved
from gdviz.ui.saving.session import Session, State
from gdviz.ui.transport import COMMANDS
from gdviz.ui.widgets import plain_label

FIRST_LAB = "surface"
PREFERRED_SIZE = QSize(1440, 900)
TITLE_BAR_ROOM = 60
NOTICE_TIME = 8000  # milliseconds


class Window(QMainWindow):
    page_changed = Signal()  # another lab is in front, or its document is new
    closed = Signal()

    def __init__(
        self,
        document: Document | None = None,
        session: Session | None = None,
        path: Path | None = None,
    ) -> None:
        """`path` is the document's file. With a `session`, work is autosaved and guarded."""
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("gdviz"))
        state = session.state if session else State()
        self.jobs = Jobs(self)
        self.pages: dict[str, LabPage] = {}
        self._outdated: set[str] = set()  # the labs whose pages are in another language
        self.theme_name = state.theme
        self.autosave: Autosave | None = None
        apply_theme(state.theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

        self.tabs = QTabBar(expanding=False)
        self.tabs.setObjectName("labs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for _ in LAB_TITLES:
            self.tabs.addTab("")
        self.tabs.currentChanged.connect(lambda index: self.show_lab(list(LAB_TITLES)[index]))
        self.notice = plain_label(role="muted", wrap=False)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(0, 0, 8, 0)
        self._notice_timer = QTimer(self, singleShot=True, interval=NOTICE_TIME)
        self._notice_timer.timeout.connect(self.notice.clear)
        self.export = QPushButton()
        self.export.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top, contents, self._stack = layouts.styled_frame("top"), QWidget(), QStackedWidget()
        layouts.row(self.tabs, (self.notice, 1), self.export, on=top, margins=(6, 0, 10, 0))
        layouts.column(top, (self._stack, 1), on=contents)
        self.faces = QStackedWidget()  # the usual one, and a slide while presenting
        self.faces.addWidget(contents)
        self.setCentralWidget(self.faces)

        self.files = Files(self)
        self.export.clicked.connect(self.files.export)
        self.lessons = Lessons(self)
        self.presenter = Presenter(self)
        self.menus = Menus(self)
        self._label()
        room = self.screen().availableSize()
        self.resize(room.boundedTo(PREFERRED_SIZE))
        cramped = self.size() != PREFERRED_SIZE or room.height() < self.height() + TITLE_BAR_ROOM
        if session and not state.geometry and cramped:
            # The title bar needs room too, and only the desktop knows how much.
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.autosave = Autosave(self, session) if session else None
        self.page_changed.connect(self._follow_page)
        if document:
            self._add_lab(document, Saved.of(document, path))
        front = state.front if state.front in LAB_TITLES else FIRST_LAB
        self.show_lab(document.lab if document else front)

    @property
    def lab(self) -> str:
        return self.page.editor.document.lab

    @property
    def page(self) -> LabPage:
        page = self._stack.currentWidget()
        assert isinstance(page, LabPage)
        return page

    def open(self, document: Document) -> None:
        """Show a document in its lab. What was there is one Undo away."""
        if self._has_page(document.lab):
            self.pages[document.lab].editor.load(document)
        else:
            self._add_lab(document, Saved())
        self.show_lab(document.lab)

    def show_lab(self, lab: str) -> None:
        if not self._has_page(lab):
            document = opening_document(lab)
            self._add_lab(document, Saved.of(document))
        self.show_page(self.pages[lab])

    def add_page(self, page: LabPage) -> None:
        page.editor.changed.connect(self.page_changed)
        self._stack.addWidget(page)

    def remove_page(self, page: LabPage) -> None:
        page.editor.stop()
        self._stack.removeWidget(page)
        page.deleteLater()

    def show_page(self, page: LabPage) -> None:
        if page is not self.page:
            self.page.editor.playback.pause()
        self._stack.setCurrentWidget(page)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(LAB_TITLES).index(self.lab))
        if not self.tabs.hasFocus():
            page.main.canvas.setFocus()
        self.page_changed.emit()

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        apply_theme(name)
        for window in _open_windows():
            window.page.editor.redraw()
        self._keep()

    def set_language(self, language: str) -> None:
        recent.settings().setValue("language", language)
        set_language(language)
        for window in _open_windows():
            window.rebuild()
        warn_of_missing_font(self)

    def rebuild(self) -> None:
        """Build the window again in the current language. Hidden labs wait until they are shown."""
        with self.lessons.rebuilding():
            self._label()
            self._outdated = set(self.pages)
        if not self.lessons.active:
            self.show_lab(self.lab)

    def notify(self, text: str) -> None:
        """A few words beside the tabs, for a little while."""
        self.notice.setText(say(text))
        self._notice_timer.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            layouts.catch_up()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _file_in(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _file_in(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            # The program that it came from waits until this returns.
            QTimer.singleShot(0, self, lambda: self.files.open(path))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Playback keys are no shortcuts, so that a field or a slider has first use of them."""
        if self.presenter.take_key(event):
            return
        for command in COMMANDS.values():
            if event.key() == command.key:
                command.act(self.page.editor.playback)
                return
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.autosave and not (self.lessons.may_close() and self.files.may_close()):
            event.ignore()
            return
        for page in self.findChildren(LabPage):
            page.editor.stop()
        self.hide()  # Compiling cannot be interrupted, and need not be watched.
        self.jobs.close()
        if self.autosave:
            self.autosave.close()
            self.autosave = None
        super().closeEvent(event)
        self.closed.emit()

    def _has_page(self, lab: str) -> bool:
        """Whether a lab is in use. If so, its page is made ready to show."""
        if lab in self._outdated:
            self._outdated.remove(lab)
            old = self.pages[lab]
            self._add_lab(old.editor.snapshot(), self.files.saved[lab])
            self.pages[lab].editor.history = old.editor.history
            if old is self.page:
                self.show_page(self.pages[lab])
            self.remove_page(old)
        elif lab not in self.pages and self.autosave and (woken := self.autosave.wake(lab)):
            self._add_lab(*woken)
        return lab in self.pages

    def _add_lab(self, document: Document, saved: Saved) -> None:
        self.files.saved[document.lab] = saved
        page = self.pages[document.lab] = LabPage(document, self.jobs, self._stack)
        page.asked_for.connect(self.files.replace)
        page.editor.playback.moved.connect(self._keep)
        self.add_page(page)

    def _label(self) -> None:
        """Put the window's own words in the current language."""
        self.tabs.setAccessibleName(tr("Labs"))
        for index, title in enumerate(LAB_TITLES.values()):
            self.tabs.setTabText(index, say(title))
        self.export.setText(tr("Export"))
        self.export.setToolTip(tr("Save a picture, an animation, the numbers or a script."))
        self.menus.build()

    def _follow_page(self) -> None:
        path, lesson = self.files.front_path, self.page.editor.on_loan
        name = self.lessons.reader.title if lesson else say(LAB_TITLES[self.lab])
        set_title(self, path.name if path else name, not lesson and self.files.unsaved(self.lab))
        self._keep()

    def _keep(self) -> None:
        if self.autosave:
            self.autosave.backup.soon()

    def _follow_system(self) -> None:
        self.set_theme(self.theme_name)


def _open_windows() -> list[Window]:
    """The theme and the language belong to the application, and so to all of these."""
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]


def _file_in(event: QDropEvent) -> Path | None:
    urls = event.mimeData().urls()
    return next((Path(url.toLocalFile()) for url in urls if url.isLocalFile()), None)
