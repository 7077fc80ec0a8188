"""The Conditioning lab: how the condition number sets the speed of descent."""

import functools
import math
from dataclasses import dataclass
from typing import Any

from gdviz.model.analysis.conditioning import wording
from gdviz.model.analysis.conditioning.plane import SingularPlane
from gdviz.model.analysis.conditioning.problem import LARGEST, MatrixProblem, typed_problem, valley
from gdviz.model.analysis.conditioning.study import Study
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import InputError, WithLatex, joined, number, point, tr
from gdviz.model.base.numbers import rounded
from gdviz.model.base.settings import Record, checked, setting, setting_of
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.labs.base import Lab, Result, View
from gdviz.model.labs.columns import StepColumn
from gdviz.model.labs.key_slider import KeySlider
from gdviz.model.optimize import SCHEDULES, Method

MOST_KAPPA = 1e6
KAPPA_MARKS = (1, 3, 10, 30, 100)
MOST_COMPARED = 6
MOST_STEPS = 1_000_000
MOST_PATH_NUMBERS = 5_000_000
ACCURACY = 1e-6
NEARLY_THERE = 1e-3
# Momentum is seen to win once it is this many times nearer.
CLEAR_LEAD = 100


@dataclass(frozen=True)
class ConditioningScene(Record):
    """The problem is the typed `matrix` and `b` or, if there is none, `valley(kappa, angle)`."""

    kappa: float = setting(
        12.0,
        tr("Condition number κ"),
        tr("κ = σ₁/σᵣ is the condition number of A. That of the Hessian is κ². From 1 to 1e6."),
        least=1,
        most=MOST_KAPPA,
        slider=(1, 100),
        log=True,
    )
    angle: float = setting(
        0.0,
        tr("Rotation in degrees"),
        tr("Turns the valley in θ. The singular values, and so ρ, stay the same."),
        least=-360,
        most=360,
        slider=(-90, 90),
    )
    matrix: str = setting(
        "",
        "A",
        tr("One row to a line, or in NumPy, MATLAB or LaTeX style. Up to 200 rows, 50 columns."),
    )
    b: str = setting("", "b", tr("One number for each row of A. Left out, it is zero."))
    start: tuple[float, ...] = setting(
        (), tr("Start θ₀"), tr("Where the descent begins. You can also drag it in the picture.")
    )
    steps: int = setting(
        50, tr("Steps"), tr("How many steps the run takes."), least=0, most=MOST_STEPS
    )
    eta: float | None = setting(
        None,
        tr("Step size η"),
        tr("The learning rate. η* is the best, and descent diverges past 2/σ₁²."),
        least=LARGEST**-3,
        most=LARGEST**3,
    )
    schedule: str = setting(
        "constant",
        tr("Schedule"),
        tr("How η changes between the first step and the last."),
        choices=setting_of(Method, "schedule").choices,
    )
    momentum: bool = setting(
        False,
        tr("Overlay tuned momentum"),
        tr("The cure: with the best β and η, the long-run factor is (κ − 1)/(κ + 1)."),
    )
    compared: tuple[float, ...] = setting(
        (1.0, 3.0, 12.0),
        tr("Compare κ"),
        tr("The condition numbers to show side by side, each at its own η*. Up to six."),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.b.strip() and not self.matrix:
            raise InputError(tr("b needs a matrix A to go with it."))
        if self.start and len(self.start) != self.problem.dimension:
            raise InputError(
                tr(
                    "start needs one number for each column of A: {columns} here, not {count}.",
                    columns=self.problem.dimension,
                    count=len(self.start),
                )
            )
        for coordinate in self.start:
            checked(coordinate, float, "start", least=-LARGEST, most=LARGEST)
        checked(self.steps, int, "steps", most=self.most_steps)
        if not 1 <= len(self.compared) <= MOST_COMPARED:
            raise InputError(tr("Compare from 1 to {most} values of κ.", most=MOST_COMPARED))
        for kappa in self.compared:
            setting_of(type(self), "kappa").check("κ", kappa)

    @property
    def problem(self) -> MatrixProblem:
        return typed_problem(self.matrix, self.b) if self.matrix else valley(self.kappa, self.angle)

    @functools.cached_property
    def first_point(self) -> tuple[float, ...]:
        return self.start or tuple(self.problem.default_start.tolist())

    @functools.cached_property
    def method(self) -> Method:
        return Method("gd", self.eta or self.problem.spectrum.best_eta, schedule=self.schedule)

    @property
    def most_steps(self) -> int:
        return min(MOST_STEPS, MOST_PATH_NUMBERS // self.problem.dimension)


@dataclass(frozen=True)
class ConditioningView(View):
    coordinates: str = setting(
        "theta",
        tr("Axes"),
        tr("In y, the solution is the origin and the singular directions are the axes."),
        choices={"theta": "θ", "y": "y = Vᵀ(θ − θ*)"},
    )
    accuracy: float = setting(
        ACCURACY,
        tr("Accuracy"),
        tr("The share of the first distance to get within, for the count of steps needed."),
        above=0,
        below=1,
    )
    compared_box: Box | None = None

    def plane(self, problem: MatrixProblem) -> SingularPlane:
        return SingularPlane(problem, aligned=self.coordinates == "y")


@dataclass(frozen=True, eq=False)
class ConditioningResult(Result):
    """`runs` are the `study`'s: plain descent, then momentum if it is on."""

    scene: ConditioningScene
    study: Study

    @property
    def steps(self) -> int:
        """How far playback goes.

        The runs side by side need every step, even if this one overflows.
        """
        return super().steps if self.scene.matrix else self.scene.steps

    def verdict(self, index: int = 0) -> str:
        study = self.study
        if self.runs[index] is not study.plain.run:
            return wording.momentum_verdict(study)
        behind = wording.momentum_verdict(study) if wording.momentum_is_behind(study) else ""
        return joined([wording.plain_verdict(study), behind])

    def tone(self, index: int = 0) -> str:
        study = self.study
        left = study.plain.ratio(study.steps)
        if left > 1 + wording.ROUNDING or (left and study.log_rho > 0 and not study.scheduled):
            return "bad"
        return "good" if left <= NEARLY_THERE else "warning"

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        scene, study = self.scene, self.study
        if study.log_rho >= 0:
            return (Suggestion(tr("Use η*"), {"scene.eta": None, "scene.schedule": "constant"}),)
        if wording.momentum_is_behind(study):
            enough = study.spectrum.momentum_steps_to_lead(CLEAR_LEAD)
            grain = 10 ** max(len(str(enough)) - 2, 0)
            steps = min(math.ceil(enough / grain) * grain, scene.most_steps)
            if steps > scene.steps and steps >= study.spectrum.momentum_steps_to_lead(1):
                label = tr("Take {steps} steps", steps=wording.count_text(steps))
                return (Suggestion(label, {"scene.steps": steps}),)
        return ()

    def latex(self) -> str:
        loss = r"L(\theta) = \tfrac{1}{2} \|A \theta - b\|^2"
        return rf"{loss}, \quad \kappa = \sigma_1 / \sigma_r"

    def caption(self) -> str:
        scene, study = self.scene, self.study
        best = study.eta == study.spectrum.best_eta
        return self._caption(
            wording.kappa_text(study.spectrum, 6),
            f"{'η = η*' if best else 'η'} = {number(study.eta, 6)}",
            SCHEDULES[scene.schedule].label if study.scheduled else "",
        )

    def side_by_side_caption(self) -> str:
        kappas = ", ".join(number(kappa, 6) for kappa in self.scene.compared)
        return self._caption(f"κ = {kappas}", "η = η*")

    def _caption(self, kappa: str, *step_size: str) -> str:
        scene, study = self.scene, self.study
        turned = scene.angle and not scene.matrix
        return joined(
            [
                WithLatex("L = ½‖Aθ − b‖²", r"L = \tfrac{1}{2} \|A \theta - b\|^2"),
                _matrix_text(study.problem) if scene.matrix else "",
                kappa,
                tr("turned {angle}°", angle=number(scene.angle)) if turned else "",
                tr("start {start}", start=point(study.start, 6)) if len(study.start) <= 6 else "",
                *step_size,
                tr("tuned momentum") if scene.momentum else "",
                tr("steps: {steps}", steps=wording.count_text(scene.steps)),
            ],
            " · ",
        )

    def columns(self, index: int = 0, most_listed: int | None = None) -> list[StepColumn]:
        study = self.study
        track = next(track for track in study.tracks if track.run is self.runs[index])
        count = track.run.steps + 1
        theory = [("predicted", study.predicted[:count]), ("bound", study.bound[:count])]
        own = [
            *((f"y{axis}", errors) for axis, errors in enumerate(track.errors.T, 1)),
            ("measured", track.ratios),
            *(theory if track is study.plain else ()),
        ]
        return [*super().columns(index), *(StepColumn.of(*each) for each in own)]


def _matrix_text(problem: MatrixProblem) -> str:
    rows, columns = problem.matrix.shape
    if problem.matrix.size > 12:
        return tr("A is {rows}×{columns}", rows=rows, columns=columns)
    entries = "; ".join(" ".join(number(entry, 6) for entry in row) for row in problem.matrix)
    return f"A = [{entries}], b = {point(problem.b, 6)}"


def snap_kappa(kappa: float) -> float:
    """Round a slider's κ to a whole number or, below 10 and between whole numbers, to a tenth."""
    whole = round(kappa)
    return whole if whole >= 10 or abs(kappa - whole) < 0.04 * whole else rounded(kappa, 0.1)


def solve(scene: ConditioningScene, progress: Progress = no_progress) -> ConditioningResult:
    problem, start = scene.problem, scene.first_point
    study = Study.of(problem, start, scene.method, scene.steps, scene.momentum, progress)
    names = tuple(f"theta{axis + 1}" for axis in range(problem.dimension))
    runs = tuple(track.run for track in study.tracks)
    return ConditioningResult(scene, problem.objective, runs, names, study)


@dataclass(frozen=True)
class SideBySide:
    """Valleys that differ only in κ, each descended at its own η*."""

    kappas: tuple[float, ...]
    angle: float
    start: tuple[float, ...]
    steps: int
    momentum: bool

    @classmethod
    def of(cls, scene: ConditioningScene) -> "SideBySide":
        return cls(scene.compared, scene.angle, scene.first_point, scene.steps, scene.momentum)

    def solved(self, progress: Progress) -> tuple["SideBySide", tuple[Study, ...]]:
        """A study for each κ, with this request, so that the caller can tell an outdated answer."""
        studies = []
        for index, kappa in enumerate(self.kappas):
            progress(index / len(self.kappas))
            problem = valley(kappa, self.angle)
            method, start = Method("gd", problem.spectrum.best_eta), self.start
            studies.append(Study.of(problem, start, method, self.steps, self.momentum, no_progress))
        return self, tuple(studies)


def kappa_changes(scene: ConditioningScene, view: View, kappa: float) -> dict[str, Any]:
    """What sliding κ changes. Side by side, the slider has the last panel."""
    if view.figure == "compare" and not scene.matrix:
        return {"scene.kappa": kappa, "scene.compared": (*scene.compared[:-1], kappa)}
    return {"scene.kappa": kappa}


def key_slider(result: ConditioningResult, view: ConditioningView) -> KeySlider:
    """κ, or the step size once the user has chosen that or typed a matrix."""
    scene, spectrum = result.scene, result.study.spectrum
    if scene.matrix or scene.eta:
        eta, limit = scene.method.lr, spectrum.eta_limit
        span = min(eta, float(f"{limit / 20:.2g}")), max(eta, float(f"{1.2 * limit:.2g}"))
        label = setting_of(ConditioningScene, "eta").label
        marks = {spectrum.best_eta: "η*", limit: "2/σ₁²"}
        return KeySlider(label, eta, span, lambda new: {"scene.eta": new}, marks)
    kappa = scene.compared[-1] if view.figure == "compare" else scene.kappa
    return KeySlider(
        setting_of(ConditioningScene, "kappa").label,
        kappa,
        (1, max(KAPPA_MARKS[-1], kappa)),
        functools.partial(kappa_changes, scene, view),
        dict.fromkeys(KAPPA_MARKS, ""),
    )


LAB = Lab(ConditioningScene, ConditioningView, solve, key_slider)
