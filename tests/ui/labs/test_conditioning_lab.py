import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gdviz.figures.figure import figures_of


@pytest.fixture
def lab(user):
    user.open_lab("conditioning")
    return user


def readouts(user):
    return dict(line.split("\t") for line in user.page.panel.theory.text().splitlines())


def paste(user, matrix, b):
    user.choose("scene.problem", "own")
    fields = user.control("scene.matrix")
    for box, text in ((fields.field, matrix), (fields.b, b)):
        box.selectAll()
        box.insertPlainText(text)
    user.settle()
    return fields


@pytest.mark.parametrize(
    ("kappa", "squared", "eta", "rho", "left"),
    [
        ("1", "1", "1", "0", "0"),
        ("3", "9", "0.2", "0.8", "1.42725e-5"),
        ("12", "144", "0.0137931", "0.986207", "0.499346"),
        ("1e6", "1e12", "2e-12", "1 − 2e-12", "1 − 1e-10"),
    ],
)
def test_the_reference_table_is_on_show(lab, kappa, squared, eta, rho, left):
    lab.type("scene.kappa", kappa)
    assert list(readouts(lab).values())[:6] == [kappa, squared, eta, rho, left, left]


def test_the_slider_lands_on_whole_numbers_while_the_view_holds_still(lab):
    box = lab.canvas.chart_grid.plots[0].viewport.box
    for kappa in (1, 3, 12, 100):
        lab.slide("scene.kappa", np.log10(kappa) / 2 + 0.003)
        assert lab.result.study.spectrum.kappa == kappa
        assert lab.canvas.chart_grid.plots[0].viewport.box == pytest.approx(box)


def test_arrow_keys_visit_every_whole_kappa(lab):
    slider, seen = lab.control("scene.kappa").slider, []
    for _ in range(88):
        QTest.keyClick(slider, Qt.Key.Key_Right)
        seen.append(lab.scene.kappa)
    assert seen == list(range(13, 101))


def test_readouts_follow_the_step_and_the_accuracy(lab):
    lab.type("scene.kappa", "3")
    lab.editor.playback.seek(2)
    lab.type("view.accuracy", "0.5")
    assert readouts(lab)["Measured ‖y₂‖/‖y₀‖"] == "0.64"
    assert readouts(lab)["Steps needed for 0.5"] == "4"


def test_each_singular_value_is_listed_with_its_factor(lab):
    lab.type("scene.kappa", "3")
    lab.editor.playback.seek(1)
    lab.page.details.setCurrentIndex(1)
    lab.settle()
    rows = lab.page.details.currentWidget().widget().text().splitlines()
    assert rows[1:] == ["1\t3\t-0.8\t-0.8", "2\t1\t0.8\t2.4"]


def test_the_start_is_dragged_in_theta_and_in_y(lab):
    lab.drag((1, 3), (-1, 2))
    assert lab.scene.start == pytest.approx((-1, 2), abs=0.02)
    lab.type("scene.angle", "90")
    lab.choose("view.coordinates", "y")
    lab.drag((2, 1), (1, 0.5))
    assert lab.scene.start == pytest.approx((-0.5, 1), abs=0.03)


def test_past_the_limit_it_diverges_and_one_click_cures_it(lab):
    lab.switch("scene.locked")
    lab.slide("scene.eta", 1)
    assert lab.result.study.plain.ratio(50) > 1e6
    assert readouts(lab)["Steps needed for 1e-6"] == "never"
    lab.page.verdict.buttons[0].click()
    lab.settle()
    assert readouts(lab)["Convergence factor ρ"] == "0.986207"


def test_eta_is_dragged_to_the_lowest_point_of_its_plot(lab):
    lab.open_example("conditioning", "best-step")
    lab.drag((0.15, 0.85), (0.401, 0.7), canvas=lab.page.side.canvas)
    assert lab.scene.eta == 0.4


