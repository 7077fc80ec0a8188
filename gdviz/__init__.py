"""See gradient descent work. Importing this loads no Qt; each name loads when first used."""

import importlib
from typing import TYPE_CHECKING, Any

from gdviz.model.messages import InputError

if TYPE_CHECKING:
    from gdviz.api.descent import descend, descend_many
    from gdviz.model.function import Function

_HOMES = {
    "Function": "gdviz.model.function",
    "descend": "gdviz.api.descent",
    "descend_many": "gdviz.api.descent",
}

__all__ = ["Function", "InputError", "descend", "descend_many"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gdviz' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
