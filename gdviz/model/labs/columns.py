"""The columns of a run's table of steps, which work out only the cells that are read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from numpy.typing import NDArray

from gdviz.model.base.arrays import Ints


class StepColumn(NamedTuple):
    """A heading, and a function that gives the cells of a range of steps."""

    name: str
    cells: Callable[[slice], NDArray[Any]]

    @classmethod
    def of(cls, name: str, values: NDArray[Any]) -> "StepColumn":
        """A column whose cells are all known already."""
        return cls(name, values.__getitem__)


class Listed(tuple[int | str, ...]):
    """A cell that lists numbers, such as a batch's rows: an array in JSON, and text in a table."""

    @classmethod
    def of(cls, numbers: Ints, most: int | None) -> "Listed":
        """The first `most` of the numbers, and then "…" if there are more."""
        shown = numbers[:most].tolist()
        return cls([*shown, *["…"] * (len(numbers) > len(shown))])

    def __str__(self) -> str:
        return " ".join(map(str, self))
