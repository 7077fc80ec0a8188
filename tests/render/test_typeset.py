import pytest

from gdviz.model.formula import name_latex
from gdviz.render.text.typeset import typeset


def test_hangul_names_keep_their_letters_and_places():
    picture = typeset(rf"\frac{{{name_latex('키')}}}{{{name_latex('몸 무게')}}}")
    above, *below = picture.letters
    assert [letter.text for letter in picture.letters] == list("키몸무게")
    assert all(above.baseline < letter.baseline <= picture.height for letter in below)
    assert below[0].left < below[1].left < below[2].left < picture.width


@pytest.mark.parametrize("before", ["x =", r"x \le", "(1,", "f(", r"x \quad"])
def test_a_leading_minus_is_set_tighter_than_a_subtraction(before):
    def room_for_minus(start):
        return typeset(f"{start} - y").width - typeset(f"{start} y").width

    assert room_for_minus(before) < room_for_minus("f(x)") - 4


def test_deep_brackets_are_typeset_each_round_the_last():
    """Laid out twice at each level, these would take longer than anyone waits."""
    latex, heights = "x", []
    for _ in range(14):
        latex = rf"\left(1 + \frac{{1}}{{{latex}}}\right)"
        heights.append(typeset(latex).height)
    assert heights == sorted(heights) and heights[-1] > 5 * heights[0]


@pytest.mark.parametrize("name", ["min", r"arg\,min", "soft-max"])
def test_a_starred_operator_prints_no_star(name):
    starred, plain = (typeset(rf"\operatorname{star}{{{name}}} f") for star in ("*", ""))
    assert starred.width == pytest.approx(plain.width)
