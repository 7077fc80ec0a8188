"""A short NumPy script that makes a result's runs again, without gdviz.

Users' text reaches it only as quoted literals and as names made of ASCII letters and digits.
"""

import itertools
from collections.abc import Iterator, Sequence

from gdviz.export.script.batches import noise_source
from gdviz.export.script.constraints import region_blocks
from gdviz.export.script.fits import fit_problem
from gdviz.export.script.loops import loop
from gdviz.export.script.network import network_problem
from gdviz.export.script.problems import (
    ScriptParts,
    conditioning_problem,
    function_problem,
    prox_blocks,
)
from gdviz.export.script.source import comment, literals
from gdviz.model.constraints.region import region_of
from gdviz.model.labs.base import Result
from gdviz.model.labs.conditioning import ConditioningResult
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.objectives.composite import smooth_part
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.noise import noise_in, without_noise
from gdviz.model.optimize import Run


def script(result: Result) -> Iterator[str]:
    """The script's text. When run, it leaves one run's points in `path`, or several in `paths`."""
    sections, several = _sections(result), len(result.runs) > 1
    yield comment(result.caption()) + "\n# Written by gdviz, which it does not need.\n\n"
    yield 'import numpy as np\n\nnp.seterr(all="ignore")  # A run may overflow, and then ends.\n\n'
    yield "paths = []\n\n" * several
    numbers, defined, last_start = itertools.count(1), set[str](), ""
    for section in sections:
        blocks = [*section.blocks, *_prox_blocks(section.runs)]
        blocks += noise_source(noise_in(section.runs[0].objective))
        # A later runner defines again only what differs for it, such as its batches.
        yield from (block.rstrip("\n") + "\n\n\n" for block in blocks if block not in defined)
        defined = set(blocks)
        for run in section.runs:
            number = next(numbers)
            name = f"descend_{number}" if several else "descend"
            yield loop(name, run, section.noisy) + "\n\n\n"
            # A penalty or barrier starts where it is asked to, and the others in the region.
            if (start := literals(run.path[0])) != last_start:
                yield f"start = np.array({start})\n"
            last_start = start
            call = section.in_users_units.format(f"{name}(start)")
            yield f"paths.append({call})\n\n\n" if several else f"path = {call}\n"
    report = sections[0].ending + "\n"
    yield f"for path in paths:\n    {report}path = paths[0]\n" if several else report


def _prox_blocks(runs: Sequence[Run]) -> list[str]:
    region = region_of(runs[0].objective)
    return region_blocks(region, runs) if region else prox_blocks(runs[0].objective.prox)


def _sections(result: Result) -> list[ScriptParts]:
    """The problem with all its runs or, where runners may see it differently, once for each."""
    searches = [run.method.definition.search for run in result.runs]
    curved = any(search.needs_hessian for search in searches if search)
    if isinstance(result, FittingResult):
        problem = network_problem if result.fit.problem.network else fit_problem
        return [problem(fit, curved) for fit in result.fits]
    if isinstance(result, ConditioningResult):
        return [conditioning_problem(result)]
    function = smooth_part(without_noise(result.objective))
    assert isinstance(function, Function)
    return [function_problem(function, result.runs, curved)]
