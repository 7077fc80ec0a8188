"""Starting Qt, or saying what it lacks: Qt itself would abort. Only for gdviz's own processes."""

import ctypes
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.model.base.messages import InputError, tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def application(display: bool) -> "QApplication":
    """The process's one Qt application. Without `display`, a new one draws off screen."""
    try:
        from PySide6.QtGui import QFontMetrics
        from PySide6.QtWidgets import QApplication

        from gdviz.render.qt_application import Application
    except ImportError as error:
        raise missing_library(error) from error
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # whichever the user prefers elsewhere
    if not isinstance(app := QApplication.instance(), QApplication):
        # Windows always has a desktop, and there the off-screen platform finds no fonts.
        if display or sys.platform == "win32":
            check_desktop()
            app = Application(["gdviz"])
        else:
            os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's would want a display.
            app = Application(["gdviz", "-platform", "offscreen"])
    if not QFontMetrics(app.font()).inFontUcs4(ord("a")):
        raise InputError(
            tr(
                "No fonts are installed, so gdviz cannot draw text. Install some and start again: "
                "fonts-dejavu-core on Debian or Ubuntu, or dejavu-sans-fonts on Fedora."
            )
        )
    return app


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
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise InputError(
            tr(
                "The display “{name}” does not answer, so no window can open. Saving a picture "
                "needs no display.",
                name=os.environ["DISPLAY"],
            )
        )
    # The connection stays open: an X server resets, and turns Qt away, when its last client goes.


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
