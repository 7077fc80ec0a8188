"""A file's size must not change what is read."""

import re

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import options, read_file, read_text

COUNT = 12_000
VALUES = np.random.default_rng(0).normal(size=(COUNT, 2))
LINES = [f"row {at}\t{x!r}\t{y!r}" for at, (x, y) in enumerate(VALUES.tolist())]


@pytest.fixture
def load(tmp_path):
    def load(lines, change=str, **keywords):
        path = tmp_path / "large [1].txt"
        path.write_bytes(change("\n".join(["이름\tx\ty", *lines])).encode("cp949"))
        return read_file(path, **keywords)

    return load


def inserted(*lines):
    return [*LINES[:6000], *lines, *LINES[6000:]]


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(".", ",").replace("\t", ";"),
        lambda text: text.replace("row ", "row").replace("\t", "   "),
        lambda text: text.replace("row ", "  row").replace("\t", " \t ").replace("\n", "  \n"),
        lambda text: re.sub(r"row (\d+)", r'"row\n\1"', text),
        lambda text: text.replace("row 70", '5" row'),
        lambda text: text + "\nTotal\t1\t2\n",
        lambda text: text.replace("\nrow 6000", "\n\n\t\t\nrow 6000"),
    ],
    ids=["plain", "CRLF", "commas", "aligned", "padded", "breaks", "inches", "total", "blanks"],
)
def test_every_number_is_exact_and_in_order(load, change):
    selection = load(LINES, change).select()
    assert np.array_equal(np.column_stack([selection.table["x"], selection.table["y"]]), VALUES)
    assert selection.dropped == 0


@pytest.mark.parametrize("gap", ["", "NA", "?", "nan", "n/a"])
def test_missing_cells_are_counted(load, gap):
    selection = load(inserted(f"a\t{gap}\t1", f"NA\t{gap}\t{gap}")).select()
    assert (selection.table.rows, selection.dropped) == (COUNT, 2)


@pytest.mark.parametrize("word", ["oops", "inf", "1,5", "2024_01", "0x10"])
def test_a_stray_word_is_found_with_its_row(load, word):
    with pytest.raises(InputError, match=f"Row 6003 has “{word}” in column “y”"):
        load(inserted("", f"a\t1\t{word}")).select()


def test_thousands_among_decimal_commas(load):
    sheet = load(inserted("a\t1\t1_234"), lambda text: text.replace(".", ",").replace("_", "."))
    assert sheet.column("y").values[6000] == 1234


def test_a_long_row_is_reported(load):
    with pytest.raises(InputError, match="Row 6002 has 4 cells"):
        load(inserted("a\t1\t2\t3"))


def test_progress_rises_to_one(load):
    shares = []
    load(LINES, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 4


def test_reading_can_be_cancelled(load):
    class Cancelled(Exception):
        pass

    def cancel(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        load(LINES, progress=cancel)


@pytest.mark.parametrize(
    ("spell", "hundredths"),
    [
        ("{:.2f}%".format, 10_000),
        ("${:,.2f}".format, 100),
        ("{:,.2f}".format, 100),
        ("{:.2f} kg".format, 100),
        (lambda value: f"{value:,.2f} $".translate(str.maketrans(",.", ".,")), 100),
    ],
    ids=["per cent", "money", "thousands", "unit", "German"],
)
def test_units_and_thousands_are_exact_and_a_stray_is_still_found(load, spell, hundredths):
    whole = np.random.default_rng(1).integers(-(10**8), 10**8, COUNT)
    lines = [f"a\t{spell(value / 100)}\t{at}" for at, value in enumerate(whole.tolist())]
    assert np.array_equal(load(lines).select().table["x"], whole / hundredths)
    lines[6000] = "a\t\t1"
    assert load(lines).select().dropped == 1
    for stray in ("5 lb", "1,23,4.5"):
        lines[6000] = f"a\t{stray}\t1"
        with pytest.raises(InputError, match=f"Row 6002 has “{stray}”"):
            load(lines).select()


def test_a_table_just_within_the_limit_is_read_whole(load, monkeypatch):
    monkeypatch.setattr(options, "MAX_ROWS", COUNT)
    assert np.array_equal(load(LINES).column("y").values, VALUES[:, 1])
    with pytest.raises(InputError, match="12,000 rows"):
        load([*LINES, LINES[0]])


@pytest.mark.parametrize("rows", [10, 100_000])
def test_late_cells_mean_what_early_ones_do(rows):
    body = "".join(f"{at};{at}\n" for at in range(rows))
    assert read_text(f"x;y\n{body}1;2,5\n").select().table["y"][-1] == 2.5
    with pytest.raises(InputError, match=f"Row {rows + 2} has “2024_01”"):
        read_text(f"x;y\n{body}2024_01;2\n").select()


def test_a_late_byte_counts_towards_the_encoding(tmp_path):
    path = tmp_path / "late.csv"
    path.write_bytes(("name,x,y\n" + "a,1,2\n" * 50_000 + "café,3,4\n").encode("cp1252"))
    assert read_file(path).column("name").categories()[0] == ("a", "café")
