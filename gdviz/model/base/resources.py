"""Where the examples, lessons, translations, icons and style sheet are."""

from pathlib import Path

_PACKAGE = next(folder for folder in Path(__file__).parents if folder.name == "gdviz")
# A wheel carries the folder inside the package. In a checkout it stands beside it.
_PACKAGED = _PACKAGE / "resources"
RESOURCES = _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parent / "resources"
