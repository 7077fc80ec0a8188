"""Brings what was saved in an older format up to date. Scenes, lessons and autosaves all pass here.

To change what a saved key means, raise `FORMAT` and add a step to `_STEPS`. A step takes the plain
values of one document, which may be incomplete or wrong, and leaves alone what it cannot read.
"""

import contextlib
import functools
import re
from collections.abc import Callable, Mapping
from typing import Any

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import checked
from gdviz.model.documents.values import Values, from_plain
from gdviz.model.formula import Formula, parse, parse_function
from gdviz.model.formula.format_1 import Format1Parse, parse_format_1
from gdviz.model.formula.spelling.source import normalise
from gdviz.model.formula.tree import Node, Span
from gdviz.model.optimize.method import Method
from gdviz.model.optimize.optimizer import SETTINGS
from gdviz.model.optimize.rule import GIVEN, MOST_CHARACTERS, equation_lines

FORMAT = 2

# In a rule of format 1 these were read whole, and so was a long word with two stray letters.
_RULE_SETTINGS = ("momentum", "alpha", "rho", "beta1", "beta2", "weight_decay", "epsilon", "nu")
_LONG_WORD = re.compile(r"(?<![\\\w.])[A-Za-z][A-Za-z_]{3,}\w*(?![\w(])")


def format_of(values: Values) -> int:
    """The format that a file's values are in. One from a newer gdviz is refused."""
    found: int = checked(values.get("format", FORMAT), int, "format", least=1)
    if found > FORMAT:
        raise InputError(
            tr(
                "It has format = {found}, from a newer gdviz. This one reads format {known}: "
                "please update.",
                found=found,
                known=FORMAT,
            )
        )
    return found


def migrated(values: Values) -> Values:
    """A document's values in today's format."""
    for old in range(format_of(values), FORMAT):
        values = {**_STEPS[old](values), "format": old + 1}
    return values


def _from_format_1(values: Values) -> Values:
    """Format 2 reads words, indices and powers of e in a new way, and guesses another start."""
    scene = values.get("scene")
    if not isinstance(scene, Mapping):
        return values
    scene = _with_rules_respelt(scene)
    if isinstance(scene.get("formula"), str):
        scene["formula"] = _function_respelt(scene["formula"])
        scene = _with_parameters(scene)
    if values.get("lab") in ("curve", "surface") and isinstance(scene.get("runners"), list):
        formula = scene.get("formula", "x^2 + 2y^2")
        scene["runners"] = [_with_coordinates_renamed(each, formula) for each in scene["runners"]]
    problem = scene.get("problem")
    if isinstance(problem, Mapping) and isinstance(model := problem.get("model"), str) and model:
        columns = _columns(problem.get("table"), scene.get("source"))
        scene["problem"] = {**problem, "model": _model_respelt(model, columns, problem)}
        scene = _with_its_old_run(scene)
    return {**values, "scene": scene}


_STEPS: dict[int, Callable[[Values], Values]] = {1: _from_format_1}


def _parses_the_same(old: Format1Parse, read_today: Callable[[], Formula]) -> bool:
    try:
        return old.agrees_with(read_today())
    except InputError:
        return False


def _function_respelt(text: str) -> str:
    old = parse_format_1(text)
    if not old or not old.variables or _parses_the_same(old, lambda: parse_function(text)):
        return text
    headless = old.respelt()
    is_enough = not old.head.variables and _parses_the_same(old, lambda: parse_function(headless))
    return headless if is_enough else old.respelt(old.variables)


def _columns(table: Any, source: Any) -> tuple[str, ...]:
    """A scene with no table of its own has its sample's, and by default the columns x and y."""
    # Imported here, since the tables would slow every start.
    from gdviz.model.labs.fitting.source import SAMPLES, Source

    sample = source.get("sample") if isinstance(source, Mapping) else None
    if table is None and isinstance(sample, str) and sample in SAMPLES:
        table = Source(sample).table
    return tuple(table) if isinstance(table, Mapping) else getattr(table, "names", ("x", "y"))


def _model_respelt(text: str, columns: tuple[str, ...], problem: Values) -> str:
    """The saved target stays, so a head that names another is dropped."""
    from gdviz.model.fitting.parts.models import typed_model

    old = parse_format_1(text, columns)
    if not old or not columns:
        return text
    target = str(problem.get("target") or columns[-1])
    if _parses_the_same(old, lambda: typed_model(text, columns, target).formula):
        return text
    return old.respelt(old.head.variables)


