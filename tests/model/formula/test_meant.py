"""Formulas and models of the kinds that people paste, each against what they meant."""

import json
from pathlib import Path

import pytest

import gdviz
from gdviz.model.formula import parse, parse_function

REPORTS = json.loads((Path(__file__).parents[2] / "cases" / "reports.json").read_text("utf-8"))
# These test the first guess and the precision of a fit, not how a model is read.
HARD_FITS = ("a sin(w x + p) + c", "a sin(w x + p)", "a x^b", "a + b t + c t^2")
TYPED = [case for case in REPORTS if "model" in case.get("keywords", {})]
MODELS = [case for case in TYPED if case["keywords"]["model"] not in HARD_FITS]


@pytest.mark.parametrize(
    "case", [case for case in REPORTS if "formula" in case], ids=lambda case: case["formula"]
)
def test_reported_formulas(case):
    if case.get("refused"):
        with pytest.raises(gdviz.InputError):
            gdviz.descend(case["formula"])
    else:
        run = gdviz.descend(case["formula"], case["at"], max_steps=0)
        assert run.values[0] == pytest.approx(case["value"], rel=1e-12)


@pytest.mark.parametrize("case", MODELS, ids=lambda case: case["keywords"]["model"])
def test_reported_models(case, tmp_path):
    (path := tmp_path / "table.csv").write_text(case["table"])
    if case.get("or_refused"):
        with pytest.raises(gdviz.InputError, match="Undo log"):
            gdviz.fit(path, **case["keywords"])
        return
    fit = gdviz.fit(path, **case["keywords"])
    assert fit.reached
    assert {name: fit.exact[name] for name in case["exact"]} == pytest.approx(case["exact"])


