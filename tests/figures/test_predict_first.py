from dataclasses import replace

import numpy as np
import pytest

from gdviz.export.composition import Composition
from gdviz.export.options import Options
from gdviz.export.writing import still, text
from gdviz.figures.history import Series
from gdviz.model.base.arrays import no_progress
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import opening_document
from gdviz.model.labs import LAB_TITLES

pytestmark = pytest.mark.usefixtures("qapp")
BOX = {"view.box": (-3, 3, -3, 3)}


def picture(document, **choices):
    options = Options(size=(640, 400), **choices)
    return Composition(document, document.solve(), options, no_progress).image(
        choices.get("step", 0), options.size
    )


def with_steps(document, steps):
    if document.lab == "network":  # Its automatic decay depends on the number of steps.
        document = document.changed(
            {"scene.plan.automatic_rate": False, "scene.plan.method.schedule": "constant"}
        )
    path = {"conditioning": "steps", "curve": "limits.max_steps", "surface": "limits.max_steps"}
    return document.changed({f"scene.{path.get(document.lab, 'plan.max_steps')}": steps} | BOX)


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_runs_that_differ_only_later_look_the_same(lab):
    short, long = (with_steps(opening_document(lab), steps) for steps in (3, 14))
    assert picture(short, plot="all", step=2) != picture(long, plot="all", step=2)
    choices = {"plot": "all", "step": 2, "predict": True}
    assert picture(short, **choices) == picture(long, **choices)


@pytest.mark.parametrize("plot", ["3d", "sweep", "basins"])
def test_so_they_do_in_the_other_main_figures(plot):
    short, long = (with_steps(opening_document("surface"), steps) for steps in (3, 14))
    choices = {"plot": plot, "step": 2, "predict": True}
    assert picture(short, **choices) == picture(long, **choices)


def test_an_export_starts_at_the_start_and_has_its_verdict_only_at_the_end():
    document, options = opening_document("surface"), Options("svg", caption=True, predict=True)
    result = document.solve()
    assert b"Reached" not in still(document, result, options)
    assert b"Reached" in still(document, result, replace(options, step=result.steps))
    saved = "".join(text(document, result, Options("gdviz", predict=True), no_progress))
    view = scene_file.loads(saved).view
    assert (view.predict, view.step) == (True, 0)


def test_a_series_up_to_a_fraction_of_a_step():
    part = Series(np.array([8.0, 4, 2, 1])).up_to(1.5)
    assert part.outline.tolist() == [[0, 8], [1, 4], [1.5, 3]]
