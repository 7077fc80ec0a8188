"""What the driver and a rule's kernel agree on: the rows of the work array, and the data."""

from dataclasses import dataclass

import sympy

from gdviz.model.objectives.inline import Inline
from gdviz.model.optimize.rule import UpdateRule

# The first rows of the work array. COLUMN is the run's place in the results. Of the steps WATCHED,
# REVERSALS turned back. From PEAKS on is the longest step of each quarter of the run.
STOP, STEPS, COLUMN, RATE, STEEPEST, WATCHED, REVERSALS, PEAKS = range(8)
PREVIOUS = PEAKS + 4
# The STOP row holds a code from `stopping`, or this in a lane that is no longer in use.
RETIRED = -1
# The kernel's data, which the rule's settings and an inline objective's parameters follow.
# QUARTER is the length of a quarter of the run, in steps. A negative EPS is never met.
# PROX and PROX_DATA are the addresses of the prox's kernel.
FACTOR, MAX_STEPS, QUARTER, EPS, PROX, PROX_DATA, SETTINGS = range(7)


@dataclass(frozen=True)
class Stepping:
    """All that a kernel is compiled for. Its properties say where groups of rows start.

    With `until_still`, a run converges by standing still, and not by the slope's length.
    `prox_rate` is the rate to give the prox, in the rule's names, if there is a prox.
    A `packed` work array has one lane and no gaps, so a vector can hold several axes of its run.
    """

    rule: UpdateRule
    dimension: int
    ascend: bool
    until_still: bool
    width: int
    inline: Inline | None
    prox_rate: sympy.Expr | None
    packed: bool = False

    @property
    def point(self) -> int:
        return PREVIOUS + self.dimension

    @property
    def state(self) -> int:
        return self.point + self.dimension

    @property
    def value(self) -> int:
        return self.state + len(self.rule.state) * self.dimension

    @property
    def last_move(self) -> int:
        return self.value + 1 + self.dimension

    @property
    def stepped(self) -> int:
        """The prox's inputs: where the rule's step leads, then each axis's rate."""
        return self.last_move + self.dimension

    @property
    def plain(self) -> int:
        """The same for a plain gradient step, by which stationarity is measured."""
        return self.stepped + 2 * self.dimension

    @property
    def plain_after(self) -> int:
        return self.plain + 2 * self.dimension

    @property
    def count(self) -> int:
        return self.stepped if self.prox_rate is None else self.plain_after + self.dimension
