"""Controls for an optimizer: which one, its rate, its settings and its rule."""

import math
from collections.abc import Callable
from typing import Any

from gdviz.model.descent import Method, Run
from gdviz.model.messages import number, tr
from gdviz.model.settings import setting_of
from gdviz.plots.language import say
from gdviz.ui.controls.bound import Choice, Number, NumberSlider
from gdviz.ui.controls.form import Form
from gdviz.ui.editor import Editor
from gdviz.ui.look import plain_label
from gdviz.ui.mathematics import Mathematics


def rate_slider(
    editor: Editor, path: str, run: Callable[[], Run | None], **options: Any
) -> NumberSlider:
    """A slider for a rate, with the stability limit of `run` marked and always within reach."""
    declared = setting_of(Method, "lr")
    assert declared.slider
    low, high = declared.slider

    def limit() -> float | None:
        found = run()
        return found.rate_limit if found and 1e-200 < (found.rate_limit or 0) < 1e200 else None

    def span() -> tuple[float, float]:
        centre = limit()
        if centre is None or 30 * low <= centre <= high / 2:
            return low, high
        top = 10.0 ** math.ceil(math.log10(2 * centre))
        return top * low / high, top

    def marks() -> list[tuple[float, str]]:
        at = limit()
        return [(at, tr("limit {rate}", rate=number(at, 3)))] if at else []

    return NumberSlider(editor, path, span, marks, **{"setting": declared, **options})


def add_optimizer(
    form: Form, path: str, allowed: Callable[[str], bool] = lambda name: True
) -> None:
    """The choice of optimizer for the `Method` at `path`, and the chosen one's settings."""
    editor = form.editor

    def method() -> Method:
        current: Method = editor.value(path)
        return current

    def choose(name: str) -> dict[str, Method]:
        return {path: method().with_optimizer(name)}

    def add_settings(inside: Form) -> None:
        for name, setting in method().definition.settings.items():
            control = NumberSlider if setting.slider else Number
            inside.add(
                control(
                    editor,
                    f"{path}.settings.{name}",
                    setting=setting,
                    read=lambda name=name: method().values[name],
                )
            )

    declared = setting_of(Method, "optimizer")
    choices = {name: label for name, label in (declared.choices or {}).items() if allowed(name)}
    form.add(Choice(editor, f"{path}.optimizer", lambda: choices, write=choose))
    form.rebuilt(lambda: (method().optimizer, *method().definition.settings), add_settings)


def add_rule(form: Form, path: str) -> None:
    """The optimizer's equations, typeset, and what it is for."""
    editor = form.editor

    def add(inside: Form) -> None:
        definition = editor.value(path).definition
        inside.add(Mathematics(editor.jobs, 15)).show_latex(definition.latex)
        inside.add(plain_label(say(definition.about), "muted"))

    form.rebuilt(lambda: editor.value(path).definition.latex, add)


def add_schedule(form: Form, path: str) -> None:
    editor = form.editor
    form.add(Choice(editor, f"{path}.schedule"), lambda: editor.value(path).definition.elementwise)
