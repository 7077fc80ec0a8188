"""The small pictures on buttons."""

import functools
from importlib import resources

from PySide6.QtGui import QIcon


@functools.cache
def icon(name: str) -> QIcon:
    return QIcon(str(resources.files("gdviz") / "resources" / "icons" / f"{name}.svg"))
