"""Finds where a table starts among a file's rows, and which row names its columns."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import Row, is_number, is_truth, is_word
from gdviz.model.tables.options import ReadOptions, require_size

_SAMPLE_CELLS = 2_000
_LEAST_SAMPLE_ROWS = 100
_MOST_SAMPLE_ROWS = 10_000
_MOST_GROUP_ROWS = 3
_MOST_ROWS_ACROSS = 4

COMMENT = re.compile(r"(?:#(?! of |[A-Z/0]+[!?]|N/A)#*|//|%)\s*")  # not "# of rooms" or #REF!
_RULE = re.compile(r"(?=.*?(?:---|===|___))[-=_:+ ]*|```\w*")
# What follows a printed table: the count of rows from pandas or SQL, or the prompt of R or Python.
_ENDING = re.compile(r"[(\[]\d+ rows?(?: x \d+ columns)?[)\]]|>+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SENTENCE = re.compile(r"[a-z]{2}[.!]$|\w: |://")
_UNIT = re.compile(
    r"[(\[{].*[)\]}]|units?|단위|[-%$€£₩℃]|°[CF]?|deg ?[CF]?|\w{1,4}/[\w^]{1,4}|pp[mb]|rpm|"
    r"± ?\d.*|[x×]? ?10(?:\^-?\d+|[⁻⁰¹²³⁴-⁹]+).{0,9}|(?:[fiu]|float|int)(?:32|64)|<\w+>|"
    r"(?i:seconds|minutes|degrees|volts|amps|grams|met(?:er|re)s|percent)|"
    r"(?:[kcmµμunhM]?(?:m|g|s|l|L|N|J|W|Wh|V|A|K|Pa|bar|Hz|mol)|h|hrs?|min|sec|yrs?|years|days|"
    r"hours|points|pts|lbs?|ft|in|mph|USD|EUR|KRW|원|명|점|개|초|분)\^?[²³23]?(?:/\w+)?"
)


@dataclass(frozen=True)
class TableLayout:
    """The columns' names, if they have any, and where the data start."""

    header: list[str] | None
    width: int
    first_line: int
    skipped: list[int]  # the lines above the data, other than that of the names
    header_rows: list[list[str]]  # as the file has them, to know them when they are repeated
    starts_with_numbers: bool  # whether the first column holds numbers


def is_filler(cells: list[str], width: int | None = None) -> bool:
    """Whether a row is blank, a ruled line, a count of rows or a comment.

    `width` is the length that a row must have to be data though it starts like a comment.
    """
    first = next(filter(None, cells), "")
    if not first or _RULE.fullmatch(first):
        return not any(map(is_number, cells))
    if first[0] in "([>" and _ENDING.fullmatch(" ".join(filter(None, cells))):
        return True
    if not (marker := COMMENT.match(first)):
        return False
    # Beside numbers, "#3" and "% of income" are cells of a row, if it is as long as the others.
    is_row = any(map(is_number, cells)) and width in (None, len(cells))
    return marker[0] in (first, "# ") or not is_row


def sample_of(rows: Iterable[Row], first_line: int | None) -> list[Row]:
    """The first rows that have cells, enough of them to find a table's layout by."""
    sample: list[Row] = []
    count = size = 0
    for row in rows:
        if row.line >= (first_line or 1) and any(row.cells):
            sample.append(row)
            if not is_filler(row.cells):
                count, size = count + 1, size + len(row.cells)
            is_enough = size > _SAMPLE_CELLS and count > _LEAST_SAMPLE_ROWS
            if is_enough or len(sample) > _MOST_SAMPLE_ROWS:
                break
    return sample


def turned(rows: list[Row], options: ReadOptions) -> list[Row] | None:
    """A sample's columns as rows, if it runs across as in a textbook: “x 1 2 3 4” above “y …”."""
    table = [row.cells[: _extent(row.cells)] for row in rows if not is_filler(row.cells)]
    table = list(itertools.dropwhile(lambda cells: len(cells) == 1, table))  # titles
    if options.header is not None or not 2 <= len(table) <= _MOST_ROWS_ACROSS:
        return None
    names, *numbers = itertools.zip_longest(*table, fillvalue="")
    if len(numbers) < len(table) + 2 or not all(map(is_word, names)):
        return None
    # Years above several rows are the names of columns.
    is_header = len(table) > 2 and all(map(_is_name, table[0][1:]))
    if is_header or any(is_word(cell) for cells in numbers for cell in cells):
        return None
    return [Row(line, list(cells)) for line, cells in enumerate([names, *numbers], 1)]


