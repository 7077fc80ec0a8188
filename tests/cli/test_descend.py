import json

import pytest

from gdviz.cli import main


def as_json(capsys, *words):
    assert main(["descend", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_the_report_is_short_and_readable(capsys):
    assert main(["descend", "x^2 + 2x + 3", "--start", "0.9"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Reached a minimum in 636 steps.",
        "x = -0.999995",
        "value = 2",
        "f(x) = x^2 + 2*x + 3",
    ]


@pytest.mark.parametrize("formula", ["-x^2-y^2", "-x^2 - y^2", "-abs(x)^2-y^2"])
def test_minus_signs_work_as_typed(capsys, formula):
    run = as_json(capsys, formula, "--start", "-1.2,-1e-1", "--ascend", "--lr", "0.5")
    assert run["path"] == [[-1.2, -0.1], [0, 0]]
    assert run["kind"] == "maximum"


def test_parameters_and_settings_reach_the_run(capsys):
    words = "--start 1 --parameters a=2 --optimizer momentum --momentum 0.5 --max-steps 2 --lr 0.1"
    run = as_json(capsys, "a x^2", *words.split())
    assert run["path"][-1] == pytest.approx([0.6 - 0.1 * (0.5 * 4 + 2.4)])


def test_json_stays_strict_when_a_run_overflows(capsys):
    run = as_json(capsys, "x^4", "--start", "10", "--lr", "1")
    assert run["status"] == "diverged" and run["values"][-1] is None


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["x^"], "exponent"),
        (["3x2+2x+1"], "Did you mean x^2?"),
        (["-h x^2"], "No value is given for h."),
        (["x^2", "--lr", "fast"], "not a number"),
        (["x^2", "--max-steps", "10³"], "not a number"),
        (["x^2", "--lr", "-1"], "above 0"),
        (["x^2", "--start", "1,2"], "each variable"),
        (["x^2", "--colour", "red"], "--colour"),
        ([], "formula"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, words, says):
    assert main(["descend", *words]) == 2
    out, error = capsys.readouterr()
    assert not out and says in error and len(error.splitlines()) == 1
