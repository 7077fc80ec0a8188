"""Finds the rows that sum up other rows or comment on them, and so are not data.

Arithmetic decides. A word such as Total only says which rows to check, and how strictly.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.tables.cells import Row, is_number, is_truth, is_word, leading_figure
from gdviz.model.tables.column import ParsedColumn
from gdviz.model.tables.packed import Mask
from gdviz.model.tables.statistics import (
    could_be_chance,
    is_a_statistic,
    is_close,
    is_off_trend,
    stands_out,
)

FOOT_ROWS = 30  # how far up from the end summaries and notes are looked for
_LEAST_ROWS = 4  # that a row with any label can sum up
_RECENT_ROWS = 1_000  # whose labels show what an ordinary one is like
_MOST_COMPARED = 20  # columns, pair by pair
_MOST_GROUPS = 60  # that a subtotal can span

_SUMS = r"(?:grand |sub[- ]?)?totals?|sum|\w*summe|gesamt\w*|ergebnis|요약|[합총소] ?계|총합|계"
_MEANS = r"mean|average|avg|median|mittelwert|moyenne|평균"
_HAS_WORD = re.compile(rf"(?<![^\W_])(?:{_SUMS}|{_MEANS})(?![^\W_])|[합총소]계|평균", re.IGNORECASE)
_HAS_MEAN = re.compile(_MEANS, re.IGNORECASE)
_IS_WORD = re.compile(rf"(?:{_SUMS}|{_MEANS})(?: ?\(.*\))?[ :.]*", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_IS_SUBTOTAL = re.compile(r"sub[- ]?total|소 ?계", re.IGNORECASE)
# Max and Min are people too, so among names these need the arithmetic.
_IS_STATISTIC = re.compile(r"(?:min|max|count|n|sd|std|stdev|표준편차)[ :.]*", re.IGNORECASE)


class Summaries:
    """`skipped` marks the rows that are not data. `foot` is the last rows as the file has them."""

    def __init__(self, columns: Sequence[ParsedColumn], foot: Sequence[Row]) -> None:
        self._columns, self._count = columns, len(columns[0].values)
        # The upper half shows which columns hold numbers, whatever labels stand at the foot.
        top = slice((self._count + 1) // 2)
        self._numeric = [at for at, each in enumerate(columns) if _has_numbers(each, top)]
        self._values = [columns[at].values for at in self._numeric]
        self._has_names = 0 not in self._numeric and not columns[0].is_blank
        self._foot = dict(zip(range(self._count - len(foot), self._count), foot, strict=True))
        self._foot_labels = {
            row: [cell for at, cell in enumerate(cells) if self._is_label(at, cell)]
            for row, (_, cells) in self._foot.items()
        }
        self.skipped: Mask = np.zeros(self._count, bool)
        if self._values:
            # Sums of huge numbers may overflow, and then match nothing.
            with np.errstate(all="ignore"):
                self._skip_headings()
                self._skip_subtotals()
                self._skip_foot()
                self._skip_leading_total()

    def unlabelled_total(self) -> int | None:
        """The last row, if it has no label but is the sum of those above it. It counts as data."""
        last = int(np.flatnonzero(~self.skipped)[-1])
        least = 2 if self._has_names else _LEAST_ROWS
        if last not in self._foot or self._labels(last) or last < least or not self._values:
            return None
        with np.errstate(all="ignore"):
            return last if self._is_sum(last, slice(last)) else None

    def _skip_headings(self) -> None:
        """Rows such as “Trial 2”, alone in a first column of numbers, above more rows of them."""
        first, *others = self._columns
        if self._has_names or not others or not any(first.words):
            return
        rows = np.flatnonzero(first.cells.where(first.words)[: 1 - _LEAST_ROWS])
        for cells in (column.cells for column in others if len(rows)):
            rows = rows[np.array([not cell for cell in cells.at(rows)], bool)]
        below = rows[:, None] + np.arange(1, _LEAST_ROWS)
        self.skipped[rows[np.isfinite(first.values[below]).all(axis=1)]] = True

    def _skip_subtotals(self) -> None:
        """Rows with a known word that are the sums, or the means, of the rows next to them."""
        labels: dict[int, str] = {}
        for cells in (column.cells for column in self._columns):
            if any(known := [bool(_HAS_WORD.search(cell)) for cell in cells.examples]):
                found = np.flatnonzero(cells.where(known))
                labels |= zip(found.tolist(), cells.at(found), strict=True)
        if not labels:
            return
        rows = np.array(sorted(labels))
        names = [labels[row] for row in rows.tolist()]
        sums, means = _summing_neighbours(self._values, rows)
        means &= [bool(_HAS_MEAN.search(name)) for name in names]
        # One row midway between its neighbours is no sign that the table has group means.
        matched = sums | (means & (means.sum() > 1))
        for at in np.flatnonzero(~matched)[:_MOST_GROUPS]:
            matched[at] = self._sums_last_few(rows[at])
        # A label that mostly stands beside other figures, such as "total knee", is a category.
        uses, hits = Counter(names), Counter(np.array(names, object)[matched])
        self.skipped[rows] |= [
            (match and 2 * hits[name] > uses[name]) or bool(_IS_SUBTOTAL.fullmatch(name))
            for name, match in zip(names, matched, strict=True)
        ]

    def _sums_last_few(self, row: int) -> bool:
        """Whether a row has the sums of some rows just above it, with no subtotal before those."""
        block = np.array([values[max(row - _RECENT_ROWS, 0) : row + 1] for values in self._values])
        block = block[~np.isnan(block[:, -1])]
        sums = np.nancumsum(block[:, -2::-1], axis=1)[:, 1:]
        return bool(
            np.count_nonzero(block[:, -1]) > 1 and is_close(block[:, -1:], sums).all(axis=0).any()
        )

    def _skip_foot(self) -> None:
        """The longest run of last rows that are notes, or labelled and mostly summaries."""
        first = self._count - len(self._foot)
        recent = np.arange(max(first - _RECENT_ROWS, 0), first)
        seen = {
            series_of(cells.examples[shape])
            for cells in (column.cells for column in self._columns)
            for shape in np.unique(cells.shapes[recent]).tolist()
        }
        series = {row: set(map(series_of, self._labels(row))) for row in self._foot}
        notes = {row for row in self._foot if self._is_note(row)}
        for start, (_, cells) in self._foot.items():
            block = [row for row in range(start, self._count) if row not in notes]
            block = [row for row in block if not self.skipped[row]]
            labelled = all(not seen >= series[row] for row in block)
            if start and labelled and self._are_summaries(block, start):
                self.skipped[start:] = True
                return
            if not self.skipped[start]:
                seen.update(map(series_of, cells))

    def _are_summaries(self, block: list[int], start: int) -> bool:
        """Whether these labelled rows sum up the rows before `start`."""
        if not block or (self._follows_gap(start) and all(map(self._has_stray_word, block))):
            return True
        starts_well = self._checks_out(block[0], start)
        if not (starts_well or self._is_named_so(block[0], start, self.skipped[start - 1])):
            return False
        is_sure = starts_well and not self._looks_like_data(block[0], start)
        rest = [
            self._is_named_so(row, start, True) or self._checks_out(row, start, is_sure)
            for row in block[1:]
        ]
        # A statistic that is not checked, such as the skewness, goes with those that are. Rows
        # below a mere total may have been added later.
        is_block = is_sure and (any(rest) or not self._is_sum(block[0], slice(start)))
        return all(rest) or (is_block and 2 * (1 + sum(rest)) >= len(block))

    def _has_stray_word(self, row: int) -> bool:
        """Whether a row has its label in a first column of numbers, as “slope, 4.03” may."""
        first = self._columns[0]
        return not self._has_names and first.words[first.cells.shapes[row]]

    def _looks_like_data(self, row: int, end: int) -> bool:
        """Whether neither a row's label nor its figures set it apart from the rows before `end`."""
        is_known = any(_HAS_WORD.search(x) or _IS_STATISTIC.fullmatch(x) for x in self._labels(row))
        return not (is_known or any(map(stands_out, *self._figures(row, slice(end)))))

    def _is_named_so(self, row: int, end: int, is_sure: bool = False) -> bool:
        """Whether a row's label is just a word such as Total, which may sum up a longer table.

        Average can be a grade, so among names it counts only if `is_sure`: below a summary.
        """
        labels = self._labels(row)
        if not self._has_names:
            return any(_IS_WORD.fullmatch(x) or _IS_STATISTIC.fullmatch(x) for x in labels)
        if not any(map(_IS_WORD.fullmatch, labels)):
            return False
        if any(map(_HAS_MEAN.search, labels)):
            return is_sure
        return self._could_be_total(row, slice(end))

    def _could_be_total(self, row: int, rows: slice) -> bool:
        """Whether a row is too large to be one of `rows`, unlike that of a firm called Total."""
        own, data = self._figures(row, rows)
        return not own or not all(
            len(values) and values.min() >= 0 and 2 * figure <= values.max() + values.sum()
            for figure, values in zip(own, data, strict=True)
        )

    def _checks_out(self, row: int, end: int, is_sure: bool = False) -> bool:
        """Whether a row's numbers are one statistic of the rows before `end`.

        `is_sure` says that it stands below a summary, so that it is unlikely to be data.
        """
        labels, (own, above) = self._labels(row), self._figures(row, slice(end))
        fewest = min(map(len, above), default=0)
        if fewest < 2:
            return self._sums_up_in_words(row, end)
        if any(map(_HAS_WORD.search, labels)):
            is_mean = any(map(_HAS_MEAN.search, labels))
            for statistic in (np.mean, np.median) if is_mean else (np.sum,):
                if is_close(np.array(own), np.array([statistic(each) for each in above])).all():
                    return True
        # Among small whole numbers, some ordinary row is often the rounded mean.
        rounded = is_sure or any(map(stands_out, own, above)) or self._is_off_trend(row, end)
        if is_sure or any(map(_IS_STATISTIC.fullmatch, labels)):
            return is_a_statistic(own, above, rounded)
        if fewest < _LEAST_ROWS:
            return False
        # With no word to go by, a row is data if its label runs on from the last (D, E), if the
        # label is a stray word after its numbers, or if an ordinary row could well match.
        before, cells = self._labels(row - 1), self._foot[row].cells
        runs_on = any(len(a) == len(b) == 1 == ord(b) - ord(a) for a in before for b in labels)
        is_stray = len(self._numeric) == len(self._columns) and is_number(cells[0])
        is_common = not rounded and could_be_chance(own, above)
        if runs_on or is_stray or is_common:
            return False
        return is_a_statistic(own, above, rounded or self._breaks_series(end))

    def _is_off_trend(self, row: int, end: int) -> bool:
        columns = [values for values in self._values if not np.isnan(values[row])][:_MOST_COMPARED]
        rows = np.arange(max(end - _RECENT_ROWS, 0), end)
        above = np.array([values[rows[~self.skipped[rows]]] for values in columns]).T
        return bool(columns) and is_off_trend(np.array([each[row] for each in columns]), above)

    def _breaks_series(self, end: int) -> bool:
        """Whether a new label at `end` follows a blank line, or labels that are one series."""
        labels = {tuple(map(series_of, self._labels(row))) for row in self._foot if row < end}
        return self._follows_gap(end) or (len(labels) == 1 and end - min(self._foot) > 1)

    def _follows_gap(self, row: int) -> bool:
        return row - 1 in self._foot and self._foot[row].line > self._foot[row - 1].line + 1

    def _sums_up_in_words(self, row: int, end: int) -> bool:
        """Whether a row has cells such as “6.4 ± 4.2” for numbers, each led by one statistic."""
        own, above = [], []
        for column in (self._columns[at] for at in self._numeric):
            if not np.isnan(column.values[row]):
                return False
            if not np.isnan(figure := leading_figure(column.cells.at([row])[0], column.mark)):
                own.append(figure)
                above.append(self._data(column.values, slice(end)))
        return min(map(len, above), default=0) > 1 and is_a_statistic(own, above, rounded=True)

    def _skip_leading_total(self) -> None:
        """Official statistics often put the whole (Total, World) before its parts."""
        if self._count > 2 and (self._has_names or np.isnan(self._columns[0].values[0])):
            label, *others = self._columns[0].cells.at(range(min(self._count, _RECENT_ROWS)))
            is_total = bool(_IS_WORD.fullmatch(label)) and not _HAS_MEAN.search(label)
            if is_word(label) and series_of(label) not in map(series_of, others):
                is_total = is_total and self._could_be_total(0, slice(1, None))
                is_sum = self._count > _LEAST_ROWS and self._is_sum(0, slice(1, None))
                self.skipped[0] |= (is_total or is_sum) and not self.skipped[1:].all()

    def _is_note(self, row: int) -> bool:
        """Whether a row is prose, such as a source, and not a row with its numbers missing."""
        cells = self._foot[row].cells
        text = next(filter(None, cells), "")
        stands_apart = (
            self._follows_gap(row)
            or bool(re.search(r"^[*※]|\D:", text))
            or (len(self._columns) > 1 and not any(cells[1:]) and not self._has_names)
        )
        is_prose = text.endswith(":") and not self._has_names
        return stands_apart and is_word(text) and (is_prose or not any(map(is_number, cells)))

    def _labels(self, row: int) -> list[str]:
        """The words of a row at the foot, and whatever it has in a first column of names."""
        return self._foot_labels.get(row, [])

    def _is_label(self, at: int, cell: str) -> bool:
        is_name = self._has_names and at == 0 and is_number(cell)
        return (is_name or is_word(cell)) and not is_truth(cell)

    def _figures(self, row: int, rows: slice) -> tuple[list[float], list[Floats]]:
        """A row's numbers, and for each the data that its column has in `rows`."""
        columns = [values for values in self._values if not np.isnan(values[row])]
        return [float(each[row]) for each in columns], [self._data(each, rows) for each in columns]

    def _data(self, values: Floats, rows: slice) -> Floats:
        left_out = np.isnan(values[rows]) | self.skipped[rows]
        return values[rows][~left_out] if left_out.any() else values[rows]

    def _is_sum(self, row: int, rows: slice) -> bool:
        own, data = self._figures(row, rows)
        sums = np.array([values.sum() for values in data])
        several = any(np.count_nonzero(values) > 1 for values in data)
        return several and bool(is_close(np.array(own), sums).all())


