"""Lessons as web pages and as copies for students."""

import json

import pytest

import gdviz
from gdviz.cli import main
from gdviz.export.handout import write_handout
from gdviz.export.options import Options
from gdviz.model.base.resources import RESOURCES
from gdviz.model.lessons import file
from tests.export.web.visitor import tape_of

LESSON = """
format = 2
title = "Week <3>"

[[pages]]
lab = "curve"
scene = { formula = "x^2", start = [1], limits.max_steps = 3, runners = [{ lr = 0.25 }] }
then.scene.runners = [{ lr = 1.5625 }]
right = 2
en.title = "Too fast"
en.text = 'Keep under $2/\\lambda$, <b>not</b> $\\frac{$. Now at {point}.'
en.question = "What happens at a higher rate?"
en.choices = ["It converges", "It diverges"]
en.answer = "Secret: it ends at {point@end}."
ko = { title = "너무 빠르다", question = "질문", choices = ["수렴", "발산"], answer = "비밀" }

[[pages]]
title = "Second"
lab = "curve"
scene = { formula = "x^4", start = [1], limits.max_steps = 1 }
"""


@pytest.fixture
def source(qapp, tmp_path):
    path = tmp_path / "week3.gdlesson"
    path.write_text(LESSON, "utf-8")
    return path


def handout(source, name, answers=True):
    write_handout(file.load(source), source.with_name(name), answers, Options())
    return source.with_name(name)


def test_a_student_follows_a_lesson(visit, few_values, source):
    visitor = visit(handout(source, "week3.html"))
    page = visitor.page
    assert visitor.text("h1") == "Week <3>"
    assert page.locator("#text img").get_attribute("alt") == r"2/\lambda"
    # At rate 1/4 on x², each step halves x.
    assert visitor.text("#text").endswith(r"<b>not</b> $\frac{$. Now at 0.125.")
    visitor.press("ArrowLeft")
    assert visitor.text("#text").endswith("Now at 0.25.")
    assert visitor.text("#verdicts") == ""
    assert "Secret" not in visitor.text("body")

    page.get_by_role("button", name="It converges").click()
    assert visitor.text("#judgement") == "Not quite."
    assert visitor.text("#explanation") == f"Secret: it ends at −{(2 * 1.5625 - 1) ** 3:.4g}."
    assert visitor.text("#verdicts")
    visitor.slide_to(0)
    assert page.is_visible("#drift")
    page.get_by_role("button", name="It diverges").click()
    assert visitor.text("#judgement") == "That is right."

    visitor.press("PageDown")
    assert visitor.text("h2") == "Second"
    assert page.is_disabled("#next")
    visitor.press("PageUp")
    assert page.is_hidden("#answer")
    visitor.press("PageDown")
    assert visitor.text("#judgement") == "Answer"


def test_answers_that_are_left_out_are_nowhere_in_a_page(visit, few_values, source):
    def unpacked(path):
        text = path.read_text("utf-8")
        return text + json.dumps(tape_of(text), ensure_ascii=False)

    verdict = file.load(source).pages[0].document.solve().verdict()
    secrets = "Secret", "1.562", '"right": 2', verdict
    whole, bare = handout(source, "whole.html"), handout(source, "bare.html", answers=False)
    assert [secret for secret in secrets if secret not in unpacked(whole)] == []
    assert [secret for secret in (*secrets[:3], "비밀") if secret in unpacked(bare)] == []
    scene = tape_of(bare.read_text("utf-8"))[-1]["pages"][0]["scene"]
    assert scene["takes"][scene["own"]]["verdicts"] == []
    visitor = visit(bare)
    visitor.page.get_by_role("button", name="It diverges").click()
    assert visitor.page.is_hidden("#answer")
    assert "✓" not in visitor.text("#choices")


def test_answers_that_are_left_out_are_nowhere_in_a_lesson_file(source, capsys):
    copy = source.with_name("students.gdlesson")
    assert main(["render", str(source), "-o", str(copy), "--no-answers"]) == 0
    assert "no answers" in capsys.readouterr().out
    for secret in ("Secret", "비밀", "1.5625", "right =", "then"):
        assert secret not in copy.read_text("utf-8")
    page, original = file.load(copy).pages[0], file.load(source).pages[0]
    assert page.document == original.document
    assert page.wording("ko").choices == ("수렴", "발산")


def test_the_command_writes_a_page_in_korean(visit, source, capsys):
    source.write_text(LESSON.replace("max_steps = 3", "max_steps = 0").rpartition("[[")[0], "utf-8")
    path = source.with_suffix(".html")
    assert main(["render", str(source), "-o", str(path), "--language", "ko"]) == 0
    assert "holds the answers" in capsys.readouterr().out
    visitor = visit(path)
    assert visitor.text("h2") == "너무 빠르다"
    assert visitor.text("#prompt") == "예측해 보세요"
    # The process that drew it is back in English.
    gdviz.descend("x^2", 1, max_steps=1).save(path)
    assert '<html lang="en">' in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "with -o"),
        (["-o", "week3.png"], ".html or .gdlesson"),
        (["-o", "week3.gdlesson", "--no-answers"], "would overwrite"),
        (["-o", "week3.html", "--fps", "5"], "--fps is not for a lesson"),
        (["-o", "week3.html", "--language", "fr"], "language cannot be"),
        (["-o", "week3.html", "--plot", "nothing"], "Page 1: There is no plot"),
        (["-o", "nowhere/week3.html"], "its folder does not exist"),
    ],
)
def test_mistakes_are_named_and_lose_nothing(source, monkeypatch, capsys, words, complaint):
    monkeypatch.chdir(source.parent)
    assert main(["render", source.name, *words]) == 2
    assert complaint in capsys.readouterr().err
    assert list(source.parent.iterdir()) == [source]
    assert source.read_text("utf-8") == LESSON


def test_a_shipped_lesson_plays_to_its_end(visit, few_values, tmp_path):
    lesson = file.load(next((RESOURCES / "lessons").glob("*conditioning*")))
    write_handout(lesson, tmp_path / "lesson.html", True, Options())
    visitor = visit(tmp_path / "lesson.html")
    for page in lesson.pages:
        assert visitor.text("h2") == page.wording("en").title
        visitor.press("Control+Enter")
        assert visitor.text("#explanation")
        assert visitor.page.locator("article span.bad").count() == 0
        assert "—" not in visitor.page.locator(".reading").all_inner_texts()
        visitor.press("PageDown")
