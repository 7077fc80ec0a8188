"""The terms that a model weighs: columns of numbers, levels of text, and products of those."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.base.settings import Record

MOST_FEATURES = 500
MOST_LEVELS = 100


@dataclass(frozen=True)
class Levels(Record):
    """The texts of a column, in sorted order. The table holds each row's position among them."""

    column: str = ""
    names: tuple[str, ...] = ()


class Factor(NamedTuple):
    """The input at a `place`: its number or, for text, whether it is the level with this `code`."""

    place: int
    name: str
    code: int | None = None


Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Features:
    """Every product of up to `degree` of the `factors`, which are made from the `inputs`."""

    inputs: tuple[str, ...]
    factors: tuple[Factor, ...]
    degree: int = 1

    @functools.cached_property
    def terms(self) -> tuple[Term, ...]:
        """By rising degree."""
        terms = tuple(itertools.islice(self._products(), MOST_FEATURES + 1))
        if len(terms) <= MOST_FEATURES:
            return terms
        problem = tr("A fit can use at most {limit} features.", limit=MOST_FEATURES)
        if len(self.factors) <= MOST_FEATURES:
            cause = tr("Degree {degree} would make more. Lower it.", degree=self.degree)
            problem = joined([problem, cause])
        raise InputError(problem)

    @functools.cached_property
    def names(self) -> tuple[str, ...]:
        """Such as x, x^2, x·y and island=Dream."""
        return tuple(
            "·".join(
                factor.name if power == 1 else f"{factor.name}^{power}"
                for factor, power in Counter(term).items()
            )
            for term in self.terms
        )

    @property
    def plain(self) -> bool:
        """Whether the terms are just the inputs."""
        return self.names == self.inputs

    def fill(self, values: Floats, columns: Sequence[Floats]) -> None:
        """Put each term's values into a row of `values`, given the inputs' columns."""
        places: dict[Term, int] = {}
        with np.errstate(all="ignore"):
            for place, term in enumerate(self.terms):
                places[term], last = place, term[-1]
                column = columns[last.place]
                values[place] = column if last.code is None else column == last.code
                if len(term) > 1:
                    values[place] *= values[places[term[:-1]]]

    def _products(self) -> Iterator[Term]:
        shorter: list[tuple[Term, int]] = [((), 0)]
        for _ in range(self.degree):
            longer = []
            for term, first in shorter:
                for at, factor in enumerate(self.factors[first:], first):
                    # A level's square is the level, and no row has two levels of one column.
                    if not (term and factor.code is not None and factor.place == term[-1].place):
                        longer.append(((*term, factor), at))
                        yield longer[-1][0]
            shorter = longer


def factors_of(place: int, name: str, values: Floats, levels: Levels | None) -> list[Factor]:
    """A column's one factor or, for text, one for each level in `values` but the first."""
    if not levels:
        return [Factor(place, name)]
    codes = np.unique(values).astype(int).tolist()
    if len(codes) > MOST_LEVELS:
        raise InputError(
            tr(
                "Column “{name}” has {count:,} different texts, and a feature can have at most "
                "{limit}. Leave it out, or group its texts.",
                name=name,
                count=len(codes),
                limit=MOST_LEVELS,
            )
        )
    return [Factor(place, f"{name}={levels.names[code]}", code) for code in codes[1:]]
