"""What every shipped lesson must be, whatever it teaches."""

import re
from collections import Counter

import pytest

from gdviz.figures.figure import figures_of
from gdviz.model.lessons.library import shipped
from gdviz.model.lessons.markup import TextSpan, formulas_in, paragraphs, placeholders_in

HANGUL = re.compile("[가-힣]")


@pytest.fixture(params=shipped())
def lesson(request):
    return shipped()[request.param].lesson()


def words(*passages):
    lines = (line for passage in passages for line in paragraphs(passage))
    return " ".join(piece.text for line in lines for piece in line if isinstance(piece, TextSpan))


def test_they_are_in_the_order_of_their_numbers():
    names = list(shipped())
    assert (names[0], names[8], names[9]) == ("derivative", "momentum", "classification")


def test_it_is_in_english_and_korean(lesson):
    assert set(lesson.titles) == {"en", "ko"}
    assert HANGUL.search(lesson.title("ko"))
    for page in lesson.pages:
        assert set(page.wordings) == {"en", "ko"}
        english, korean = page.wording("en"), page.wording("ko")
        pairs = zip(
            (english.title, *english.passages), (korean.title, *korean.passages), strict=True
        )
        for en, ko in pairs:
            assert en.strip()
            assert not HANGUL.search(en)
            assert HANGUL.search(ko) or (ko.strip() and not re.search("[a-z]{3}", words(ko)))
            assert Counter(placeholders_in(en)) == Counter(placeholders_in(ko)), english.title


def test_both_languages_display_the_same_formulas(lesson):
    def displayed(wording):
        found = [each.latex for each in formulas_in(*wording.passages) if each.displayed]
        return [re.sub(r"\\text\{and\}|\\qquad|[, ]", "", latex) for latex in found]

    for page in lesson.pages:
        assert displayed(page.wording("en")) == displayed(page.wording("ko"))


def test_answers_take_their_numbers_from_the_run(lesson):
    for page in lesson.pages:
        for wording in page.wordings.values():
            assert placeholders_in(wording.answer)
            assert not re.search(r"\d", words(wording.answer)), wording.title
            assert not any(re.search(r"\d\.\d", each.latex) for each in formulas_in(wording.answer))


def test_no_markup_is_left_showing(lesson):
    for page in lesson.pages:
        for wording in page.wordings.values():
            assert not re.search(r"[${}*\\]", words(*wording.passages)), wording.title


def test_the_figures_that_it_names_exist(lesson):
    for page in lesson.pages:
        for document in (page.document, page.shown(answered=True)):
            figures = {(figure.name, figure.main) for figure in figures_of(document.lab)}
            named = {(document.view.figure, True), (document.view.side, False)}
            assert {pair for pair in named if pair[0]} <= figures
