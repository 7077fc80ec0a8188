"""Following a lesson: its page, its scene, and the numbers that the text takes from the run."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gdviz.model.base.arrays import Progress
from gdviz.model.lessons.lesson import BESIDE, Lesson, Page, Wording
from gdviz.model.lessons.markup import formulas_in, placeholders_in
from gdviz.model.lessons.quantities import Placeholder, measure
from gdviz.render.text.language import current_language, say, translate_now
from gdviz.ui.lessons.panel import LessonPanel
from gdviz.ui.lessons.stage import Stage
from gdviz.ui.lessons.typesetter import LessonTypesetter
from gdviz.ui.page.workspace import Workspace

# While things move, the numbers are renewed this often, in milliseconds.
PACE = 80

Values = dict[Placeholder, Any]


class Reader(QObject):
    finished = Signal()  # Next was pressed on the last page

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._jobs = workspace.jobs
        self.typesetter = LessonTypesetter(workspace.jobs, self)
        self.panel = panel = LessonPanel(self.typesetter)
        self.stage = Stage(workspace, panel)
        self.lesson, self.index, self.answered = Lesson(), 0, False
        self._sequel = False
        self._pace = QTimer(self, singleShot=True, interval=PACE)
        self._pace.timeout.connect(self._measure)
        self.stage.changed.connect(self._follow_scene)
        panel.chosen.connect(self.answer)
        panel.turned.connect(self.go_to)
        panel.leave.clicked.connect(self.stage.leave)
        panel.reset.clicked.connect(lambda: self.go_to(self.index))
        panel.back.clicked.connect(lambda: self.go_to(self.index - 1))
        panel.next.clicked.connect(self._go_on)

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    @property
    def wording(self) -> Wording:
        return self.page.wording(current_language())

    @property
    def title(self) -> str:
        return self.lesson.title(current_language()) or translate_now("Untitled lesson")

    @property
    def settled(self) -> bool:
        return not self._pace.isActive()

    def start(self, lesson: Lesson, index: int = 0, sequel: bool = False) -> None:
        """With a `sequel`, the last page offers the next lesson."""
        self.lesson, self._sequel = lesson, sequel
        language = current_language()
        self.panel.show_contents(
            self.title, [page.wording(language).title for page in lesson.pages]
        )
        self.go_to(index)

    def turn(self, count: int) -> None:
        """Move through the scenes: each page's own, and then its answer's, if that differs."""
        scenes = [
            (index, answered)
            for index, page in enumerate(self.lesson.pages)
            for answered in (False, True)[: 1 + bool(page.outcome)]
        ]
        here = (self.index, self.answered and bool(self.page.outcome))
        index, answered = scenes[min(max(scenes.index(here) + count, 0), len(scenes) - 1)]
        if (index, answered) == here:
            return
        if index != self.index or not answered:
            self.go_to(index)
        if answered:
            self.answer()

    def go_to(self, index: int) -> None:
        self.index, self.answered = index, False
        self._jobs.cancel(self)
        panel, page, wording = self.panel, self.page, self.wording
        panel.show_page(wording, index)
        panel.reveal.setVisible(bool(wording.answer or page.outcome) and not wording.choices)
        last = translate_now("Next lesson") if self._sequel else translate_now("Finish")
        panel.next.setText(translate_now("Next") if index + 1 < len(self.lesson.pages) else last)
        panel.next.setAccessibleName(panel.next.text())
        panel.beside.setCurrentIndex(BESIDE.index(page.beside))
        self.stage.show(page.document)
        for coming in self.lesson.pages[index + 1 : index + 2]:
            self.typesetter.request_more(formulas_in(*coming.wording(current_language()).passages))
        self._follow_scene()

    def answer(self, chosen: int = 0) -> None:
        """Show the answer, with the scene that it speaks of."""
        self.answered = True
        self._jobs.cancel(self)
        self.panel.show_numbers({}, {})
        self.stage.show(self.page.shown(answered=True))
        self.panel.show_answer(chosen, self.page.right)
        self._follow_scene()

    def _go_on(self) -> None:
        if self.index + 1 < len(self.lesson.pages):
            self.go_to(self.index + 1)
        else:
            self.finished.emit()

    def _follow_scene(self) -> None:
        if page := self.stage.page:
            untouched = page.editor.scene == self.page.document.scene
            self.stage.show_verdict(self.answered or not (untouched and self.wording.answer))
            if not self._pace.isActive():
                self._pace.start()

    def _measure(self) -> None:
        if not self.stage.page:
            return
        editor, wording = self.stage.page.editor, self.wording
        document, result = editor.snapshot(), editor.current_result
        intended = self.page.shown(answered=True)
        drifted = document.scene != intended.scene
        self.panel.drift.setVisible(self.answered and drifted and bool(wording.answer))
        asked = placeholders_in(*wording.passages[:-1])
        answered = placeholders_in(wording.answer) if self.answered else ()

        def work(progress: Progress) -> tuple[Values, Values]:
            live = measure(asked, document, result, progress) if result else dict.fromkeys(asked)
            if not answered:
                return live, {}
            if result and not drifted:
                return live, measure(answered, document, result, progress)
            # An answer's words are true of its own scene alone, so its numbers stay with that.
            return live, measure(answered, intended, intended.solve(progress), progress)

        if result or editor.error:
            self._jobs.submit(self, work, self._show, queue="lesson numbers")

    def _show(self, values: tuple[Values, Values]) -> None:
        self.panel.show_numbers(
            *({each: say(each.format(value)) for each, value in part.items()} for part in values)
        )
