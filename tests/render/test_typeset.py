import pytest

from gdviz.model.formula import name_latex
from gdviz.render.text.typeset import terms, typeset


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


def test_a_long_product_may_break_between_its_factors_but_not_inside_one():
    product = r"2 (a + b \, \mathrm{cos}(c)) e^{d} \, \mathrm{sin}(c) - 1"
    assert [each.strip() for each in terms(product)] == [
        r"2 (a + b \, \mathrm{cos}(c))",
        "e^{d}",
        r"\mathrm{sin}(c)",
        r"{-}\: 1",
    ]
