"""A change that a verdict offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Suggestion:
    """A button's text, and the new values that it sets, by their paths in what was solved."""

    label: str
    changes: Mapping[str, Any]
