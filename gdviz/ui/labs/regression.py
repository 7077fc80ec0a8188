"""The Regression lab's controls are just those that it shares with the Minibatch lab."""

from gdviz.ui.labs.fitting import FittingPanel as Panel

__all__ = ["Panel"]
