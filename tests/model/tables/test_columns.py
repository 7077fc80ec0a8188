"""Which columns are numbers, text or row labels, and which row names them."""

import pickle

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import read_columns, read_text

ROWS = "1,5\n2,7\n4,11\n7,17\n"
SPACED = ROWS.replace(",", " ")
DATED = "".join(f"2020-01-0{at},{row}\n" for at, row in enumerate(ROWS.split(), 1))
LABELLED = "".join(f"{label},{row}\n" for label, row in zip("9351", ROWS.split(), strict=True))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# Cite us.\n" + SPACED, "x y"),
        ("# Sea level\n# measured at the pier\n#\n" + SPACED, "x y"),
        ("# Station: Busan\n" + SPACED, "x y"),
        ("# Sea level\n# dose gain\n#\n" + SPACED, "dose gain"),
        ("# dose gain\n# mg kg\n" + SPACED, "dose gain"),
        ("% by MATLAB, 2020\n% dose gain\n" + SPACED, "dose gain"),
        ("# one, two, 3; 4\n" * 300 + "dose gain\n" + SPACED, "dose gain"),
        ("dose,gain\n# checked, twice\n" + ROWS, "dose gain"),
        ("dose gain\n1 5\n2 7\n#moved to room 12\n4 11\n7 17\n", "dose gain"),
        ("#,dose,gain\n" + LABELLED, "dose gain"),
        ("% fat,gain\n" + ROWS, "% fat gain"),
        ("dose\tgain\n" + LABELLED.replace(",", "\t"), "dose gain"),
        ("  dose gain\n" + LABELLED.replace(",", " "), "dose gain"),
        ('"dose","gain"\n"3",1,5\n"9",2,7\n"4",4,11\n"12",7,17\n', "dose gain"),
        ('"dose" "gain"\n"3" 1 5\n"3.1" 2 7\n"Fiat 128" 4 11\n"12" 7 17\n', "dose gain"),
        ("rownames,dose,gain\n" + LABELLED, "dose gain"),
        ("patient_id,dose,gain\n" + LABELLED, "dose gain"),
        ("time,dose,gain\nTS,mg/dL,kg\n,Avg,Smp\n" + DATED, "dose gain"),
        ("time,dose,gain\n,Avg,Avg\n,ppm,%\n" + DATED, "dose gain"),
        ("TOA5,pier,CR1000\ntime,dose,gain\nTS,mV,deg C\n,Smp,Smp\n" + DATED, "dose gain"),
        (",Results,\n,Input,Output\ntime,dose,gain\n,(mg),(g)\n" + DATED, "dose gain"),
        ("t,dose,gain\nStart,How much was it?,And what gain?\n{a},{b},{c}\n" + DATED, "dose gain"),
        ("time,Results,\n,dose,gain\n" + DATED, "dose gain"),
        ("time,dose,Result\n,,gain\n" + DATED, "dose Result"),
        ("time,2020,2021\ntime,dose,gain\n" + DATED, "dose gain"),
        ("시점,2021.01,2021.01\n시점,계,계\n시점,가구,인구\n" + DATED, "가구 인구"),
        ("2021,2021\ndose,gain\nmg,g\n" + ROWS, "dose gain"),
        ("dose,gain\nmg,g\n1,5\n2,7\ndose,gain\nmg,g\n4,11\n7,17\n", "dose gain"),
    ],
)
def test_what_stands_above_and_beside_the_data(text, names):
    selection = read_text(text).select()
    table = selection.table
    assert [table[name].tolist() for name in table.names] == [[1, 2, 4, 7], [5, 7, 11, 17]]
    assert (" ".join(table.names), selection.dropped) == (names, 0)


def with_column(cells):
    return read_text("a,b,y\n" + "".join(f"{at},{cell},1\n" for at, cell in enumerate(cells)))


@pytest.mark.parametrize(("words", "rows"), [(2, 9), (2, 3), (21, 100), (1, 1)])
def test_two_words_and_over_a_fifth_make_a_column_text(words, rows):
    raw = with_column(["PC/17"] * words + ["349"] * (rows - words))
    assert raw.select().features == ("a",)
    assert raw.report("y", ["a"]) == ["Target: y.", "Columns left out: b (text)."]
    if 2 * words > rows:
        assert raw.select(features=["b"]).levels["b"][-1] == "PC/17"
    else:
        with pytest.raises(InputError, match="“PC/17”"):
            raw.select(features=["b"])


@pytest.mark.parametrize(("words", "rows"), [(1, 2), (2, 10), (20, 100)])
def test_fewer_words_are_an_error(words, rows):
    with pytest.raises(InputError, match=f"Row {rows - words + 2} has “PC/17”"):
        with_column(["349"] * (rows - words) + ["PC/17"] * words).select()


def test_true_and_false_are_numbers_and_signs_alone_are_missing():
    raw = with_column(["TRUE", "false", "True", "****", "..", "0"])
    selection = raw.select()
    assert (selection.table["b"].tolist(), selection.dropped) == ([1, 0, 1, 0], 2)


@pytest.mark.parametrize("cells", [["Yes", "no", "", "yes"], ["Y", "N", "NA", "Y"]])
def test_yes_and_no_are_one_and_zero_when_asked_for(cells):
    raw = with_column(cells)
    assert raw.choose() == ("y", ("a",))
    assert raw.select("b").table["b"].tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("raw", "labels", "positions"),
    [
        (
            with_column(["oak", " 007", "NA", "oak", "elm"]),
            ("007", "elm", "oak"),
            [2, 0, None, 2, 1],
        ),
        (with_column(["10", "2.5", "", "10"]), ("2.5", "10"), [1, 0, None, 1]),
        (read_text("b,y\noak,1\nelm,2\nelm,4\nTotal,7"), ("elm", "oak"), [1, 0, 0]),
        (read_columns({"b": ["oak", None, "elm"]}), ("elm", "oak"), [1, None, 0]),
    ],
)
def test_any_column_can_be_had_as_categories(raw, labels, positions):
    found = pickle.loads(pickle.dumps(raw)).column("b").categories()
    assert found[0] == labels
    assert np.array_equal(found[1], np.array(positions, float), equal_nan=True)
