"""The Regression lab: descent on every row of a table, beside the exact answer."""

from gdviz.model.base.arrays import Progress
from gdviz.model.fitting.fit import fit
from gdviz.model.labs.base import Lab
from gdviz.model.labs.fitting.regularisation import key_slider
from gdviz.model.labs.fitting.result import FittingResult, racing
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.view import FittingView


@racing
def solve(scene: FittingScene, progress: Progress) -> FittingResult:
    return FittingResult.of(scene, fit(scene.problem, scene.plan, None, progress))


LAB = Lab(FittingScene, FittingView, solve, key_slider)