BOWL = "f(x, y) = x^2 + 3*y^2"
INDEXED = "f(x1, x2) = x1^2 + 3*x2^2"
ROSENBROCK = "f(x0, x1) = 100*(x1 - x0^2)^2 + (1 - x0)^2"
FUNCTIONS = {
    # What is copied along with code
    ">> f = @(x, y) x.^2 + ...\n 3*y.^2 % a bowl": BOWL,
    "syms x y; f = x^2 + 3*y^2; % a bowl": BOWL,
    "```py\n>>> def f(self, x, y):\n...  r = x**2\n...  r += 3*y**2\n...  return r\n```": BOWL,
    "`x**2 + 3*y**2`": BOWL,
    "(x, y) => x**2 + 3*y**2": BOWL,
    r"x \mapsto {x \over 2} + Math.sin(x)": "f(x) = x/2 + sin(x)",
    "def f(x):\n  if x < 0:\n    return 0\n  elif x < 1: return x\n  else:\n    return 1": (
        "f(x) = if(x < 0, 0, if(x < 1, x, 1))"
    ),
    r"y=\left\{x<0:-x,x^{2}\right\}": "f(x) = if(x < 0, -x, x^2)",
    "=POWER(A2;1,5)+SUMSQ(B2)": "f(A2, B2) = pow(A2, 1.5) + B2^2",
    "sum((x - k)**2 for k in [1, 4])": "f(x) = (x - 1)^2 + (x - 4)^2",
    # Indices
    "f = @(x) x(1).^2 + 3*x(2).^2": INDEXED,
    "f(x) = x1^2 + 3x2^2": INDEXED,
    "x²₁ + 3x²₂": INDEXED,
    r"f(\mathbf{x}) = \mathbf{x}_1^2 + 3 x^{2}_{2}": INDEXED,
    r"f(\vec{x}) = x_1^2 + 3x_2^2": INDEXED,
    "J(w, b) = (w[0] + 2w[1] + b)^2": "f(w0, w1, b) = (w0 + 2*w1 + b)^2",
    "lambda params: params[1]**2 + params[0]": "f(params0, params1) = params1^2 + params0",
    "theta(1)^2 + theta(2)": "f(theta1, theta2) = theta1^2 + theta2",
    "J(θ) = θ₁₀ + θ₂ + θ₁": "f(theta1, theta2, theta10) = theta10 + theta2 + theta1",
    "x(3) + x^2": "f(x) = x*3 + x^2",
    "f(x) = (x - x0)^2": "f(x) = (x - x0)^2",
    "x[[1]]^2 + 3 x[[2]]^2": INDEXED,
    r"f({\boldsymbol {x}}) = x_1^2 + 3x_2^2": INDEXED,
    "f(x) = x_2^2": "f(x2) = x2^2",
    # Words
    "2pix + mx + rate xy": "f(x, y) = 2*pi*x + m*x + rate*x*y",
    "xlnx + 2sinxcosy + Aexp(-kx)": "f(x, y) = x*ln(x) + 2*sin(x)*cos(y) + A*exp(-k*x)",
    "u^2 + uv + v^2": "f(u, v) = u^2 + u*v + v^2",
    "sint + cost": "f(t) = sin(t) + cos(t)",
    "weight^2 + bias^2": "f(bias, weight) = weight^2 + bias^2",
    "w1w2 + w1": "f(w1, w2) = w1*w2 + w1",
    r"\alpha\beta x + a\hat{m}": "f(x) = alpha*beta*x + a*m_hat",
    # e and E
    "xe^-2xy + e^2 x": "f(x, y) = x*e^(-2*x*y) + e^2*x",
    "e^-x^2y/2": "f(x, y) = e^(-x^2*y)/2",
    "e^xsinx + e^xe^y": "f(x, y) = e^x*sin(x) + e^x*e^y",
    "e^{2}x + e²x + e^x(1 + x)": "f(x) = e^2*x + e^2*x + e^x*(1 + x)",
    "E^2 + E x": "f(x) = E^2 + E*x",
    "ax^4 + bx^3 + cx^2 + dx + e": 'f(x) = a*x^4 + b*x^3 + c*x^2 + d*x + "e"',
    "a x + e": "f(x) = a*x + e",
    # Code
    "import numpy as np\n\ndef f(x: float, y: float) -> float:\n"
    '    """A bowl, for tests."""\n    return x**2 + 3*y**2  # it\'s round': BOWL,
    "def f(x, y): return x**2 + 3*y**2": BOWL,
    "def f(p):\r\n\tx, y = p\r\n\treturn (x**2 +\r\n 3*y**2)": BOWL,
    "def f(x, a=1, b=100):\n  gap = x[1] - x[0]**2\n  return b*gap**2 + (a-x[0])**2": ROSENBROCK,
    "f <- function(x, y) x^2 + 3*y^2": BOWL,
    "fr <- function(x) {  ## a bowl\n x1 <- x[1]\n x2 <- x[2]\n x1^2 +\n 3 * x2^2\n}": INDEXED,
    "function(x, y) { return(x^2 + 3*y^2) }": BOWL,
    "function z = bowl(x, y)\n% a bowl\nz = x.^2 + 3.*y.^2;\nend": BOWL,
    "z <- x^2 + 3*y^2": BOWL,
    "ifelse(x > 0, pmax(x, 1), 1./x)": "f(x) = if(x > 0, max(x, 1), 1/x)",
    "=POWER($A$1, 2) + PI()*LOG(B1) +LOG(B1,2)": "f(A1, B1) = pow(A1, 2) + pi*lg(B1) + log(B1, 2)",
    "=ATAN2(x, y)": "f(x, y) = atan2(y, x)",
    "Log[Sqrt[2], x] + Log[x]": "f(x) = log(x, sqrt(2)) + log(x)",
    "=SUM(x^2, IF(x<>0, 1, 2))": "f(x) = x^2 + if(x != 0, 1, 2)",
    "def f(x, y):\n    return x**2 + 3*y**2\n\nprint(f(1, 2))": BOWL,
    "f = lambda x, y: x**2 + 3*y**2  # a bowl": BOWL,
    "lambda x, y: (x > 0)*y": "f(x, y) = (x > 0)*y",
    # LaTeX and prose
    "Find the minimum of x^2 + 3y^2": BOWL,
    r"\boxed{\underset{x, y}{\min} x^2 + 3y^2}": BOWL,
    "min (x - 1)^2 + max(x, 0)": "f(x) = (x - 1)^2 + max(x, 0)",
    "min x^2 + 3y^2": BOWL,
    "Minimise: f(x, y) = x^2 + 3y^2": BOWL,
    r"\min_{x, y} \; x^2 + 3y^2": BOWL,
    "min (x, y)": "f(x, y) = min(x, y)",
    r"\[\begin{aligned} f(x,y) &= x^2 \\ &+ 3y^2. \label{eq:f} \end{aligned}\]": BOWL,
    r"$$f(x,y)~=~x^2~+~3y^2$$": BOWL,
    r"\begin{cases} x & \text{for } x > 0 \\ 0 & \text{otherwise} \end{cases}": (
        "f(x) = if(x > 0, x, 0)"
    ),
    # Sums
    "∑ᵢ₌₁² xᵢ xᵢ₊₁": "f(x1, x2, x3) = x1*x2 + x2*x3",
    r"1 + \sum\limits_{k=1}^3 \cos(kx) + x": "f(x) = 1 + (cos(1*x) + cos(2*x) + cos(3*x)) + x",
    r"f(x) = \sum_{i=0}^{0} [100(x_{i+1} - x_i^2)^2 + (1 - x_i)^2]": ROSENBROCK,
    "lambda x: sum(100*(x[i+1] - x[i]**2)**2 + (1 - x[i])**2 for i in range(1))": ROSENBROCK,
    r"\sum_{i=1}^{2}\sum_{j=i+1}^{2} x_i x_j": "f(x1, x2) = x1*x2 + 0",
    r"\prod^{2}_{i=1} (x - i)": "f(x) = (x - 1)*(x - 2)",
    "sum(x(i)^2, i, 1, 2)": "f(x1, x2) = x1^2 + x2^2",
    "Sum(x**k, (k, -1, 0))": "f(x) = x^(-1) + x^0",
}


