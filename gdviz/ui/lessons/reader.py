"""Following a lesson: its page, its scene, and the numbers that the text takes from the run."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gdviz.model.base.arrays import Progress
from gdviz.model.lessons.lesson import BESIDE, Lesson, Page, Wording
from gdviz.model.lessons.markup import formulas_in, placeholders_in
from gdviz.model.lessons.quantities import Placeholder, measure
from gdviz.render.text.language import current_language, say, translate_now
from gdviz.render.text.lesson_formulas import picture_of
from gdviz.ui.lessons.host import LessonHost
from gdviz.ui.lessons.panel import LessonPanel
from gdviz.ui.lessons.prose import LessonTypesetter
from gdviz.ui.lessons.question import QuestionCard
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets import layouts

# While things move, the numbers are renewed this often, in milliseconds.
REFRESH_INTERVAL = 80

PlaceholderValues = dict[Placeholder, Any]


class LessonReader(QObject):
    """Steps through a lesson: fills the panel, shows each scene, and measures its numbers."""

    finished = Signal()  # Next was pressed on the last page

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._jobs = workspace.jobs
        self.typesetter = LessonTypesetter(self._jobs, lambda span, _: picture_of(span), self)
        self.panel = panel = LessonPanel(self.typesetter)
        self.slide_card: QuestionCard | None = None
        self.host = LessonHost(workspace, panel)
        self.lesson, self.index, self.answered = Lesson(), 0, False
        self._chosen, self._has_next_lesson = 0, False
        self._refresh_timer = QTimer(self, singleShot=True, interval=REFRESH_INTERVAL)
        self._refresh_timer.timeout.connect(self._measure)
        self.host.changed.connect(self._follow_scene)
        panel.chosen.connect(self.answer)
        panel.turned.connect(self.go_to)
        panel.leave.clicked.connect(self.host.leave)
        panel.reset.clicked.connect(lambda: self.go_to(self.index))
        panel.back.clicked.connect(lambda: self.go_to(self.index - 1))
        panel.next.clicked.connect(self._next_page)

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
        return not self._refresh_timer.isActive()

    def start(self, lesson: Lesson, index: int = 0, has_next_lesson: bool = False) -> None:
        """Show a lesson from page `index`. With `has_next_lesson`, the last page offers that."""
        self.lesson, self._has_next_lesson = lesson, has_next_lesson
        language = current_language()
        self.panel.show_contents(
            self.title, [page.wording(language).title for page in lesson.pages]
        )
        self.go_to(index)

    def card_for_slide(self, zoom: float) -> QuestionCard:
        """A magnified card with the question as it now stands, kept as `slide_card`."""
        self.slide_card = card = QuestionCard(self.typesetter, zoom)
        layouts.column(card.scroller, on=card)
        card.chosen.connect(self.answer)
        card.show_question(self.page, self.wording)
        if self.answered:
            card.show_answer(self._chosen, self.page.right)
        self._follow_scene()
        return card

    def turn(self, count: int) -> None:
        """Move through the scenes: each page's own, and then its answer's, if it has one."""
        scenes = [
            (index, answered)
            for index, page in enumerate(self.lesson.pages)
            for answered in (False, True)[: 1 + page.has_answer]
        ]
        here = (self.index, self.answered and self.page.has_answer)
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
        panel.show_page(page, wording, index)
        last = translate_now("Next lesson") if self._has_next_lesson else translate_now("Finish")
        panel.next.setText(translate_now("Next") if index + 1 < len(self.lesson.pages) else last)
        panel.next.setAccessibleName(panel.next.text())
        panel.beside.setCurrentIndex(BESIDE.index(page.beside))
        self.show_scene()
        for coming in self.lesson.pages[index + 1 : index + 2]:
            self.typesetter.request_more(formulas_in(*coming.wording(current_language()).passages))
        self._follow_scene()

    def answer(self, chosen: int = 0) -> None:
        """Show the answer, with the scene that it speaks of."""
        self.answered, self._chosen = True, chosen
        self._jobs.cancel(self)
        self._show(({}, {}))
        self.show_scene()
        self.panel.show_answer(chosen, self.page.right)
        self._follow_scene()

    def show_scene(self) -> None:
        """Set the scene as the page has it, with Predict first on until the answer."""
        self.host.show(self.page.shown(self.answered))
        assert self.host.page
        asks = self.page.has_answer and not self.answered
        self.host.page.editor.impose_prediction(asks, awaits_answer=asks)

    def _next_page(self) -> None:
        if self.index + 1 < len(self.lesson.pages):
            self.go_to(self.index + 1)
        else:
            self.finished.emit()

    def _follow_scene(self) -> None:
        if page := self.host.page:
            untouched = page.editor.scene == self.page.document.scene
            self.host.show_verdict(self.answered or not (untouched and self.wording.answer))
            if not self._refresh_timer.isActive():
                self._refresh_timer.start()

    def _measure(self) -> None:
        if not self.host.page:
            return
        editor, wording = self.host.page.editor, self.wording
        document, result = editor.snapshot(), editor.current_result
        intended = self.page.shown(answered=True)
        edited = document.scene != intended.scene
        self.panel.edited_warning.setVisible(self.answered and edited and bool(wording.answer))
        asked = placeholders_in(*wording.passages[:-1])
        answered = placeholders_in(wording.answer) if self.answered else ()

        def work(progress: Progress) -> tuple[PlaceholderValues, PlaceholderValues]:
            live = measure(asked, document, result, progress) if result else dict.fromkeys(asked)
            if not answered:
                return live, {}
            if result and not edited:
                return live, measure(answered, document, result, progress)
            # An answer's words are true of its own scene alone, so its numbers stay with that.
            return live, measure(answered, intended, intended.solve(progress), progress)

        if result or editor.error:
            self._jobs.submit(self, work, self._show, queue="lesson numbers")

    def _show(self, values: tuple[PlaceholderValues, PlaceholderValues]) -> None:
        texts = [{each: say(each.format(value)) for each, value in part.items()} for part in values]
        for card in filter(None, (self.panel, self.slide_card)):
            card.show_numbers(*texts)
