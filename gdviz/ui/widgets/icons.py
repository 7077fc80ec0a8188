"""The small pictures on buttons."""

import functools

from PySide6.QtGui import QIcon

from gdviz.model.base.resources import RESOURCES


@functools.cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))
