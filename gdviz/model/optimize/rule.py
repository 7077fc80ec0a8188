"""An elementwise update rule, read from its equations."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

import sympy

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula import parse

# The coordinate, its partial derivative, the rate, and the number of the step, counted from 1.
GIVEN = ("x", "g", "lr", "t")
MOST_EQUATIONS = 30
MOST_CHARACTERS = 4000

_NAME = r"[^\W\d]\w*"
_BECOMES = r"(?:(?P<operator>[-+*/])?=(?!=)|:=|←|<-)"
_EQUATION = re.compile(rf"\s*(?P<name>{_NAME})\s*{_BECOMES}(?P<right>.*)")
_SEPARATOR = re.compile(rf"#.*|[;\n\r]|,(?=\s*{_NAME}\s*=(?!=))|\Z")


@dataclass(frozen=True)
class Equation:
    name: str
    expression: sympy.Expr
    latex: str


@dataclass(frozen=True, eq=False)
class UpdateRule:
    """Equations applied in order to each coordinate.

    A name that is read before it is set is `state`: it starts at 0 and lasts from step to step.
    A name that is never set is one of the `settings`.
    """

    equations: tuple[Equation, ...]
    state: tuple[str, ...]
    settings: tuple[str, ...]

    @property
    def reads(self) -> set[str]:
        return {name.name for line in self.equations for name in line.expression.free_symbols}


@functools.lru_cache(maxsize=64)
def read_rule(text: str, known: tuple[str, ...] = ()) -> UpdateRule:
    """The rule in `text`. Names in `known` are read whole, not as products of letters."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(tr("A rule can have at most {count} characters.", count=MOST_CHARACTERS))
    lines = list(equation_lines(text))
    if len(lines) > MOST_EQUATIONS:
        raise InputError(tr("A rule can have at most {count} equations.", count=MOST_EQUATIONS))
    assigned = [line["name"] for line in lines]
    if "x" not in assigned:
        raise InputError(tr("A rule must set x, as in x = x - lr g."), (0, len(text)))
    declared = (*GIVEN, *known, *assigned)
    equations, unset, ready = [], list[str](), set(GIVEN)
    for line in lines:
        equation, names = _equation(line, declared)
        unset += [name for name in names if name not in ready and name not in unset]
        ready.add(equation.name)
        equations.append(equation)
    return UpdateRule(
        tuple(equations),
        state=tuple(name for name in unset if name in assigned),
        settings=tuple(name for name in unset if name not in assigned),
    )


def equation_lines(text: str) -> Iterator[re.Match[str]]:
    """Each equation, with the groups `name`, `operator` (the - of -=) and `right`."""
    start = 0
    for separator in _SEPARATOR.finditer(text):
        end = separator.start()
        if text[start:end].strip():
            line = _EQUATION.fullmatch(text, start, end)
            if not line:
                raise InputError(
                    tr("Write each line as name = formula, such as m = beta m + g."), (start, end)
                )
            if line["name"] == "t":
                raise InputError(tr("t counts the steps, and cannot be set."), line.span("name"))
            yield line
        start = separator.end()


def _equation(line: re.Match[str], declared: tuple[str, ...]) -> tuple[Equation, tuple[str, ...]]:
    """One line's equation, and the names that it reads."""
    name, operator, offset = line["name"], line["operator"], line.start("right")
    try:
        right = parse(line["right"], declared)
    except InputError as error:
        span = (offset + error.span[0], offset + error.span[1]) if error.span else line.span()
        raise InputError(error.message, span) from None
    if right.head:
        raise InputError(tr("Write one equation on each line."), line.span())
    names = tuple(right.names)
    if operator:
        right = parse(f"{name} {operator} ({line['right']})", declared)
        names = (name, *names)
    latex = rf"{parse(name, declared).latex} \leftarrow {right.latex}"
    return Equation(name, right.expression, latex), names
