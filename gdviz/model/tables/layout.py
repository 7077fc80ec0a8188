"""Where the table is among a file's rows: below any titles, a header and units."""

import re
from collections import Counter
from dataclasses import dataclass

from gdviz.model.messages import InputError, tr
from gdviz.model.tables.cells import Row, is_number, is_word
from gdviz.model.tables.options import ReadOptions, require_size
from gdviz.model.tables.totals import starts_with_total

_RULE = re.compile(r"(?=.*?(?:---|===|___))[-=_:+ ]*|```\w*")
_COMMENT = re.compile(r"(?:#(?! of |[A-Z/0]+[!?]|N/A)#*|//|%)\s*")  # not "# of rooms" or #REF!
_YEAR = re.compile(r"(?:19|20)\d\d")
_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|단위|[-%$€£₩℃]|°[CF]?|deg ?[CF]?|"
    r"(?:[kcmµμnM]?(?:m|g|s|l|L|N|J|W|V|A|K|Pa|Hz|mol)|h|hrs?|min|sec|yrs?|years|days|hours|"
    r"points|pts|lbs?|ft|in|mph|USD|EUR|KRW|원|명|점|개|초|분)[²³23]?(?:/\w+)?"
)


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    width: int
    first_line: int  # of the data
    skipped: list[Row]


def is_filler(cells: list[str]) -> bool:
    """Whether a row is blank, a ruled line or a comment."""
    first = next(filter(None, cells), "")
    if not first or _RULE.fullmatch(first):
        return not any(map(is_number, cells))
    marker = _COMMENT.match(first)
    # Beside numbers, "#3" and "% of income" are cells of a row.
    return bool(marker and (marker[0] in (first, "# ") or not any(map(is_number, cells))))


def find_layout(rows: list[Row], options: ReadOptions, aligned: bool) -> Layout:
    """The layout of a table that starts with `rows`. Aligned tables have no empty cells."""
    require_size(columns=max((len(row.cells) for row in rows), default=0))
    rows = [row for row in rows if row.line >= (options.first_row or 1) and any(row.cells)]
    content = [row for row in rows if not is_filler(row.cells)]
    patterns = [{at for at, cell in enumerate(row.cells) if is_number(cell)} for row in content]
    data = [row for row, pattern in zip(content, patterns, strict=True) if pattern]
    if not data:
        raise InputError(tr("There are no rows of numbers in this table."))
    counts = Counter(at for pattern in patterns for at in pattern)
    numeric = {at for at, count in counts.items() if 2 * count > max(counts.values())}
    width = Counter(_extent(row.cells) for row in reversed(data)).most_common(1)[0][0]
    whole = (
        row
        for row, pattern in zip(content, patterns, strict=True)
        if numeric <= pattern and _extent(row.cells) >= width
    )
    first_whole = next(whole, data[0])

    top = [row for row in rows if row.line <= first_whole.line]
    if options.header is False:
        headers = []
    elif options.header and options.first_row:
        headers = rows[:1]
    else:
        headers = _header_rows(top, numeric, width if aligned else None)
        if not headers and (options.header or _names_are_numbers(data)):
            headers = data[:1]
    if not headers:
        start = content[0] if options.first_row else data[0]
        width = Counter(len(row.cells) for row in data).most_common(1)[0][0]
        return Layout(None, width, start.line, [row for row in top if row.line < start.line])

    names, end = _uncommented(headers[0].cells, aligned), headers[-1].line
    body = [row.cells for row in content if row.line > end]
    if len(names) == width - 1 and _has_row_names(body):
        names = ["", *names]
    if starts_with_total(body):
        end = content[-len(body)].line
    skipped = [row for row in rows if row.line <= end and row is not headers[0]]
    return Layout(names, len(names), end + 1, skipped)


def _extent(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _uncommented(cells: list[str], aligned: bool) -> list[str]:
    """NumPy writes its header as a comment. A lone # before a separator names a column."""
    if not (marker := _COMMENT.match(cells[0])) or cells[0].startswith("%"):
        return cells
    if rest := cells[0][marker.end() :]:
        return [rest, *cells[1:]]
    return cells[1:] if aligned else cells


def _header_rows(top: list[Row], numeric: set[int], aligned_width: int | None) -> list[Row]:
    """The row that names the columns, followed by any rows of units."""

    def names_columns(row: Row) -> bool:
        cells = _uncommented(row.cells, aligned_width is not None)
        if aligned_width and not 0 <= aligned_width - len(cells) <= (not is_filler(row.cells)):
            return False
        above = [cell for at, cell in enumerate(cells) if at in numeric and cell]
        words = [cell for cell in above if is_word(cell) and not _RULE.fullmatch(cell)]
        if not words or any(is_number(cell) and not _is_name(cell) for cell in above):
            return False
        is_title = _filled(row) == 1 and len(numeric) > 1 and bool(cells[0])
        return not is_title

    def is_units(row: Row) -> bool:
        cells = [cell for cell in row.cells if cell]
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)

    found = [row for row in top if names_columns(row)]
    # A word among years is a name only if there is no plainer header.
    found = [row for row in found if not any(map(_YEAR.fullmatch, row.cells))] or found
    found = [row for row in found if not is_filler(row.cells) or row.cells[0] == "#"] or found
    if len(found) > 1:
        upper, lower = found[-2:]
        adjacent = lower.line == upper.line + 1
        if adjacent and _filled(upper) >= _filled(lower) and is_units(lower):
            return [upper, lower]
        if len(set(filter(is_word, upper.cells))) > len(set(filter(is_word, lower.cells))):
            return [upper]
    return found[-1:]


def _is_name(cell: str) -> bool:
    """Whether a cell that could be a number could as well be a name: 2020, 2차."""
    return bool(_YEAR.fullmatch(cell) or re.fullmatch(r"\d+[^\W\d]+", cell))


def _names_are_numbers(data: list[Row]) -> bool:
    """Whether the first row is years above other figures, or the ",0,1" that pandas writes."""
    first, *rest = (row.cells for row in data)
    if first == ["", *map(str, range(len(first) - 1))] and len(first) > 2:
        return True
    numbers = [cell for cell in first if is_number(cell)]
    in_order = len(numbers) > 1 and numbers == sorted(set(numbers))
    below = [cell for cells in rest for cell in cells]
    # With no word beside them, 1990 and 2000 are data if other figures have four digits too.
    alike_below = any(map(_is_name, below)) or (
        numbers == first and any(re.fullmatch(r"\d{4}(?:[.,]\d+)?", cell) for cell in below)
    )
    return in_order and all(map(_is_name, numbers)) and not alike_below


def _has_row_names(body: list[list[str]]) -> bool:
    """R leaves the column of row names out of its header, as pandas does when it prints."""
    names = [cells[0] for cells in body]
    counting = any(names == [str(at + first) for at in range(len(names))] for first in (0, 1))
    return counting or (all(map(is_word, names)) and len(set(names)) == len(names))
