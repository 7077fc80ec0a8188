"""Presenting: the window goes full screen and shows a slide of whichever page is in front."""

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gdviz.model.documents.origin import Origin
from gdviz.ui.lessons.lessons import Lessons
from gdviz.ui.page.slide import Slide
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets.basic import show_if_any

# A slide is magnified as if the screen were SLIDE_HEIGHT pixels high, and by LEAST_ZOOM at least.
SLIDE_HEIGHT, LEAST_ZOOM = 620, 1.25


class Presenter(QObject):
    """Switches the window between its usual contents and a full-screen Slide, both in `stack`."""

    def __init__(
        self, window: QMainWindow, stack: QStackedWidget, workspace: Workspace, lessons: Lessons
    ) -> None:
        super().__init__(window)
        self._window, self._stack, self._workspace, self._lessons = (
            window,
            stack,
            workspace,
            lessons,
        )
        self._origin: Origin | None = None  # of the work that the slide opened on
        self.slide: Slide | None = None
        self._usual_state = Qt.WindowState.WindowNoState
        self._usual_geometry = QByteArray()
        workspace.changed.connect(self._refresh)

    def usual_geometry(self) -> QByteArray:
        """The window's place when it is not presenting, which is how it should reopen."""
        return self._usual_geometry if self.slide else self._window.saveGeometry()

    def toggle(self) -> None:
        window = self._window
        if self.slide:
            self._drop_slide()
            window.setWindowState(self._usual_state)
            self._workspace.page.main.canvas.setFocus()
        else:
            self._usual_state, self._usual_geometry = window.windowState(), window.saveGeometry()
            self._show_slide()
            window.showFullScreen()
        window.menuBar().setVisible(not self.slide)

    def take_key(self, event: QKeyEvent) -> bool:
        """Act on one of the presenter's keys, and say whether it was one."""
        if not self.slide:
            return False
        match event.key():
            case Qt.Key.Key_Escape:
                self.toggle()
            case Qt.Key.Key_R if self._lessons.active:
                self._lessons.reset()
            case Qt.Key.Key_R:
                self.slide.page.editor.load(self.slide.opening)
            case Qt.Key.Key_S:
                self.slide.next_side_plot()
            case _:
                return False
        return True

    def _show_slide(self) -> None:
        zoom = max(self._window.screen().size().height() / SLIDE_HEIGHT, LEAST_ZOOM)
        self.slide = Slide(self._workspace.page, zoom)
        self._origin = self._workspace.editor.history.origin
        self.slide.leave.clicked.connect(self.toggle)
        self._stack.addWidget(self.slide)
        self._stack.setCurrentWidget(self.slide)
        self._refresh()

    def _drop_slide(self) -> None:
        assert self.slide
        self._stack.removeWidget(self.slide)
        self.slide.page.editor.dismiss(self.slide)
        self.slide = None

    def _refresh(self) -> None:
        if not (slide := self.slide):
            return
        page, lessons = self._workspace.page, self._lessons
        # Rebuild for other work: it may need another slider, and R must not restore the old scene.
        if slide.page is not page or self._origin is not page.editor.history.origin:
            self._drop_slide()
            self._show_slide()
        else:
            about = lessons.reader.wording if lessons.active else page.editor.document
            show_if_any(slide.title, about.title)
            slide.verdict.setVisible(page.verdict.isVisibleTo(page))
