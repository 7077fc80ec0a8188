"""Presenting: the window goes full screen and shows a slide of whichever page is in front."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gdviz.model.base.messages import tr
from gdviz.model.documents.origin import Origin
from gdviz.model.lessons.lesson import PLOTS
from gdviz.ui.lessons.lessons import Lessons
from gdviz.ui.page.lab_page import LabPage
from gdviz.ui.page.slide import Slide
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets.basic import show_if_any

if TYPE_CHECKING:
    from gdviz.ui.lessons.reader import LessonReader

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
        self._reader: LessonReader | None = None  # if the slide is of a lesson
        self._usual_step: int | None = None  # where the run stood before Predict first rewound it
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
        command = next((each for each in COMMANDS if event.key() in each.keys), None)
        if not (self.slide and command):
            return False
        command.act(self, self.slide)
        return True

    def reset(self, slide: Slide) -> None:
        """Put the scene back as the lesson has it, or as it was when the slide opened."""
        if self._lessons.active:
            self._lessons.reset()
        else:
            slide.page.editor.load(slide.opening)

    def reveal(self, slide: Slide) -> None:
        """Show a lesson's answer or, outside a lesson, the end of the run."""
        if self._lessons.active:
            self._lessons.answer()
        else:
            slide.page.editor.playback.restore(None)

    def _show_slide(self) -> None:
        zoom = max(self._window.screen().size().height() / SLIDE_HEIGHT, LEAST_ZOOM)
        page, editor = self._workspace.page, self._workspace.editor
        self._usual_step = editor.playback.step
        if editor.in_lesson:  # The lesson has set Predict first, page by page.
            self._reader = self._lessons.reader
            self.slide = _lesson_slide(page, zoom, self._reader)
        else:
            editor.impose_prediction(False)
            editor.toggle_prediction()
            self.slide = Slide(page, zoom)
        self._origin = editor.history.origin
        self.slide.leave.clicked.connect(self.toggle)
        self._stack.addWidget(self.slide)
        self._stack.setCurrentWidget(self.slide)
        self._refresh()

    def _drop_slide(self) -> None:
        assert self.slide
        slide, editor = self.slide, self.slide.page.editor
        self.slide = None
        self._stack.removeWidget(slide)
        editor.dismiss(slide)
        if self._reader:
            self._reader.slide_card = None
            self._reader = None
        else:
            editor.impose_prediction(None)
            if editor.playback.step == 0:
                editor.playback.restore(self._usual_step)

    def _refresh(self) -> None:
        if not (slide := self.slide):
            return
        page = self._workspace.page
        # Rebuild for other work: it may need another slider, and R must not restore the old scene.
        # Each of a lesson's scenes is other work.
        if slide.page is not page or self._origin is not page.editor.history.origin:
            self._drop_slide()
            self._show_slide()
        else:
            about = self._reader.wording if self._reader else page.editor.document
            show_if_any(slide.title, about.title)
            slide.verdict.setVisible(page.verdict.isVisibleTo(page))


def _lesson_slide(page: LabPage, zoom: float, reader: "LessonReader") -> Slide:
    """A question takes the side plot's place, unless the lesson's page wants that plot."""
    if not (reader.wording.question or reader.wording.choices or reader.page.has_answer):
        return Slide(page, zoom)
    slide = Slide(page, zoom, reader.card_for_slide(zoom))
    slide.show_side_plot(reader.page.beside == PLOTS)
    return slide


@dataclass(frozen=True)
class SlideCommand:
    """Something that a key does while presenting."""

    label: str
    keys: tuple[Qt.Key, ...]
    act: Callable[[Presenter, Slide], None]


Key = Qt.Key
COMMANDS = (
    SlideCommand(tr("Show the answer"), (Key.Key_Enter, Key.Key_Return), Presenter.reveal),
    SlideCommand(tr("The worked step"), (Key.Key_W,), lambda _, it: it.toggle_worked_step()),
    SlideCommand(tr("The derivative"), (Key.Key_D,), lambda _, it: it.toggle_derivative()),
    SlideCommand(tr("The lab’s main switch"), (Key.Key_M,), lambda _, it: it.turn_switch()),
    SlideCommand(tr("Slider up"), (Key.Key_Up,), lambda _, it: it.nudge_slider(up=True)),
    SlideCommand(tr("Slider down"), (Key.Key_Down,), lambda _, it: it.nudge_slider(up=False)),
    SlideCommand(tr("Next main figure"), (Key.Key_F,), lambda _, it: it.next_main_figure()),
    SlideCommand(tr("Next side plot"), (Key.Key_S,), lambda _, it: it.next_side_plot()),
    SlideCommand(tr("Reset the scene"), (Key.Key_R,), Presenter.reset),
    SlideCommand(tr("Stop presenting"), (Key.Key_Escape,), lambda it, _: it.toggle()),
)