@pytest.mark.parametrize("text", FUNCTIONS)
def test_functions(text):
    formula = parse_function(text)
    assert formula.definition == FUNCTIONS[text]
    assert parse_function(formula.definition).expression == formula.expression


@pytest.mark.parametrize(
    ("text", "columns", "reading"),
    [
        ("bottom + (top - bottom)/(1 + (EC50/x)^hill)", "x y", None),
        ("cost*x + constant + intercept + xmax + Tabs^4", "x y", None),
        (
            "my_rate*x + k_d1 + half_life_2 + k_on_max",
            "x y",
            "my_rate*x + k_d1 + half_life2 + k_on_max",
        ),
        ("Vmax (1 - exp(-kt))", "t y", "Vmax*(1 - exp(-k*t))"),
        ("Ae^-ktsinwt + N0e^kt", "t y", "A*e^(-k*t)*sin(w*t) + N0*e^(k*t)"),
        ("Km^2/(Km + x)", "x y", None),
        ("a*exp(-(x - xc)^2) + xb", "x y", "a*exp(-(x - xc)^2) + x*b"),
        ("@(b, x) b(1)*x(:,1).^b(2)", "x y", "b1*x^b2"),
        ("a*x[:, 1] + b*x[:, 2]", "x1 x2 y", "a*x1 + b*x2"),
        (r"h_\theta(x) = \theta_0 + \theta_1 x", "x y", "theta0 + theta1*x"),
        (r"y_i = \beta_0 + \beta_1 x_i + \varepsilon_i", "x y", "beta0 + beta1*x"),
        ("a x + epsilon", "x y", "a*x + epsilon"),
        ("m <- nls(y ~ a*x^b, data = d, start = list(a = 1, b = 1))", "x y", "a*x^b"),
        ("lm(y ~ x + I(x^2) + log(z))", "x z y", "b1*x + b2*x^2 + b3*log(z) + intercept"),
        ("top dose/(dose50 + dose)", "dose y", "top*dose/(dose50 + dose)"),
        ("a Area + b", "area y", "a*area + b"),
        ("a sin(2pi t/T)", "t y", "a*sin(2*pi*t/T)"),
        ("a e^(bx) + c e^(dx) + e", "x y", 'a*e^(b*x) + c*e^(d*x) + "e"'),
        ("@(b, x) b(1).*exp(b(2).*x)", "x y", "b1*exp(b2*x)"),
        ("def model(x, a, b=1):\n    return a * np.exp(b * x)", "x y", "a*exp(b*x)"),
        (r"y_{1}\sim mx_{1}+b", "x y", "m*x + b"),
        ("y_1 ~ m x_1 + b", "x1 y1", "m*x1 + b"),
        ("y ~ a*x + b*I(x^2)", "x y", "a*x + b*x^2"),
        ("Vmax*x^n/(Km^n + x^n) + sd^2", "x y", None),
        ("a + ab^2 x + Pr^x", "x y", "a + a*b^2*x + P*r^x"),
        ("min + (max - min)*x", "x y", None),
        ("Asin(wt) + Acoswt + asin(t)", "t y", "A*sin(w*t) + A*cos(w*t) + arcsin(t)"),
        ("a min + b", "min y", "a*min + b"),
    ],
)
def test_models(text, columns, reading):
    assert parse(text, tuple(columns.split())).reading == (reading or text)


