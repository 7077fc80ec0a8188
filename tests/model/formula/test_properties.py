"""Random formulas against a direct evaluation in mpmath, and random text against crashes."""

import random

import mpmath
import pytest
import sympy
import ziamath

from gdviz.model.base.messages import InputError
from gdviz.model.formula import derivative, gradient_latex, parse, symbol
from gdviz.model.formula.vocabulary import FUNCTIONS


def real(value):
    if not isinstance(value, mpmath.mpf) or not abs(value) < 1e6:
        raise ArithmeticError
    return value


def cube_root(u):
    return mpmath.sign(u) * mpmath.cbrt(abs(u))


UNARY = {
    "-({})": lambda u: -u,
    "|({})|": abs,
    "({})^2": lambda u: u**2,
    "({})³": lambda u: u**3,
    "({})^-1": lambda u: 1 / u,
    "({})^1.5": lambda u: u**1.5,
    "({})^(2/3)": lambda u: cube_root(u) ** 2,
    "cbrt({})": cube_root,
    "e^({})": mpmath.exp,
    "1/(1 + exp({}))": lambda u: 1 / (1 + mpmath.exp(u)),
    "softplus({})": lambda u: mpmath.log(1 + mpmath.exp(u)),
    "relu({})": lambda u: max(u, mpmath.mpf(0)),
    "sign({})": mpmath.sign,
    **{
        f"{name}({{}})": getattr(mpmath, name)
        for name in [
            "sqrt",
            "ln",
            "sin",
            "cos",
            "tan",
            "asin",
            "acos",
            "atan",
            "sinh",
            "cosh",
            "tanh",
            "asinh",
            "acosh",
            "atanh",
        ]
    },
}
BINARY = {
    "({}) + ({})": lambda u, v: u + v,
    "({}) - ({})": lambda u, v: u - v,
    "({})({})": lambda u, v: u * v,
    "({}) * ({})": lambda u, v: u * v,
    "({})/({})": lambda u, v: u / v,
    "(1 + |({})|)^({})": lambda u, v: (1 + abs(u)) ** v,
    "max({}, {})": max,
    "min({}, {})": min,
}
ORDERS = (1, 0), (0, 1), (1, 1)
LEAVES = {
    "x": lambda x, y: x,
    "y": lambda x, y: y,
    "0.3x": lambda x, y: 3 * x / 10,
    "x - y": lambda x, y: x - y,
    "2y + 1": lambda x, y: 2 * y + 1,
}


def random_formula(chance, depth):
    """Text, and a function that computes it with no algebra at all."""
    if not depth or chance.random() < 0.1:
        return chance.choice(list(LEAVES.items()))
    (left, first), (right, second) = (random_formula(chance, depth - 1) for _ in range(2))
    if chance.random() < 0.08:
        return f"if(x < y, {left}, {right})", lambda x, y: first(x, y) if x < y else second(x, y)
    if chance.random() < 0.5:
        template, unary = chance.choice(list(UNARY.items()))
        return template.format(left), lambda x, y: real(unary(first(x, y)))
    template, binary = chance.choice(list(BINARY.items()))
    return template.format(left, right), lambda x, y: real(binary(first(x, y), second(x, y)))


def evaluate(node, point):
    """sympy's own meaning of each node, taking only the branch that applies."""
    if node.is_Piecewise:
        return next(evaluate(value, point) for value, test in node.args if evaluate(test, point))
    if node.func in (sympy.And, sympy.Or):
        parts = [holds(part, point) for part in node.args]
        return all(parts) if node.func is sympy.And else any(parts)
    if not node.args:
        return point.get(node, node)
    result = node.func(*(evaluate(part, point) for part in node.args))
    return result.evalf(40) if isinstance(result, sympy.Expr) else result


def holds(condition, point):
    try:
        return bool(evaluate(condition, point))
    except (TypeError, ValueError):  # It compares something that is not real.
        return False


@pytest.mark.parametrize("seed", range(100))
def test_random_formulas(seed):
    chance = random.Random(seed)
    text, direct = random_formula(chance, 3)
    at = [mpmath.mpf(chance.uniform(-1.5, 1.5)) for _ in "xy"]
    point = {symbol(name): sympy.Float(value, 40) for name, value in zip("xy", at, strict=True)}
    with mpmath.workdps(40):
        try:
            expected = [direct(*at), *(mpmath.diff(direct, at, order) for order in ORDERS)]
        except ArithmeticError:
            expected = None
    try:
        formula = parse(f"f(x, y) = {text}")
    except InputError:
        assert expected is None
        return
    assert parse(formula.latex).expression == formula.expression
    if expected is None:
        assert not holds(formula.domain, point) or is_huge(formula.expression, point)
        return
    assert holds(formula.domain, point)
    along_x, along_y = (derivative(formula.expression, name) for name in "xy")
    found = [formula.expression, along_x, along_y, derivative(along_x, "y")]
    shown = [parse(part).expression for part in gradient_latex(formula)]
    assert [float(evaluate(part, point)) for part in found + shown] == pytest.approx(
        [float(value) for value in expected + expected[1:3]], rel=1e-7, abs=1e-9
    )


def is_huge(expression, point):
    parts = (part for part in sympy.preorder_traversal(expression) if isinstance(part, sympy.Expr))
    return any(abs(evaluate(part, point)) >= 1e6 for part in parts)


PIECES = [
    *FUNCTIONS,
    *'xxxxyyae012.,,++--**//^^^((()))||[]{}<>=&_ \\"$;:!%π√²₁½⌊⌋≤키\n\0',
    *("1e308", "1e-308", "9^9", "pi", "np.", "f(x)=", " and ", " not ", " else ", " if ", "beta"),
    *(r"\frac", r"\left|", r"\right|", r"\sqrt", r"\hat", r"\text{", "\\\\", "lambda x:"),
    *(r"\begin{cases}", r"\end{cases}"),
]


def random_text(chance):
    if chance.random() < 0.4:
        return "".join(chance.choices(PIECES, k=chance.randint(0, 7)))
    text = random_formula(chance, 2)[0]
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(text) + 1)
        text = text[:start] + chance.choice(PIECES) + text[start + chance.randint(0, 2) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_formula_or_a_marked_mistake(seed):
    chance = random.Random(seed)
    for count in range(300):
        text = random_text(chance)
        try:
            formula = parse(text, chance.choice([(), ("a b", "e", "", "(")]))
        except InputError as error:
            assert 0 <= error.span[0] <= error.span[1] <= len(text), text
            continue
        for name in formula.variables:
            slope = derivative(derivative(formula.expression, name), name)
            assert not slope.has(sympy.I, sympy.nan, sympy.zoo, sympy.DiracDelta), text
        typeset = [formula.latex, *gradient_latex(formula)]
        if count % 25 == 0:
            assert all(ziamath.Latex(part).svg() for part in typeset), text
