"""What scene files and lessons share: TOML with a format number. Reading one runs nothing."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from gdviz.model.base.messages import InputError, no_such_file, tr
from gdviz.model.base.resources import RESOURCES
from gdviz.model.documents.migrations import FORMAT
from gdviz.model.documents.values import PackedColumn, Values

T = TypeVar("T")
NUMBERS_A_LINE = 8


@dataclass(frozen=True)
class TomlFormat:
    """Reads one type of TOML file, with a size limit and that type's own error messages.

    `refusal(reason)` is the message for a file that is not of this type, and `too_large` the one
    for a file of more than `most_bytes`.
    """

    refusal: Callable[[str], str]
    most_bytes: int
    too_large: str

    def parse(self, text: str) -> Values:
        try:
            values = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(self.refusal(str(error))) from None
        if "format" not in values:
            raise InputError(self.refusal(tr("it lacks the line format = {known}.", known=FORMAT)))
        return values

    def check_size(self, size: int) -> None:
        if size > self.most_bytes:
            raise InputError(self.too_large)

    def load(self, path: Path, make: Callable[[Values], T]) -> T:
        """Parse a file and return `make(values)`.

        Any failure is an InputError that names the file.
        """
        try:
            self.check_size(path.stat().st_size)
            if not path.is_file():
                raise InputError(tr("This is not a file."))
            return make(self.parse(path.read_text(encoding="utf-8-sig")))
        except FileNotFoundError:
            raise no_such_file(path) from None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            reason = self.refusal(tr("line {line} is not UTF-8 text.", line=line))
        except InputError as error:
            reason = error.message
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error)
        raise InputError(tr("Cannot open “{name}”. {reason}", name=path.name, reason=reason))


def shipped_files(folder: str, suffix: str) -> dict[str, Values]:
    """The files in a folder of `resources`, in order, by their names less the leading number."""
    files = [file for file in (RESOURCES / folder).iterdir() if file.name.endswith(suffix)]
    return {
        file.name.removesuffix(suffix).partition("-")[2]: tomllib.loads(file.read_text("utf-8"))
        for file in sorted(files, key=lambda file: int(file.name.partition("-")[0]))
    }


def toml_pieces(table: Values, prefix: str = "") -> Iterator[str]:
    """TOML laid out for people. tomli-w spells keys and values, but gives each number a line."""
    for name, value in table.items():
        if not _is_section(value):
            yield f"{_key(name)} = {_inline(value)}\n"
    for name, value in table.items():
        if _is_section(value):
            key, listed = prefix + _key(name), isinstance(value, list)
            for section in value if listed else [value]:
                yield f"\n[[{key}]]\n" if listed else f"\n[{key}]\n"
                yield from toml_pieces(section, f"{key}.")


def _is_section(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, Mapping) or (isinstance(value, Mapping) and bool(value))


def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, PackedColumn):
        return f"'{value}'"  # Literal strings are read many times faster than quoted ones.
    if isinstance(value, float):
        return repr(value)
    if isinstance(value, Mapping):
        return "{}"
    if not isinstance(value, list):
        return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
    items = [_inline(item) for item in value]
    if len(items) <= NUMBERS_A_LINE:
        return f"[{', '.join(items)}]"
    lines = (
        items[first : first + NUMBERS_A_LINE] for first in range(0, len(items), NUMBERS_A_LINE)
    )
    return "[\n" + "".join(f"    {', '.join(line)},\n" for line in lines) + "]"
