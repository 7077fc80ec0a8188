"""What the public functions return: a solved document."""

import functools
import os
from typing import Any, ClassVar, Generic, TypeVar

from numpy.typing import ArrayLike

from gdviz.api.pickling import Picklable
from gdviz.model.analysis.checking import Comparison
from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.messages import number, point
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
        self, path: str | os.PathLike[str], *, progress: Progress = no_progress, **choices: Any
    ) -> None:
        """Write a picture, an animation, a web page, numbers, a script or a scene.

        The suffix picks .png, .svg, .pdf, .gif, .mp4, frames (`step-###.png`), .html, .csv, .json,
        .py or .gdviz.

        The choices are `plot`, `step`, `log_steps`, `theme`, `caption`, `size`, `dpi`, `text_size`,
        `seconds` and `fps`. `progress` is called with the share done, and cancels by raising.
        """
        from gdviz.api.drawing import export
        from gdviz.export.writing import request

        export(self._document, self._result, *request(path, choices), progress)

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
        from gdviz.export.options import Options

        return still(self._document, self._result, Options(size=NOTEBOOK_SIZE))


class Descent(Outcome[Result]):
    """One run: every point on the way, and how it ended."""

    fields = ("status", "kind", "steps", "message", "variables", "path", "values", "gradients")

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