def test_a_column_may_hold_the_words_of_a_refusal():
    assert parse("a km from town", ("km from town", "y")).names == ("a", "km from town")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("3x2+2x+1", "Did you mean x^2?"),
        ("(x + 2y - 7)2 + (2x + y - 5)2", "Did you mean ^2?"),
        ("lambda v: v[0]**2 + v[-1]**2", "cannot be negative"),
        ("x % period", "write mod(x, 2)"),
        ("x2 + y2", "Did you mean x^2?"),
        ("x4 - 3x2", "Did you mean x^2?"),
        ("f(t) = 3t2 + 1", "Did you mean t^2?"),
        ("f(x) = t^2", "none of its variables: x"),
        ("x^2 + X", "Did you mean x?"),
        ("sni x", "Did you mean sin?"),
        ("x In x", "Did you mean ln?"),
        ("x + abx", "Did you mean a b x?"),
        ("a x^2 + b", "No value is given for a, b."),
        ("x^2 from -3 to 3", "what follows “from”"),
        ("a x^2 where a = 2", "what follows “where”"),
        ("y = x^2, -3 < x < 3", "what follows “,”"),
        ("x^2 on [-3, 3]", "what follows “on”"),
        ("tg x", "Did you mean tan?"),
        (r"\sum_{i=1}^{n} x_i^2", "whole numbers"),
        ("np.sum(x**2)", "whole numbers"),
        (r"\sum_{i=1}^{1000000000} x^i", "too long"),
        ("np.dot(x, x)", "vectors"),
        ("x @ x", "vectors"),
        ("x % 2", "mod"),
        ("rate(x - 1)", "put * before"),
        ("def f(x):\n  if x > 0:\n    x = 0\n  return x", "only assignments"),
        ("def f(x):", "returns nothing"),
        ("def f(x):\n" + "  x = x*x\n" * 40 + "  return x", "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_cause(text, says):
    with pytest.raises(gdviz.InputError) as caught:
        gdviz.descend(text)
    assert says in str(caught.value)


HOUSES = {"area": [1, 2, 3, 4], "Sale Price": [3, 5, 7, 9], "year": [1, 5, 2, 8]}


@pytest.mark.parametrize(
    ("head", "target"),
    [
        ("sale price =", "Sale Price"),
        ("SALE_PRICE ~", "Sale Price"),
        ("y =", "year"),
        (r"\hat{y} =", "year"),
        ("f(area) =", "year"),
    ],
)
def test_a_head_picks_the_target(head, target):
    assert gdviz.fit(HOUSES, model=f"{head} a area + b").target == target


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"model": "cost = a area + b"}, "no column “cost”"),
        ({"model": "year = a area + b", "target": "Sale Price"}, "predicts “year”"),
        ({"model": "a area + b area2"}, r"Did you mean area\^2"),
        ({"model": "a area + b yaer", "target": "Sale Price"}, "Did you mean year"),
        ({"model": "year = area + area^2"}, "a coefficient"),
    ],
)
def test_a_model_that_does_not_match_the_table_is_refused(keywords, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.fit(HOUSES, **keywords)


def test_reports_echo_what_was_read():
    run = gdviz.descend(gdviz.Function("e^2x + ax", {"a": -3}), 0)
    assert str(run).endswith("f(x) = e^(2*x) + a*x, a = -3")
    assert "year ≈ slope*area + b" in str(gdviz.fit(HOUSES, model="slope area + b"))
