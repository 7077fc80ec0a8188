"""The controls against overfitting: degree, penalties and validation."""

from typing import Any

from gdviz.figures.labs.fitting.validation import VALIDATION
from gdviz.model.base.geometry import Span
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.regularisation import (
    OVERFITTING,
    PENALTY,
    penalty_span,
    setting_changes,
    swept_setting,
    with_setting,
)
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Choice, Number, NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.widgets import layouts

SWEPT = ("degree", "l2", "l1")
LABEL_WIDTH, FIELD_WIDTH = 68, 62
LEAST_END = 1e-100  # below it, the ratio of a slider's ends could overflow


class PenaltySlider(NumberSlider):
    """A logarithmic slider over the penalties that matter to the data. Its left end is 0."""

    def __init__(self, editor: Editor, name: str, **options: Any) -> None:
        def span() -> Span:
            if not isinstance(result := editor.result, FittingResult):
                return self.setting.slider or (0, 1)
            low, high = penalty_span(result.fit.prepared, name)
            return min(low, max(self.read() or low, LEAST_END)), max(high, self.read())

        super().__init__(editor, f"scene.problem.{name}", span, **options)

    def _value_at(self, notch: int) -> float:
        return super()._value_at(notch) if notch else 0.0

    def _slide(self, notch: int) -> None:
        # Pin the view first, or `setting_changes` would free it again at every move.
        if self.editor.current_result:
            self.editor.dragging.emit()
        super()._slide(notch)


def setting_slider(editor: Editor, name: str) -> NumberSlider:
    """A slider for the problem's "degree", "l1" or "l2"."""

    def write(value: float) -> dict[str, Any]:
        return setting_changes(editor.scene, editor.view, name, value)

    if name == "degree":
        return NumberSlider(editor, "scene.problem.degree", write=write)
    return PenaltySlider(editor, name, write=write)


def plotted_slider(editor: Editor) -> NumberSlider | None:
    """A slider for the setting that the main figure plots against, or for a penalty in play."""
    if editor.view.swept == "degree" and editor.view.figure not in (OVERFITTING, PENALTY):
        return None
    return setting_slider(editor, swept_setting(editor.scene.problem, editor.view))


def touch_setting(editor: Editor, touch: PointerEvent) -> None:
    """A click or a drag on a chart against the degree or a penalty sets it."""
    if touch.chart in SWEPT and touch.picks:
        across = touch.point[0]
        value = max(round(across), 1) if touch.chart == "degree" else float(f"{across:.2g}")
        editor.drag(setting_changes(editor.scene, editor.view, touch.chart, value))


def add_regularisation(form: Form) -> None:
    """A fold with the controls. It opens when a scene begins to use one of them.

    It closes again for an example that uses none.
    """
    editor = form.editor
    heading = form.fold(translate_now("Overfitting and penalties"), _add_controls)
    was_used, title = False, ""

    def follow() -> None:
        nonlocal was_used, title
        problem: FitProblem = editor.scene.problem
        changed = problem.degree > 1 or problem.l1 or problem.l2 or problem.validation
        used = bool(changed or editor.view.figure in (OVERFITTING, PENALTY))
        if (used and not was_used) or editor.document.title not in ("", title):
            heading.setChecked(used)
        was_used, title = used, editor.document.title

    editor.changed.connect(follow)
    follow()


def _add_controls(form: Form) -> None:
    editor = form.editor
    form.column.setSpacing(5)

    def problem() -> FitProblem:
        current: FitProblem = editor.scene.problem
        return current

    def plotted_against() -> dict[str, str]:
        has_degree = not (problem().typed or editor.view.figure == PENALTY)
        return {name: sliders[name].setting.label for name in SWEPT[not has_degree :]}

    sliders = {name: in_one_row(setting_slider(editor, name)) for name in SWEPT}
    form.add(sliders["degree"], when=lambda: not problem().typed)
    form.add(sliders["l2"])
    form.add(sliders["l1"])
    add_validation(form)
    swept = Choice(
        editor, "view.swept", plotted_against, read=lambda: swept_setting(problem(), editor.view)
    )
    form.add(swept, when=lambda: editor.view.figure in (OVERFITTING, PENALTY))
    form.add(Switch(editor, "view.penalty_apart"), when=lambda: problem().l1 or problem().l2)


def add_validation(form: Form) -> None:
    """The share of the rows to hold out and, while there is one, its seed and early stopping."""
    editor = form.editor

    def hold_out(share: float) -> dict[str, Any]:
        """The first rows held out bring their figure forward."""
        begins = share and not editor.scene.problem.validation
        return {
            "scene": with_setting(editor.scene, "validation", share),
            "view.side": VALIDATION.name if begins else editor.view.side,
        }

    slider = NumberSlider(
        editor, "scene.problem.validation", snap=lambda share: round(share, 2), write=hold_out
    )
    form.add(in_one_row(slider))
    seed = Number(editor, "scene.problem.seed")
    seed.field.setFixedWidth(FIELD_WIDTH)
    row = layouts.side_by_side((Switch(editor, "scene.plan.early_stopping"), 1), seed)
    form.add(row, when=lambda: editor.scene.problem.validation)


def in_one_row(control: NumberSlider) -> NumberSlider:
    """Move the slider between its label and its field, so that four take the room of two."""
    control.label.setMinimumWidth(LABEL_WIDTH)
    control.field.setFixedWidth(FIELD_WIDTH)
    control.row.setStretch(1, 0)
    control.row.setStretchFactor(control.field, 0)
    control.column.removeWidget(control.slider)
    control.row.insertWidget(1, control.slider, 1)
    return control
