import numpy as np
import pytest

from gdviz.model.analysis.ellipses import ellipses
from gdviz.model.analysis.landscape import Slice
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.points import Scatter, density
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.regression import solve
from gdviz.model.tables import Table, read_columns
from tests.fits import SQUARED_LOSSES


def example(name):
    return examples("regression")[name].document()


@pytest.mark.parametrize(
    ("name", "tone", "words"),
    [
        ("line", "good", "Reached"),
        ("outliers", "good", "Reached"),
        ("badly-scaled", "warning", "“intercept” is crawling"),
        ("large-rate", "bad", "too large"),
        ("unsquared", "warning", "hop"),
        ("several-minima", "good", "local"),
    ],
)
def test_each_example_does_what_its_note_says(name, tone, words):
    result = example(name).solve()
    assert result.tone() == tone
    assert words in result.verdict()


@pytest.mark.parametrize("name", ["badly-scaled", "large-rate", "unsquared"])
def test_the_first_cure_cures(name):
    document = example(name)
    cured = document.changed(document.solve().suggestions()[0].changes)
    assert cured.changed({"scene.plan.max_steps": None}).solve().fit.reached


def test_the_reference_example():
    end = example("reference").solve().runs[0].path[-1]
    assert end.round(8).tolist() == [1.00000367, 1.99999949, 2.99999516]


def test_the_start_decides_the_waves_minimum():
    document = example("several-minima")
    assert document.solve().fit.coefficients["b"] > 3
    found = document.changed({"scene.plan.start.b": 1.7}).solve().fit.coefficients
    assert found == pytest.approx({"a": 2, "b": 1.5}, abs=0.1)


@pytest.mark.parametrize("name", examples("regression"))
def test_an_example_survives_saving_even_with_a_point_moved(name):
    scene = example(name).scene
    moved = scene.with_row_changed(0, Scatter(scene.problem).cells_at((0.5, 7)))
    for each in (scene, moved):
        assert scene_file.loads(scene_file.dumps(Document.of("regression", each))).scene == each
    assert "edited" in solve(moved).caption()
    assert "edited" not in solve(scene).caption()


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("second", [[3, 1, 4, 1, 5], [2, 4, 6, 8, 10]], ids=["free", "duplicate"])
def test_each_ellipse_lies_at_its_level(loss, second):
    x, y = np.array([[1, 2, 3, 4, 5], second, [1] * 5], float).T, np.array([2, 7, 1, 8, 2])
    problem = FitProblem(Table({"a": x[:, 0], "b": x[:, 1], "y": y}), loss=loss, standardize=False)
    plane = Slice.at(solve(FittingScene(problem)).landscape, (1, 0), np.array([0, 0, 1.5]))
    found = ellipses(plane, (-3, 4, -20, 30), 500, 300)
    checked = 0
    for level, band in zip(found.levels, found.bands[1:], strict=True):
        ring = band[: np.isnan(band[:, 0]).argmax()]
        ring = ring[(abs(ring[:, 0] - 0.5) < 3.4) & (abs(ring[:, 1] - 5) < 24)]
        squares = np.square(y - np.c_[ring[:, ::-1], np.full(len(ring), 1.5)] @ x.T).sum(axis=1)
        expected = {
            "mse": squares / 5,
            "half-mse": squares / 10,
            "sse": squares,
            "half-sse": squares / 2,
            "rmse": np.sqrt(squares / 5),
            "norm": np.sqrt(squares),
        }[loss]
        assert expected == pytest.approx(level, rel=1e-9)
        checked += len(ring)
    assert checked > 100


def test_a_grip_moves_alone():
    problem = FitProblem(Table({"x": [0, 5e8, 1e9], "y": [1, 2, 4]}), model="a + b x + c x^2")
    scatter, start = Scatter(problem), np.array([1.0, 0, 0])
    grips = scatter.grips(scatter.start_through(start, 1, 9.0))
    assert grips == pytest.approx(np.array([[9e8, 1], [5e8, 9], [1e8, 1]]))


def test_density_counts_the_points_in_view():
    x, y = np.random.default_rng(0).normal(size=(2, 300_000))
    expected = np.histogram2d(y, x, (4, 6), [(-1, 3), (-2, 1)])[0]
    assert (density(x, y, (-2, 1, -1, 3), 6, 4) == expected).all()


def test_a_model_drops_only_the_rows_that_its_columns_lack():
    sheet = read_columns({"a": [1, 2, 3, 4], "b": [1, None, 9, 16], "y": [2, 4, 6, 8]})
    scene = FittingScene().with_table(sheet.select("y", ["a"]), "mine", OpenedTable(sheet))
    squared = scene.with_model("k sqrt(b)")
    assert (squared.problem.table.rows, squared.source.dropped) == (3, 1)
    assert solve(squared).fit.exact == pytest.approx({"k": 2})
    back = squared.with_model("k a")
    assert (back.problem.table.rows, back.source.dropped) == (4, 0)


def test_a_new_model_keeps_moved_points_and_the_start_that_still_applies():
    sheet = read_columns({"x": [1, 2, 3], "y": [2, 4, 6]})
    scene = FittingScene().with_table(sheet.select(), "").with_model("a x + b")
    scene = FittingScene(scene.with_row_changed(0, {"y": 9}).problem, FitOptions({"a": 3, "b": 4}))
    scene = scene.with_model("a x^2")
    assert scene.problem.table["y"].tolist() == [9, 4, 6]
    assert dict(scene.plan.start) == {"a": 3}
