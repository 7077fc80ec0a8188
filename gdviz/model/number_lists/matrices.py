"""Matrices and vectors as people type or paste them."""

import csv
import re

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.number_lists.entries import read_entry
from gdviz.model.number_lists.notation import BUILDERS, LISTS, as_typed, bare

MOST_ROWS, MOST_COLUMNS = 200, 50
MOST_CHARACTERS = 500_000

Cells = list[list[str]]

_CALL = re.compile(rf"(?:\w+\.)?({'|'.join(LISTS + BUILDERS)}) ?\[(.*)\]", re.DOTALL)
_R_MATRIX = re.compile(r"(?:data ?= ?)?c\[([^][]*)\],(.*)", re.DOTALL)
_TRANSPOSE = re.compile(r"(?<=\])(?:\.?'|\.T|ᵀ| ?\^\W?(?:T|\\top)\W?)$")
# A number that multiplies a whole matrix: 2*[…], […]/3, or the factor that MATLAB prints above.
_FACTOR_BEFORE = re.compile(
    r"^(1\.0+e[-+]\d+) \*(?=\s)|^([^][\s,;]{1,100}) ?\* ?(?=[\w.]*\[)|^(-?\\[^][\s,;*]+) ?(?=\[)"
)
_FACTOR_AFTER = re.compile(r"(?<=\]) ?([*/]) ?([^][\s,;]{1,100})$")
_INNERMOST = re.compile(r"\[([^][]*)\]")
_DECIMAL_COMMA = re.compile(r",\d++(?![.,])")


def read_matrix(text: str) -> Floats:
    """Rows as one writes them, in NumPy, MATLAB, R or LaTeX style, or from a spreadsheet."""
    matrix = _read(text, "A", vector=False)
    check_size("A", *matrix.shape)
    return matrix


def read_vector(text: str, name: str = "b") -> Floats:
    matrix = _read(text, name, vector=True)
    if min(matrix.shape) > 1:
        raise InputError(tr("{name} must be one row or one column of numbers.", name=name))
    return matrix.ravel()


def read_numbers(text: str) -> tuple[float, ...]:
    """A list, such as a point, in any form that a vector may have."""
    return tuple(read_vector(text, tr("The list")).tolist())


def written(array: Floats) -> str:
    """Text that reads back as exactly these numbers."""
    rows = np.atleast_2d(array).tolist()
    return "\n".join(" ".join(repr(entry).removesuffix(".0") for entry in row) for row in rows)


