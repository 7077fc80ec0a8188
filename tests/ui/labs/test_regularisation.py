"""Degree, penalties and validation in the window, held to NumPy and to closed forms."""

import time

import numpy as np
import pytest

from gdviz.figures.figure import Frame, figures_of
from gdviz.figures.labs.fitting.settings import REGULARISATION
from gdviz.model.base.messages import InputError
from gdviz.model.documents.document import Document
from gdviz.model.fitting.parts.features import Levels
from gdviz.model.fitting.parts.penalty import PenaltyWeights
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.fitting.regularisation import key_slider, penalty_outline
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.tables import Table
from gdviz.render.marks import Dots, Label
from gdviz.render.theme import LIGHT

PROBLEM = "scene.problem"


def charts(user, pane="main"):
    return [plot.chart for plot in getattr(user.page, pane).canvas.chart_grid.plots]


def columns(user, rows=slice(None)):
    table = user.scene.problem.table
    return [table[name][rows] for name in table.names]


def listed(user, path):
    choices = user.control(path).list
    return [choices.itemData(row) for row in range(choices.count())]


def with_text(user, *features):
    level, x = np.arange(12) % 3, np.arange(12.0)
    table = Table({"x": x, "kind": level, "y": 2 * x + np.array([0, 10, 30])[level]})
    problem = FitProblem(table, "y", features, levels=(Levels("kind", ("a", "b", "c")),))
    user.window.open(Document.of("regression", FittingScene(problem)))
    user.settle()
    return Scatter(problem), user.result.runs[0].path[-1]


def test_sliding_the_degree_fits_that_polynomial_and_is_one_step_to_undo(user):
    user.open_example("regression", "degree")
    user.slide(f"{PROBLEM}.degree", 2 / 11)
    *weights, intercept = user.result.fit.coefficients.values()
    assert [*weights[::-1], intercept] == pytest.approx(np.polyfit(*columns(user), 3), abs=1e-4)
    user.editor.undo()
    assert user.scene.problem.degree == 10


def test_the_best_degree_is_marked_and_a_click_sets_it(user):
    user.open_example("regression", "validation")
    problem = user.scene.problem
    training, (x, y) = (
        columns(user, rows) for rows in (problem.training_rows, problem.validation_rows)
    )
    losses = [np.mean((np.polyval(np.polyfit(*training, k), x) - y) ** 2) for k in range(1, 11)]
    data, sweep = charts(user)
    (label,) = (mark for mark in sweep.marks if isinstance(mark, Label))
    assert label.point == pytest.approx((np.argmin(losses) + 1, min(losses)))
    (hollow,) = (mark for mark in data.marks if isinstance(mark, Dots) and mark.style.hollow)
    assert hollow.points.tolist() == np.c_[x, y].tolist()
    user.click((3.2, 1), chart=1)
    assert user.scene.problem.degree == 3


def test_a_click_among_the_weights_sets_the_penalty(user):
    user.open_example("regression", "ridge")
    user.click((0.5, 1), chart=1)
    l2, (*features, y) = user.scene.problem.l2, columns(user)
    assert l2 == pytest.approx(0.5, rel=0.05)
    z = np.array([(each - each.mean()) / each.std() for each in features])
    ridge = np.linalg.solve(z @ z.T / len(y) + l2 / 2 * np.eye(2), z @ y / len(y))
    beads = [mark.points[1] for mark in charts(user)[1].marks if isinstance(mark, Dots)]
    assert beads == pytest.approx(ridge)


def test_the_lasso_example_ends_on_a_corner_and_the_sliders_left_end_is_off(user):
    user.open_example("regression", "lasso")
    assert user.result.fit.coefficients["x2"] == 0 < user.result.fit.coefficients["x1"]
    user.slide(f"{PROBLEM}.l1", 0)
    assert user.scene.problem.l1 == 0


@pytest.mark.parametrize(
    ("l1", "l2", "size"),
    [(1, 0, lambda ring: np.abs(ring).sum(1) / 7), (0, 1, lambda ring: np.hypot(*ring.T) / 5)],
)
@pytest.mark.parametrize("strength", [1, 5e-324, 1e100])
def test_the_outline_is_a_diamond_or_a_circle(l1, l2, size, strength):
    penalty = PenaltyWeights(np.full(2, l1 * strength), np.full(2, l2 * strength))
    assert size(penalty_outline(penalty, np.array([3.0, -4.0]), 100)) == pytest.approx(1)


def test_the_outline_of_all_but_crushed_weights_is_still_a_circle():
    ridge = PenaltyWeights(np.zeros(2), np.ones(2))
    ring = penalty_outline(ridge, np.array([3e-100, -4e-100]), 100)
    assert np.hypot(*ring.T) * 1e100 == pytest.approx(5)


def test_along_an_intercept_the_outline_is_a_band():
    penalty = PenaltyWeights(np.zeros(2), np.array([1.0, 0.0]))
    assert (np.abs(penalty_outline(penalty, np.array([3.0, 1.0]), 100)) == (3, 100)).all()


