"""A lesson and its pages, as immutable values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record
from gdviz.model.documents.document import Document

T = TypeVar("T")
# The key of text that is shown whatever the reader's language.
ANY_LANGUAGE = ""
CONTROLS, PLOTS = BESIDE = ("controls", "plots")
MOST_PAGES = 500
MOST_CHOICES = 8
LONGEST_TITLE = 200
LONGEST_TEXT = 10_000


def in_language(versions: Mapping[str, T], language: str) -> T:
    """The version in a language, or else the first."""
    return versions[language] if language in versions else next(iter(versions.values()))


def check_length(name: str, text: str, most: int) -> None:
    if len(text) > most:
        raise InputError(tr("{name} can have at most {most:,} characters.", name=name, most=most))


@dataclass(frozen=True)
class Wording(Record):
    """A page's text in one language. The `answer` is hidden until the student asks for it."""

    title: str = ""
    text: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.choices) > MOST_CHOICES:
            raise InputError(tr("A question can have at most {most} choices.", most=MOST_CHOICES))
        check_length(tr("A title"), self.title, LONGEST_TITLE)
        for passage in self.passages:
            check_length(tr("A passage"), passage, LONGEST_TEXT)

    @property
    def passages(self) -> tuple[str, ...]:
        """Every text that can hold markup, with the answer last."""
        return (self.text, self.question, *self.choices, self.answer)


@dataclass(frozen=True)
class Page:
    """One page of a lesson.

    document: the scene that the page opens on.
    wordings: its text, by language.
    outcome: a scene that replaces it when the answer is revealed, if any.
    right: the correct choice, counted from 1, or 0 if none is marked.
    beside: what a narrow window shows beside the picture, CONTROLS or PLOTS.
    """

    document: Document
    wordings: Mapping[str, Wording] = field(default_factory=lambda: {ANY_LANGUAGE: Wording()})
    outcome: Document | None = None
    right: int = 0
    beside: str = CONTROLS

    def __post_init__(self) -> None:
        count = min(len(wording.choices) for wording in self.wordings.values())
        if not 0 <= self.right <= count:
            raise InputError(
                tr(
                    "right is {right}, but there are {count} choices.",
                    right=self.right,
                    count=count,
                )
            )

    def wording(self, language: str) -> Wording:
        return in_language(self.wordings, language)

    @property
    def has_answer(self) -> bool:
        """Whether there is anything to reveal."""
        return bool(self.outcome or self.right or any(it.answer for it in self.wordings.values()))

    def shown(self, answered: bool) -> Document:
        """The scene to show before or after the answer is revealed."""
        return self.outcome if answered and self.outcome else self.document

    def without_answer(self) -> Self:
        """The page less its answer in every language, the right choice and the answer's scene."""
        wordings = {name: replace(each, answer="") for name, each in self.wordings.items()}
        return replace(self, wordings=wordings, outcome=None, right=0)

    def with_wording(self, wording: Wording) -> Self:
        """The page with this as its only text."""
        right = self.right if self.right <= len(wording.choices) else 0
        return replace(self, wordings={ANY_LANGUAGE: wording}, right=right)


@dataclass(frozen=True)
class Lesson:
    """A title in each language, and the pages in order."""

    titles: Mapping[str, str] = field(default_factory=lambda: {ANY_LANGUAGE: ""})
    pages: tuple[Page, ...] = ()

    def __post_init__(self) -> None:
        if len(self.pages) > MOST_PAGES:
            raise too_many_pages()
        for title in self.titles.values():
            check_length(tr("A title"), title, LONGEST_TITLE)

    def title(self, language: str) -> str:
        return in_language(self.titles, language)

    def only_in(self, language: str) -> Self:
        """The lesson with one language's text as its only text, for editing."""
        pages = tuple(page.with_wording(page.wording(language)) for page in self.pages)
        return replace(self, titles={ANY_LANGUAGE: self.title(language)}, pages=pages)

    def without_answers(self) -> Self:
        return replace(self, pages=tuple(page.without_answer() for page in self.pages))

    def spliced(self, index: int, removed: int, *added: Page) -> Self:
        """The lesson with `removed` pages from `index` on replaced by those `added`."""
        return replace(self, pages=(*self.pages[:index], *added, *self.pages[index + removed :]))

    def moved(self, index: int, place: int) -> Self:
        return self.spliced(index, 1).spliced(place, 0, self.pages[index])


def too_many_pages() -> InputError:
    return InputError(tr("A lesson can have at most {most} pages.", most=MOST_PAGES))
