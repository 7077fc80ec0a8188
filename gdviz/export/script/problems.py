"""A problem as a script's `f`, `gradient` and, if a run needs it, `hessian`."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy

from gdviz.export.script.constraints import REGION_GLOBALS
from gdviz.export.script.source import Printer, block, literals
from gdviz.model.labs.conditioning import ConditioningResult
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.prox import L1, Prox
from gdviz.model.optimize import Run

# What a script defines at its top level, which no name of the user's may hide.
GLOBALS = (
    "f",
    "gradient",
    "hessian",
    "prox",
    "noise",
    "bits",
    "fraction",
    "descend",
    "start",
    "path",
    "paths",
    "point",
)


@dataclass(frozen=True)
class ScriptParts:
    """`in_users_units` is a template that turns a path of the `runs` into the one to report."""

    blocks: Sequence[str]
    runs: Sequence[Run]
    noisy: bool = False
    in_users_units: str = "{}"
    ending: str = 'print(len(path) - 1, "steps, ending at", path[-1])'


def prox_blocks(prox: Prox | None) -> list[str]:
    """The script's `prox(x, rate)`, if the problem has one."""
    if prox is None:
        return []
    assert isinstance(prox, L1)
    return [
        block(
            "def prox(x, rate):",
            "# The soft threshold, which takes the place of the L1 penalty's gradient.",
            f"l1 = np.array({literals(prox.weights)})",
            "return x - np.clip(x, -rate * l1, rate * l1)",
        )
    ]


def conditioning_problem(result: ConditioningResult) -> ScriptParts:
    matrix, b = result.study.problem.matrix, result.study.problem.b
    blocks = [
        f"A = np.array({literals(matrix)})\nb = np.array({literals(b)})",
        block("def f(theta):", "return np.sum((A @ theta - b)**2) / 2"),
        block("def gradient(theta):", "return A.T @ (A @ theta - b)"),
    ]
    return ScriptParts(blocks, result.runs)


def function_problem(function: Function, runs: Sequence[Run], curved: bool) -> ScriptParts:
    formula, names = function.formula, function.variables
    loops = [f"descend_{number + 1}" for number in range(len(runs))]
    code = Printer(formula.names, [*GLOBALS, *REGION_GLOBALS, *loops])
    unpack = code.unpack(names, "point")
    parameters = [
        f"{code.names[name]} = np.float64({value!r})" for name, value in function.parameters.items()
    ]
    outside = block(f"if not ({code(formula.domain)}):", "return np.nan")
    slopes = code.gradient(formula.expression, names)
    blocks = [
        "\n".join(parameters),
        block(
            "def f(point):",
            unpack,
            "" if formula.domain == sympy.true else outside,
            f"return {code(formula.expression)}",
        ),
        block("def gradient(point):", unpack, f"return np.array({slopes}, dtype=float)"),
    ]
    if curved:
        rows = code.hessian(formula.expression, names)
        blocks.append(block("def hessian(point):", unpack, f"return np.array({rows}, dtype=float)"))
    return ScriptParts([each for each in blocks if each], runs)
