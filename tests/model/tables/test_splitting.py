"""Text is split into cells at separators outside quotation marks."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from gdviz.model.tables.cells import unpadded
from gdviz.model.tables.splitting import split_rows

CELL = st.text('a1키,;" \n', max_size=6)


def cells_of(text, separator):
    return [unpadded(row) for row in split_rows(io.StringIO(text), separator)]


@given(
    st.lists(st.lists(CELL, min_size=2, max_size=4), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_csv_writes_is_read_back(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    whole = cells_of(text.getvalue(), separator)
    assert [row.cells for row in whole] == [[cell.strip() for cell in row] for row in rows]


def test_rows_keep_their_line_numbers():
    assert [row.line for row in cells_of('a,"b\nc"\n\nd,e', ",")] == [1, 3, 4]


def test_spaces_part_cells_outside_quotes():
    text = ' New York  "a  b"\t5" "open \n"7"\n'
    assert cells_of(text, " ")[0].cells == ["New", "York", "a  b", '5"', '"open']
    assert cells_of(text, "  ")[0].cells == ["New York", "a  b", '5" "open']
