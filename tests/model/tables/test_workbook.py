import zipfile
from pathlib import Path

import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import ReadOptions, options, read_file

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
DATA = {"B3": "키", "C3": "y", "B4": 1.234, "C4": 4, "B5": 2, "C5": "5.5", "B6": 3, "C6": 1e-9}


class Day(int):
    """A serial number in a cell that is formatted as a date."""


class Hours(int):
    """A number of days in a cell that is formatted as a duration."""


def cell(place, value):
    if isinstance(value, Day):
        return f'<c r="{place}" s="1"><v>{value}</v></c>'
    if isinstance(value, Hours):
        return f'<c r="{place}" s="2"><v>{value}</v></c>'
    if not isinstance(value, str):
        return f'<c r="{place}"><v>{value!r}</v></c>'
    if value.startswith("#"):
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'


@pytest.fixture
def workbook(tmp_path):
    def write(**worksheets):
        path = tmp_path / "book.xlsx"
        sheets = links = ""
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, cells in worksheets.items():
                rows = "".join(f"<row>{cell(*item)}</row>" for item in cells.items())
                part = f"worksheets/{name}.xml"
                archive.writestr(
                    f"xl/{part}", f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
                )
                sheets += f'<sheet name="{name}" r:id="{name}"/>'
                links += f'<Relationship Id="{name}" Type="{OFFICE}/worksheet" Target="{part}"/>'
            book = f'<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>'
            root = f'<Relationship Id="b" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
            styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs>'
            links += f'<Relationship Id="s" Type="{OFFICE}/styles" Target="styles.xml"/>'
            archive.writestr("xl/styles.xml", f"<styleSheet>{styles}</styleSheet>")
            archive.writestr("xl/workbook.xml", book)
            archive.writestr(
                "xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>"
            )
            archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        return path

    return write


def test_the_first_worksheet_with_numbers_is_read(workbook):
    sheet = read_file(workbook(Blank={}, About={"A1": "Read me"}, Data={"A1": "Log", **DATA}))
    table = sheet.select().table
    assert (table["키"].tolist(), table["y"].tolist()) == ([1.234, 2, 3], [4, 5.5, 1e-9])
    assert sheet.worksheets == ("Blank", "About", "Data")
    assert sheet.notes[0] == "Worksheet: Data."


def test_a_worksheet_can_be_named(workbook):
    path = workbook(First=DATA, Second={**DATA, "C3": "z"})
    assert read_file(path, ReadOptions(worksheet="Second")).names == ("키", "z")
    with pytest.raises(InputError, match="no worksheet “Third”"):
        read_file(path, ReadOptions(worksheet="Third"))


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones(workbook):
    sheet = read_file(workbook(Data={**DATA, "B5": "2,5"}))
    assert sheet.column("키").values.tolist() == [1.234, 2.5, 3]


def test_serial_numbers_formatted_as_dates_are_dates(workbook):
    days = {"D3": "day", "D4": Day(45306), "D5": Day(45307), "D6": Day(45308)}
    sheet = read_file(workbook(Data={**DATA, **days}))
    assert (sheet.column("day").kind, sheet.preview[0][2]) == ("date", "2024-01-15")
    assert sheet.choose() == ("y", ("키",))


def test_an_error_cell_is_reported_with_its_row(workbook):
    assert read_file(workbook(Data={**DATA, "C5": "#N/A"})).select().dropped == 1
    with pytest.raises(InputError, match="Row 5 has “#DIV/0!”"):
        read_file(workbook(Data={**DATA, "C5": "#DIV/0!"})).select()


def test_a_cell_in_the_far_corner_is_refused(workbook):
    with pytest.raises(InputError, match="too large"):
        read_file(workbook(Data={**DATA, "ZZ1048576": 1}))


def test_the_size_limit_applies_once_unpacked(workbook, monkeypatch):
    monkeypatch.setattr(options, "MAX_BYTES", 50_000)
    path = workbook(Data={**DATA, "A1": "a" * 100_000})
    assert path.stat().st_size < 5_000
    with pytest.raises(InputError, match="too large"):
        read_file(path)


@pytest.mark.parametrize("value", [Hours(10**10), Day(-(10**20))])
def test_an_impossible_date_is_reported_with_its_row(workbook, value):
    with pytest.raises(InputError, match="Row 5 of “Data” has a date or time that cannot exist"):
        read_file(workbook(Data={**DATA, "C5": value}))


@pytest.mark.parametrize("name", ["smokers.xls", "smokers.ods"])
def test_other_kinds_of_workbook(name):
    raw = read_file(Path(__file__).parents[2] / "cases" / "workbooks" / name)
    table = raw.select().table
    assert {name: table[name].tolist() for name in table.names} == {
        "smoker": [1, 0, 0, 1],
        "키": [1.234, 2, 2, 3.5],
        "y": [4, 5, 5, 9],
    }
    assert (raw.column("day").kind, raw.skipped) == ("date", (2, 8))


def test_an_ods_row_that_stands_for_too_many_is_refused(tmp_path):
    row = '<table:table-row table:number-rows-repeated="6000000">'
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    with zipfile.ZipFile(path := tmp_path / "book.ods", "w") as archive:
        archive.writestr("content.xml", f"<table:table>{row}{cell}</table:table-row></table:table>")
    with pytest.raises(InputError, match="too large"):
        read_file(path)