def test_the_offer_stops_at_the_best_step_until_validation_is_off(user):
    user.open_example("regression", "early-stopping")
    x, y = columns(user, user.scene.problem.validation_rows)
    powers = x ** np.array([1, 2, 3, 4, 5, 6, 0])[:, None]
    best = np.square(user.result.runs[0].path @ powers - y).mean(axis=1).argmin()
    whole = charts(user, "side")[0].box
    user.page.verdict.buttons[0].click()
    user.settle()
    assert user.result.steps == best
    assert charts(user, "side")[0].box == pytest.approx(whole)
    user.type(f"{PROBLEM}.validation", "0")
    assert not (user.editor.error or user.scene.plan.early_stopping)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [("l2", "-1", "at least 0"), ("degree", "5", "Degree 5 would make more")],
)
def test_a_refused_value_is_explained_under_its_slider(user, name, text, words):
    user.open_example("regression", "selection")
    user.type(f"{PROBLEM}.{name}", text)
    assert words in user.control(f"{PROBLEM}.{name}").problem.text()


def test_a_typed_model_drops_the_degree_and_keeps_the_penalty(user):
    user.open_example("regression", "degree")
    user.type(f"{PROBLEM}.l2", "0.1")
    user.type(f"{PROBLEM}.model", "a sin(b x)")
    problem = user.scene.problem
    assert (problem.model, problem.degree, problem.l2) == ("a sin(b x)", 1, 0.1)
    assert charts(user)[1].name == "l2"


def test_the_rescaled_losses_come_on_request(user):
    user.open_lab("regression")
    assert listed(user, f"{PROBLEM}.loss") == ["mse", "rmse", "mae", "huber", "…"]
    user.choose(f"{PROBLEM}.loss", "norm")
    assert user.scene.problem.loss == "norm"


def test_a_text_feature_gives_each_level_its_line(user):
    scatter, end = with_text(user, "x", "kind")
    heights = [scatter.curve(end, np.array([1.0]), level)[0, 1] for level in range(3)]
    assert heights == pytest.approx([2, 12, 32], abs=1e-3)
    assert [name for name, _ in charts(user)[0].legend][-3:] == ["a", "b", "c"]


def test_a_point_in_a_levels_strip_keeps_its_level(user):
    scatter, end = with_text(user, "kind")
    point = scatter.points(end, slice(None))[4]
    user.drag(point, (2.9, 25))
    _, kind, y = columns(user, 4)
    assert (kind, y) == (1, pytest.approx(25, abs=0.5))


def test_presenting_and_web_pages_slide_what_the_figure_plots_against(user):
    user.open_example("regression", "lasso")
    assert user.page.panel.key_slider().path == f"{PROBLEM}.l1"
    slider = key_slider(user.result, user.editor.view)
    assert slider.changes(0.5)["scene"].problem.l1 == 0.5


@pytest.mark.parametrize("lab", ["regression", "classification", "minibatch"])
def test_every_fitting_lab_has_the_controls_and_the_figures(user, lab):
    user.open_lab(lab)
    for name, text in (("l1", "0.01"), ("validation", "0.3")):
        user.type(f"{PROBLEM}.{name}", text)
    assert [name for name, _ in charts(user, "side")[0].legend] == ["training", "validation"]
    assert set(REGULARISATION) <= set(figures_of(lab))
    for figure in REGULARISATION[:2]:
        user.editor.change({"view.figure": figure.name})
        user.settle()
        exported = figure.charts(Frame(user.result, user.editor.view, 0, LIGHT))
        assert charts(user)[1].name == exported[1].name == "l1"


def test_a_slow_fit_shows_its_progress_and_can_be_stopped_and_resumed(user, monkeypatch):
    user.open_example("regression", "ridge")
    before, bar, solve, slow = user.result, user.page.verdict, Document.solve, [True]

    def slowly(document, progress):
        while slow:
            progress(0.5)
            time.sleep(0.01)
        return solve(document, progress)

    monkeypatch.setattr(Document, "solve", slowly)
    user.editor.change({f"{PROBLEM}.l2": 3.0})
    user.wait(bar.stop.isVisible)
    bar.stop.click()
    user.settle()
    assert user.result is before
    assert bar.message.text().startswith("Stopped")
    slow.clear()
    bar.resume.click()
    user.settle()
    assert user.result.scene.problem.l2 == 3
    assert not (bar.stop.isVisible() or bar.resume.isVisible())


def test_the_slider_copes_with_the_tiniest_penalty(user):
    user.open_example("regression", "degree")
    user.slide("scene.problem.l2", 0.5)
    user.type("scene.problem.l2", "5e-324")
    assert user.scene.problem.l2 == 5e-324
    user.slide("scene.problem.l2", 0.5)
    assert 1e-100 < user.scene.problem.l2 < 1


def test_a_share_that_leaves_no_rows_is_refused_before_another_lab_takes_the_data(user):
    user.open_lab("regression")
    one_row = FitProblem(Table({"x": np.array([1.0]), "y": np.array([2.0])}))
    user.editor.change({"scene.problem": one_row})
    with pytest.raises(InputError, match="no rows to fit"):
        user.editor.change({"scene.problem.validation": 0.3})
    user.open_lab("minibatch")
    assert not user.scene.problem.validation
