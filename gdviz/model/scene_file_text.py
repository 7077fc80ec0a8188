"""TOML laid out for people. tomli-w spells keys and values, but would give each number a line."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from gdviz.model.scene_file_values import Packed

NUMBERS_A_LINE = 8


def toml_pieces(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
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
    if isinstance(value, Packed):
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
