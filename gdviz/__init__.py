"""See gradient descent work. Importing this loads no Qt; each name loads when first used."""

import importlib
from typing import TYPE_CHECKING, Any

from gdviz.model.base.messages import InputError

if TYPE_CHECKING:
    from gdviz.api.conditioning import conditioning
    from gdviz.api.descent import descend, descend_many
    from gdviz.api.fit import fit
    from gdviz.api.handout import hand_out
    from gdviz.api.race import race
    from gdviz.model.fitting.sampling.samplers import draw_batches
    from gdviz.model.fitting.sampling.theory import batch_moments
    from gdviz.model.objectives.formula import Function

_HOMES = {
    "Function": "gdviz.model.objectives.formula",
    "batch_moments": "gdviz.model.fitting.sampling.theory",
    "conditioning": "gdviz.api.conditioning",
    "draw_batches": "gdviz.model.fitting.sampling.samplers",
    "fit": "gdviz.api.fit",
    "hand_out": "gdviz.api.handout",
    "race": "gdviz.api.race",
    "descend": "gdviz.api.descent",
    "descend_many": "gdviz.api.descent",
}

__all__ = [
    "Function",
    "InputError",
    "batch_moments",
    "conditioning",
    "descend",
    "descend_many",
    "draw_batches",
    "fit",
    "hand_out",
    "race",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gdviz' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
