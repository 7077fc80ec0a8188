"""The Minibatch lab: stochastic descent, one draw at a time and many at once."""

from gdviz.model.base.settings import setting_of
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs.base import Lab
from gdviz.model.labs.fitting.regularisation import plotted_setting
from gdviz.model.labs.key_slider import KeySlider
from gdviz.model.labs.minibatch.result import MinibatchResult, solve
from gdviz.model.labs.minibatch.scene import MinibatchScene, MinibatchView


def key_slider(result: MinibatchResult, view: MinibatchView) -> KeySlider:
    """The batch size of the runner in focus, unless the figure plots against another setting."""
    if plotted := plotted_setting(result, view):
        return plotted
    scene, index = result.scene, result.focus(view)
    path = f"scene.{scene.batching_path(index)}.size"
    return KeySlider(
        setting_of(Batching, "size").label,
        scene.batchings[index].size,
        (1, result.fit.rows),
        lambda size: {path: size},
        whole=True,
    )


LAB = Lab(MinibatchScene, MinibatchView, solve, key_slider)
