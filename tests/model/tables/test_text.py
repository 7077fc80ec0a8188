"""Text as people save and paste it gives the clean table, or a message that names the cause."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdviz.model.base.messages import InputError
from gdviz.model.tables import ReadOptions, read_text

ROWS = "1.5,4\n2.25,5.5\n3,7\n"
CLEAN = "x,y\n" + ROWS
NAMED = "name,x,y\nAnn,1.5,4\nBo,2.25,5.5\nCy,3,7\n"


def columns(text, **options):
    table = read_text(text, ReadOptions(**options)).select().table
    return {name: table[name].tolist() for name in table.names}


SAME_AS_CLEAN = {
    "no header": ROWS,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": "x;y\n1,5;4\n2,25;5,5\n3;7\n",
    "decimal commas, no header": "1,5;4,0\n2,25;5,5\n3,0;7,0\n",
    "decimal commas between spaces": "1,5 4,0\n2,25 5,5\n3,0 7,0\n",
    "decimal commas in quotes": 'x,y\n"1,5",4\n"2,25","5,5"\n3,7\n',
    "a mark for each column": "x;y\n1.5;4\n2.25;5,5\n3;7\n",
    "aligned": "   x    y\n 1.5    4\n2.25  5.5\n   3    7\n",
    "aligned by tabs": "x\t\ty\n1.5\t\t4\n2.25\t5.5\n3\t\t\t7\n",
    "aligned, with a title": "My study log\n1.5  4\n2.25 5.5\n3    7\n",
    "aligned names with spaces": "city  x  y\nNew York  1.5  4\nRio  2.25  5.5\nLa Paz  3  7",
    "names between spaces": "name x y\nAnn 1.5 4\nBo 2.25 5.5\nCy 3 7\n",
    "numbers inside names": "room,x,y\nLab 101 a,1.5,4\nLab 102 b,2.25,5.5\nLab 103 c,3,7\n",
    "Markdown": "```\n| x | y |\n|---|--:|\n| 1.5 | 4 |\n| 2.25 | 5.5 |\n| 3 | 7 |\n```\n",
    "NumPy's header": "# x y\n" + ROWS.replace(",", " "),
    "NumPy's header with commas": "# x,y\n" + ROWS,
    "R's row names": '"x" "y"\n"1" 1.5 4\n"2" 2.25 5.5\n"3" 3 7\n',
    "pandas' shuffled index": ",x,y\n7,1.5,4\n0,2.25,5.5\n3,3,7\n",
    "# above row numbers": "#,x,y\n1,1.5,4\n2,2.25,5.5\n3,3,7\n",
    "spaces and quotes": '"x", "y"\n"1.5", "4" \n 2.25 , 5.5\n3,7',
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Study log, spring term\n\n" + CLEAN,
    "title and no header": "Study log\n" + ROWS,
    "details above": "Name,Kim\nRows,3\nDate,2024-01-05\n\n" + CLEAN,
    "group names above": "Results,\n" + CLEAN,
    "units": "x,y\nh,(points)\n" + ROWS,
    "comments": "# run 2, by Kim\nx,y\n# first\n1.5,4\n# 9,9\n2.25,5.5\n3,7\n# end\n",
    "rows turned into comments": CLEAN.replace("2.25", "#9,9\n#8,8\n2.25"),
    "comments after numbers": CLEAN.replace(",4", ",4 # first, by Kim"),
    "comments after aligned numbers": CLEAN.replace(",", " ").replace("5.5", "5.5  # run 2"),
    "R's printed row names": (
        "> cars\n             x   y\nMazda RX4 1.50 4.0\nValiant   2.25 5.5\nFiat 1 28 3.00 7.0\n> "
    ),
    "R's prompts": "> d\n     x   y\n1 1.50 4.0\n2 2.25 5.5\n3 3.00 7.0\n> ",
    "pandas' count of rows": "  x y\n0 1.5 4\n1 2.25 5.5\n2 3 7\n\n[3 rows x 2 columns]",
    "SQL's count of rows": "x | y\n--+--\n" + ROWS.replace(",", " | ") + "(3 rows)",
    "pandas' levels": NAMED.replace("Ann", "Ticker,AAPL,AAPL\nDate,,\nAnn"),
    "units in words": "x,y\nSeconds,Volts\n" + ROWS,
    "a logger's row below the units": "x,y\nsec,degC\nSmp,Avg\n" + ROWS,
    "blank rows": "\nx,y\n\n1.5,4\n,\n2.25,5.5\n  \n3,7\n,\n,\n",
    "repeated header": "x,y\n1.5,4\nx,y\n2.25,5.5\n3,7\n",
    "separator after each row": ROWS.replace("\n", ",\n"),
    "separator after data rows only": "x,y\n" + ROWS.replace("\n", ",\n"),
    "empty first column": ",x,y\n,1.5,4\n,2.25,5.5\n,3,7\n",
    "jotting beside the table": "x,y,,\n1.5,4,,5.5\n2.25,5.5,,\n3,7,,\n",
    "results beside the table": "x,y,,Stat,Value\n1.5,4,,slope,2\n2.25,5.5,,R2,1\n3,7,,,\n",
    "short rows": "x,y,note\n1.5,4\n2.25,5.5,late\n3,7\n",
    "total": NAMED + "Total,6.75,16.5\n",
    "a last row with no name": NAMED.replace("Cy", ""),
    "note below aligned columns": CLEAN.replace(",", " ") + "Source: survey of 2024\n",
    "spaces, then a tab before a name": 'x  y\tcar\n1.5  4\t"a b"\n2.25  5.5\t"c"\n3  7\t"d"\n',
    "total first": NAMED.replace("Ann", "합계,6.75,16.5\nAnn"),
    "subtotal": NAMED.replace("Cy", "Subtotal,3.75,9.5\nCy"),
    "statistics": NAMED + "\nMean,2.25,5.5\nMin,1.5,4\nMax,3,7\n",
    "total and note": CLEAN + "Total,16.5\nSource: class survey, May\n",
    "a person called Max": NAMED.replace("Cy", "Max"),
    "a grade called Average": NAMED.replace("Ann", "Average").replace("Cy", "Average"),
    "names like comments": NAMED.replace("Ann", "#1 fan").replace("Bo", "% of all"),
    "codes": NAMED.replace("Ann", "1A").replace("Bo", "2B").replace("Cy", "2C"),
    "line break in a cell": NAMED.replace("Bo", '"Bo,\n""B"""'),
    "inch marks": NAMED.replace("Bo", 'a 5" nail'),
    "dates": "day,x,y\n05.01.2024,1.5,4\n06.01.2024,2.25,5.5\n07.01.2024,3,7\n",
    "a tibble": (
        "# A tibble: 3 × 3\n  name      x     y\n  <chr> <dbl> <dbl>\n"
        "1 Ann    1.5    4\n2 Bo     2.25   5.5\n3 Cy     3      7\n"
    ),
    "points": "(1.5, 4)\n(2.25, 5.5)\n(3,7)\n",
    "a printed array": "[[1.5  4.  ]\n [2.25 5.5 ]\n [3.   7.  ]]",
    "an array's repr": "array([[1.5 , 4.  ],\n       [2.25, 5.5 ],\n       [3.  , 7.  ]])",
    "Polars' box": (
        "shape: (3, 2)\n┌──┬──┐\n│ x ┆ y │\n│ --- ┆ --- │\n│ f64 ┆ f64 │\n╞══╪══╡\n"
        "│ 1.5 ┆ 4 │\n│ 2.25 ┆ 5.5 │\n│ 3 ┆ 7 │\n└──┴──┘"
    ),
    "digits kept as text": 'x,y\n="1.5",\'4\n="2.25",\'5.5\n="3",\'7\n',
    "scales and errors for units": "x,y\n±0.05,10^3 Pa\n" + ROWS,
    "a heading": "x,y\nTrial 1\n" + ROWS,
    "results below a gap": CLEAN + "\nslope,1.9\nintercept,1.1\n",
    "units in the cells": "x,y\n1.5 kg,$4\n2.25 kg,$5.50\n3 kg,$7\n",
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_gives_the_clean_table(text):
    assert columns(text) == {"x": [1.5, 2.25, 3], "y": [4, 5.5, 7]}
    assert read_text(text).select().dropped == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('x,y\n1,"1,200"\n2,950\n', [1200, 950]),
        ("x\ty\n1.5\t1,200\n2\t950\n", [1200, 950]),
        ("x;y\n1,5;1.200\n2;950\n", [1200, 950]),
        ("x;y\n1;1,200\n2;0,950\n", [1.2, 0.95]),
        ("x\ty\n1\t1.200\n2\t9.500\n", [1.2, 9.5]),
        ("x,y\n1,12%\n2,7.5%\n", [0.12, 0.075]),
    ],
    ids=range(6),
)
def test_the_decimal_mark_follows_the_evidence(text, expected):
    assert columns(text)["y"] == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x,x,x_2\n1,2,3\n", ("x", "x_3", "x_2")),
        ("a,,c\n1,2,3\n", ("a", "column1", "c")),
        ('"body\nmass" , 키\n1,2\n', ("body mass", "키")),
        (
            "study hours  exam score\n1.5          4\n2            5\n",
            ("study hours", "exam score"),
        ),
        ("# of rooms,% fat\n1,2\n", ("# of rooms", "% fat")),
        ("country,2019,2020\nA,1.5,2\nB,3,4\n", ("country", "2019", "2020")),
        ("1차,2차\n70,80\n60,75\n", ("1차", "2차")),
        (",0,1\n0,1.5,2\n1,3,4\n", ("column0", "0", "1")),
        ("1990,2000\n2200,2500\n", ("x", "y")),
        ("m,s\n1,2\n", ("m", "s")),
        ("1,2,3\n4,5,6\n", ("x1", "x2", "y")),
        ("score\n1,5\n2,5\n", ("score",)),
        ('"a""; DROP TABLE t; --",<b>{y}</b>\n1,2\n', ('a"; DROP TABLE t; --', "<b>{y}</b>")),
    ],
)
def test_names(text, names):
    assert read_text(text).names == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Log\n\nx,y\n1,2\n\n3,oops\n5,6\n", "Row 6 has “oops” in column “y”"),
        ("x,y\noops,2\n3,4\n5,6\n", "Row 2 has “oops”"),
        ("x,y\n1,2\n3,4\noops,6\n", "Row 4 has “oops”"),
        ("name,x,y\nAnn,absent,absent\nBo,3,4\nCy,5,6\n", "Row 2 has “absent”"),
        ("year,y\n2020,oops\n2021,4\n2022,6\n", "Row 2 has “oops”"),
        ("x,y\n1,2\n#DIV/0!,#DIV/0!\n5,6\n", "Row 3 has “#DIV/0!”"),
        ("x,z,y\n1,1,2\n2,4,1O\n3,9,6\n", "Row 3 has “1O”"),
        ("x,z,y\n1,1,2 kg\n2,4,500 g\n3,9,6 kg\n", "Row 3 has “500 g”.*in kg"),
        ("x,y\n1,$2\n2,€3\n3,$4\n", "Row 3 has “€3”"),
        ("x;y\n1;2,5\n2;3.5\n3;4,5\n", "Row 3 has “3.5”.*set the decimal mark"),
        ("x,2\n1,3\n4,5\n", "set the header"),
        ("x\ty\n1\t1,200\n2\t950\n", "Row 2 has “1,200”.*Set the decimal mark"),
        ("x;y\n1;1.200\n2;950\n", "Row 2 has “1.200”.*Set the decimal mark"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        ("x,y\n1,5,4,1\n2,5,5,4\n", "Row 2 has 4 cells"),
        ("a b c\n1 2 3\n4   6\n7 8 9\n", "Row 3 has 2 cells"),
        ('x,y,note\n1,2,"open\n3,4,b\n5,6,c\n', "Row 2 has a quotation mark"),
        ("x,y\n1,\n,2\n", "No row has a number in each"),
        ("name,y\na,1\nb,2\n", "only column of numbers"),
        ("x,y\n", "no rows of numbers"),
        ("", "no rows of numbers"),
    ],
)
def test_says_what_is_wrong(text, cause):
    with pytest.raises(InputError, match=cause):
        columns(text)


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(
    "text",
    ["x,y\nTRUE,FALSE\nfalse,True\n", "TRUE,FALSE\nFALSE,TRUE", '"x","y"\n"1",TRUE,0\n"2",FALSE,1'],
)
def test_a_table_of_truths_is_read(text, separator):
    assert columns(text.replace(",", separator)) == {"x": [1, 0], "y": [0, 1]}


