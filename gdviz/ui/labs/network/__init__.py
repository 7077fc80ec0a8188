"""The Network lab's controls."""

from gdviz.ui.labs.network.panel import Panel

__all__ = ["Panel"]
