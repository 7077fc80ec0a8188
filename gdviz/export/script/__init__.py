"""A short NumPy script that makes a result's runs again, without gdviz.

Users' text reaches it only as quoted literals and as names made of ASCII letters and digits.
"""

from collections.abc import Iterator

from gdviz.export.script.fits import fit_problem
from gdviz.export.script.loops import loop
from gdviz.export.script.problems import ScriptParts, conditioning_problem, function_problem
from gdviz.export.script.source import comment, literals
from gdviz.model.labs.base import Result
from gdviz.model.labs.conditioning import ConditioningResult
from gdviz.model.labs.fitting.lab import FittingResult
from gdviz.model.objectives.formula import Function


def script(result: Result) -> Iterator[str]:
    """It leaves the points of the first run in `path`, and those of several runs in `paths`."""
    problem = _problem(result)
    several = len(problem.runs) > 1
    names = [f"descend_{n}" if several else "descend" for n in range(1, len(problem.runs) + 1)]
    yield comment(result.caption()) + "\n# Written by gdviz, which it does not need.\n\n"
    yield 'import numpy as np\n\nnp.seterr(all="ignore")  # A run may overflow, and then ends.\n\n'
    for block in problem.blocks:
        yield block.rstrip("\n") + "\n\n\n"
    for name, run in zip(names, problem.runs, strict=True):
        yield loop(name, run, noisy=problem.noisy) + "\n\n\n"
    yield f"start = np.array({literals(problem.runs[0].path[0])})\n"
    calls = [problem.in_users_units.format(f"{name}(start)") for name in names]
    report = 'print(len(path) - 1, "steps, ending at", path[-1])\n'
    if several:
        yield f"paths = [{', '.join(calls)}]\nfor path in paths:\n    {report}path = paths[0]\n"
    else:
        yield f"path = {calls[0]}\n{report}"


def _problem(result: Result) -> ScriptParts:
    curved = any(run.method.optimizer == "newton" for run in result.runs)
    if isinstance(result, FittingResult):
        return fit_problem(result.fit, curved)
    if isinstance(result, ConditioningResult):
        return conditioning_problem(result)
    assert isinstance(result.objective, Function)
    return function_problem(result.objective, result.runs, curved)
