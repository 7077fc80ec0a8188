"""The Classification lab: Regression's descent on every row, for a target that has classes."""

from dataclasses import dataclass, field

from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.base import Lab
from gdviz.model.labs.fitting.regularisation import key_slider
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import Source
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.labs.regression import solve


@dataclass(frozen=True)
class ClassificationScene(FittingScene):
    """A fitting scene whose defaults are two clouds of points and the log loss."""

    problem: FitProblem = field(default_factory=lambda: FitProblem(loss="log"))
    source: Source = field(default_factory=lambda: Source("clouds"))


LAB = Lab(ClassificationScene, FittingView, solve, key_slider)
