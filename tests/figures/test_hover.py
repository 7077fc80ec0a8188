"""What a chart says of the point under the pointer."""

import numpy as np
import pytest

from gdviz.figures.figure import Frame, chosen
from gdviz.model.documents.examples import opening_document
from gdviz.render.theme import LIGHT

BOWL = {"scene.formula": "x^2 + 2y^2", "scene.start": (1, 1), "scene.limits.max_steps": 1000}
SWEEP = {**BOWL, "view.figure": "sweep"}


def said(lab, changes, at, chart=0):
    document = opening_document(lab).changed(changes)
    result = document.solve()
    figure = chosen(lab, result, document.view, main=True)
    return figure.charts(Frame(result, document.view, 0, LIGHT))[chart].probe(np.array(at))


@pytest.mark.parametrize(
    ("lab", "changes", "at", "chart", "expected"),
    [
        ("curve", {"scene.formula": "x^3"}, (2, 0), 0, "x = 2    f = 8    f′ = 12"),
        ("surface", BOWL, (1, 2), 0, "x = 1    y = 2    f = 9    ∇f = (2, 8)"),
        ("surface", {"scene.formula": "ln(x) + y"}, (-1, 2), 0, "f is not defined here"),
        # The Hessian's eigenvalues are 2 and 4: rates below 0.5, or 0.5 (1 + momentum), are stable.
        ("surface", SWEEP, (1, 10), 0, "rate 1: diverges"),
        ("surface", SWEEP, (1e-5, 10), 0, "runs out of steps"),
        ("surface", SWEEP, (1, 0.51), 1, "rate 1, momentum 0.51: diverges"),
        ("conditioning", {"scene.kappa": 1}, (0, 0), 0, "(0, 0)    L = 0"),
    ],
)
def test_a_chart_reads_out_the_point(qapp, lab, changes, at, chart, expected):
    assert said(lab, changes, at, chart).endswith(expected)


def test_the_3d_surface_reads_out_only_where_it_is(qapp):
    solid = {**BOWL, "view.figure": "3d"}
    grid = np.mgrid[-1:1:9j, -1:1:9j].reshape(2, -1).T
    texts = [text for at in grid if (text := said("surface", solid, at))]
    assert 0 < len(texts) < len(grid)
    for text in texts:
        x, y, value = (float(part.split(" = ")[1]) for part in text.split("    ")[:3])
        assert value == pytest.approx(x**2 + 2 * y**2, rel=5e-3)
