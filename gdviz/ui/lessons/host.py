"""Shows a lesson's scenes on lab pages of their own, so that the user's work is untouched."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gdviz.model.documents.document import Document
from gdviz.model.documents.history import History
from gdviz.model.lessons.lesson import BESIDE, CONTROLS, PLOTS
from gdviz.ui.jobs import Jobs
from gdviz.ui.lessons.panel import PANEL_WIDTH, LessonPanel
from gdviz.ui.page.lab_page import SIDE_WIDTH, SIDEBAR_WIDTH, LabPage
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets import layouts

# From this width on, the picture has the most room even beside all three columns.
WIDE = 1700


class LessonPage(LabPage):
    """A lab's page with a column for the lesson panel.

    A narrow window has room for only one of the controls and the side plots beside it.
    """

    def __init__(self, document: Document, jobs: Jobs, panel: LessonPanel) -> None:
        super().__init__(History(document), jobs)
        self.examples.hide()
        self.editor.in_lesson = True
        self._panel, self._arranged, dock = panel, "", QWidget()
        self._place, whole = layouts.column(on=dock), self.layout()
        assert whole
        self._split = layouts.splitter(Qt.Orientation.Horizontal, {})
        whole.replaceWidget(self.columns, self._split)
        for index, part in enumerate((self.columns, dock)):
            self._split.addWidget(part)
            self._split.setStretchFactor(index, 1 - index)
        self._split.setChildrenCollapsible(False)
        self._split.setSizes([1, PANEL_WIDTH])
        panel.beside.currentChanged.connect(self._arrange)

    def take_panel(self) -> None:
        self._place.addWidget(self._panel)
        self._panel.show()
        self._arranged = ""

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        switch, wide = self._panel.beside, self.width() >= WIDE
        wanted = "both" if wide else BESIDE[switch.currentIndex()]
        if wanted == self._arranged or not self.isAncestorOf(switch):
            return
        self._arranged = wanted
        left, right = SIDEBAR_WIDTH * (wanted != PLOTS), SIDE_WIDTH * (wanted != CONTROLS)
        for column, width in ((self.sidebar, left), (self.side.parentWidget(), right)):
            assert column
            column.setVisible(bool(width))
        room = max(self.width() - self._split.sizes()[1] - left - right, 1)
        self.columns.setSizes([left, room, right])
        switch.setVisible(not wide)


class LessonHost(QObject):
    """Adds a LessonPage to the workspace for each lab that a lesson uses, and removes them after.

    They are never among the workspace's `pages`, so they are not autosaved.
    """

    changed = Signal()  # the scene on show, its result or its step is new
    left = Signal()  # the window has gone back to the user's own work

    def __init__(self, workspace: Workspace, panel: LessonPanel) -> None:
        super().__init__(panel)
        self._workspace, self._panel = workspace, panel
        self._pages: dict[str, LessonPage] = {}
        self.page: LessonPage | None = None
        panel.setParent(workspace)
        workspace.changed.connect(self._follow_workspace)

    def show(self, document: Document) -> None:
        """Show a scene afresh: Undo does not lead back to another page's."""
        workspace, lab = self._workspace, document.lab
        if lab in self._pages:
            self._pages[lab].editor.load(document)
            self._pages[lab].editor.history = History(document)
        page = self._pages.get(lab) or self._add_page(document)
        if page is self.page:
            workspace.changed.emit()
            return
        self.page = page
        page.take_panel()
        workspace.show_page(page)

    def show_verdict(self, wanted: bool) -> None:
        """Show or hide the verdict, which could give an answer away.

        An error always shows. A run limited to 0 steps has no verdict.
        """
        assert self.page
        editor, verdict = self.page.editor, self.page.verdict
        still = editor.result is not None and not editor.result.runs[0].limits.max_steps
        shown = bool(editor.error) or (wanted and not still)
        if shown == verdict.isHidden():
            verdict.setVisible(shown)
            self._workspace.changed.emit()

    def leave(self) -> None:
        if self.page:
            self._workspace.show_own_work()

    def _add_page(self, document: Document) -> LessonPage:
        page = self._pages[document.lab] = LessonPage(document, self._workspace.jobs, self._panel)
        page.asked_for.connect(self.show)
        self._workspace.add_page(page)
        for signal in (page.editor.changed, page.editor.solved, page.editor.playback.moved):
            signal.connect(self.changed)
        return page

    def _follow_workspace(self) -> None:
        if self.page and not self._workspace.editor.in_lesson:
            self.page = None
            self._panel.setParent(self._workspace)
            self._panel.hide()  # Left under a slide, it would come back with the workspace.
            while self._pages:
                self._workspace.remove_page(self._pages.popitem()[1])
            self.left.emit()
