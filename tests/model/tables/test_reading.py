import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import ReadOptions, options, read, read_columns, read_file, read_text

CASES = Path(__file__).parents[2] / "cases" / "tables"
BODY = "\r\n1.5,4.1\r\n2.25,5.4\r\n3.0,7.2\r\n"


@pytest.mark.parametrize("path", sorted(CASES.glob("[a-z]*")), ids=lambda path: path.name)
def test_one_table_saved_nine_ways(path):
    table = read(path).select().table
    assert [table[name].tolist() for name in table.names] == [
        [1.5, 2.25, 3.0, 4.5, 6.0, 7.25],
        [4.1, 5.4, 7.2, 9.8, 13.1, 15.4],
    ]


def test_shared_tables_give_their_fits(shared_cases):
    for case in json.loads((shared_cases / "tables" / "expected.json").read_text("utf-8")):
        sheet = read(shared_cases / "tables" / case["file"])
        table = sheet.select(case.get("target"), case.get("features")).table
        *features, target = (table[name] for name in table.names)
        fitted = np.linalg.lstsq(np.column_stack([*features, np.ones(table.rows)]), target)[0]
        assert table.rows == case["rows_used"]
        assert fitted == pytest.approx([*case["coefficients"], case["intercept"]])


def test_nist_sets_are_read_to_the_last_bit(shared_cases):
    paths = list((shared_cases / "nist").glob("*.csv"))
    assert paths
    for path in paths:
        values = np.column_stack([column.values for column in read(path).columns])
        assert np.array_equal(values, np.loadtxt(path, delimiter=",", skiprows=1))


@pytest.fixture
def names_read(tmp_path):
    def names(encoding, header, body=BODY):
        (path := tmp_path / "data.csv").write_bytes((header + body).encode(encoding))
        return ",".join(read(path).names)

    return names


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *(("cp949", header) for header in ["키,몸무게", "x,점수", "년,값", "면적(㎡),가격"]),
        *(("cp1252", header) for header in ["Größe,Maß", "durée,été", "año,m²", "°C,y", "x,£"]),
        *(("cp1252", header) for header in ["x,Größe", "Å,y"]),
        *(("cp1252", header) for header in ["°C,µg", "Temp (°C),Dosis (µg)", "µm,µs"]),
        *(("utf-8", header) for header in ["키,몸무게", "µ,°C", "x,−y", "时间,分数"]),
        *((name, "키,y") for name in ["utf-8-sig", "utf-16"]),
        *((name, "x,y") for name in ["utf-16-le", "utf-16-be", "ascii"]),
    ],
)
def test_short_files_keep_their_names(names_read, encoding, header):
    assert names_read(encoding, header) == header


@pytest.mark.parametrize(
    ("encoding", "header"), [("cp1252", "durée,poids"), ("cp949", "나이,y"), ("cp1252", "año,y")]
)
def test_many_numbers_do_not_drown_the_names(names_read, encoding, header):
    body = "".join(f"\r\n{row},{1.37 * row:.2f}" for row in range(2000))
    assert names_read(encoding, header, body) == header


@pytest.mark.parametrize(
    ("encoding", "header"), [("cp1251", "время,балл"), ("cp949", "똠얌,가격"), ("cp949", "키,y")]
)
def test_an_encoding_can_be_named(tmp_path, encoding, header):
    path = tmp_path / "data.csv"
    path.write_bytes((header + BODY).encode(encoding))
    assert ",".join(read(path, ReadOptions(encoding=encoding)).names) == header


def test_hangul_from_a_mac_is_composed():
    assert read_text(unicodedata.normalize("NFD", "키,몸무게" + BODY)).names == ("키", "몸무게")


def test_a_file_name_is_only_a_name(tmp_path):
    (tmp_path / "a'); [1].csv").write_text("x,y\n1,2\n")
    (tmp_path / "a'); 1.csv").write_text("x,y\n8,9\n")
    assert read(str(tmp_path / "a'); [1].csv")).preview == (("1", "2"),)
    with pytest.raises(InputError, match="no file"):
        read(tmp_path / "*.csv")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (bytes(range(256)) * 8, "Save it as CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"1," * 2000 + b"1\n", "2,000 columns"),
        (b"x" * 2_000_000, "over a million characters"),
    ],
    ids=["empty", "binary", "damaged", "wide", "one line"],
)
def test_unreadable_files(tmp_path, content, cause):
    path = tmp_path / "data.csv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_file(path)


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 9), ("MAX_ROWS", 5), ("MAX_CELLS", 11)])
def test_tables_past_a_limit_are_refused(monkeypatch, limit, value):
    monkeypatch.setattr(options, limit, value)
    with pytest.raises(InputError, match="too large"):
        read_file(CASES / "clean.csv")


class Frame:
    """The least that a data frame offers."""

    columns = ("x", "y")

    def __getitem__(self, name):
        return {"x": [1, 2, 3], "y": [4, None, 6]}[name]


@pytest.mark.parametrize(
    "data",
    [
        {"x": range(1, 4), "y": [4, None, 6]},
        {"x": np.array([[1], [2], [3]]), "name": list("abc"), "y": np.float32([4, np.nan, 6])},
        {"x": iter([1, 2, 3]), "y": ["4", "NA", "6"]},
        {"x": [1, 2, 3], "y": np.ma.masked_equal([4, 0, 6], 0)},
        np.array([[1, 4], [2, np.nan], [3, 6]]),
        np.array([(1, 4), (2, np.nan), (3, 6)], dtype=[("x", int), ("y", float)]),
        Frame(),
    ],
)
def test_columns_from_python(data):
    selection = read(data).select()
    assert selection.table["x"].tolist() == [1, 3]
    assert selection.table["y"].tolist() == [4, 6]
    assert selection.dropped == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "must be a file's path"),
        ({}, "must be a file's path"),
        ({"x": 1, "y": 2}, "“x” must be a list"),
        ({"x": [[1, 2], [3]], "y": [1, 2]}, "“x” must be a list"),
        ({"x": [], "y": []}, "no rows"),
        ({"x": [1, 2], "y": [1]}, "“y” has 1 values"),
        ({"x": [1, 2, 3], "y": [1, np.inf, 3]}, "Row 2 has “inf”"),
        ({"x": [1, 2, 3], "y": [1, 2, "three"]}, "Row 3 has “three”"),
    ],
)
def test_bad_columns(data, cause):
    with pytest.raises(InputError, match=cause):
        read_columns(data).select()


def test_an_encoding_that_the_file_cannot_have_is_named(tmp_path):
    (path := tmp_path / "plain.csv").write_bytes(b"x,y\n1,2\n3,4\n")
    with pytest.raises(InputError, match="another encoding"):
        read_file(path, ReadOptions(encoding="utf-16"))
