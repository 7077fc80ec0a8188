"""The main window: a page for each lab, under one row of tabs."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSignalBlocker, QSize, Qt, QTimer, Signal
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

from gdviz.model.documents.document import Document
from gdviz.model.documents.origin import Origin, file_digest
from gdviz.model.labs import LAB_TITLES
from gdviz.render.text.language import say, set_language, translate_now
from gdviz.ui import recent
from gdviz.ui.app.menus import Menus
from gdviz.ui.app.presenter import Presenter
from gdviz.ui.dialogs.prompts import warn_of_missing_font
from gdviz.ui.jobs import Jobs
from gdviz.ui.lessons.lessons import Lessons
from gdviz.ui.page.lab_page import LabPage
from gdviz.ui.page.stage_bar import STAGE_KEYS, step_stage
from gdviz.ui.page.transport import COMMANDS
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.saving.autosave import Autosave
from gdviz.ui.saving.files import Files
from gdviz.ui.saving.session import Session, WindowState
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label
from gdviz.ui.widgets.icons import icon
from gdviz.ui.widgets.look import apply_theme, set_title

FIRST_LAB = "surface"
PREFERRED_SIZE = QSize(1440, 900)
TITLE_BAR_ROOM = 60
NOTICE_TIME = 8000  # milliseconds


class Window(QMainWindow):
    """Creates the workspace, menus, files, lessons and autosave, and connects them.

    Those parts work on the `workspace`, and never import this class.
    """

    closed = Signal()

    def __init__(
        self,
        document: Document | None = None,
        session: Session | None = None,
        path: Path | None = None,
    ) -> None:
        """`path` is the document's file.

        With a `session`, work is autosaved and closing asks first.
        """
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("gdviz"))
        state = session.state if session else WindowState()
        self.jobs = Jobs(self)
        self.workspace = workspace = Workspace(self.jobs)
        self.theme_name = state.theme
        apply_theme(state.theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

        self.tabs = QTabBar(expanding=False)
        self.tabs.setObjectName("labs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for _ in LAB_TITLES:
            self.tabs.addTab("")
        self.tabs.currentChanged.connect(lambda index: self.show_lab(list(LAB_TITLES)[index]))
        self.tabs.tabBarClicked.connect(self._leave_lesson_for)
        self.notice = plain_label(role="muted", wrap=False)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(0, 0, 8, 0)
        self._notice_timer = QTimer(self, singleShot=True, interval=NOTICE_TIME)
        self._notice_timer.timeout.connect(self.notice.clear)
        self.export = QPushButton()
        self.export.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top, contents = layouts.styled_frame("top"), QWidget()
        layouts.row(self.tabs, (self.notice, 1), self.export, on=top, margins=(6, 0, 10, 0))
        layouts.column(top, (workspace, 1), on=contents)
        stack = QStackedWidget()  # the usual contents, and a slide while presenting
        stack.addWidget(contents)
        self.setCentralWidget(stack)

        self.files, self.lessons = Files(workspace), Lessons(workspace)
        self.files.lesson_chosen.connect(self.lessons.open)
        self.export.clicked.connect(self.files.export)
        self.presenter = Presenter(self, stack, workspace, self.lessons)
        self.menus = Menus(self, workspace, self.files, self.lessons, self.presenter)
        self.menus.theme_chosen.connect(self.set_theme)
        self.menus.language_chosen.connect(self.set_language)
        self._retranslate()
        room = self.screen().availableSize()
        self.resize(room.boundedTo(PREFERRED_SIZE))
        cramped = self.size() != PREFERRED_SIZE or room.height() < self.height() + TITLE_BAR_ROOM
        if session and not state.geometry and cramped:
            # The title bar needs room too, and only the desktop knows how much.
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(QByteArray.fromBase64(state.geometry.encode()))
        self.autosave = Autosave(workspace, session, self._state) if session else None
        workspace.notified.connect(self.notify)
        workspace.page_shown.connect(self._follow_page)
        workspace.changed.connect(self._show_title)
        if document:
            workspace.unloaded.pop(document.lab, None)
            origin = Origin.of_file(document, path, file_digest(path)) if path else Origin(document)
            workspace.open(document, origin)
        else:
            workspace.show_lab(state.front if state.front in LAB_TITLES else FIRST_LAB)

    @property
    def lab(self) -> str:
        return self.workspace.lab

    @property
    def page(self) -> LabPage:
        return self.workspace.page

    def open(self, document: Document) -> None:
        """Show a document in its lab. What was there is one Undo away."""
        self.workspace.open(document)

    def show_lab(self, lab: str) -> None:
        self.workspace.show_lab(lab)

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        apply_theme(name)
        for window in _open_windows():
            window.workspace.editor.redraw()
        if self.autosave:
            self.autosave.backup.soon()

    def set_language(self, language: str) -> None:
        recent.settings().setValue("language", language)
        set_language(language)
        for window in _open_windows():
            window.rebuild()
        warn_of_missing_font(self)

    def rebuild(self) -> None:
        """Build the window again in the current language. Hidden labs wait until they are shown."""
        with self.lessons.rebuilding():
            self._retranslate()
            self.workspace.outdate_pages()
        if not self.lessons.active:
            self.show_lab(self.lab)

    def notify(self, text: str) -> None:
        """A few words beside the tabs, for a little while."""
        self.notice.setText(say(text))
        self._notice_timer.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            layouts.finish_layout()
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
        """Playback keys are not shortcuts, so that a focused field or slider gets them first."""
        if event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            return  # A menu's key, whose action is disabled.
        if self.presenter.take_key(event):
            return
        for command in COMMANDS.values():
            if event.key() in command.keys:
                command.act(self.workspace.editor)
                return
        if stage_key := STAGE_KEYS.get(Qt.Key(event.key())):
            step_stage(self.workspace.editor, stage_key[-1])
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.autosave and not (self.lessons.may_close() and self.files.may_close()):
            event.ignore()
            return
        self.shut_down()
        super().closeEvent(event)
        self.closed.emit()

    def shut_down(self) -> None:
        """End all work and autosave for the last time, with no questions."""
        self.workspace.stop()
        self.hide()  # Compiling cannot be interrupted, and need not be watched.
        self.jobs.close()
        if self.autosave:
            self.autosave.close()
            self.autosave = None
        self.lessons.close()

    def _retranslate(self) -> None:
        """Put the window's own words in the current language."""
        self.tabs.setAccessibleName(translate_now("Labs"))
        for index, title in enumerate(LAB_TITLES.values()):
            self.tabs.setTabText(index, say(title))
        self.export.setText(translate_now("Export"))
        self.export.setToolTip(
            translate_now("Save a picture, an animation, the numbers or a script.")
        )
        self.menus.build(self.theme_name)

    def _follow_page(self) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(LAB_TITLES).index(self.lab))
        if not self.tabs.hasFocus():
            self.page.main.canvas.setFocus()

    def _leave_lesson_for(self, tab: int) -> None:
        """A click on the tab that is already in front sends no other signal."""
        if self.lessons.active and tab >= 0:
            self.show_lab(list(LAB_TITLES)[tab])

    def _show_title(self) -> None:
        editor = self.workspace.editor
        if editor.in_lesson:
            set_title(self, self.lessons.reader.title, False)
        else:
            path = editor.history.origin.path
            set_title(
                self, path.name if path else say(LAB_TITLES[self.lab]), editor.history.unsaved
            )

    def _state(self) -> WindowState:
        geometry = bytes(self.presenter.usual_geometry().toBase64().data()).decode()
        return WindowState(self.lab, self.theme_name, geometry)

    def _follow_system(self) -> None:
        self.set_theme(self.theme_name)


def open_in_front(name: str) -> None:
    """Open a file that the desktop has handed to the running program, as Finder does."""
    if windows := [each for each in _open_windows() if each.isVisible()]:
        window = max(windows, key=Window.isActiveWindow)
        window.activateWindow()
        QTimer.singleShot(0, window, lambda: window.files.open(Path(name)))


def _open_windows() -> list[Window]:
    """The theme and the language belong to the application, and so to all of these."""
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]


def _file_in(event: QDropEvent) -> Path | None:
    urls = event.mimeData().urls()
    return next((Path(url.toLocalFile()) for url in urls if url.isLocalFile()), None)
