"""Text for users, made in English by the model and translated when it is displayed."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Self


class Message(str):
    """English text, which also keeps the template and the values that it was made from."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, values: Mapping[str, object]) -> Self:
        message = super().__new__(cls, template.format_map(values))
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[type[Self], tuple[str, Mapping[str, object]]]:
        return type(self), (self.template, self.values)

    def translated(self, translate: Callable[[str], str]) -> str:
        """The text with `translate` applied to its template, and to any Messages in its values."""
        values = {
            name: value.translated(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translate(self.template).format_map(values)


class WithLatex(str):
    """A formula in plain text, which also keeps its LaTeX for places that can typeset it."""

    latex: str

    def __new__(cls, text: str, latex: str = "") -> Self:
        formula = super().__new__(cls, text)
        formula.latex = latex
        return formula


def tr(template: str, /, **values: object) -> Message:
    """Mark a literal template for translation, and fill in its `{fields}`."""
    return Message(template, values)


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Several messages as one, each still translatable."""
    values = {f"part{index}": part for index, part in enumerate(parts) if part}
    return Message(separator.join(f"{{{name}}}" for name in values), values)


class InputError(ValueError):
    """Input that gdviz cannot use. `span` is the slice of the typed text at fault, if known."""

    def __init__(self, message: str, span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span


def no_such_file(path: object) -> InputError:
    return InputError(tr("There is no file “{name}”.", name=str(path)[:300]))


def number(value: float, digits: int = 4) -> str:
    """A number as one would write it for reading: 0.25, 12345, 1.5e-7."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "-∞"
    if 10**digits - 0.5 <= abs(value) < 1e6:
        return f"{value:.0f}"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa


def point(coordinates: Iterable[float], digits: int = 4) -> str:
    """Coordinates in brackets, or a bare number where there is just one."""
    parts = [number(coordinate, digits) for coordinate in coordinates]
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