def test_a_heading_among_the_rows_is_skipped_but_not_the_label_of_a_total():
    assert read_text(f"{CLEAN}Trial 2,\n{ROWS}").skipped == (5,)
    with pytest.raises(InputError, match="Row 5 has “Both”"):
        columns(f"{CLEAN}Both\n6.75,16.5")


def test_a_table_may_run_across():
    text = "Table 1\nYear\t2001\t2002\t2003\t2005\nSales\t1,5\t2\t4\t7\n"
    assert columns(text) == {"Year": [2001, 2002, 2003, 2005], "Sales": [1.5, 2, 4, 7]}
    assert "rows were read as columns" in read_text(text).report("Sales", ["Year"])[-1]
    assert read_text(text, ReadOptions(header=False)).rows == 2
    assert read_text("land,2001,2002,2003,2004,2005\nA,1,2,3,4,5\nB,2,3,4,5,7").rows == 2


def test_true_can_name_a_column():
    assert read_text("g,FALSE,TRUE\na,1,4\nb,2,2\n").names == ("g", "FALSE", "TRUE")


def test_options_settle_what_is_ambiguous():
    text = "x\ty\n1\t1,200\n2\t950\n"
    assert columns(text, decimal=".")["y"] == [1200, 950]
    assert columns(text, decimal=",")["y"] == [1.2, 950]
    assert columns("10,20\n1,2\n3,4\n", header=True) == {"10": [1, 3], "20": [2, 4]}
    assert columns("2019,2020\n1,2\n", header=False) == {"x": [2019, 1], "y": [2020, 2]}
    assert columns("9;9;9\n8;8;8\na,b\n1,2\n", first_row=3) == {"a": [1], "b": [2]}
    assert read_text("1,5\n2,5\n", ReadOptions(separator=";")).column(0).values.tolist() == [
        1.5,
        2.5,
    ]