def check_size(name: str, rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise _too_large(name)


def _too_large(name: str) -> InputError:
    return InputError(
        tr(
            "{name} is too large: the most is {rows} rows and {columns} columns.",
            name=name,
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
        )
    )


def _read(text: str, name: str, vector: bool) -> Floats:
    if len(text) > MOST_CHARACTERS:
        raise _too_large(name)
    text = bare(text)
    if text.count(";") + text.count("\n") > 2 * MOST_ROWS * MOST_COLUMNS:
        raise _too_large(name)
    if "..." in text:
        raise InputError(tr("“...” stands for entries left out of {name}. Paste all.", name=name))
    before, after = _FACTOR_BEFORE.match(text), _FACTOR_AFTER.search(text)
    text = text[before.end() if before else 0 : after.start() if after else None]
    text, transposed = _TRANSPOSE.subn("", text)
    matrix = _matrix(text, name, vector)
    with np.errstate(all="ignore"):
        if before:
            matrix *= read_entry(as_typed(before[before.lastindex or 0]))
        if after:
            matrix *= read_entry(as_typed("1" + after[1] + after[2]))
    if not np.isfinite(matrix).all():
        raise InputError(tr("{name} has an entry too large to compute with.", name=name))
    return matrix.T if transposed else matrix


def _matrix(text: str, name: str, vector: bool) -> Floats:
    """Rows of entries, or a call such as diag[3, 1] that builds them."""
    if not (call := _CALL.fullmatch(text)):
        return _rows(text, name, vector)
    function, inside = call[1], call[2].strip()
    if function == "matrix" and (filled := _R_MATRIX.fullmatch(inside)):
        return _filled(_rows(f"[{filled[1]}]", name, True).ravel(), filled[2], name)
    inside = re.sub(rf"(?<![\w.])(?:\w+\.)?(?:{'|'.join(LISTS)}) ?(?=\[)", "", inside)
    numbers = _rows(f"[{inside}]", name, vector or function in ("c", *BUILDERS))
    if function in LISTS or function == "cbind":
        return numbers.T if function == "cbind" else numbers
    # In R, diag(3) is the identity of that size.
    if function == "diag" and (numbers.size > 1 or "[" in inside):
        if min(numbers.shape) > 1:
            raise InputError(tr("{name} must be one row or one column of numbers.", name="diag(…)"))
        check_size(name, numbers.size, numbers.size)
        return np.diag(numbers.ravel())
    sizes = _sizes(numbers.ravel().tolist(), name)
    if function in ("ones", "zeros"):
        shape = (sizes[0], sizes[-1] if len(sizes) > 1 or not vector else 1)
        return np.full(shape, float(function == "ones"))
    return np.eye(sizes[0], sizes[-1])


def _sizes(numbers: list[float], name: str) -> list[int]:
    if len(numbers) > 2 or any(size < 1 or size % 1 for size in numbers):
        raise InputError(tr("The size of {name} must be one or two whole numbers.", name=name))
    if max(numbers) > MOST_ROWS:
        raise _too_large(name)
    return [int(size) for size in numbers]


def _filled(entries: Floats, arguments: str, name: str) -> Floats:
    """R's matrix(c(…), nrow, ncol, byrow), which fills one column after another unless told."""
    pairs = [part.replace(" ", "").strip().rpartition("=") for part in arguments.split(",")]
    given = {key: value for key, _, value in pairs if key}
    unnamed = (key for key in ("nrow", "ncol", "byrow") if key not in given)
    given |= dict(zip(unnamed, [value for key, _, value in pairs if not key], strict=False))
    by_row = given.pop("byrow", "F") in ("T", "TRUE")
    sizes = {key: _sizes([read_entry(value)], name)[0] for key, value in given.items()}
    try:
        shape = sizes.get("nrow", -1), sizes.get("ncol", -1)
        return entries.reshape(shape, order="C" if by_row else "F")
    except ValueError:
        raise InputError(
            tr("The entries of {name} do not fill its rows and columns.", name=name)
        ) from None


def _rows(text: str, name: str, vector: bool) -> Floats:
    # A list parted by semicolons may have decimal commas.
    if vector and re.fullmatch(r"\[?(?:[-+ ]*[\d.]+(?:,\d+)? ?(?:;|\]?$)){2,}", text):
        return _numbers(_delimited([text.strip("[]")], ";", name), name)
    if re.search(r"[][]", text):
        return _numbers(_bracketed(text, name, vector), name)
    return _numbers(_unbracketed(text, name), name)


def _bracketed(text: str, name: str, vector: bool) -> Cells:
    groups, outside = _INNERMOST.findall(text), _INNERMOST.sub("\0", text)
    if stray := re.search(r"[^][\0\s,;][^][\0\s,;]*", outside):
        raise InputError(
            tr("“{text}” is outside the rows of {name}.", text=as_typed(stray[0][:40]), name=name)
        )
    if not re.fullmatch(r"\[*\0+\]*", re.sub(r"[\s,;]", "", outside)) or (
        text.count("[") != text.count("]")
    ):
        raise InputError(tr("The brackets of {name} do not pair up into rows.", name=name))
    # NumPy wraps a long row over several lines; MATLAB starts a new row with each.
    wraps = len(groups) > 1 or vector or re.match(r"\[\s*\[\s*\[|\[\s*\[(?=[^;]*$)", text)
    rows = [row for group in groups for row in re.split(";" if wraps else r"[;\n]", group)]
    # As in MATLAB, [1 - 2] is one entry and [1 -2] is two.
    return [_split(re.sub(r"(?<=[^\s,]) ([-+]) ", r"\1", row)) for row in rows if row.strip()]


def _unbracketed(text: str, name: str) -> Cells:
    lines = [line for line in text.split("\n") if line.strip(' \t,;"')]
    if len(lines) > 1 and any(";" in line.rstrip("; ") for line in lines):
        return _delimited(lines, ";", name)
    if re.search(r"[^\s,;]\t|\t\t", text) and ";" not in text:
        return _delimited(lines, "\t", name)
    rows = [row for line in lines for row in line.split(";") if row.strip()]
    if not any(re.search(r"[\d.]\s+[-+]?[.\d]", row) for row in rows) and "," in text:
        return _delimited(rows, ",", name)
    if re.search(r"\d,\d", text):
        raise InputError(
            tr(
                "The commas in {name} could part entries or mark decimals. "
                "Part all the entries in one way, and write decimals with a point.",
                name=name,
            )
        )
    return [_split(row) for row in rows]


def _split(row: str) -> list[str]:
    row = re.sub(r" ?([/*^]) ?", r"\1", " ".join(row.split()))
    return re.split(r" ?, ?| ", row.removesuffix(",").strip())


def _delimited(lines: list[str], delimiter: str, name: str) -> Cells:
    """A spreadsheet's cells, less the empty columns at either side."""
    try:
        table = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise _too_large(name) from None
    rows = [[cell.strip() for cell in row] for row in table]
    filled = [column for row in rows for column, cell in enumerate(row) if cell]
    used = slice(min(filled, default=0), max(filled, default=0) + 1)
    return [row[used] for row in rows]


def _numbers(cells: Cells, name: str) -> Floats:
    if not cells:
        raise InputError(tr("{name} has no numbers in it.", name=name))
    if sum(map(len, cells)) > MOST_ROWS * MOST_COLUMNS:
        raise _too_large(name)
    # Beside decimal commas, 1.200 is as doubtful as 1,200 always is.
    doubted = ".," if any(_DECIMAL_COMMA.search(" ".join(line)) for line in cells) else ","
    rows = [
        [_entry(cell, doubted, name, row, column) for column, cell in enumerate(line, 1)]
        for row, line in enumerate(cells, 1)
    ]
    for index, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                tr(
                    "The rows of {name} differ in length: row 1 has {first}, "
                    "but row {row} has {count}.",
                    name=name,
                    first=len(rows[0]),
                    row=index,
                    count=len(row),
                )
            )
    return np.array(rows)


def _entry(cell: str, doubted: str, name: str, row: int, column: int) -> float:
    try:
        return read_entry(as_typed(cell), doubted)
    except InputError as error:
        place = tr("{name}, row {row}, column {column}:", name=name, row=row, column=column)
        raise InputError(joined([place, error.message])) from None
