"""Tables of the kinds that people really bring, through `gdviz.fit` and the command line."""

import json
from pathlib import Path

import pytest

import gdviz
from gdviz.cli import main

REPORTS = json.loads((Path(__file__).parents[1] / "cases" / "reports.json").read_text("utf-8"))
CASES = [case for case in REPORTS if "table" in case and "model" not in case.get("keywords", {})]
MESSY = "Log\nname,x,z,y\nA,1,9,12\nB,2,3,14\nC,3,4,16\nD,4,1,18\nStd Dev,1.29,3.4,2.58\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["table"].split("\n")[0])
def test_reported_tables_give_their_fits(case, tmp_path):
    (path := tmp_path / "table.csv").write_text(case["table"], "utf-8")
    fit = gdviz.fit(path, **case.get("keywords", {}))
    assert fit.reached
    assert {name: fit.exact[name] for name in case["exact"]} == pytest.approx(case["exact"])
    assert fit.rows == case.get("rows", fit.rows)


def test_the_report_names_the_target_and_what_was_left_out(tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text(MESSY)
    fit = gdviz.fit(path, features="x")
    assert (fit.target, fit.left_out, fit.skipped) == ("y", ("name", "z"), (1, 7))
    main(["fit", str(path), "--features", "x"])
    for text in (str(fit), capsys.readouterr().out):
        assert text.splitlines()[-5:] == [
            "Target: y.",
            "Columns left out: name (text), z.",
            "Row 1 skipped above the data.",
            "Row 7 skipped as totals or notes.",
            "Rows: 4 used.",
        ]
