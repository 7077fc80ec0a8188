"""The Network lab: a small neural network trained on a table, and looked at from inside."""

from gdviz.model.labs.base import Lab
from gdviz.model.labs.network.result import key_slider, solve
from gdviz.model.labs.network.scene import NetworkScene, NetworkView

__all__ = ["LAB", "solve"]

LAB = Lab(NetworkScene, NetworkView, solve, key_slider)
