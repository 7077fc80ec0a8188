"""The Conditioning lab's controls."""

from gdviz.ui.labs.conditioning.panel import Panel

__all__ = ["Panel"]