def _has_numbers(column: ParsedColumn, rows: slice) -> bool:
    words = column.cells.where(column.words)[rows]
    return bool(np.isfinite(column.values[rows]).sum() > words.sum())


def series_of(label: str) -> str:
    """What labels of one series, such as “Plot 9” and “Plot 10”, have in common."""
    return _DIGITS.sub("0", label)


def _summing_neighbours(columns: Sequence[Floats], rows: Ints) -> tuple[Mask, Mask]:
    """Which of `rows` hold the sums, and which the means, of the groups just above or below.

    The groups are the runs of other rows between them. Most of a row's numbers must agree, since a
    subtotal may have a year or a price beside its sums.
    """
    own = np.array([values[rows] for values in columns])
    sums, counts = np.zeros((2, len(columns), len(rows) + 2))
    edges = np.concatenate([[0], rows + 1, [len(columns[0])]])
    for at, values in enumerate(columns):
        is_data = ~np.isnan(values)
        is_data[rows] = False
        sums[at] = np.append(0, np.cumsum(np.where(is_data, values, 0)))[edges]
        counts[at] = np.append(0, np.cumsum(is_data))[edges]
    is_sum, is_mean = np.zeros((2, len(rows)), bool)
    wider = [sign * span for span in range(2, min(len(rows), _MOST_GROUPS)) for sign in (-1, 1)]
    for tried, span in enumerate([-1, 1, -len(rows), len(rows), *wider]):
        left = np.flatnonzero(~(is_sum | is_mean))
        # A row spans some of the groups only in a table whose smaller groups have subtotals.
        if tried >= 4 and not 0 < len(left) < 0.75 * len(rows):
            break
        here, there, shown = left + 1, np.clip(left + 1 + span, 0, len(rows) + 1), own[:, left]
        total, count = ((each[:, there] - each[:, here]) * np.sign(span) for each in (sums, counts))
        adds, averages = is_close(shown, total, count) & (count > 0), is_close(shown, total / count)
        filled = (~np.isnan(shown)).sum(axis=0)
        most = 2 * (adds | averages).sum(axis=0) > filled
        is_sum[left] = most & (adds & (shown != 0)).any(axis=0)
        is_mean[left] = (averages & (count > 1)).sum(axis=0) == np.maximum(filled, 1)
    return is_sum, is_mean
