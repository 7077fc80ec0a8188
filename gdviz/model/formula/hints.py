"""Suggests what the user meant by an unknown name, for error messages."""

import difflib
import re
from collections.abc import Collection

from gdviz.model.base.messages import tr
from gdviz.model.formula.vocabulary import CALLED_AS, FUNCTIONS, GREEK


def lost_power(name: str, variables: Collection[str]) -> str | None:
    """`x^2` for x2, which is what x² becomes when it is copied from many pages."""
    match = re.fullmatch(r"(.*\D)([2-9])", name)
    return f"{match[1]}^{match[2]}" if match and match[1] in variables else None


def likely_meaning(name: str, variables: Collection[str]) -> str:
    """A sentence that suggests what to type instead of `name`, or nothing."""
    if name in ("e", "E"):
        return tr("For Euler's number, write exp(1).")
    meant = lost_power(name, (*variables, "x", "y", "z"))
    meant = meant or next((each for each in variables if each.lower() == name.lower()), None)
    if not meant and name.isalpha() and len(name) > 1 and name not in GREEK:
        words = [*variables, *sorted(FUNCTIONS.keys() - {"if"})]
        # In is the commonest misreading of ln.
        typed = CALLED_AS.get(name) or re.sub("^In", "ln", name[:40])
        near = difflib.get_close_matches(typed, words, n=1, cutoff=0.75)
        swapped = [word for word in words if sorted(word) == sorted(name)]
        meant = next(iter(near + swapped), " ".join(name) if len(name) <= 3 else None)
    return tr("Did you mean {name}?", name=meant) if meant else ""
