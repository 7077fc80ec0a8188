"""Starting Qt, or saying which system package it lacks: Qt itself would abort the process."""

import ctypes
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.model.messages import InputError, tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def application(display: bool) -> "QApplication":
    """The process's one Qt application. Without `display`, a new one draws off screen."""
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise missing_library(error) from error
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    # Windows always has a desktop, and there the off-screen platform finds no fonts.
    if not display and sys.platform != "win32":
        return QApplication(["gdviz", "-platform", "offscreen"])
    check_desktop()
    return QApplication(["gdviz"])


def is_off_screen() -> bool:
    """Whether Qt has started without the desktop, which it then cannot reach in this process."""
    gui = sys.modules.get("PySide6.QtGui")
    if not gui or not gui.QGuiApplication.instance():
        return False
    wanted = os.environ.get("QT_QPA_PLATFORM", "").startswith("offscreen")
    return not wanted and gui.QGuiApplication.platformName() == "offscreen"


def check_desktop() -> None:
    from PySide6.QtCore import QLibraryInfo

    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if sys.platform != "linux" or platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise InputError(
            tr("There is no display to open a window on. The subcommands need none: gdviz --help")
        )
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        raise missing_library(error) from error


def missing_library(error: Exception) -> InputError:
    found = re.search(r"(lib[\w.+-]+)\.so\.(\d+): cannot open", str(error))
    if not found:
        return InputError(tr("Qt cannot start: {reason}", reason=str(error)))
    name, version = found.groups()
    # Debian names a library's package after the file.
    stem = name.lower().replace("glib-", "glib")
    return InputError(
        tr(
            "Qt needs the system library {library}. On Debian or Ubuntu, run: sudo apt install "
            "{package}. On Fedora, run: sudo dnf install '{library}()(64bit)'",
            library=f"{name}.so.{version}",
            package=f"{stem}-{version}" if stem[-1].isdigit() else stem + version,
        )
    )
