"""Matrices and vectors as people type or paste them."""

import csv
import re
import unicodedata

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.messages import InputError, joined, tr
from gdviz.model.typed_numbers import read_number

MOST_ROWS, MOST_COLUMNS = 200, 50
MOST_CHARACTERS = 500_000
LONGEST_NUMBER = 100

Cells = list[list[str]]

_PLAIN = str.maketrans("−–⁄{}()", "--/[][]", "\ufeff\u200b$")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac ?(?:\{([^{}]*)\}|(\d)) ?(?:\{([^{}]*)\}|(\d))")
_LATEX_OPENING = re.compile(r"\\begin\{(?:[a-zA-Z]*matrix\*?\}|array\} ?\{[lcr| ]*\})")
_LATEX_CLOSING = re.compile(r"\\end\{[a-zA-Z*]*\}")
_LATEX_LAYOUT = re.compile(r"\\(?:left|right) ?[][().]|\\hline|\\[][(),;:! ]")
_COMMENT = re.compile(r"(?m)(?:(?<!\S)#(?![A-Z/0]+[!?/])|^ *(?:%|```)|(?<!\S)% ?[^\W\d]).*")
_NAME = re.compile(r"^[^\W\d][\w.]* ?= ?")
_CALL = re.compile(r"^(?:\w+\.)?(?:array|asarray|[mM]atrix|tensor) ?(?=\[)")
_KEYWORD = re.compile(r",\s?\s?(?:dtype|shape) ?= ?(?:\[[\d, ]*\]|[\w.'\"]+)")
_TRANSPOSE = re.compile(r"(?<=\])(?:\.?'|\.T|ᵀ|\^(?:T|\\top|\[(?:T|\\top)\]))$")
_COMMON_FACTOR = re.compile(r"^(1\.0+e[-+]\d+) \*(?=\s)")
_INNERMOST = re.compile(r"\[([^][]*)\]")
# Thousands marks are beyond doubt where the other sign marks the decimals.
_GROUPED = re.compile(r"[-+]?\d{1,3}([,.])\d{3}(?:\1\d{3})*(?!\1)[,.]\d*")
_DECIMAL_COMMA = re.compile(r",\d++(?![.,])")
_NUMBER = re.compile(r"[-+]? ?[0-9.,]+(?:[eE][-+]?[0-9]+)?(?: ?/ ?[-+]?[0-9.,]+)?")


def read_matrix(text: str) -> Floats:
    """Rows as one writes them, in NumPy, MATLAB or LaTeX style, or from a spreadsheet."""
    matrix = _read(text, "A", vector=False)
    check_size("A", *matrix.shape)
    return matrix


def read_vector(text: str, name: str = "b") -> Floats:
    matrix = _read(text, name, vector=True)
    if min(matrix.shape) > 1:
        raise InputError(tr("{name} must be one row or one column of numbers.", name=name))
    return matrix.ravel()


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
    text = _bare(text)
    if text.count(";") + text.count("\n") > 2 * MOST_ROWS * MOST_COLUMNS:
        raise _too_large(name)
    text, transposed = _TRANSPOSE.subn("", text)
    # MATLAB prints a factor common to all the entries above them.
    factor = _COMMON_FACTOR.match(text)
    text = text[factor.end() :] if factor else text
    if "..." in text:
        raise InputError(tr("“...” stands for entries left out of {name}. Paste all.", name=name))
    cells = _bracketed(text, name, vector) if re.search(r"[][]", text) else _unbracketed(text, name)
    matrix = _numbers(cells, name)
    if factor:
        with np.errstate(over="ignore"):
            matrix *= read_number(factor[1])
    if not np.isfinite(matrix).all():
        raise InputError(tr("{name} has an entry too large to compute with.", name=name))
    return matrix.T if transposed else matrix


def _bare(text: str) -> str:
    """The entries, separators and square brackets, without what a language wraps them in."""
    text = re.sub(r"[^\x00-\x7f]", _plain_character, "\n".join(text.splitlines()))
    text = _COMMENT.sub("", re.sub(" +", " ", text))
    if "\\begin" in text or "&" in text:
        text = re.sub(r"\\\\(?:\[\d+\w\w\])?", ";", " ".join(text.split()))
        text = _LATEX_CLOSING.sub("]", _LATEX_OPENING.sub("[", _LATEX_LAYOUT.sub(" ", text)))
        text = re.sub(r"(?<=[-+]) ", "", text).replace("&", ",")
        text = text if "[" in text else f"[{text}]"
    text = _LATEX_FRACTION.sub(lambda parts: "/".join(filter(None, parts.groups())), text)
    text = re.sub(r"(?<=[\d,;]) ?\.\.\. ?\n(?! ?\[)", " ", text.translate(_PLAIN))
    text = re.sub(r"\n[ \n]+", "\n", text).strip(" \n")
    text = _CALL.sub("", _NAME.sub("", text).lstrip(" \n"))
    return _KEYWORD.sub("", text).rstrip(" \n;") if "[" in text else text


def _plain_character(found: re.Match[str]) -> str:
    """A wide digit or a lone ½ in ASCII. Flattening 10² or 1½ would make another number of it."""
    character, before = found[0], found.string[found.start() - 1 : found.start()]
    plain = unicodedata.normalize("NFKC", character)
    kind = unicodedata.decomposition(character).partition(" ")[0]
    changes = kind in ("<super>", "<sub>") or (kind == "<fraction>" and before.isdigit())
    return character if changes else plain


def _bracketed(text: str, name: str, vector: bool) -> Cells:
    groups, outside = _INNERMOST.findall(text), _INNERMOST.sub("\0", text)
    if stray := re.search(r"[^][\0\s,;][^][\0\s,;]*", outside):
        raise InputError(
            tr("“{text}” is outside the rows of {name}.", text=stray[0][:40], name=name)
        )
    if not re.fullmatch(r"\[*\0+\]*", re.sub(r"[\s,;]", "", outside)) or (
        text.count("[") != text.count("]")
    ):
        raise InputError(tr("The brackets of {name} do not pair up into rows.", name=name))
    # NumPy wraps a long row over several lines; MATLAB starts a new row with each.
    wraps = len(groups) > 1 or vector or re.match(r"\[\s*\[\s*\[|\[\s*\[(?=[^;]*$)", text)
    rows = [row for group in groups for row in re.split(";" if wraps else r"[;\n]", group)]
    return [_split(row) for row in rows if row.strip()]


def _unbracketed(text: str, name: str) -> Cells:
    lines = [line for line in text.split("\n") if line.strip(' \t,;"')]
    if len(lines) > 1 and any(";" in line.rstrip("; ") for line in lines):
        return _delimited(lines, ";", name)
    if re.search(r"[^\s,;]\t|\t\t", text) and ";" not in text:
        return _delimited(lines, "\t", name)
    rows = [row for line in lines for row in line.split(";") if row.strip()]
    if not any(re.search(r"[\d.]\s+[-+.\d]", row) for row in rows) and "," in text:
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
    row = re.sub(" ?/ ?", "/", " ".join(row.split()))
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
    if not cell:
        problem: str = tr("The entry is missing.")
    elif len(cell) > LONGEST_NUMBER or not _NUMBER.fullmatch(cell):
        problem = tr("“{text}” is not a number.", text=cell[:40])
    else:
        try:
            if grouped := _GROUPED.fullmatch(cell):
                return read_number(cell.replace(grouped[1], "").replace(",", "."))
            return read_number(cell, doubted=doubted)
        except InputError as error:
            problem = error.message
    place = tr("{name}, row {row}, column {column}:", name=name, row=row, column=column)
    raise InputError(joined([place, problem]))
