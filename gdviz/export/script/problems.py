"""Each lab's problem as a script's `f`, `gradient` and, if a run needs it, `hessian`."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy

from gdviz.export.script.source import Printer, block, listed, literals
from gdviz.model.descent import Run
from gdviz.model.formula import derivative
from gdviz.model.function import Function
from gdviz.model.labs.base import Result
from gdviz.model.labs.conditioning import ConditioningResult
from gdviz.model.labs.fitting.lab import FittingResult

# What a script defines at its top level, which no name of the user's may hide.
GLOBALS = ("f", "gradient", "hessian", "descend", "start", "path", "paths", "point")


@dataclass(frozen=True)
class Problem:
    """`in_users_units` is a template that turns a path of the `runs` into the one to report."""

    blocks: Sequence[str]
    runs: Sequence[Run]
    noisy: bool = False
    in_users_units: str = "{}"


def problem_of(result: Result) -> Problem:
    curved = any(run.method.optimizer == "newton" for run in result.runs)
    if isinstance(result, FittingResult):
        from gdviz.export.script.fits import fit_problem

        return fit_problem(result.fit, curved)
    if isinstance(result, ConditioningResult):
        matrix, b = result.study.problem.matrix, result.study.problem.b
        blocks = [
            f"A = np.array({literals(matrix)})\nb = np.array({literals(b)})",
            block("def f(theta):", "return np.sum((A @ theta - b)**2) / 2"),
            block("def gradient(theta):", "return A.T @ (A @ theta - b)"),
        ]
        return Problem(blocks, result.runs)
    assert isinstance(result.objective, Function)
    return Problem(_function(result.objective, curved, len(result.runs)), result.runs)


def _function(function: Function, curved: bool, runs: int) -> list[str]:
    formula, names = function.formula, function.variables
    loops = [f"descend_{number + 1}" for number in range(runs)]
    code = Printer(formula.names, [*GLOBALS, *loops])
    unpack = code.unpack(names, "point")
    parameters = [
        f"{code.names[name]} = np.float64({value!r})" for name, value in function.parameters.items()
    ]
    outside = block(f"if not ({code(formula.domain)}):", "return np.nan")
    slopes = listed([code(partial) for partial in function.partials])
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
        rows = [
            listed([code(derivative(each, name)) for name in names]) for each in function.partials
        ]
        blocks.append(
            block("def hessian(point):", unpack, f"return np.array({listed(rows)}, dtype=float)")
        )
    return [each for each in blocks if each]
