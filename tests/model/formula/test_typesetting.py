from xml.etree import ElementTree

import pytest
import ziamath
from ziamath.tex import tex2mml

from gdviz.model.formula import gradient_latex, name_latex, name_text, parse
from gdviz.model.formula.printing.expressions import expression_latex


def squeezed(text):
    return text.replace(r"\,", "").replace(r"\mathrm", "").replace(" ", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f(x) = 3 + x**2*2", r"3+x^{2}\cdot2"),
        ("1/2x^2", r"\frac{1}{2}x^{2}"),
        ("x/x - (y - 1)", r"\frac{x}{x}-(y-1)"),
        ("cos x sin 2y", r"{cos}(x){sin}(2y)"),
        ("log x + log2(x)", r"{ln}(x)+{log}_{2}(x)"),
        ("(-x)^2 - x^(2/3)", r"({-x})^{2}-x^{2/3}"),
        ("2.5e-3 theta1", r"2.5\cdot10^{-3}\theta_{1}"),
    ],
)
def test_a_formula_is_shown_as_it_was_read(text, expected):
    assert squeezed(parse(text).latex) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2+2xy+3+cos(x+2y)", ["2x+2y-{sin}(x+2y)", "2x-2{sin}(x+2y)"]),
        ("(1-x)^2 + 100(y-x^2)^2", ["-2(1-x)-400x(y-x^{2})", "200(y-x^{2})"]),
        ("c + bx + ax^2", ["2ax+b"]),
        ("0.1x^2 + y^3/9", ["0.2x", r"\frac{y^{2}}{3}"]),
        ("x log x", ["{ln}(x)+1"]),
        ("sqrt x", [r"\frac{1}{2\sqrt{x}}"]),
        ("ln(1 + e^x)", [r"\frac{e^{x}}{e^{x}+1}"]),
        ("2^x", [r"{ln}(2)\cdot2^{x}"]),
    ],
)
def test_gradients_are_written_as_a_student_would(text, expected):
    assert [squeezed(part) for part in gradient_latex(parse(text))] == expected


def test_an_expression_is_typeset():
    assert squeezed(expression_latex(parse("1 - x/2").expression)) == r"1-\frac{x}{2}"


@pytest.mark.parametrize(
    ("name", "text", "typeset"),
    [
        ("beta1", "β₁", r"\beta_{1}"),
        ("x12", "x₁₂", "x_{12}"),
        ("m_hat", "m\u0302", r"\hat{m}"),
        ("w_old", "w_old", r"w_{\text{old}}"),
        ("body mass", "body mass", r"\text{body mass}"),
    ],
)
def test_names(name, text, typeset):
    assert (name_text(name), name_latex(name)) == (text, typeset)


@pytest.mark.parametrize("name", [r"a}\frac{1}{2", "<b>R&D</b>", "cost ($) 5% #1", "a_b^c~", "키"])
def test_a_column_name_stays_text(name):
    typeset = parse(f"2 {name}", (name,)).latex
    texts = ElementTree.fromstring(tex2mml(typeset)).findall(".//{*}mtext")
    assert [text.text.replace("\u00a0", " ") for text in texts] == [name]
    assert "<path" in ziamath.Latex(typeset).svg()
