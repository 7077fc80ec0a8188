"""The syntax tree of a formula, before any simplification."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

Span = tuple[int, int]

Kind = Literal[
    "number",  # text: its digits
    "constant",  # text: pi or e
    "name",
    "sum",  # a subtracted term is a "negative" child
    "negative",
    "product",
    "fraction",
    "power",
    "call",  # text: the function's name
    "cases",  # condition, value, condition, value, ..., and perhaps a value for all the rest
    "compare",  # text: the operators between the children, separated by spaces
    "and",
    "or",
    "not",
]


@dataclass(frozen=True)
class Node:
    """One node of a syntax tree. `span` is the slice of the typed text that it came from."""

    kind: Kind
    children: tuple["Node", ...] = ()
    text: str = ""
    span: Span = field(default=(0, 0), compare=False)

    @cached_property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    @property
    def is_condition(self) -> bool:
        return self.kind in ("compare", "and", "or", "not")
