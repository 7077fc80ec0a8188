"""What the random user types and pastes: good, bad and extreme."""

from gdviz.model.labs import LAB_TITLES

NUMBERS = (
    *("0", "1", "2", "3", "-1", "7", "30", "200", "0.5", "0.01", "-0.3", "0.999", "1e-3", "1/3"),
    *("1e-12", "5e-324", "1e150", "-1e308", "1e999", "99999999999999999999", "20000"),
)
NONSENSE = (
    *("", " ", "-", "1e", "nan", "inf", "0,5", "(", "x^", "2**", "{0}", "%s", "<b>&amp;", "[*]"),
    *("경사 하강", "😀", "\u202eabc", "\\", '"', "$\\frac{1}{$", "9" * 400, "(" * 300, "x+" * 3000),
)
FORMULAS = (
    *("x^2", "|x|", "1/x", "ln x", "sqrt(x)", "tan x", "x^x", "e^(e^x)", "5", "0x", "a x^4 - b x"),
    *("x^2 + 2y^2", "x y", "|x| + |y|", "ln(x y)", "1/(x - y)", "sin(3x) cos(3y)", "x + 0y"),
    *("1e300 x^2 + y^2", "1e-300 (x^2 + y^2)", "sqrt(-1 - x^2 - y^2)", "max(x, y)", "x^1000 + y"),
    *("a x^2 + b y^2 + c", "x^2 + y^2 + z^2", "x1^2 + x2^2 + x3 x4 + x5^4", "floor(x) + y^2"),
)
PASTED = (
    "def f(x):\n    a = x[0] - 1\n    return a**2 + np.sin(x[1])",
    "f = @(x) 100*(x(2) - x(1).^2).^2 + (1 - x(1)).^2;",
    "f <- function(x, y) { x^2 + log(1 + y^2) }",
    "=POWER(A1,2)+EXP(-B1)",
    "f[x_, y_] := Sin[x]^2 + Sqrt[1 + y^2]",
    r"\begin{align} f(x) &= \sum_{i=1}^{3} (x_i - i)^2 \\ &+ \left|x_1\right| \end{align}",
    r"\begin{cases} x^2 & x < 0 \\ x & \text{otherwise} \end{cases}",
    "sum((x - i)^2 + y^2/i, i, 1, 4)",
    "sum(x[i]**2 for i in range(2))",
    "minimize x^2 + y^2 subject to x + y >= 1",
)
LABELS = ("A valley", r"$\kappa = 10$", "$", r"$\nosuch$", "$x^{$", "a" * 500, "-1, 1, 0, 1e300")
MODELS = ("", "a x + b", "a exp(b x)", "a sin(b x)", "a", "a/x", "ln(a x)", "a x^b", "a b c x", "x")
RULES = (
    *("x = x - lr g", "v = b v + g\nx = x - lr v", "x = x - lr sign(g)/t", "x = x", "x = 1/0"),
    *("s = s + g^2\nx = x - lr g/sqrt(s)", "x = x^2 + 1e300", "v = g", "x = ln(g)"),
)
MATRICES = (
    *("3 1\n1 1", "5 3", "1", "0", "0 0\n0 0", "1 2\n2 4", "1 2 3", "1\n2\n3", "1 2\n3", "1, 3, 9"),
    *("[[1, 0, 0], [0, 2, 0], [0, 0, 9]]", "1e150 0\n0 1e-150", "1e-9 0\n0 1", "1e6, 1", "1, 1"),
)
TABLES = (
    "x,y\n1,2\n2,5\n3,7\n4,8\n",
    "x\ty\n1\t1\n1\t1\n",
    "x;y\n1,5;2\n2,5;\n3;7\n",
    "1 2\n",
    "y\n1\n2\n3\n",
    "name,when\nAnn,2020-01-01\n",
    "x,y\n1e300,1e-300\n-1e300,0\n5,1e-300\n",
    "<b>a&b</b>,무게,{c},$y$\n1,2,3,4\n2,1,5,3\n4,4,4,9\n0,3,1,1\n7,1,1,2\n",
    "\n".join(",".join(str(row**column % 17) for column in range(1, 16)) for row in range(40)),
    "x,y\n" + "".join(f"{row},{row * row % 1009}\n" for row in range(5000)),
    "u,v,site,kind\n1,2,N,<b>b</b>\n2,1,S,{a}\n3,,N,$c$\n4,4,S,{a}\n5,1,N,<b>b</b>\n",
    "hours,passed\n1,no\n2,yes\n3,no\n4,yes\n",
    "x,y,kind\n1,1,only\n2,3,only\n",
    "\x00\x01\x02",
)
PATHS = ("1 1\n0.9 0.8", "[1.0, 2.0]\n[nan, inf]", "1\n2\n3", "1e308 -1e308\n0 0", "step 0: 1, 2")
SCENES = (
    "format =",
    *(f'format = {format}\nlab = "{lab}"' for lab in LAB_TITLES for format in (1, 2)),
    'format = 2\nlab = "network"\nview = {figure = "backprop", stage = 999, row = 9999}',
    'format = 2\nlab = "classification"\nview = {predict = true, log_steps = true, step = 0}',
    'format = 1\nlab = "surface"\nview = {focus = 9, step = 99999, figure = "none"}',
)
LESSON = r"""format = 2
title = "Week </title> 3"
[[pages]]
text = 'The **limit** is $2/\lambda$, and $$\frac{a}{b} + \sum_i x_i^2$$ ends at {point@end}.'
question = "What if </script> is typed?"
choices = ["$x_1$", "`y`"]
right = 2
answer = "From {value@0} in {steps} steps, with {multipliers}."
lab = "surface"
scene = { formula = "x^2 + y", subject_to = "y >= 0", start = [1, 2], limits.max_steps = 3 }
then = { scene.runners = [{ lr = 1.5 }], view.step = 1 }
"""
CONSTRAINTS = (
    *("x^2 + y^2 <= r^2", "|x| + |y| <= 1", "0 <= x <= 1", "y >= x^2; x + y = 2", "xy = 1"),
    *("x, y >= 0; x + y <= b", "x >= 1; x <= 0", "ln x >= y", "x^2 + y^2 >= 1", "x + y + z = 1"),
    *("sin x >= y", "1/x <= 0", "floor(x) = 1", "x <=", ""),
)
BY_FIELD = {
    "subject_to": CONSTRAINTS,
    "formula": FORMULAS + PASTED,
    **dict.fromkeys(("title", "x_label", "y_label", "text", "limits"), LABELS),
    "model": MODELS,
    "rule": RULES,
    "matrix": MATRICES,
    "start": MATRICES,
    "compared": MATRICES,
    "iterates": PATHS,
}


def text_for(field, chance):
    """Mostly what suits the field of that name, and sometimes anything at all."""
    suited = BY_FIELD.get(field, NUMBERS)
    (kind,) = chance.choices((suited, NONSENSE, chance.choice([*BY_FIELD.values()])), (7, 2, 1))
    return chance.choice(kind)


def new_formula(count):
    """A formula of two variables whose shape, and so whose compiled code, is new for each count."""
    parts = ("sin({})", "cos({})", "{}^2", "tanh({})", "exp(-{}^2)", "{}^4", "atan({})", "|{}|")
    terms = (parts[count // 8**place % 8].format(name) for place, name in enumerate("xyx"))
    return "{} + {} + y {} + x^2".format(*terms)
