"""The Conditioning lab's controls."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gdviz.figures.labs.conditioning import ETA_REACH
from gdviz.figures.labs.conditioning_map import ConditioningFrame
from gdviz.model.analysis.conditioning.readout import directions, readout
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.analysis.conditioning.wording import overshoot_note
from gdviz.model.analysis.steps.worked import THETA
from gdviz.model.base.messages import number, tr
from gdviz.model.base.numbers import rounded
from gdviz.model.base.settings import Setting
from gdviz.model.labs.conditioning import KAPPA_MARKS, ConditioningScene, kappa_changes, snap_kappa
from gdviz.render.text.language import say
from gdviz.ui.controls.bound import Choice, Number, NumberSlider, Switch
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.labs.base import LabPanel
from gdviz.ui.labs.conditioning.fields import REFIT, NumberList, ProblemChoice
from gdviz.ui.views.canvas import PointerEvent
from gdviz.ui.views.readout import Cell, Readout, Row
from gdviz.ui.views.worked_step import focused_step
from gdviz.ui.widgets.mathematics import Mathematics

# Within this share of the stability limit, a dragged η is drawn to η*.
ETA_PULL = 0.006


class Panel(LabPanel):
    scene: ConditioningScene

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.own = self.add(ProblemChoice(editor))
        self.add(self._kappa_slider(), lambda: not self.scene.matrix)
        self.add(Readout(editor, _hessian_rows), lambda: not self.scene.matrix)
        self.add(NumberList(editor, "scene.compared"), self._comparing)
        self._add_rate()
        self.add(Number(editor, "scene.steps"))
        self.add(Switch(editor, "scene.momentum", write=lambda on: {"scene.momentum": on, **REFIT}))
        self.add(
            Readout(editor, _momentum_rows), lambda: self.scene.momentum and not editor.predicting
        )
        self.add(
            Choice(editor, "view.coordinates", write=lambda to: {"view.coordinates": to, **REFIT})
        )
        self.add(NumberSlider(editor, "scene.angle", snap=round), lambda: not self.scene.matrix)
        self.add(
            NumberList(
                editor,
                "scene.start",
                read=lambda: self.scene.first_point,
                write=lambda start: {"scene.start": start, **REFIT},
            )
        )

    @property
    def spectrum(self) -> Spectrum:
        return self.scene.problem.spectrum

    def details(self) -> dict[str, QWidget]:
        theory = Form(self.editor)
        self.theory = theory.add(Readout(self.editor, _theory_rows))
        theory.add(Number(self.editor, "view.accuracy"))
        theory.column.addStretch(1)
        return {
            say(tr("Theory")): theory,
            say(tr("Each σ")): Readout(self.editor, _direction_rows),
            say(tr("This step")): Readout(self.editor, self.step_rows),
        }

    def key_slider(self) -> NumberSlider:
        return self._eta_slider() if self.scene.matrix or self.scene.eta else self._kappa_slider()

    def key_switch(self) -> Choice:
        return Choice(
            self.editor,
            "scene.momentum",
            lambda: {False: tr("plain descent"), True: tr("momentum")},
            setting=Setting(tr("Optimizer")),
            write=lambda on: {"scene.momentum": on, **REFIT},
        )

    def step_rows(self, frame: ConditioningFrame) -> list[Row]:
        return focused_step(frame, THETA)

    def show_derivative(self, formulas: Mathematics) -> None:
        if result := self.editor.result:
            formulas.show_latex([result.latex(), r"\nabla L = A^\top (A \theta - b)"])

    def fit_view(self) -> None:
        self.editor.change(REFIT)

    def touch(self, touch: PointerEvent) -> None:
        if touch.chart == "factors" and touch.picks:
            low, high = self._eta_span()
            self.editor.drag({"scene.eta": self._snap_eta(min(max(touch.point[0], low), high))})
        elif touch.chart == "map" and touch.moves_start:
            plane = self.editor.view.plane(self.scene.problem)
            self.editor.drag({"scene.start": plane.moved(self.scene.first_point, touch.point)})

    def _comparing(self) -> bool:
        return self.editor.view.figure == "compare" and not self.scene.matrix

    def _kappa_slider(self) -> NumberSlider:
        control = NumberSlider(
            self.editor,
            "scene.kappa",
            marks=lambda: [(kappa, str(kappa)) for kappa in KAPPA_MARKS],
            snap=snap_kappa,
            write=lambda kappa: kappa_changes(self.scene, self.editor.view, kappa),
        )
        control.slider.setSingleStep(1)
        large = control.font()
        large.setPointSizeF(large.pointSizeF() * 1.1)
        large.setBold(True)
        for part in (control.label, control.field):
            part.setFont(large)
        return control

    def _add_rate(self) -> None:
        def lock(locked: bool) -> dict[str, Any]:
            if locked:
                return {"scene.eta": None, "scene.schedule": "constant"}
            return {"scene.eta": self.spectrum.best_eta, "view.side": "factors"}

        def unlocked() -> bool:
            return self.scene.eta is not None or self.scene.schedule != "constant"

        editor = self.editor
        follows = Setting(
            tr("η follows the best value η*"),
            tr("η* = 2/(σ₁² + σᵣ²). Clear this to choose the step size yourself."),
        )
        self.add(
            Switch(editor, "scene.locked", setting=follows, read=lambda: not unlocked(), write=lock)
        )
        self.add(self._eta_slider(), unlocked)
        self.add(Choice(editor, "scene.schedule"), unlocked)

    def _eta_slider(self) -> NumberSlider:
        return NumberSlider(
            self.editor,
            "scene.eta",
            self._eta_span,
            self._eta_marks,
            self._snap_eta,
            read=lambda: self.scene.method.lr,
        )

    def _eta_marks(self) -> list[tuple[float, str]]:
        marks = [(self.spectrum.best_eta, "η*"), (self.spectrum.eta_limit, "2/σ₁²")]
        return [] if self.editor.predicting else marks

    def _eta_span(self) -> tuple[float, float]:
        return self.spectrum.eta_limit / 100, ETA_REACH * self.spectrum.eta_limit

    def _snap_eta(self, eta: float) -> float:
        best, limit = self.spectrum.best_eta, self.spectrum.eta_limit
        return best if abs(eta - best) < ETA_PULL * limit else rounded(eta, limit / 1000)


def _hessian_rows(frame: ConditioningFrame) -> list[Row]:
    squared = number(frame.result.study.spectrum.kappa**2, 6)
    return [[Cell(tr("Of the Hessian: κ² = {squared}", squared=squared), "muted")]]


def _momentum_rows(frame: ConditioningFrame) -> list[Row]:
    return [[Cell(overshoot_note(frame.result.study.spectrum), "muted")]]


def _theory_rows(frame: ConditioningFrame) -> list[Row]:
    rows = readout(frame.result.study, frame.step, frame.view.accuracy)
    return [[label, Cell(value, bold=True)] for label, value in rows]


def _direction_rows(frame: ConditioningFrame) -> list[Row]:
    heading, *rows = directions(frame.result.study, frame.step)
    return [[Cell(name, "muted") for name in heading], *rows]
