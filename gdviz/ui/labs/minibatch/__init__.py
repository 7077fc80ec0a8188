"""The Minibatch lab's controls and details."""

from gdviz.ui.labs.minibatch.panel import Panel

__all__ = ["Panel"]
