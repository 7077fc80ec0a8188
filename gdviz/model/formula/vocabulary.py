"""The words of the formula language."""

import math

CIRCULAR = ("sin", "cos", "tan", "sec", "csc", "cot")
TRIGONOMETRIC = (*CIRCULAR, *(f"{name}h" for name in CIRCULAR))
INVERSES = {name: f"arc{name}" for name in TRIGONOMETRIC}

_OF_ONE = (
    *TRIGONOMETRIC,
    *INVERSES.values(),
    *("exp", "exp2", "expm1", "ln", "lg", "log1p", "sqrt", "cbrt", "square"),
    *("abs", "sign", "floor", "ceil", "heaviside", "sigmoid", "softplus", "relu"),
)

# The least and the most arguments that each function takes.
ARGUMENTS: dict[str, tuple[int, float]] = {
    **dict.fromkeys(_OF_ONE, (1, 1)),
    **dict.fromkeys(("atan2", "pow", "root", "mod", "hypot"), (2, 2)),
    **dict.fromkeys(("min", "max"), (2, math.inf)),
    "log": (1, 2),
    "clip": (3, 3),
    "if": (3, math.inf),
}

# Every spelling of a function, in lower case.
FUNCTIONS = {
    **{name: name for name in ARGUMENTS},
    **{f"a{name}": inverse for name, inverse in INVERSES.items()},
    **{f"ar{name}": inverse for name, inverse in INVERSES.items() if name.endswith("h")},
    "absolute": "abs",
    "arctan2": "atan2",
    "ceiling": "ceil",
    "clamp": "clip",
    "cosec": "csc",
    "expit": "sigmoid",
    "fabs": "abs",
    "logistic": "sigmoid",
    "maximum": "max",
    "minimum": "min",
    "power": "pow",
    "sgn": "sign",
    "where": "if",
}

# Spellings from R, MATLAB and other countries, which count only as a whole word before a bracket.
CALLED_AS = {
    "arcctg": "arccot",
    "arctg": "arctan",
    "cotan": "cot",
    "ctg": "cot",
    "ifelse": "if",
    "nthroot": "root",
    "plogis": "sigmoid",
    "pmax": "max",
    "pmin": "min",
    "sen": "sin",
    "tg": "tan",
}

KEYWORDS = ("and", "or", "not", "else", "otherwise")
MODULES = ("np", "numpy", "math", "sym", "sympy", "sp", "torch", "jnp")

_SMALL_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
    "upsilon phi chi psi omega"
)
_CAPITAL_GREEK = "Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega"
GREEK = dict(
    zip(f"{_SMALL_GREEK} {_CAPITAL_GREEK}".split(), "αβγδεζηθικλμνξρστυφχψωΓΔΘΛΞΣΦΨΩ", strict=True)
)
