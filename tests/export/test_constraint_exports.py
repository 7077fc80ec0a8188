"""Constraints in scripts, scenes, numbers and pictures, and on the command line."""

import json

import numpy as np
import pytest
from PySide6.QtGui import QImage

import gdviz
from gdviz.cli import main
from gdviz.model.documents import scene_file
from gdviz.model.optimize import Method
from tests.export.test_script import assert_retraced, descent

BOWL = "(x - 2)^2 + 3(y - 1.13)^2"
RUNNERS = (
    *(Method(name, 0.05) for name in ("gd", "momentum")),
    Method(handling="frank-wolfe"),
    Method("gd", 0.05, handling="penalty"),
    Method("newton", handling="penalty"),
    Method("line-search", handling="barrier"),
    Method("newton", handling="barrier"),
)


@pytest.mark.parametrize(
    "text",
    [
        "|x| <= 1; -2 <= y <= r",
        "x^2 + y^2 <= r",
        "|x| + |y| <= r",
        "x + y <= r; x, y >= -1",
        "x^2 + y^4 <= r",
    ],
)
@pytest.mark.parametrize("ascend", [False, True])
def test_a_script_retraces_every_handling(text, ascend):
    formula = f"-({BOWL})" if ascend else BOWL
    problem = {"subject_to": text, "parameters": {"r": 1}, "ascend": ascend}
    assert_retraced(descent(formula, (0.1, -0.5), *RUNNERS, steps=15, **problem), 1e-5)


def test_each_runner_of_a_script_has_its_own_start():
    assert_retraced(descent(BOWL, (3, 3), RUNNERS[0], RUNNERS[4], subject_to="x <= 1; y = 0"))


def test_the_command_line(qapp, tmp_path, capsys):
    words = ["descend", "x", "--subject-to", "x^2 + y^2 <= r^2", "--subject-to", "y <= 5"]
    words += ["--parameters", "r=2", "--start", "0,1", "--handling", "frank-wolfe", "--json"]
    assert main([*words, "-o", str(tmp_path / "a.gdviz")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["path"][-1] + printed["multipliers"] == pytest.approx([-2, 0, 0.25, 0], abs=1e-6)
    assert printed["active"] == [True, False]
    reopened = scene_file.loads((tmp_path / "a.gdviz").read_text("utf-8"))
    assert reopened.solve().runs[0].path.tolist() == printed["path"]
    assert main([*words, "-o", str(tmp_path / "a.json")]) == 0
    assert (
        json.loads((tmp_path / "a.json").read_text("utf-8"))["runs"][0]["multipliers"]
        == printed["multipliers"]
    )


def test_a_picture_veils_the_forbidden_side(tmp_path):
    """f is the same on both sides, so only the veil can tell them apart."""
    run = gdviz.descend(lambda x: x[1] ** 2, (-0.5, 0.1), subject_to="x <= 0")
    run.save(tmp_path / "a.png", limits=(-1, 1, -1, 1), size=(800, 600), legend=False, arrows=False)
    image = QImage(str(tmp_path / "a.png"))
    allowed, forbidden = (
        np.median([image.pixelColor(x, y).saturation() for y in range(150, 400)])
        for x in (200, 580)
    )
    assert forbidden < 0.6 * allowed