def test_the_prediction_holds_under_a_schedule(lab):
    lab.switch("scene.locked")
    lab.choose("scene.schedule", "cosine")
    etas = 2 / 145 * np.cos(np.pi * np.arange(50) / 100) ** 2
    left = np.hypot(np.prod(1 - 144 * etas), 3 * np.prod(1 - etas)) / np.hypot(1, 3)
    for name in ("Predicted", "Measured"):
        assert float(readouts(lab)[f"{name} ‖y₅₀‖/‖y₀‖"]) == pytest.approx(left, rel=1e-5)


def test_panels_stand_in_a_row_on_one_scale(lab):
    lab.open_example("conditioning", "side-by-side")
    plots = lab.canvas.chart_grid.plots
    assert len({plot.cell.top() for plot in plots}) == 1
    assert plots[1].chart.title.splitlines() == [
        "κ = 3, κ² = 9",
        "η* = 0.2, ρ = 0.8",
        "distance left: ×1.43e-5",
    ]
    lab.type("scene.compared", "1, 2, 5, 30, 123456")
    assert len(lab.canvas.chart_grid.plots) == 5
    assert len({plot.viewport for plot in lab.canvas.chart_grid.plots}) == 1


def test_a_pasted_problem_is_solved_and_described(lab):
    paste(lab, "[1 0 0; 0 2 0; 0 0 0]", "1\n4\n3")
    assert lab.result.runs[0].path[-1] == pytest.approx([1, 2, 0])
    facts = lab.page.panel.own.facts.text()
    for words in ("Singular values: 2, 1, 0", "rank 2 with 3 columns", "‖Aθ* − b‖ = 3"):
        assert words in facts
    lab.choose("scene.problem", "slider")
    assert readouts(lab)["κ, of A"] == "12"
    lab.choose("scene.problem", "own")
    assert readouts(lab)["κ, of A"] == "2"


@pytest.mark.parametrize(
    ("matrix", "cause"), [("1 2\n3", "differ in length"), ("0 0\n0 0", "all zeros"), ("", "no num")]
)
def test_a_bad_matrix_is_explained_and_left_to_mend(lab, matrix, cause):
    fields = paste(lab, matrix, "1 2")
    lab.editor.change({"view.side": "factors"})
    assert cause in fields.problem.text()
    assert fields.field.toPlainText() == matrix


WIDE = "\n".join(" ".join(map(str, row)) for row in np.random.default_rng(0).normal(size=(9, 12)))


@pytest.mark.parametrize(
    "changes",
    [
        {"scene.steps": 0, "scene.momentum": True, "scene.schedule": "step"},
        {"scene.start": (0, 0), "scene.momentum": True},
        {"scene.kappa": 1e6, "scene.eta": 1e150, "scene.angle": 30, "scene.start": (1e50, 0)},
        {"scene.kappa": 1, "view.box": (0, 0, 1e300, 1e300), "view.compared_box": (1, 1, 1, 1)},
        {"scene.matrix": "2", "scene.b": "3", "scene.momentum": True},
        {"scene.matrix": "1e50 0; 0 1e36", "scene.b": "1e-50 0", "view.focus": 9},
        {"scene.matrix": WIDE, "view.coordinates": "y"},
    ],
)
def test_every_figure_of_an_odd_scene_is_drawn(lab, changes):
    lab.editor.change(changes)
    lab.settle()
    for figure in figures_of("conditioning"):
        lab.editor.change({"view.figure" if figure.main else "view.side": figure.name})
        lab.wait(lambda: True)
        assert not lab.window.grab().isNull()
    assert not lab.editor.error


def test_long_runs_side_by_side_arrive_in_the_background(lab):
    lab.type("scene.steps", "20000")
    seen = threading.Event()  # The work is held back, or it might be over before anyone looked.
    lab.window.jobs.submit(lab.window, lambda _: seen.wait(60), bool, queue="queries")
    lab.editor.change({"view.figure": "compare"})
    lab.wait(lambda: lab.canvas.chart_grid.plots[0].chart.title == "Working…")
    seen.set()
    lab.settle()
    titles = [plot.chart.title.splitlines()[0] for plot in lab.canvas.chart_grid.plots]
    assert titles == ["κ = 1, κ² = 1", "κ = 3, κ² = 9", "κ = 12, κ² = 144"]