def test_the_notes_and_preview_show_how_it_was_read():
    sheet = read_text("Log\n\nday;x;y\n2024-01-05;1,5;5%\n2024-01-06;2;6%\nTotal;3,5;11%\n")
    assert sheet.notes == (
        "Separator: semicolons.",
        "Decimal mark: comma (1,5).",
        "The columns are named by the header.",
        "Row 1 skipped above the data.",
        "Row 6 skipped as totals or notes.",
        "“y” is in per cent: 5% is read as 0.05.",
    )
    assert sheet.preview == (("2024-01-05", "1,5", "5%"), ("2024-01-06", "2", "6%"))
    assert [column.kind for column in sheet.columns] == ["date", "number", "number"]


PIECES = [*'\n\n\n,,;\t "#|-.%', "1", "2", "2020", "1,5", "x", "NA", "Total", "kg", "---", "\0"]


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, 1, 2]),
)
def test_any_text_gives_a_table_or_an_input_error(text, header, first_row):
    with contextlib.suppress(InputError):
        sheet = read_text(text, ReadOptions(header=header, first_row=first_row))
        selection = sheet.select()
        assert selection.table.rows + selection.dropped == sheet.rows


def test_a_long_run_of_dashes_before_a_word_is_a_cell():
    assert read_text(f"name,x,y\n{'-' * 100_000}a,1,2\nb,3,4\n").rows == 2