def find_layout(
    rows: list[Row], options: ReadOptions, aligned: bool = False, like_r: bool = False
) -> TableLayout:
    """The layout of a table that starts with the sample `rows`.

    `aligned` says that spaces part the columns, so that there are no empty cells. `like_r` says
    that the text is quoted or indented as R and pandas write a table with row labels.
    """
    require_size(columns=max((len(row.cells) for row in rows), default=0))
    rows = _with_truths_as_numbers(rows)
    content = [row for row in rows if not is_filler(row.cells)]
    patterns = [{at for at, cell in enumerate(row.cells) if is_number(cell)} for row in content]
    data = [row for row, pattern in zip(content, patterns, strict=True) if pattern]
    if not data:
        raise InputError(tr("There are no rows of numbers in this table."))
    counts = Counter(at for pattern in patterns for at in pattern)
    numeric = {at for at, count in counts.items() if 2 * count > max(counts.values())}
    width = Counter(_extent(row.cells) for row in reversed(data)).most_common(1)[0][0]
    whole = [
        row
        for row, pattern in zip(content, patterns, strict=True)
        if numeric <= pattern and _extent(row.cells) >= width
    ] or data

    finder = _HeaderFinder(numeric, width if aligned else None)
    if options.header is False:
        headers = []
    elif options.header and options.first_row:
        headers = rows[:1]
    else:
        headers = finder.header_rows(rows, whole)
        if not headers and (options.header or _names_are_numbers(data)):
            headers = data[:1]
    if not headers:
        start = (content[0] if options.first_row else data[0]).line
        width = Counter(len(row.cells) for row in data).most_common(1)[0][0]
        skipped = [row.line for row in rows if row.line < start]
        return TableLayout(None, width, start, skipped, [], 0 in numeric)

    names, end = _uncommented(headers[0].cells, aligned), max(row.line for row in headers)
    for other in (row.cells for row in headers[1:] if len(row.cells) == len(names)):
        # A name that is merged over two rows stands in only one of them.
        names = [a or ("" if _UNIT.fullmatch(b) else b) for a, b in zip(names, other, strict=True)]
    body = [row for row in content if row.line > end and len(row.cells) > 1]
    if len(names) == width - 1 and _has_row_labels(body, like_r):
        names = ["", *names]
    skipped = [row.line for row in rows if row.line <= end and row is not headers[0]]
    return TableLayout(
        names, len(names), end + 1, skipped, [row.cells for row in headers], 0 in numeric
    )


def _with_truths_as_numbers(rows: list[Row]) -> list[Row]:
    """The rows with a number for each TRUE and FALSE in a column of them. A lone one is a name."""
    counts = Counter(at for row in rows for at, cell in enumerate(row.cells) if is_truth(cell))
    columns = {at for at, count in counts.items() if count > max(1, len(rows) / 4)}
    return [
        Row(line, ["1" if at in columns and is_truth(x) else x for at, x in enumerate(cells)])
        for line, cells in rows
    ]


