"""A function and its constraints, read together: they share their variables and parameters."""

import re
from collections.abc import Mapping, Sequence

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Numbers, unknown
from gdviz.model.constraints.reading import long_names, read_constraints
from gdviz.model.constraints.region import Region
from gdviz.model.formula import parse_function
from gdviz.model.formula.formula import default_variables
from gdviz.model.formula.printing.plain_text import quoted_name
from gdviz.model.objectives.formula import Function


def variables_and_parameters(formula: str, subject_to: str) -> tuple[tuple[str, ...], ...]:
    """The names in both texts, sorted by the rule for one formula. A head still lists variables."""
    read = parse_function(formula)
    constraints = read_constraints(subject_to, long_names(read.names))
    names = tuple(dict.fromkeys([*read.names, *(name for c in constraints for name in c.names)]))
    usual = any(re.fullmatch(r"[xyz]|x\d+", name) for name in names)
    variables = default_variables(names) if usual and not read.has_arguments else read.variables
    return variables, tuple(name for name in names if name not in variables)


def typed_problem(
    formula: str, subject_to: str, parameters: Mapping[str, float]
) -> tuple[Function, Region | None]:
    """The function, of every variable in either text, and the region if there are constraints."""
    read = parse_function(formula)
    if not read_constraints(subject_to, long_names(read.names)):
        return Function(formula, parameters), None
    variables, names = variables_and_parameters(formula, subject_to)
    _require_known(parameters, names)
    if variables != read.variables:
        formula = f"f({', '.join(map(quoted_name, variables))}) = {read.reading}"
    own = {name: value for name, value in parameters.items() if name in read.names}
    return Function(formula, own), Region(subject_to, variables, Numbers(parameters))


def region_for_array(
    variables: tuple[str, ...], subject_to: str, parameters: Mapping[str, float]
) -> Region | None:
    """Constraints on a Python function's array. Up to three entries may be called x, y and z."""
    declared = long_names((*variables, *parameters))
    names = {name for each in read_constraints(subject_to, declared) for name in each.names}
    _require_known(parameters, sorted(names))
    if not subject_to.strip(" ;"):
        return None
    if names.isdisjoint(variables) and len(variables) <= 3:
        variables = ("x", "y", "z")[: len(variables)] if names & {*"xyz"} else variables
    return Region(subject_to, variables, Numbers(parameters))


def _require_known(parameters: Mapping[str, float], names: Sequence[str]) -> None:
    for name in parameters:
        if name not in names:
            problem = tr("The formula has no parameter “{name}”.", name=name[:60])
            raise unknown(problem, name, names) if names else InputError(problem)
