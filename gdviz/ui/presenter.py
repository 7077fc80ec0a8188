"""Presenting: the window goes full screen and shows a slide of whichever page is in front."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QKeyEvent

from gdviz.ui.slide import Slide
from gdviz.ui.widgets import show_if_any

if TYPE_CHECKING:
    from gdviz.ui.window import Window

# A slide is drawn as if the screen were this many pixels high, and never less magnified than so.
SLIDE_HEIGHT, LEAST_ZOOM = 620, 1.25


class Presenter(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.slide: Slide | None = None
        self._usual_state = Qt.WindowState.WindowNoState
        self._usual_geometry = QByteArray()
        window.page_changed.connect(self._follow)

    def usual_geometry(self) -> QByteArray:
        """The window's place when it is not presenting, which is how it should reopen."""
        return self._usual_geometry if self.slide else self._window.saveGeometry()

    def toggle(self) -> None:
        window = self._window
        if self.slide:
            self._drop_slide()
            window.setWindowState(self._usual_state)
            window.page.main.canvas.setFocus()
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
            case Qt.Key.Key_R if self._window.lessons.active:
                self._window.lessons.reset()
            case Qt.Key.Key_R:
                self.slide.page.editor.load(self.slide.opening)
            case Qt.Key.Key_S:
                self.slide.next_side_plot()
            case _:
                return False
        return True

    def _show_slide(self) -> None:
        window = self._window
        zoom = max(window.screen().size().height() / SLIDE_HEIGHT, LEAST_ZOOM)
        self.slide = Slide(window.page, zoom)
        self.slide.leave.clicked.connect(self.toggle)
        window.faces.addWidget(self.slide)
        window.faces.setCurrentWidget(self.slide)
        self._follow()

    def _drop_slide(self) -> None:
        assert self.slide
        self._window.faces.removeWidget(self.slide)
        self.slide.page.editor.dismiss(self.slide)
        self.slide = None

    def _follow(self) -> None:
        if not (slide := self.slide):
            return
        page, lessons = self._window.page, self._window.lessons
        # A lesson's next scene has a history of its own, and may call for another slider.
        if slide.page is not page or slide.history is not page.editor.history:
            self._drop_slide()
            self._show_slide()
        else:
            about = lessons.reader.wording if lessons.active else page.editor.document
            show_if_any(slide.title, about.title)
            slide.verdict.setVisible(page.verdict.isVisibleTo(page))
