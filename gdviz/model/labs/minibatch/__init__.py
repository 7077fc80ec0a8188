"""The Minibatch lab: stochastic descent, one draw at a time and many at once."""

from gdviz.model.labs.base import Lab
from gdviz.model.labs.minibatch.result import solve
from gdviz.model.labs.minibatch.scene import MinibatchScene, MinibatchView

LAB = Lab(MinibatchScene, MinibatchView, solve)
