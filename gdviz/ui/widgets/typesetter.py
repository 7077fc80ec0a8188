"""Typesetting in the background, for every widget that shows mathematics."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from gdviz.model.base.arrays import Progress
from gdviz.ui.jobs import Jobs

Line = TypeVar("Line", bound=Hashable)
Picture = TypeVar("Picture")


class Typesetter(QObject, Generic[Line, Picture]):
    """Makes `picture_of(line, progress)` for the lines requested, and then emits `ready`.

    `lines` and `pictures` are those of the last request to finish, so that a widget can go on
    showing them while the next is under way.
    """

    ready = Signal()

    def __init__(
        self, jobs: Jobs, picture_of: Callable[[Line, Progress], Picture], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.lines: list[Line] = []
        self.pictures: dict[Line, Picture] = {}
        self._jobs, self._picture_of = jobs, picture_of
        self._request: tuple[Callable[..., Iterable[Line]], tuple[Any, ...]] = tuple, ((),)
        self._gathered: dict[Line, None] = {}

    def request(self, lines: Iterable[Line]) -> None:
        """Typeset these lines, in place of any that were requested before."""
        self.request_derived(tuple, tuple(lines))

    def request_more(self, lines: Iterable[Line]) -> None:
        """Typeset these lines as well, for widgets that share a typesetter."""
        self._gathered |= dict.fromkeys(lines)
        self.request(self._gathered)

    def request_derived(
        self, lines_of: Callable[..., Iterable[Line]], *arguments: Hashable
    ) -> None:
        """Typeset `lines_of(*arguments)`, which is also worked out in the background."""
        if self._request == (lines_of, arguments):
            return
        self._request = lines_of, arguments
        known, picture_of = self.pictures, self._picture_of

        def work(progress: Progress) -> list[tuple[Line, Picture]]:
            made = []
            for line in lines_of(*arguments):
                progress(0.0)
                made.append((line, known[line] if line in known else picture_of(line, progress)))
            return made

        self._jobs.submit(self, work, self._keep, queue="typesetting")

    def _keep(self, made: list[tuple[Line, Picture]]) -> None:
        self.lines, self.pictures = [line for line, _ in made], dict(made)
        self.ready.emit()
