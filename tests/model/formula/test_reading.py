"""Formulas as people type them, and the mistakes that they make."""

import json
import math
import pickle
from math import cos, e, exp, log, pi, sin, sqrt
from pathlib import Path

import pytest
import sympy

from gdviz.model.base.messages import InputError
from gdviz.model.formula import derivative, parse, parse_function, symbol

CASES = json.loads((Path(__file__).parents[2] / "cases" / "formulas.json").read_text("utf-8"))
x, y, a = 0.7, 1.3, 2.5


def value(expression, **values):
    return float(
        expression.xreplace({symbol(name): sympy.Float(at) for name, at in values.items()})
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_known_cases(case):
    if "error" in case:
        with pytest.raises(InputError):
            parse_function(case["typed"])
        return
    formula = parse_function(case["typed"])
    parameters = case.get("parameters", {})
    assert list(formula.variables) == case["variables"]
    assert set(formula.parameters) == set(parameters)
    point = dict(zip(formula.variables, case["at"], strict=True)) | parameters
    slopes = [derivative(formula.expression, name) for name in formula.variables]
    found = [value(part, **point) for part in (formula.expression, *slopes)]
    assert found == pytest.approx([case["value"], *case["gradient"]], rel=1e-11)


READINGS = {
    # Products, powers and signs
    "2xy - 3(x+1)(y-1)": 2 * x * y - 3 * (x + 1) * (y - 1),
    "x/2y": x / 2 * y,
    "x/2/3*y/4": x * y / 24,
    "e^2x + e^-x^2": exp(2 * x) + exp(-(x**2)),
    "x*-y - -x + +y": -x * y + x + y,
    "2e-x + 2e-1x + .5y + 3.x": 2 * e - x + 0.2 * x + 0.5 * y + 3 * x,
    "{x + [y - 1]}^2": (x + y - 1) ** 2,
    "xy(1-x) + ax(1-x) + xsin(x)": x * y * (1 - x) + a * x * (1 - x) + x * sin(x),
    "||x|-1| + |x||y| + |x(|y|-2)|": 0.3 + x * y + x * 0.7,
    "(-x)^(1/3) + (-y)^0.4 + root(-32, 5)": -(x ** (1 / 3)) + y**0.4 - 2,
    # Functions without brackets
    "sin x^2 + sin(x)^2": sin(x**2) + sin(x) ** 2,
    "sin x/x + cos 2pi x": sin(x) / x + cos(2 * pi * x),
    "sin 2(x+1) + ln x (1+y)": sin(2 * (x + 1)) + log(x) * (1 + y),
    "sin x e^-x + ln ln a + ln|x|y": sin(x) * exp(-x) + log(log(a)) + log(x) * y,
    "sin2x + exp2x + exp2(x) + sin -x": sin(2 * x) + exp(2 * x) + 2**x - sin(x),
    "sin^-1 x + tan^{-1}(y) + ln^2 y": math.asin(x) + math.atan(y) + log(y) ** 2,
    "log2(x) + log_3 y + log_a(y) + lg x": math.log2(x) + log(y, 3) + log(y, a) + log(x, 10),
    "log 2x + log10 y + log5(x)": log(2 * x) + log(y, 10) + log(x, 5),
    "sec x + cosec x + cot y": 1 / cos(x) + 1 / sin(x) + 1 / math.tan(y),
    "sech x + coth y + arcsec y": 1 / math.cosh(x) + 1 / math.tanh(y) + math.acos(1 / y),
    "arsinh x + acosh y + arctanh x": math.asinh(x) + math.acosh(y) + math.atanh(x),
    "arccot(-x) + atan2(y, -x)": pi / 2 + math.atan(x) + math.atan2(y, -x),
    "Sigmoid(x) + softplus(y) + ReLU(-x)": 1 / (1 + exp(-x)) + log(1 + exp(y)),
    "mod(a, x) + hypot(x, y) + clip(a, 0, 1)": a % x + math.hypot(x, y) + 1,
    "floor(a) + ceil(a) + sgn(-x) + heaviside(x) + max(x, y, 1)": 5 + y,
    # Choices
    "if(0 < x < 1 and not y < 1, x, y) + if(x > 1 or y = 2, 10, 20)": x + 20,
    "if(x > 1, 1, y > 1, 2, 3) + (x > 0)y": 2 + y,
    "x**2 if x > 1 else -x if (y > 1) else 0": -x,
    "np.where((x > 0) & (y < 1), x, -y)": -y,
    # Code
    "numpy.log10(y) + np.log1p(x) + np.expm1(x)": log(y, 10) + log(1 + x) + exp(x) - 1,
    "sym.E**x * sym.Abs(-y) + math.pi*np.e": exp(x) * y + pi * e,
    "return np.maximum(x, y) + math.pow(x, 3) + np.square(y);": y + x**3 + y**2,
    "f = lambda x, y: torch.tanh(x*y)": math.tanh(x * y),
    # Unicode
    "½x² + x⁻¹ + eˣ + 1½": x**2 / 2 + 1 / x + exp(x) + 1.5,
    "√2x + ∛(−y) + sin²x": sqrt(2) * x - y ** (1 / 3) + sin(x) ** 2,
    "𝑥·𝑦 ÷ 2 – ３ｘ + ⌊a⌋": x * y / 2 - 3 * x + 2,
    "if(x ≤ 1 ∧ y ≠ 0, π, 0)\u00a0+\u200b x": pi + x,
    # LaTeX
    r"$\frac12 x \cdot \dfrac{y}{x+1} + \sqrt[3]{-y}$": x * y / 2 / (x + 1) - y ** (1 / 3),
    r"\mathrm{e}^{-\frac{x^2}{2a^2}} \operatorname{sgn}(y)": exp(-(x**2) / (2 * a**2)),
    r"\left|x - \left|y\right|\right| + \lvert x\rvert\,\log_{10} y": 0.6 + x * log(y, 10),
    r"\sin ^{2}3\pi x+\left\{x-1\right\}^{2}.\quad": sin(3 * pi * x) ** 2 + (x - 1) ** 2,
    r"{\displaystyle f(x,y)=-\exp \left[0.5\left(\cos 2\pi x+\cos y\right)\right]+e}": (
        e - exp(0.5 * (cos(2 * pi * x) + cos(y)))
    ),
    r"-x\sin {\sqrt {\left|x-\left(y+47\right)\right|}}": -x * sin(sqrt(y + 47 - x)),
    r"\begin{cases} x^2 & \text{if } x \le 0 \\ \ln x, & \text{otherwise} \end{cases}": log(x),
}


@pytest.mark.parametrize("text", READINGS)
def test_readings(text):
    assert value(parse(text).expression, x=x, y=y, a=a) == pytest.approx(READINGS[text])


@pytest.mark.parametrize(
    ("text", "head", "variables", "parameters"),
    [
        ("b y + a x", None, "x y", "b a"),
        ("(x - x0)^2", None, "x", "x0"),
        ("x_10 + x₂ + k x[1]", None, "x1 x2 x10", "k"),
        ("w^2 + B + a", None, "a B w", ""),
        ("z = x_1x_2", "z", "x1 x2", ""),
        ("f(y, x) := x + c", "f", "y x", "c"),
        ("f(t; k) = tanh(kt)", "f", "t", "k"),
        ("f(e) = e^2 + exp(e)", "f", "e", ""),
        ("loss(price, qty) = priceqty + p", "loss", "price qty", "p"),
        (r"J(\theta_0, θ₁) = theta0 + \theta_{1}^2 + λ", "J", "theta0 theta1", "lambda"),
        (r"\mathcal{L}\left(w\right) = \hat{m} w_old w", "L", "w", "m_hat w_old"),
        ("몸무게^2 + 키", None, "몸무게 키", ""),
    ],
)
def test_heads_variables_and_parameters(text, head, variables, parameters):
    formula = parse_function(text)
    assert formula.head == head
    assert formula.variables == tuple(variables.split())
    assert formula.parameters == tuple(parameters.split())


@pytest.mark.parametrize(
    ("text", "declared", "names"),
    [
        ("a body mass + b body", ("body", "body mass"), ("a", "body mass", "b", "body")),
        ("k area (m²) + p=1", ("area (m²)", "p=1"), ("k", "area (m²)", "p=1")),
        ("a키 + b 몸 무게", ("키", "몸 무게"), ("a", "키", "b", "몸 무게")),
        ("a \u1100\u1161", ("가",), ("a", "가")),
        ("sqrt(s) max(m, t) + tan t", ("s", "m", "t"), ("s", "m", "t")),
        ("a exp(b exp) + cost", ("exp", "cost"), ("a", "b", "exp", "cost")),
        (r"β₁ m + \beta_1 lr g", ("beta1", "lr", "beta"), ("beta1", "m", "lr", "g")),
        ("x1 + x + x12", ("x", "x1"), ("x1", "x", "x12")),
        ("theta + θ", ("θ",), ("θ",)),
        ('a "2020" + 2020', ("2020",), ("a", "2020")),
        ("a log_price + b No.", ("log_price", "No."), ("a", "log_price", "b", "No.")),
        ("body mass = a np.sin(n)", ("body mass", "n"), ("a", "n")),
    ],
)
def test_declared_names_match_first(text, declared, names):
    assert parse(text, declared).names == names


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("x + sinn(x)", "sinn", "Did you mean sin?"),
        ("sqr(x)", "sqr", "Did you mean sqrt?"),
        ("erf(x)", "erf", "no function"),
        ("softmax(x)", "softmax", "no function"),
        ("np.linalg.norm(x)", "linalg", "no function"),
        (r"\int x", r"\int", "LaTeX"),
        ("x² + x(x+1", "(", "never closed"),
        ("|x + 1", "|", "never closed"),
        ("x + 1)", ")", "never opened"),
        ("(x + 1]", "]", "does not match"),
        ("f(x) = x**", "**", "exponent is missing"),
        (r"x \cdot", r"\cdot", "missing after"),
        ("*x", "*", "missing before"),
        ("x + sin", "sin", "needs an argument"),
        ("sin(x, y)", "sin(x, y)", "one argument"),
        ("max(x)", "max(x)", "needs 2"),
        ("if(x > 0, 1)", "if(x > 0, 1)", "two values"),
        ("if(x, 1, 2)", "x", "condition"),
        ("x > 1", "x > 1", "comparison"),
        ("0,5x", ",", "decimals"),
        ("1 000x", "1 000", "between these numbers"),
        ("x^2 + y^2 = 1", "x^2 + y^2", "Only a name"),
        ("f(x, x) = x", "f(x, x)", "twice"),
        ("y =", "=", "Type the formula"),
        ("x!", "!", "no meaning"),
        ("x.real", ".real", "no meaning"),
        ("__import__('os')", "'", "no meaning"),
        ("１ + x/(y − y)", "x/(y − y)", "divides by zero"),
        ("x/sin(pi)", "x/sin(pi)", "divides by zero"),
        ("x + ln(0)", "ln(0)", "not a real number"),
        ("x asin(2)", "asin(2)", "not a real number"),
        ("x + (-2)^pi", "(-2)^pi", "not a real number"),
        ("x + tan(pi/2)", "tan(pi/2)", "not a real number"),
        ("9^9^9^9 x", "9^9^9", "too large"),
        ("x + 1e999999999", "1e999999999", "too large"),
        ("x + exp(exp(exp(3)))", "exp(exp(exp(3)))", "too large"),
        ("(2x)^100000", "(2x)^100000", "too large"),
        ("1e-400x", "1e-400", "too small"),
        ("x + 0.5^9999", "0.5^9999", "too small"),
    ],
)
def test_mistakes_are_named_and_marked(text, marked, words):
    with pytest.raises(InputError) as caught:
        parse_function(text)
    assert words in str(caught.value)
    assert text[slice(*caught.value.span)] == marked


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x+" * 3000 + "x", "too long"),
        ("(" * 1000 + "x" + ")" * 1000, "too deeply"),
        ("sin " * 900 + "x", "too deeply"),
        ("x^" * 900 + "x", "too deeply"),
        ("x" + "/y" * 900, "too deeply"),
        ("+".join(f"x{index}" for index in range(101)), "too many names"),
        ("".join(f"(x+{index})" for index in range(300)), "too involved"),
        ("cot(" * 19 + "x" + ")" * 19, "too involved"),
        ("max(y, " * 19 + "x" + ")" * 19, "too involved"),
        ("if(" + "x < 1, x, " * 200 + "0)", "too many parts"),
    ],
    ids=lambda text: text[:16],
)
def test_limits(text, words):
    with pytest.raises(InputError, match=words):
        parse(text)


def test_long_formulas_that_people_do_bring_are_read():
    rosenbrock = "+".join(f"100(x{i + 1} - x{i}^2)^2 + (1 - x{i})^2" for i in range(1, 100))
    assert len(parse(rosenbrock).variables) == 100
    horner = "1 + x(" * 30 + "1" + ")" * 30
    assert value(parse(horner).expression, x=0.5) == pytest.approx(2 - 0.5**30)


def test_a_rule_may_be_a_number():
    assert parse("0.9").expression == sympy.Rational(9, 10)


def test_a_formula_is_a_value():
    formula = parse("a x^2 + |y|")
    assert {formula} == {pickle.loads(pickle.dumps(formula))}
    assert parse("ax", ("ax",)) != parse("ax")
