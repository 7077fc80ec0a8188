"""What the public functions return: a solved document."""

from typing import Any, ClassVar, Generic, TypeVar

from gdviz.model.arrays import Floats
from gdviz.model.document import Document
from gdviz.model.labs.base import Result
from gdviz.model.messages import number, point

R = TypeVar("R", bound=Result)


class Outcome(Generic[R]):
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


class Descent(Outcome[Result]):
    """One run: every point on the way, and how it ended."""

    fields = ("status", "kind", "steps", "message", "variables", "path", "values", "gradients")

    def __init__(self, document: Document, result: Result) -> None:
        super().__init__(document, result)
        run = result.runs[0]
        self.variables = result.names
        self.path: Floats = run.path
        self.values: Floats = run.values
        self.gradients: Floats = run.gradients
        self.steps: int = run.steps
        self.status: str = run.status
        self.kind: str | None = run.kind
        self.message = result.verdict()

    def __str__(self) -> str:
        names = ", ".join(self.variables)
        end = f"{names if len(self.variables) == 1 else f'({names})'} = {point(self.path[-1], 7)}"
        return f"{self.message}\n{end}\nvalue = {number(self.values[-1], 7)}"

    def __repr__(self) -> str:
        return f"<gdviz run: {self.message}>"
