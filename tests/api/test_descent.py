import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gdviz

DESCENTS = json.loads((Path(__file__).parents[1] / "cases" / "descents.json").read_text("utf-8"))


@pytest.mark.parametrize("case", DESCENTS, ids=lambda case: f"{case['typed']} at {case['lr']}")
def test_known_descents(case):
    keywords = {name: case[name] for name in ("lr", "ascend", "max_steps") if name in case}
    run = gdviz.descend(case["typed"], case["start"], **keywords)
    assert (run.status, run.kind) == (case["status"], case.get("kind"))
    assert run.steps == case.get("steps", run.steps) == len(run.path) - 1
    if "end" in case:
        assert run.path[-1] == pytest.approx(case["end"], rel=1e-8)


def test_descending_loads_no_qt():
    script = "import gdviz, sys; gdviz.descend('x^2', 1); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_an_optimizers_settings_are_keywords():
    run = gdviz.descend("x^2", 1, optimizer="momentum", momentum=0.5, lr=0.1, max_steps=2)
    assert run.path[:, 0] == pytest.approx([1, 0.8, 0.8 - 0.1 * (0.5 * 2 + 1.6)])


def test_a_random_start_is_within_two_and_repeats_with_a_seed():
    first, again = (gdviz.descend("x^2 + y^2", seed=4, max_steps=0).path[0] for _ in range(2))
    assert np.array_equal(first, again) and np.abs(first).max() <= 2


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"start": (1, 2)}, "one number for each variable"),
        ({"start": float("nan")}, "finite"),
        ({"start": "one"}, "numbers"),
        ({"lr": 0}, "lr must be above 0"),
        ({"max_steps": -1}, "max_steps"),
        ({"epsilon": 1e-3}, "(?i)did you mean eps"),
        ({"optimizer": "adma"}, "adam"),
        ({"seed": -1}, "seed"),
        ({"noise": np.ones(2)}, "noise must be a number"),
        ({"subject_to": 0}, "subject_to must be text"),
        ({"rule": np.zeros(2)}, "rule must be text"),
    ],
)
def test_bad_input_names_its_cause(keywords, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.descend("x^2", **keywords)
