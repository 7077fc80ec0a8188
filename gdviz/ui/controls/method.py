"""Controls for an optimizer: which one, its rate, its settings and its rule."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.model.base.messages import number, tr
from gdviz.model.base.settings import setting_of
from gdviz.model.formula import name_text
from gdviz.model.optimize import OPTIMIZERS, Method
from gdviz.render.text.language import say
from gdviz.ui.controls.bound import Choice, NumberSlider
from gdviz.ui.controls.equations import Equations
from gdviz.ui.controls.folded import FoldedChoice, ListedChoice
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label
from gdviz.ui.widgets.mathematics import Mathematics

USUAL_OPTIMIZERS = ("gd", "momentum", "adam", "rmsprop", "newton", "custom")
_HOW_TO_WRITE = tr(
    "Each coordinate x has its slope g, the rate lr and the step number t. "
    "A name that you set starts at 0 and is remembered; any other becomes a slider."
)


def rate_slider(editor: Editor, path: str, **options: Any) -> NumberSlider:
    """A slider for a rate, with the run's stability limit marked and always within reach."""
    declared = setting_of(Method, "lr")
    assert declared.slider
    low, high = declared.slider

    def limit() -> float | None:
        found = editor.run and editor.run.rate_limit
        return found if found and 1e-200 < found < 1e200 else None

    def span() -> tuple[float, float]:
        centre = limit()
        if centre is None or 30 * low <= centre <= high / 2:
            return low, high
        top = 10.0 ** math.ceil(math.log10(2 * centre))
        return top * low / high, top

    def marks() -> list[tuple[float, str]]:
        at = limit()
        return (
            [(at, tr("limit {rate}", rate=number(at, 3)))] if at and not editor.predicting else []
        )

    return NumberSlider(editor, path, span, marks, setting=declared, **options)


def add_optimizer(
    form: Form, path: str, allowed: Callable[[str], bool] = lambda name: True
) -> Choice:
    """The choice of optimizer for the `Method` at `path`, and the chosen one's settings.

    A rule of one's own also gets the box for its equations.
    """
    editor = form.editor

    def method() -> Method:
        current: Method = editor.value(path)
        return current

    def choose(name: str) -> dict[str, Method]:
        return {path: method().with_optimizer(name)}

    def add_equations(inside: Form) -> None:
        if method().optimizer == "custom":
            inside.add(Equations(editor, path))

    def add_settings(inside: Form) -> None:
        for name in method().definition.settings:
            inside.add(_setting_slider(editor, path, name))

    entries = [
        ListedChoice(name, each.label, name in USUAL_OPTIMIZERS, each.group, each.about)
        for name, each in OPTIMIZERS.items()
        if allowed(name)
    ]
    choice = form.add(FoldedChoice(editor, f"{path}.optimizer", lambda: entries, write=choose))
    form.rebuilt(lambda: method().optimizer == "custom", add_equations)
    form.add(
        Choice(editor, f"{path}.search", write=lambda name: {path: method().with_search(name)}),
        when=lambda: method().definition.name == "line-search",
    )
    form.rebuilt(lambda: (method().optimizer, *method().definition.settings), add_settings)
    return choice


def usual_optimizers(editor: Editor, path: Callable[[], str]) -> Choice:
    """A short list for the `Method` at `path()`: the usual optimizers, and its present one."""
    first: Method = editor.value(path())

    def choices() -> dict[str, str]:
        ready_made = (name for name in USUAL_OPTIMIZERS if name != "custom")
        names = (*ready_made, first.optimizer, editor.value(path()).optimizer)
        return {name: OPTIMIZERS[name].label for name in names}

    def choose(name: str) -> dict[str, Method]:
        """Going round the list comes back to the first method, with its rule and settings."""
        comes_back = name == first.optimizer
        return {path(): first if comes_back else editor.value(path()).with_optimizer(name)}

    return Choice(
        editor,
        f"{path()}.optimizer",
        choices,
        read=lambda: editor.value(path()).optimizer,
        write=choose,
    )


def _setting_slider(editor: Editor, path: str, name: str) -> NumberSlider:
    setting = editor.value(path).definition.settings[name]
    if not setting.help:
        setting = replace(setting, label=name_text(name), help=tr("A free name in your rule."))

    def read() -> float:
        value: float = editor.value(path).values[name]
        return value

    def span() -> tuple[float, float]:
        """A typed value beyond the usual range stretches the slider to reach it."""
        low, high = setting.slider or (0, 1)
        return low if setting.log else min(low, read()), max(high, read())

    return NumberSlider(editor, f"{path}.settings.{name}", span, setting=setting, read=read)


class RuleCard(QWidget):
    """An optimizer's equations typeset, what it is for, and the offer to edit them."""

    def __init__(self, editor: Editor, path: str) -> None:
        super().__init__()
        self._editor, self._path = editor, path
        self.equations = Mathematics(editor.jobs, 15)
        self.about = plain_label(role="muted")
        self.edit = button(
            tr("Edit the equations"), tr("Make this rule your own, and change it."), self._open
        )
        layouts.column(self.about, self.equations, self.edit, on=self, spacing=9)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        definition = self._editor.value(self._path).definition
        own = definition.name == "custom"
        self.about.setText(say(_HOW_TO_WRITE if own else definition.about))
        self.equations.show_latex(definition.latex)
        self.equations.setAccessibleName(say(tr("The rule of {name}", name=definition.label)))
        self.edit.setVisible(definition.elementwise and not own)

    def _open(self) -> None:
        method, window = self._editor.value(self._path), self.window()
        self._editor.change({self._path: method.with_rule(method.definition.equations)})
        for box in window.findChildren(Equations):
            if box.editor is self._editor:
                box.field.setFocus()


def add_schedule(form: Form, path: str) -> None:
    editor = form.editor
    form.add(
        Choice(editor, f"{path}.schedule"), lambda: editor.value(path).definition.takes_schedule
    )
