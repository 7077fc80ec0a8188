"""Descent on ½‖Aθ − b‖², beside what its condition number predicts."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.api.outcome import Descent, Outcome
from gdviz.model.analysis.conditioning.readout import readout, singular_values
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, point, tr
from gdviz.model.base.settings import build
from gdviz.model.documents.document import Document
from gdviz.model.labs.conditioning import (
    ACCURACY,
    ConditioningResult,
    ConditioningScene,
    ConditioningView,
    solve,
)
from gdviz.model.number_lists import check_size, written
from gdviz.model.objectives.objective import as_numbers


class Conditioning(Outcome[ConditioningResult]):
    """The result of `conditioning`: the runs, and what the theory predicts for them.

    kappa, kappa_squared: the condition numbers of A and of the Hessian.
    eta, best_eta, eta_limit: the step size used, η*, and the stability limit 2/σ₁².
    rho, momentum_rate: the convergence factors at `eta`, and of tuned momentum.
    predicted, measured: ‖θ − θ*‖ after the last step, as a share of its first value.
    steps_needed: the first t with ρᵗ within the accuracy, or None if there is none.
    singular_values, rank, solution, residual: of A and b.
    run, momentum_run: runs, as from `descend`. The second is None without `momentum`.
    """

    fields = (
        *("kappa", "kappa_squared", "eta", "best_eta", "eta_limit", "rho", "momentum_rate"),
        *("predicted", "measured", "steps_needed"),
        *("singular_values", "rank", "solution", "residual", "run", "momentum_run"),
    )

    def __init__(self, scene: ConditioningScene, view: ConditioningView) -> None:
        document, result = Document("conditioning", scene, view), solve(scene)
        super().__init__(document, result)
        study = result.study
        problem, spectrum = study.problem, study.spectrum
        self._accuracy = view.accuracy
        self.kappa, self.kappa_squared = spectrum.kappa, spectrum.kappa**2
        self.eta, self.best_eta, self.eta_limit = study.eta, spectrum.best_eta, spectrum.eta_limit
        self.rho, self.momentum_rate = spectrum.rho(study.eta), spectrum.momentum_rate
        self.predicted, self.measured = float(study.predicted[-1]), study.plain.ratio(study.steps)
        self.steps_needed = study.steps_needed(view.accuracy)
        self.singular_values: Floats = np.array(spectrum.sigmas)
        self.rank, self.residual = problem.rank, problem.residual
        self.solution = problem.solution(study.start)
        self.run = Descent(document, result)
        self.momentum_run = None
        if study.momentum:
            self.momentum_run = Descent(document, replace(result, runs=result.runs[::-1]))

    def __str__(self) -> str:
        study = self._result.study
        rows = readout(study, study.steps, self._accuracy)
        width = max(len(label) for label, _ in rows)
        lines = [self._result.verdict(), *(f"{label:{width}}  {value}" for label, value in rows)]
        if self._result.scene.matrix:
            lines += [singular_values(study.problem), f"θ* = {point(self.solution, 7)}"]
        return "\n".join([*lines, *study.problem.remarks()])

    def __repr__(self) -> str:
        return f"<gdviz conditioning: {self._result.verdict()}>"


def conditioning(
    kappa: float | None = None,
    steps: int = 50,
    *,
    matrix: ArrayLike | str | None = None,
    b: ArrayLike | str | None = None,
    start: ArrayLike | None = None,
    eta: float | None = None,
    accuracy: float = ACCURACY,
    schedule: str = "constant",
    momentum: bool = False,
    angle: float | None = None,
    compared: ArrayLike | None = None,
    **unknown: object,
) -> Conditioning:
    """Run gradient descent on ½‖Aθ − b‖², and compare it with what A's condition number predicts.

    kappa: the condition number of a 2×2 A, from 1 to 1e6. The default is 12.
    steps: how many steps to take.
    matrix: your own A, as an array or as text, in place of `kappa`, `angle` and `compared`.
    b: one number for each row of `matrix`. The default is zero.
    start: the first θ. The default is the origin or, if that is the solution, a point near it.
    eta: the step size. The default is the best one, η* = 2/(σ₁² + σᵣ²).
    accuracy: the share of the first distance that `steps_needed` counts the steps to.
    schedule: how the step size changes: "constant", "step", "cosine", "warmup-cosine", "inverse".
    momentum: whether to run optimally tuned momentum too.
    angle: turns the 2×2 problem anticlockwise, in degrees.
    compared: up to six condition numbers to draw side by side. `kappa` defaults to the last.

    Returns a `Conditioning`. Bad input, an unknown keyword included, raises InputError.
    """
    valley = {"kappa": kappa, "angle": angle, "compared": compared}
    if matrix is not None and any(value is not None for value in valley.values()):
        raise InputError(tr("A matrix has its own κ, so leave out kappa, angle and compared."))
    optional = {**valley, "start": start, "matrix": _text(matrix, "A"), "b": _text(b, "b")}
    given: dict[str, object] = {
        name: value for name, value in optional.items() if value is not None
    }
    given |= {"steps": steps, "eta": eta, "schedule": schedule, "momentum": momentum}
    scene = build(ConditioningScene, given | unknown)
    figure = "" if compared is None else "compare"
    if figure and kappa is None:
        scene = replace(scene, kappa=scene.compared[-1])
    return Conditioning(scene, ConditioningView(figure, accuracy=accuracy))


def _text(entries: ArrayLike | str | None, name: str) -> str | None:
    """The scene keeps A and b as text, as if they had been typed."""
    if entries is None:
        return None
    if not isinstance(entries, str):
        array = entries if isinstance(entries, np.ndarray) else as_numbers(entries)
        if array.ndim > 2:
            raise InputError(tr("{name} has more than two dimensions.", name=name))
        check_size(name, *(np.atleast_2d(array).shape if name == "A" else (array.size, 1)))
        entries = written(as_numbers(array))
    if not entries.strip():
        raise InputError(tr("{name} has no numbers in it.", name=name))
    return entries
