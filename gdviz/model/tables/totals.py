"""Rows that sum a table up or comment on it, and so are not data."""

import math
import re
from collections import Counter

from gdviz.model.tables.cells import Row, is_number, is_word, quantity

_TOTAL = re.compile(
    r"(?:(?:grand )?totals?|sum|mean|average|avg|median|summe|gesamt|mittelwert|moyenne|"
    r"합 ?계|총 ?계|총합|계|평균|표준편차)(?: ?\(.*\))?[ :.]*",
    re.IGNORECASE,
)
_STATISTIC = re.compile(r"(?:min|max|count|n|sd|std|stdev)[ :.]*", re.IGNORECASE)
_SUBTOTAL = re.compile(r"sub-?total|소 ?계", re.IGNORECASE)


def is_subtotal(cells: list[str]) -> bool:
    return any(map(_SUBTOTAL.fullmatch, cells[:2]))


def starts_with_total(rows: list[list[str]]) -> bool:
    """Official statistics often put the total first."""
    labels = [cells[0] for cells in rows]
    return len(labels) > 2 and bool(_TOTAL.fullmatch(labels[0])) and labels.count(labels[0]) == 1


def _adds_up(rows: list[Row]) -> bool:
    """Whether the last row's numbers are the sums of those above them."""

    def value(row: Row, at: int) -> float:
        cell = row.cells[at] if at < len(row.cells) else ""
        found = quantity(cell, ".") or quantity(cell, ",")
        return found.value if found else 0

    *above, last = rows
    totals = {at: total for at in range(len(last.cells)) if (total := value(last, at))}
    return (
        len(above) > 1
        and bool(totals)
        and all(
            math.isclose(total, sum(value(row, at) for row in above))
            for at, total in totals.items()
        )
    )


def footer_length(rows: list[Row], width: int) -> int:
    """How many of a table's last rows are totals or notes."""
    labels = Counter(next(filter(None, row.cells)) for row in rows)
    has_names = 2 * sum(is_word(row.cells[0]) for row in rows) > len(rows)
    # Max and Min are people too, unless they stand in a block of statistics.
    statistics = sum(bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text)) for text in labels)
    for count, row in enumerate(reversed(rows[1:])):
        label = next(filter(None, row.cells))
        # A label that other rows have too, such as the grade "Average", is a category.
        is_statistic = _STATISTIC.fullmatch(label) and (not has_names or statistics > 2)
        is_summary = (is_statistic or _TOTAL.fullmatch(label)) and labels[label] == 1
        stands_apart = (
            row.line > rows[-count - 2].line + 1
            or bool(re.search(r"^[*※]|\D:", label))
            or (width > 1 and not any(row.cells[1:]) and not has_names)
        )
        is_prose = label.endswith(":") and not has_names
        is_note = (
            stands_apart and is_word(label) and (is_prose or not any(map(is_number, row.cells)))
        )
        is_bare_total = has_names and not row.cells[0] and _adds_up(rows[: len(rows) - count])
        if not (is_summary or is_note or is_bare_total):
            return count
    return max(len(rows) - 1, 0)
