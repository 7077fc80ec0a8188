"""Descent on a typed function, from one start or from many."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from gdviz.api.outcome import Descent
from gdviz.model import optimize
from gdviz.model.base.settings import Numbers, build, convert, fields_of
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene, random_start
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Ensemble, Limits, Method


def descend(
    f: Function | str,
    start: ArrayLike | None = None,
    *,
    ascend: bool = False,
    seed: int | None = None,
    **keywords: Any,
) -> Descent:
    """Descend from `start`, or from a random point (repeatable with `seed`) between −2 and 2.

    The keywords are `optimizer`, `lr`, `eps`, `max_steps`, `schedule`, `rule`, and the
    optimizer's own settings, such as `momentum`.
    """
    function = _as_function(f)
    method, limits = method_and_limits(keywords)
    point = function.as_point(random_start(function, seed) if start is None else start)
    scene = FunctionScene(
        function.text, function.parameters, tuple(point), ascend, limits, (method,)
    )
    document = Document.of(scene.lab, scene)
    return Descent(document, document.solve())


def descend_many(
    f: Function | str, starts: ArrayLike, *, ascend: bool = False, **keywords: Any
) -> Ensemble:
    """Descend from each of `starts` (n, d) at once, with the keywords of `descend`."""
    method, limits = method_and_limits(keywords)
    ascend = convert(ascend, bool, "ascend")
    return optimize.descend_many(_as_function(f), starts, method, limits, ascend=ascend)


def method_and_limits(keywords: Mapping[str, Any]) -> tuple[Method, Limits]:
    """Whatever is neither a limit nor a part of the method is one of the optimizer's settings."""
    settings = dict(keywords)
    limits = {name: settings.pop(name) for name in fields_of(Limits) if name in settings}
    method = {name: settings.pop(name) for name in fields_of(Method) if name in settings}
    if convert(method.get("rule", ""), str, "rule"):
        method.setdefault("optimizer", "custom")
    method["settings"] = {**convert(method.get("settings", {}), Numbers, "settings"), **settings}
    return build(Method, method), build(Limits, limits)


def _as_function(f: Function | str) -> Function:
    return f if isinstance(f, Function) else Function(f)