@dataclass(frozen=True)
class _HeaderFinder:
    numeric: set[int]  # the positions of the columns that hold numbers
    aligned_width: int | None

    def header_rows(self, rows: list[Row], whole: list[Row]) -> list[Row]:
        """The row of names, and then the header's other rows. `whole` rows have every number."""
        top = [row for row in rows if row.line <= whole[0].line]
        found = [row for row in top if self._names_columns(row) and not _is_comment(row)]
        # A word among years is a name only if there is no plainer header.
        found = [row for row in found if not any(map(_YEAR.fullmatch, row.cells))] or found
        if not found and (line := self._names_below_numbers(rows, whole)):
            return self.header_rows(rows, [row for row in whole if row.line > line])
        found = found or self._in_comments(top)
        block = found[-1:]
        for row in reversed(found[:-1]):
            # Polars rules a line between its names and their types.
            if row.line + 1 + _is_units(block[0], [row]) >= block[0].line:
                block.insert(0, row)
        if not block:
            return []
        # The names are the row above any units that tells the most columns apart, or of equals
        # the lowest.
        candidates = list(
            itertools.takewhile(lambda row: not _is_units(row, block[: block.index(row)]), block)
        )
        names = max(reversed(candidates), key=_merit_as_names)
        below = [row for row in top if names.line < row.line < whole[0].line]
        end = max((row.line for row in below if self._continues(row, names)), default=0)
        # Below a header of several rows, pandas puts the name of the row labels on its own.
        if len(below) > 1 and below[-2] in block and _extent(below[-1].cells) == 1:
            end = below[-1].line
        above = [row for row in block if row.line == names.line - 1 and _filled(row) > 1]
        return [names, *(row for row in below if row.line <= end), *above]

    def _names_columns(self, row: Row) -> bool:
        cells, width = _uncommented(row.cells, bool(self.aligned_width)), self.aligned_width
        if width and not 0 <= width - len(cells) <= (not is_filler(row.cells)):
            return False
        above = [cell for at, cell in enumerate(cells) if at in self.numeric and cell]
        words = [cell for cell in above if is_word(cell) and not _RULE.fullmatch(cell)]
        if not words or any(is_number(cell) and not _is_name(cell) for cell in above):
            return False
        is_title = _filled(row) == 1 and len(self.numeric) > 1 and bool(cells[0])
        return not is_title

    def _continues(self, row: Row, names: Row) -> bool:
        """Whether a row below the names is more of the header, and not data that are words."""
        figures = [cell for at, cell in enumerate(row.cells) if at in self.numeric]
        if any(map(is_number, figures)) or not any(map(is_word, figures)):
            return False
        labels = {cell for at, cell in enumerate(row.cells) if at not in self.numeric}
        has_no_label = labels <= {"", *names.cells}
        return has_no_label or _is_units(row, [names]) or self._tells_apart(row)

    def _tells_apart(self, row: Row) -> bool:
        words = {cell for at, cell in enumerate(row.cells) if at in self.numeric and is_word(cell)}
        return len(words) == len(self.numeric) > 1

    def _names_below_numbers(self, rows: list[Row], whole: list[Row]) -> int | None:
        """The line of the names, if the header's upper rows are numbers, such as years."""
        for upper in whole[:_MOST_GROUP_ROWS]:
            lower = next((row for row in rows if row.line == upper.line + 1), None)
            if lower and self._names_columns(lower) and not is_filler(lower.cells):
                shares_label = 0 not in self.numeric and lower.cells[0] in ("", upper.cells[0])
                if lower.line < whole[-1].line and (shares_label or self._tells_apart(lower)):
                    return lower.line
        return None

    def _in_comments(self, top: list[Row]) -> list[Row]:
        """The last comment, and its units, if it has a word for each column and is no sentence."""
        comments = [row for row in top if _is_comment(row) and re.search(r"\w", "".join(row.cells))]
        last = (
            comments[-2:]
            if comments and _is_units(comments[-1], comments[-2:-1])
            else comments[-1:]
        )
        return [
            row
            for row in last
            if self._names_columns(row) and not _SENTENCE.search(" ".join(row.cells))
        ]


def _merit_as_names(row: Row) -> tuple[int, bool]:
    """How many columns a row tells apart, and whether it is brief, unlike a survey's questions."""
    words = set(filter(is_word, row.cells))
    return len(words), not any(word.endswith("?") or word.count(" ") > 4 for word in words)


def _is_comment(row: Row) -> bool:
    return is_filler(row.cells) and bool(COMMENT.match(row.cells[0]))


def _is_units(row: Row, above: list[Row]) -> bool:
    """Whether most of a row's cells are units, below a row that could hold the names."""
    cells = [cell for cell in row.cells if cell and cell != "#"]
    mostly = 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)
    return mostly and any(_filled(upper) >= _filled(row) for upper in above)


def _extent(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _uncommented(cells: list[str], aligned: bool) -> list[str]:
    """NumPy writes its header as a comment. A lone # before a separator names a column."""
    if not (marker := COMMENT.match(cells[0])) or (cells[0].startswith("%") and not aligned):
        return cells
    if rest := cells[0][marker.end() :]:
        return cells if cells[0].startswith("%") else [rest, *cells[1:]]
    return [cell.rstrip(",") for cell in cells[1:]] if aligned else cells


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


def _has_row_labels(body: list[Row], like_r: bool) -> bool:
    """R leaves the column of row labels out of its header, as pandas does when it prints."""
    labels = [row.cells[0] for row in body]
    counting = any(labels == [str(at + first) for at in range(len(labels))] for first in (0, 1))
    # R calls a second copy of row 3 "3.1".
    could_be = all(is_word(x) or (like_r and re.fullmatch(r"\d+(\.\d)?", x)) for x in labels)
    return counting or (could_be and len(set(labels)) == len(labels))
