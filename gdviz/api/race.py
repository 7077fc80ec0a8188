"""Several runs on one problem, put together as a race."""

from dataclasses import fields
from typing import Any

from gdviz.api.outcome import Outcome
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, convert
from gdviz.model.documents.document import Document
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.labs.race import RaceResult, RaceScene, tuned


class Race(Outcome[RaceResult]):
    """Each attribute is a list, with an entry for each runner.

    `names` are as in the legend. `rates` has None for an optimizer that has no rate. `paths`,
    `steps`, `status` and `messages` are those of the runs, and `values` their final values.
    """

    fields = ("names", "rates", "steps", "status", "values", "messages", "paths")

    def __init__(self, document: Document, result: RaceResult) -> None:
        super().__init__(document, result)
        runs = result.runs
        self.names = [result.runner_label(index) for index in range(len(runs))]
        self.rates = [run.method.lr if run.method.definition.uses_rate else None for run in runs]
        self.steps, self.status = [run.steps for run in runs], [run.status for run in runs]
        self.values, self.paths = [run.value(-1) for run in runs], [run.path for run in runs]
        self.messages = [run.message for run in runs]

    def __str__(self) -> str:
        return "\n".join(map("{}: {}".format, self.names, self.messages))

    def __repr__(self) -> str:
        return f"<gdviz race: {'; '.join(self.names)}>"


def race(*results: Outcome[Any], tune: bool = False) -> Race:
    """Up to eight results of `descend`, or of `fit`, as one race to save or show.

    They may differ in optimizer, rate, schedule and batches, and must agree in all else.
    With `tune`, every runner gets its best rate, as by Tune in the window.
    """
    documents = [each._document for each in results if isinstance(each, Outcome)]
    scenes = [each.scene for each in documents if isinstance(each.scene, RaceScene)]
    labs = {each.lab for each in documents}
    if labs in ({"regression", "minibatch"}, {"classification", "minibatch"}):
        scenes, labs = [_in_batches(scene) for scene in scenes], {"minibatch"}
    if len(labs) != 1 or len(scenes) != len(results):
        raise InputError(tr("A race needs results of descend or of fit, all on the same problem."))
    runners = [runner for scene in scenes for runner in scene.runners]
    scene, *others = (each.with_runners(runners) for each in scenes)
    if names := dict.fromkeys(name for other in others for name in _differences(scene, other)):
        raise InputError(
            tr(
                "Runners can differ in optimizer, rate, schedule and batches, "
                "but these differ in: {names}.",
                names=", ".join(names),
            )
        )
    document = Document.of(labs.pop(), scene)
    result: Any = document.solve()
    if convert(tune, bool, "tune"):
        document = document.changed({"scene": tuned(result)})
        result = document.solve()
    return Race(document, result)


def _in_batches(scene: RaceScene) -> RaceScene:
    """A fit on every row races minibatches as one whose batch is the whole table."""
    if isinstance(scene, MinibatchScene) or not isinstance(scene, FittingScene):
        return scene
    whole = Batching(scene.problem.table.rows)
    return MinibatchScene(scene.problem, scene.plan, scene.source, whole, rivals=scene.rivals)


def _differences(ours: Record, theirs: Record) -> list[str]:
    """The names of the innermost settings in which two records differ."""
    names, ignored = [], {"source"}
    if isinstance(ours, FitProblem) and not (ours.validation or ours.network):
        ignored.add("seed")  # With no rows to hold out, it chose only the batches.
    for each in fields(ours):
        pair = getattr(ours, each.name), getattr(theirs, each.name)
        if each.compare and each.name not in ignored and pair[0] != pair[1]:
            names += _differences(*pair) if isinstance(pair[0], Record) else [each.name]
    return names
