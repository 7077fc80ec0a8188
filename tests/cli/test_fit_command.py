import json
from pathlib import Path

import pytest

from gdviz.cli import main

TABLES = Path(__file__).parents[1] / "cases" / "tables"


@pytest.fixture
def plane(tmp_path):
    """y = 2a − 3b + 1, under names that are awkward to type."""
    path = tmp_path / "plane.tsv"
    rows = [(a, b, 9, 2 * a - 3 * b + 1) for a in range(3) for b in range(3)]
    lines = ["\t".join(map(str, row)) for row in [("a, in m", "b c", "other", "y"), *rows]]
    path.write_text("\n".join(lines), "utf-8")
    return str(path)


def printed(capsys, *words):
    assert main(["fit", *words]) == 0
    return capsys.readouterr().out


def test_the_report_has_both_answers_and_the_dropped_rows(capsys, tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text("x,y\n0,1\n1,NA\n2,5\n?,3\n4,9\n")
    lines = printed(capsys, str(path)).splitlines()
    assert lines[0].startswith("Reached the least-squares answer")
    assert [line.split()[:3] for line in lines[2:4]] == [["x", "2", "2"], ["intercept", "1", "1"]]
    assert lines[-1] == "Rows: 3 used, 2 dropped for gaps."


@pytest.mark.parametrize("features", [['"a, in m",b c'], ["0,1"], ["0", "--features", "b c"]])
def test_features_by_name_or_position(capsys, plane, features):
    words = [plane, "--separator", "tab", "--target", "y", "--features", *features, "--json"]
    found = json.loads(printed(capsys, *words))
    assert found["exact"] == pytest.approx({"a, in m": 2, "b c": -3, "intercept": 1})
    assert (found["rows"], found["run"]["status"]) == (9, "converged")


@pytest.mark.parametrize(
    "start", [["-1,2"], ["x=-1,intercept=2"], ["x=-1", "--start", "intercept=2"]]
)
def test_a_start_by_name_or_in_order(capsys, start):
    found = json.loads(printed(capsys, str(TABLES / "no-header.txt"), "--json", "--start", *start))
    assert found["run"]["path"][0] == [-1, 2]


def test_a_diverged_fit_is_strict_json(capsys):
    text = printed(capsys, str(TABLES / "clean.csv"), "--no-standardize", "--lr", "9", "--json")
    found = json.loads(text, parse_constant=pytest.fail)
    assert (found["reached"], found["run"]["status"]) == (False, "diverged")


def test_no_header_makes_the_first_row_data(capsys, tmp_path):
    path = tmp_path / "years.csv"
    path.write_text("2020,2021\n1,2\n2,3\n3,4\n")
    assert json.loads(printed(capsys, str(path), "--no-header", "--json"))["rows"] == 4


def test_a_figure_is_written(capsys, plane, tmp_path):
    printed(capsys, plane, "--model", "-p b c + q", "-o", str(tmp_path / "fit.svg"))
    assert "b c" in (tmp_path / "fit.svg").read_text(encoding="utf-8")


def test_a_stray_word_is_reported_with_its_row(capsys, tmp_path):
    path = tmp_path / "word.csv"
    path.write_text("x,y\n1,2\n2,about 4\n3,6\n4,8\n")
    assert main(["fit", str(path)]) == 2
    message = capsys.readouterr().err
    assert "about 4" in message
    assert "Row 3" in message


def test_the_table_is_never_overwritten(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "mine.csv"
    path.write_text("x,y\n0,1\n1,3\n")
    assert main(["fit", str(path), "-o", "mine.csv"]) == 2
    assert "overwrite" in capsys.readouterr().err
    assert path.read_text("utf-8") == "x,y\n0,1\n1,3\n"


def test_classes_penalties_and_validation_are_options(capsys, tmp_path):
    rows = [f"{at % 7},{'ab'[at % 2]},{'cat' if at % 7 < 3 else 'dog'}" for at in range(40)]
    path = tmp_path / "pets.csv"
    path.write_text("\n".join(["mass,home,pet", *rows]), "utf-8")
    options = "--target pet --features mass,home --degree 2 --l1 0.01 --l2 0.1 --validation 0.25"
    text = printed(capsys, str(path), *options.split(), "--seed", "2", "--early-stopping")
    assert "log, l1 0.01, l2 0.1, validation 0.25 (seed 2)" in text
    assert "mass·home=b" in text
