"""What the pictures of degree and penalties need: which setting is swept, and a penalty's shape."""

import math
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.geometry import Span
from gdviz.model.base.settings import Numbers, setting_of, with_value
from gdviz.model.fitting.parts.penalty import PenaltyWeights
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sweeps import HIGHEST_DEGREE, SettingSweep, Swept, sweep
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.labs.key_slider import KeySlider, rate_slider
from gdviz.model.objectives.quadratic import Quadratic

# The names of the two main figures that plot against a setting.
OVERFITTING, PENALTY = "overfitting", "penalty"
_OUTLINE_POINTS = 120


def swept_setting(problem: FitProblem, view: FittingView) -> Swept:
    """The setting to plot against: the view's, unless the figure or the model has no degree."""
    if view.swept != "degree" or not (problem.typed or view.figure == PENALTY):
        return cast(Swept, view.swept)
    return "l1" if problem.l1 else "l2"


@dataclass(frozen=True, eq=False)
class Answered:
    """A sweep with the problem that it is of, since the window may hold an earlier one."""

    problem: FitProblem
    sweep: SettingSweep


def sweep_query(
    problem: FitProblem, setting: Swept, start: Numbers, progress: Progress
) -> Answered:
    return Answered(problem, sweep(problem, setting, start, progress))


def with_setting(scene: FittingScene, name: str, value: float) -> FittingScene:
    """The scene with one number of its problem changed. With no validation, nothing stops early."""
    changed = scene.with_problem(with_value(scene.problem, name, value))
    if changed.problem.validation:
        return changed
    return replace(changed, plan=replace(changed.plan, early_stopping=False))


def setting_changes(
    scene: FittingScene, view: FittingView, name: str, value: float
) -> dict[str, Any]:
    """The changes to a document for a new degree or penalty, which is then the one plotted against.

    The keys are always the same, so that a whole drag is one step to undo.
    """
    after = with_setting(scene, name, value)
    old, new = (
        (each.problem.degree, each.problem.l1 + each.problem.l2 > 0) for each in (scene, after)
    )
    return {"scene": after, "view.swept": name, "view.box": view.box if old == new else None}


def penalty_span(prepared: PreparedProblem, name: str) -> Span:
    """Powers of ten from a penalty that hardly matters to one that crushes the weights.

    That depends on the target's units, and on whether the loss is a mean or a sum.
    """
    spread = prepared.standard.target_scale
    weight = math.sqrt(prepared.weight) if prepared.loss.root else prepared.weight
    slope = weight * prepared.loss.unit(spread) / spread
    top, decades = (2 * slope, 4) if name == "l1" else (20 * slope / spread, 6)
    power = math.ceil(math.log10(min(max(top, 1e-90), 1e99)))
    return 10.0 ** (power - decades), 10.0**power


def key_slider(result: FittingResult, view: FittingView) -> KeySlider | None:
    return plotted_setting(result, view) or rate_slider(result, view)


def plotted_setting(result: FittingResult, view: FittingView) -> KeySlider | None:
    """The setting that the main figure plots against, if it has one."""
    if view.figure not in (OVERFITTING, PENALTY):
        return None
    scene = result.scene
    name = swept_setting(scene.problem, view)
    whole = name == "degree"
    return KeySlider(
        setting_of(FitProblem, name).label,
        getattr(scene.problem, name),
        (1, HIGHEST_DEGREE) if whole else penalty_span(result.fit.prepared, name),
        lambda value: {"scene": with_setting(scene, name, value)},
        whole=whole,
    )


def penalty_outline(penalty: PenaltyWeights, place: Floats, far: float) -> Floats:
    """A closed ring of the points (a, b) whose penalty is that of `place`.

    It is a circle for L2 and a diamond for L1. Along a coordinate that is not penalised, such as
    an intercept, it is a band, which is cut off at ±`far`.
    """
    # The ring does not depend on the penalty's strength, and a tiny one would underflow.
    strength = max(penalty.l1.max(), penalty.l2.max()) or 1.0
    penalty = PenaltyWeights(penalty.l1 / strength, penalty.l2 / strength)
    level, free = float(penalty.values(place)), (penalty.l1 == 0) & (penalty.l2 == 0)
    if free.any():
        corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)])
        return np.asarray(corners * np.where(free, far, np.abs(place)))
    if not level > 0:
        return np.zeros((1, 2))

    def reach(directions: Floats) -> Floats:
        """The r at which the penalty of r × direction is `level`: a root of a quadratic."""
        linear, square = np.abs(directions) @ penalty.l1, np.square(directions) @ penalty.l2
        # Each root is taken alone, as a product of two tiny numbers would underflow.
        root = np.hypot(linear, np.sqrt(2 * square) * np.sqrt(level))
        return np.asarray(2 * level / (linear + root))

    angles = np.linspace(0, 2 * np.pi, _OUTLINE_POINTS + 1)
    directions = np.column_stack([np.cos(angles), np.sin(angles)]) * reach(np.eye(2))
    return np.asarray(directions * reach(directions)[:, None])


def lowest_place(plane: Slice) -> Floats | None:
    """Where a least-squares loss is lowest on a plane. None for any other loss."""
    loss = plane.objective
    if not isinstance(loss, Quadratic):
        return None
    wanted = loss.factor @ (loss.centre - plane.embed(np.zeros((1, 2)))[0])
    return np.asarray(np.linalg.lstsq(loss.factor @ plane.basis.T, wanted)[0], float)
