"""The Classification lab's controls. They are Regression's, which follow the problem's target."""

from gdviz.ui.labs.regression import Panel

__all__ = ["Panel"]
