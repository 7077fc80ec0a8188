"""A network's training, with a verdict in plain words."""

from dataclasses import dataclass

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import joined, tr
from gdviz.model.base.settings import setting_of
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.network.model import Network
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import SAMPLERS
from gdviz.model.labs.fitting.result import FittingResult, racing
from gdviz.model.labs.key_slider import KeySlider, rate_slider
from gdviz.model.labs.network.scene import SIGNALS, NetworkScene, NetworkView

# For each outcome of training, its word in the table of results and its verdict's tone.
_OUTCOMES = {
    "fitted": (tr("fitted"), "good"),
    "improving": (tr("improving"), "warning"),
    "stuck": (tr("stuck"), "warning"),
    "overfitted": (tr("overfitted"), "warning"),
    "diverged": (tr("diverged"), "bad"),
}


@dataclass(frozen=True, eq=False)
class NetworkResult(FittingResult):
    scene: NetworkScene

    @property
    def network(self) -> Network:
        assert self.scene.problem.network
        return self.scene.problem.network

    def tone(self, index: int = 0) -> str:
        return _OUTCOMES[self.alone(index).fit.outcome or "improving"][1]

    def outcome_text(self, index: int) -> str:
        return _OUTCOMES[self.alone(index).fit.outcome or "improving"][0]

    def cost_text(self, index: int) -> str:
        """The epochs that a run read."""
        trained = self.alone(index).fit
        return f"{trained.rows_read[-1] / trained.rows:,.0f}"

    def runner_name(self, index: int) -> str:
        return joined([super().runner_name(index), self._batch_size(index)], ", ")

    def runner_label(self, index: int) -> str:
        return joined([super().runner_label(index), self._batch_size(index)], ", ")

    def _batch_size(self, index: int) -> str:
        """A runner's batch size, if the runners differ in that."""
        sizes = [each.batching.size if each.batching else self.fit.rows for each in self.fits]
        return f"k = {sizes[index]}" if len(set(sizes)) > 1 else ""

    def runner_caption(self, index: int) -> str:
        if not (batching := self.scene.runners[index].batching):
            return super().runner_caption(index)
        batches = tr(
            "batches: {sampler}, k = {size}, seed {seed}",
            sampler=SAMPLERS[batching.sampler].label,
            size=batching.size,
            seed=batching.seed,
        )
        return joined([super().runner_caption(index), batches], ", ")


@racing
def solve(scene: NetworkScene, progress: Progress) -> NetworkResult:
    return NetworkResult.of(scene, fit(scene.problem, scene.plan, scene.batching, progress))


def key_slider(result: NetworkResult, view: NetworkView) -> KeySlider | None:
    """The initial scale while the layers' signals are on show, and otherwise the rate."""
    if view.side != SIGNALS:
        return rate_slider(result, view)
    scene, declared = result.scene, setting_of(FitProblem, "initial_scale")
    assert declared.slider
    return KeySlider(
        declared.label,
        scene.problem.initial_scale,
        declared.slider,
        lambda scale: {"scene": scene.with_network(initial_scale=scale)},
        marks={1.0: ""},
    )
