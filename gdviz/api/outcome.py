"""What the public functions return: a solved document."""

import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.api.pickling import Picklable
from gdviz.export.options import Options
from gdviz.model.analysis.checking import Comparison
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.messages import number, point
from gdviz.model.base.settings import checked_progress, fields_of
from gdviz.model.constraints.region import region_of
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result

R = TypeVar("R", bound=Result)
NOTEBOOK_SIZE = (960, 540)


class Outcome(Picklable, Generic[R]):
    """`str()` of it is a short report, and `fields` names the attributes that hold its numbers."""

    fields: ClassVar[tuple[str, ...]]

    def __init__(self, document: Document, result: R) -> None:
        self._document, self._result = document, result

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.fields}
        return {
            name: value.as_dict() if isinstance(value, Outcome) else value
            for name, value in values.items()
        }

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        plot: str | None = None,
        panel: int | None = None,
        step: int | str | None = None,
        log_steps: bool | None = None,
        stage: int | None = None,
        weight: str | None = None,
        row: int | None = None,
        predict: bool | None = None,
        size: str | tuple[int, int] | None = None,
        font_size: float | None = None,
        dpi: float | None = None,
        text_size: float | None = None,
        theme: str | None = None,
        caption: bool | None = None,
        title: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
        limits: Sequence[float] | None = None,
        run_names: Sequence[str] | None = None,
        legend: bool | None = None,
        colour_bar: bool | None = None,
        arrows: bool | None = None,
        annotations: Sequence[Mapping[str, Any]] | None = None,
        seconds: float | None = None,
        fps: int | None = None,
        progress: Progress | None = None,
        **others: Any,
    ) -> None:
        """Write a picture, an animation, the numbers, a script or the scene.

        Labels may hold LaTeX between dollar signs. A .gdviz file keeps the labels, `size`,
        `font_size`, `dpi`, `theme` and `caption`, for the window and for later exports.

        Args:
            path: Its ending picks the format: .png, .svg, .pdf, .gif, .mp4, .html, .csv, .json,
                .py or .gdviz. A name like `step-###.png` gives one file a frame.
            plot: "main" (the default), "all", or one plot's name, such as "loss".
            panel: Of a figure with several plots, only this one, counted from 1.
            step: The step that a still picture shows, or "end".
            log_steps: Whether plots against the step have a logarithmic step axis.
            stage: With plot="backprop", the stage that a still picture shows, from 1.
            weight: The variable or weight whose update ends backpropagation, by name.
            row: The row that a network's backpropagation follows, from 1.
            predict: True hides the way ahead and the verdict until the run's last step. Unless
                there is a `step`, a picture is then of the start.
            size: Width and height: pixels, as (1280, 720), or "8.5x6.5cm" or "3.4x2.5in".
            font_size: The size of the type on paper, in points.
            dpi: Pixels to the inch: 300 for a size on paper, and otherwise 150.
            text_size: Without a `font_size`, a factor from 0.5 to 2 for text and lines.
            theme: "light", "dark", "print" (runs differ in grey too), "transparent" or
                "transparent-dark".
            caption: Whether to add the formula, start, rate, seed and verdict underneath.
            title: The figure's title. "" removes the one that it has.
            x_label: The name of the horizontal axis, of the first plot or of `panel`.
            y_label: The name of its vertical axis.
            limits: The region that it shows: (left, right, bottom, top).
            run_names: The runs' names in the legend, in order.
            legend: False hides the legend.
            colour_bar: False hides the colour bar.
            arrows: False hides the field of arrows on a surface.
            annotations: Text and arrows on the plot, each as
                `{"text": "minimum", "at": (x, y), "to": (x, y)}`. `text` or `to` may be left out.
            seconds: An animation's length. By default it suits the number of steps.
            fps: An animation's frames a second; 25 by default.
            progress: Is called with the share done, and cancels by raising an exception.
            others: `format` overrides the ending. Any other name is refused, with the nearest.
        """
        given = locals().items()
        choices = {k: v for k, v in given if k in fields_of(Options) and v is not None} | others
        from gdviz.api.drawing import export
        from gdviz.export.writing import request

        progress = checked_progress(progress)
        export(self._document, self._result, *request(path, choices, self._document), progress)

    def show(self, block: bool | None = None) -> None:
        """Open this in the window. A script waits until it closes; a notebook or prompt goes on.

        `block` says whether to wait, where that choice is wrong.
        """
        from gdviz.api.drawing import show

        show(self._document, self._result, block)

    def _repr_html_(self) -> str:
        from gdviz.api.drawing import notebook_page
        from gdviz.api.notebook import cell_html

        page = notebook_page(self._document, self._result)
        return cell_html(self._repr_png_(), self._result.verdict(), page)

    def _repr_png_(self) -> bytes:
        from gdviz.api.drawing import still

        return still(self._document, self._result, Options(size=NOTEBOOK_SIZE))


class Descent(Outcome[Result]):
    """One run: every point on the way, and how it ended."""

    fields: ClassVar[tuple[str, ...]] = (
        *("status", "kind", "steps", "message"),
        *("variables", "path", "values", "gradients"),
    )

    def __init__(self, document: Document, result: Result) -> None:
        super().__init__(document, result)
        run = result.runs[0]
        self.variables = result.names
        self.path: Floats = run.path
        self.gradients: Floats = run.gradients
        self.steps: int = run.steps
        self.status: str = run.status
        self.kind: str | None = run.kind
        self.message = result.verdict()

    @functools.cached_property
    def values(self) -> Floats:
        """A minibatch fit on a big table works these out only now."""
        return self._result.runs[0].values

    @property
    def multipliers(self) -> Floats:
        """Each constraint's λ at the last point. Unless the run converged, an estimate."""
        balance = self._result.runs[0].balance
        return balance.multipliers.copy() if balance else np.empty(0)

    def compare(self, iterates: ArrayLike | str) -> Comparison:
        """Where a path computed elsewhere first departs from this one, and the likely cause."""
        return self._result.compare(iterates)

    def __str__(self) -> str:
        names = ", ".join(self.variables)
        end = f"{names if len(self.variables) == 1 else f'({names})'} = {point(self.path[-1], 7)}"
        value = f"value = {number(self._result.runs[0].value(-1), 7)}"
        return "\n".join(filter(None, [self.message, end, value, self._result.reading()]))

    def __repr__(self) -> str:
        return f"<gdviz run: {self.message}>"


class ConstrainedDescent(Descent):
    """A run under constraints. `constraints`, `multipliers` and `active` have an entry for each."""

    fields = (*Descent.fields, "constraints", "multipliers", "active")

    def __init__(self, document: Document, result: Result) -> None:
        super().__init__(document, result)
        region, balance = region_of(result.objective), result.runs[0].balance
        assert region and balance
        self.constraints = [each.text for each in region.constraints]
        self.active: NDArray[np.bool_] = balance.active.copy()

    def __str__(self) -> str:
        return f"{super().__str__()}\nmultipliers = {point(self.multipliers, 7)}"
