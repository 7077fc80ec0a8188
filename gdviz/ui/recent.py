"""What gdviz remembers for its user, and where: the files and the folder last used."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from gdviz.render.text.language import LANGUAGES, system_language

MOST_RECENT = 10
Places = QStandardPaths.StandardLocation


def home() -> Path:
    usual = Path(QStandardPaths.writableLocation(Places.GenericDataLocation)) / "gdviz"
    return Path(os.environ.get("GDVIZ_HOME") or usual)


def settings() -> QSettings:
    """Preferences that all windows and processes share."""
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def language() -> str:
    """The one chosen in the menu, or else the system's."""
    chosen = str(settings().value("language", ""))
    return chosen if chosen in LANGUAGES else system_language()


def recent_files() -> list[Path]:
    names = settings().value("recent", [], list)
    assert isinstance(names, list)
    return [Path(name) for name in names]


def set_recent_files(paths: list[Path]) -> None:
    settings().setValue("recent", [str(path) for path in dict.fromkeys(paths)][:MOST_RECENT])


def last_folder() -> Path:
    folder = Path(str(settings().value("folder", Path.cwd())))
    return folder if os.path.isdir(folder) else Path.cwd()  # noqa: PTH112 (it never raises)


def remember(path: Path, reopens: bool) -> None:
    settings().setValue("folder", str(path.parent))
    if reopens:
        set_recent_files([path, *recent_files()])
