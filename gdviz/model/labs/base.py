"""What all labs share: a scene is solved into a result, which a view then frames."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.analysis.checking import Comparison, compare
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.geometry import Box, norms
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Record, setting
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.labs.columns import StepColumn
from gdviz.model.labs.key_slider import KeySlider, rate_slider
from gdviz.model.labs.labels import NO_LABELS, Labels
from gdviz.model.labs.page_setup import PageSetup
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run

_CELLS_READ_AT_ONCE = 500_000


@dataclass(frozen=True)
class View(Record):
    """How a result is looked at. Changing it solves nothing, and only `labels` are undone."""

    figure: str = ""  # the main figure and the side one, by name; empty for the first
    side: str = ""
    box: Box | None = None  # None fits the picture to the result
    step: int | None = setting(None, tr("Step"), least=0)  # None is the end
    focus: int = setting(0, tr("Run"), least=0)  # the run that the details are about
    iterates: str = ""  # a path that the user computed and pasted, to check against that run
    labels: Labels = NO_LABELS
    page: PageSetup = field(default_factory=PageSetup)
    log_steps: bool = setting(
        False,
        tr("Logarithmic step axis"),
        tr("Space the steps by powers of ten, so that early and late ones both show."),
    )
    predict: bool = setting(
        False,
        tr("Predict first"),
        tr("Hide the way ahead and how the run ends, until it has been played."),
    )


@dataclass(frozen=True, eq=False)
class Result:
    """A solved scene. `names` are the coordinates of the runs' paths on the `objective`."""

    scene: Record
    objective: Objective
    runs: tuple[Run, ...]
    names: tuple[str, ...]

    @property
    def steps(self) -> int:
        return max(run.steps for run in self.runs)

    def focus(self, view: View) -> int:
        return min(view.focus, len(self.runs) - 1)

    def verdict(self, index: int = 0) -> str:
        return self.runs[index].message

    def tone(self, index: int = 0) -> str:
        """Whether the verdict is "good", "bad" or a "warning"."""
        run = self.runs[index]
        if run.status in ("diverged", "undefined"):
            return "bad"
        return "good" if run.status == "converged" and run.kind == self.goal else "warning"

    @property
    def goal(self) -> str:
        return "minimum"

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        return ()

    def compare(self, iterates: ArrayLike | str, index: int = 0) -> Comparison:
        """Where a path that was computed elsewhere first departs from a run."""
        return compare(self.objective, self.runs[index], self.names, iterates, self.data_rows)

    @property
    def data_rows(self) -> int:
        """How many rows of data the objective is a loss over, if it is one."""
        return 0

    def latex(self) -> str:
        """The problem in one line of mathematics."""
        raise NotImplementedError

    def reading(self) -> str:
        """A typed function in plain text, as it was read. Empty where there is none."""
        return ""

    def caption(self) -> str:
        """What someone needs to make this result again: the problem, start, rate and seed."""
        raise NotImplementedError

    def columns(self, index: int = 0, most_listed: int | None = None) -> list[StepColumn]:
        """A run's numbers, with a row for each step. Lists in cells stop at `most_listed` items."""
        run = self.runs[index]
        return [
            StepColumn.of("step", np.arange(run.steps + 1)),
            *_columns_of(run.path, self.names),
            StepColumn("value", run.values_at),
            *_columns_of(run.gradients, [f"grad_{name}" for name in self.names]),
            StepColumn("grad_norm", lambda steps: norms(run.gradients[steps])),
        ]


def _columns_of(rows: Floats, names: Sequence[str]) -> list[StepColumn]:
    """A long run may have to replay its steps, so neighbouring columns share each reading."""

    @functools.lru_cache(maxsize=8)
    def block(steps: tuple[int | None, ...], first: int, width: int) -> Floats:
        return rows[slice(*steps), first : first + width]

    def cells(axis: int, steps: slice) -> Floats:
        width = 1 + _CELLS_READ_AT_ONCE // max(len(range(len(rows))[steps]), 1)
        found = block((steps.start, steps.stop, steps.step), axis - axis % width, width)
        return found[:, axis % width]

    return [StepColumn(name, functools.partial(cells, axis)) for axis, name in enumerate(names)]


@dataclass(frozen=True)
class Lab:
    """`key_slider(result, view)` gives the setting that a web page of the scene can move."""

    scene: type[Record]
    view: type[View]
    solve: Callable[[Any, Progress], Result]
    key_slider: Callable[[Any, Any], KeySlider | None] = rate_slider