def _with_its_old_run(scene: Values) -> Values:
    """A typed model's scene, with the start that format 1 guessed or the rounding it allowed."""
    from gdviz.model.fitting.least_squares.far_origin import far_origin
    from gdviz.model.fitting.least_squares.first_guess.format_1 import format_1_start
    from gdviz.model.labs.fitting.scene import FittingScene

    shared = {key: scene[key] for key in ("problem", "plan", "source") if key in scene}
    with contextlib.suppress(InputError):
        fitting = from_plain(shared, FittingScene, "scene")
        if fitting.problem.definition.linear and far_origin(fitting.problem.design):
            return {**scene, "problem": {**scene["problem"], "allow_rounding": True}}
        if start := format_1_start(fitting.problem, fitting.plan.start):
            return {**scene, "plan": {**scene.get("plan", {}), "start": start}}
    return scene


def _with_parameters(scene: dict[str, Any]) -> dict[str, Any]:
    """In format 1, a parameter with no value was 1."""
    formula, given = scene["formula"], scene.get("parameters", {})
    with contextlib.suppress(InputError):
        if isinstance(given, Mapping) and (names := parse_function(formula).parameters):
            return {**scene, "parameters": {**dict.fromkeys(names, 1.0), **given}}
    return scene


def _with_rules_respelt(value: Any, key: str = "") -> Any:
    if isinstance(value, Mapping) and key == "settings":
        # A setting such as gain² is now quoted, and quoted names are kept in their plain spelling.
        return {
            normalise(name).text if _LONG_WORD.match(name) else name: value[name] for name in value
        }
    if isinstance(value, Mapping) and key != "table":
        return {name: _with_rules_respelt(item, name) for name, item in value.items()}
    if isinstance(value, list) and key == "runners":
        return [_with_rules_respelt(item) for item in value]
    if key == "rule" and isinstance(value, str) and len(value) <= MOST_CHARACTERS:
        with contextlib.suppress(InputError):
            return _rule_respelt(value)
    return value


def _with_coordinates_renamed(runner: Any, formula: Any) -> Any:
    """In format 1, y in a rule was a slider. It still is, under a name that no coordinate has."""
    if not (isinstance(runner, Mapping) and isinstance(text := runner.get("rule"), str) and text):
        return runner
    try:
        definition = Method("custom", rule=text).definition
        names = definition.coordinates_among(parse_function(formula).variables)
    except InputError:
        return runner
    renamed, lines = {name: f"{name} setting" for name in names}, list(equation_lines(text))
    declared = (*GIVEN, *SETTINGS, *(line["name"] for line in lines))
    for line in reversed(lines):
        spans = _name_spans(parse(line["right"], declared).tree)
        for (start, end), name in sorted(
            {pair for pair in spans if pair[1] in names}, reverse=True
        ):
            first = line.start("right")
            text = f'{text[: first + start]} "{renamed[name]}"{text[first + end :]}'
    if isinstance(settings := runner.get("settings"), Mapping):
        runner = {**runner, "settings": {renamed.get(key, key): settings[key] for key in settings}}
    return {**runner, "rule": text}


def _name_spans(node: Node) -> list[tuple[Span, str]]:
    own = [(node.span, node.text)] if node.kind == "name" else []
    return own + [each for child in node.children for each in _name_spans(child)]


def _rule_respelt(text: str) -> str:
    lines = list(equation_lines(text))
    assigned = tuple(line["name"] for line in lines)
    today, known = (*GIVEN, *SETTINGS, *assigned), (*GIVEN, *_RULE_SETTINGS, *assigned)
    words = {word for line in lines for word in _LONG_WORD.findall(line["right"])}
    whole = [
        word
        for word in sorted(words.difference(known))
        if (split := parse_format_1(word, known)) and len(set(split.used).difference(known)) > 1
    ]
    for line in reversed(lines):
        old = parse_format_1(line["right"], (*known, *whole))
        if old and not _parses_the_same(old, functools.partial(parse, line["right"], today)):
            respelt = old._replace(declared=today).respelt()
            text = f"{text[: line.start('right')]} {respelt}{text[line.end('right') :]}"
    return text
