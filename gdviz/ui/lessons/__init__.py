"""Following a lesson in the window, and building one."""

from gdviz.ui.lessons.lessons import Lessons

__all__ = ["Lessons"]
