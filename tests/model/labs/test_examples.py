"""Each example does what its note says."""

import pytest

from gdviz.model.documents.examples import examples


@pytest.mark.parametrize(
    ("lab", "name", "status", "kind", "end"),
    [
        ("curve", "parabola", "converged", "minimum", [-1]),
        ("curve", "overshoot", "converged", "minimum", [0]),
        ("curve", "divergence", "diverged", None, None),
        ("curve", "double-well", "converged", "minimum", [1.1309]),
        ("curve", "kink", "oscillating", None, None),
        ("curve", "plateau", "converged", "minimum", [0]),
        ("curve", "flat-minimum", "converged", "minimum", [0.0171]),
        ("curve", "inflection", "converged", "flat", None),
        ("curve", "ascent", "converged", "maximum", [2]),
        ("curve", "domain", "undefined", None, None),
        ("surface", "bowl", "converged", "minimum", [0, 0]),
        ("surface", "valley", "converged", "minimum", [0, 0]),
        ("surface", "saddle", "converged", "saddle", [0, 0]),
        ("surface", "rosenbrock", "converged", "minimum", [1, 1]),
        ("surface", "himmelblau", "converged", "minimum", None),
        ("surface", "beale", "converged", "minimum", [3, 0.5]),
        ("surface", "camel", "converged", "minimum", [0.0898, -0.7127]),
        ("surface", "rastrigin", "converged", "minimum", [-1.9899, 0.995]),
        ("surface", "ackley", "converged", "minimum", None),
    ],
)
def test_how_it_ends(lab, name, status, kind, end):
    run = examples(lab)[name].document().solve().runs[0]
    assert (run.status, run.kind) == (status, kind)
    assert end is None or run.path[-1] == pytest.approx(end, abs=1e-3)


@pytest.mark.parametrize(("lab", "steps"), [("curve", 636), ("surface", 606)])
def test_the_small_rate_takes_the_steps_that_its_note_gives(lab, steps):
    document = examples(lab)["small-rate"].document()
    assert document.solve().steps == steps
    assert str(steps) in document.note
