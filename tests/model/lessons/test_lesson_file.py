import contextlib
import copy
import dataclasses
import random
import tomllib
from pathlib import Path

import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import MOST_PAGES, Lesson, Page, Wording
from gdviz.model.lessons.library import shipped
from gdviz.model.lessons.markup import placeholders_in
from gdviz.model.lessons.quantities import measure

FIXTURE = Path(__file__).with_name("format-1.gdlesson")
PAGE = 'format = 1\n[[pages]]\nlab = "curve"\nscene.formula = "x^2"\n'


def again(lesson):
    return file.loads(b"".join(file.pieces(lesson)).decode())


def test_format_1_still_means_the_same():
    lesson = file.load(FIXTURE)
    first, second = lesson.pages
    assert (lesson.title("ko"), first.right, first.beside) == ("Week 3", 2, "plots")
    assert first.wording("ko").choices == ("It converges", "It diverges")
    assert first.document.solve().runs[0].path[:, 0].tolist() == [1, 0.5, 0.25, 0.125]
    assert first.outcome.solve().runs[0].path[:, 0].tolist() == [1, -2, 4, -8]
    assert (first.document.view.step, first.outcome.view.step) == (1, None)
    assert first.outcome.view.box == (-2, 2, 0, 4)
    assert [second.wording(language).title for language in ("en", "ko")] == ["A fit", "적합"]
    assert second.document.solve().fit.exact == pytest.approx({"x": 2, "intercept": 1})
    assert (second.outcome.lab, second.outcome.scene.kappa) == ("conditioning", 3)


@pytest.mark.parametrize("name", shipped())
def test_a_lesson_comes_back_as_it_was_written(name):
    lesson = shipped()[name].lesson()
    assert again(lesson) == lesson


def test_any_text_comes_back_as_it_was_typed():
    typed = "'''\"\"\" \\n \\ <b>&amp;\n[[pages]]\n\x00\x7f\t한글 🙂 none"
    wording = Wording("none", typed, typed, (typed, "none"), typed)
    lesson = Lesson({"": typed}, (Page(file.loads(PAGE).pages[0].document).with_wording(wording),))
    assert again(lesson) == lesson


def test_columns_that_the_fit_does_not_use_are_not_handed_out():
    lesson = file.loads(
        'format = 1\n[[pages]]\nlab = "regression"\n[pages.scene.problem]\nfeatures = ["x"]\n'
        "table = { salary = [7, 8, 9], x = [0, 1, 2], y = [1, 3, 5] }"
    )
    (page,) = lesson.pages
    own = Page(page.document.changed({"scene.source.private": ("salary", "x", "y")}))
    pages = again(Lesson(pages=(own, page))).pages
    assert pages[0].document.scene.problem.table.names == ("x", "y")
    # A column that came in a lesson has been handed out already, and stays.
    assert pages[1].document.scene.problem.table.names == ("salary", "x", "y")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format = 2"),
        ("format = [", "not a lesson"),
        ("format = 1", "no pages"),
        ("format = 1\npages = [3]", "Page 1"),
        (PAGE.replace("= 1", "= 99"), "newer gdviz"),
        (PAGE.replace("= 1", "= 0"), "format must be at least 1"),
        (PAGE + 'anwser = ""', "Did you mean answer"),
        (PAGE + "text = 3", "text must be text"),
        (PAGE + 'choices = ["a"]\nright = 2', "right is 2"),
        (PAGE + f"choices = {['a'] * 9}", "at most 8 choices"),
        (PAGE + 'beside = "plot"', "Did you mean plots"),
        (PAGE + "then.scene.start = [1, 2]", "Page 1: In then"),
        (PAGE + 'ko = "x"', "ko must be a set"),
        (PAGE + f'text = "{"x" * 10_001}"', "at most 10,000"),
        (PAGE + "[[pages]]\n" * MOST_PAGES, "at most 500 pages"),
        (PAGE + 'scene.file = "other.gdviz"', "no key"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        file.loads(text)


def test_a_formula_is_never_run_as_code(tmp_path):
    made = tmp_path / "made"
    with pytest.raises(InputError):
        file.loads(PAGE.replace("x^2", f"open('{made.as_posix()}', 'w')"))
    assert not made.exists()


def test_files_that_are_no_lessons_are_refused(tmp_path, monkeypatch):
    (tmp_path / "binary").write_bytes(b"\xff\xfe\x00")
    for name, cause in (("absent", "no file"), ("", "not a file"), ("binary", "UTF-8")):
        with pytest.raises(InputError, match=cause):
            file.load(tmp_path / name)
    lesson = file.load(FIXTURE)
    monkeypatch.setattr(file, "LESSON_FILE", dataclasses.replace(file.LESSON_FILE, most_bytes=9))
    for too_large in (lambda: file.load(FIXTURE), lambda: again(lesson)):
        with pytest.raises(InputError, match="at most 1000 MB"):
            too_large()


def follow(lesson):
    for page in again(lesson).pages:
        document = page.shown(answered=True)
        wanted = placeholders_in(*page.wording("en").passages)
        for placeholder, value in measure(wanted, document, document.solve()).items():
            assert placeholder.format(value)


def test_fuzzed_text_is_a_lesson_or_an_input_error():
    chance, text, read = random.Random(8), FIXTURE.read_text(encoding="utf-8"), 0
    for _ in range(300):
        at = chance.randrange(len(text))
        scrap = chance.choice(
            ["", "\n", "$", "{", "'", "-", "9", "[", ".", "\x00", text[at - 9 : at]]
        )
        with contextlib.suppress(InputError):
            follow(file.loads(text[:at] + scrap + text[at + chance.randrange(4) :]))
            read += 1
    assert 30 < read < 270


def test_fuzzed_values_are_a_lesson_or_an_input_error():
    chance, values, read = random.Random(8), tomllib.loads(FIXTURE.read_text(encoding="utf-8")), 0
    oddities = [0, -1, 2.5, 10**30, float("nan"), True, "", "none", "{steps#8}", [], [[]], [{}], {}]

    def places(holder):
        for key in range(len(holder)) if isinstance(holder, list) else holder:
            yield holder, key
            if isinstance(holder[key], list | dict):
                yield from places(holder[key])

    for _ in range(400):
        changed = copy.deepcopy(values)
        holder, key = chance.choice(list(places(changed)))
        holder[key] = chance.choice(oddities)
        with contextlib.suppress(InputError):
            follow(file.lesson_from(changed))
            read += 1
    assert 30 < read < 370
