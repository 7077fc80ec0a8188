import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gdviz.model.documents.document import Document
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.view import FittingView
from gdviz.model.tables import Table
from gdviz.ui.labs.fitting.rows import RowsTable
from gdviz.ui.views.canvas import PointerEvent

DATA, LOSS = 0, 1
X = np.linspace(1, 3, 7)


@pytest.fixture
def user(user):
    user.open_lab("regression")
    return user


def columns(user):
    table = user.scene.problem.table
    return table["x"], table["y"]


def assert_answer_is_current(user):
    assert list(user.result.fit.exact.values()) == pytest.approx(np.polyfit(*columns(user), 1))


def coefficients_text(user):
    return user.page.details.widget(0).widget().text()


def test_a_grip_that_is_gone_by_the_time_it_is_dragged_changes_nothing(user):
    user.open_example("regression", "several-minima")
    before = user.scene
    user.page.touch(PointerEvent("drag", "data", "grip", 0, (1.0, 1.0)))
    assert user.scene == before


def test_dragging_the_start_moves_the_line_and_the_line_the_start(user):
    user.drag((-1, 4.5), (3, 1), LOSS)
    assert user.result.runs[0].path[0] == pytest.approx([3, 1], abs=0.05)
    right, left = Scatter(user.scene.problem).grips(user.result.runs[0].path[0])
    assert left[1] == pytest.approx(3 * left[0] + 1, abs=0.1)
    user.drag(left, (left[0], 6), DATA)
    slope, intercept = user.result.runs[0].path[0]
    heights = slope * np.array([left[0], right[0]]) + intercept
    assert heights == pytest.approx([6, right[1]], abs=0.05)
    user.editor.undo()
    user.editor.undo()
    assert dict(user.scene.plan.start) == {"x": -1, "intercept": 4.5}


def test_points_are_dragged_added_and_deleted(user):
    x, y = columns(user)
    row = int(x.argmin())
    user.drag((x[row], y[row]), (0, 7), DATA)
    assert [each[row] for each in columns(user)] == pytest.approx([0, 7], abs=0.05)
    assert_answer_is_current(user)
    user.mouse("double", user.canvas, user.canvas.place_of((1, 7.5), DATA))
    user.settle()
    assert [each[30] for each in columns(user)] == pytest.approx([1, 7.5], abs=0.05)
    user.click((0, 7), DATA, button=Qt.MouseButton.RightButton)
    assert columns(user)[0][:-1].tolist() == np.delete(x, row).tolist()
    assert_answer_is_current(user)
    for _ in range(3):
        user.editor.undo()
    assert columns(user)[1].tolist() == y.tolist()


def test_rows_are_edited_by_keyboard(user):
    rows = user.page.findChild(RowsTable)
    user.page.details.setCurrentWidget(rows)
    rows.setFocus()
    rows.setCurrentIndex(rows.model().index(2, 1))
    user.key(Qt.Key.Key_4)
    QTest.keyClicks(QApplication.focusWidget(), "2,5")
    user.key(Qt.Key.Key_Return)
    user.settle()
    assert columns(user)[1][2] == 42.5
    user.key(Qt.Key.Key_Insert)
    assert columns(user)[1][30] == 42.5
    user.key(Qt.Key.Key_Delete)
    user.settle()
    assert user.scene.problem.table.rows == 30
    assert_answer_is_current(user)


def test_standardising_makes_a_bowl_and_keeps_the_datas_units(user):
    user.open_example("regression", "badly-scaled")
    exact = user.result.fit.exact
    assert np.linalg.cond(user.result.landscape.hessian([0, 0])) > 1e5
    user.page.verdict.buttons[0].click()
    user.settle()
    assert user.control("scene.problem.standardize").box.isChecked()
    assert np.linalg.cond(user.result.landscape.hessian([0, 0])) == pytest.approx(1)
    assert user.result.fit.coefficients == pytest.approx(exact)
    assert f"area\t{exact['area']:.1f}\t{exact['area']:.1f}" in coefficients_text(user)
    user.click((0.5, -0.5), LOSS)
    assert user.result.path[0] == pytest.approx([0.5, -0.5], abs=0.03)


def test_the_rate_is_automatic_until_it_is_touched(user):
    design = np.column_stack([columns(user)[0], np.ones(30)])
    largest = np.linalg.eigvalsh(2 * design.T @ design / 30)[-1]
    user.switch("scene.plan.automatic_rate")
    shown = float(user.control("scene.plan.method.lr").field.text())
    assert shown == pytest.approx(1 / largest, rel=1e-4)
    assert f"{2 / largest:.4f}" in coefficients_text(user)
    user.type("scene.plan.method.lr", "0.3")
    assert not user.control("scene.plan.automatic_rate").box.isChecked()
    assert user.result.tone() == "bad"


def test_an_empty_limit_is_automatic(user):
    user.type("scene.plan.max_steps", "12")
    assert user.result.steps == 12
    user.type("scene.plan.max_steps", "")
    assert user.result.fit.reached
    assert user.control("scene.plan.max_steps").field.placeholderText() == "10000"


def test_the_textbook_loop_shows_every_digit(user):
    user.open_example("regression", "reference")
    assert "(1.00000367, 1.99999949, 2.99999516)" in coefficients_text(user)
    assert not user.control("scene.problem.standardize").isEnabled()


def test_several_features_give_a_slice_along_any_two(user):
    user.open_example("regression", "reference")
    user.choose("view.axes.1", 2)
    user.editor.playback.seek(3)
    user.settle()
    data, loss = (plot.chart for plot in user.canvas.chart_grid.plots)
    assert (data.x_label, data.y_label) == ("actual y", "predicted")
    assert (loss.x_label, loss.y_label) == ("weight of x1", "intercept")
    assert any("projection" in label for label, _ in loss.legend)
    assert loss.backdrop[0].arguments[0].origin[1] == user.result.runs[0].path[3, 1]
    user.drag((10.1, -6.5), (5, 0), LOSS)
    assert user.result.runs[0].path[0] == pytest.approx([5, 15.1, 0], abs=0.1)


def test_a_typed_model_and_its_mistakes(user):
    user.type("scene.problem.model", "p x^2 + q")
    x, y = columns(user)
    assert list(user.result.fit.exact.values()) == pytest.approx(np.polyfit(x**2, y, 1))
    user.type("scene.problem.model", "p + q")
    assert "uses no column" in user.control("scene.problem.model").problem.text()
    user.type("scene.problem.model", "")
    user.switch("scene.problem.intercept")
    assert user.result.fit.exact == pytest.approx({"x": x @ y / (x @ x)})
    user.click((0.5, 20), LOSS)
    assert user.result.runs[0].path[0] == pytest.approx([0.5], abs=0.02)


def test_the_generator_and_the_other_built_in_data(user):
    user.type("scene.source.generator.rows", "50")
    user.type("scene.source.generator.noise", "0")
    assert user.result.fit.rows == 50
    assert user.result.fit.exact == pytest.approx({"x": 1.5, "intercept": 2})
    user.choose("scene.source.sample", "wave")
    assert (user.result.names, user.editor.document.title) == (("a", "b"), "")


@pytest.mark.parametrize(
    ("table", "problem", "plan"),
    [
        ({"x": [1], "y": [2]}, {}, {}),
        ({"y": X}, {}, {}),
        ({"x": 0 * X, "y": 0 * X}, {"intercept": False}, {}),
        ({"x": 0 * X + 2, "y": X}, {"loss": "norm"}, {}),
        ({"x": X * 1e-90, "y": X * 1e50}, {"standardize": False}, {"max_steps": 9}),
        ({"x": X, "y": X**2}, {}, {"max_steps": 0}),
        ({"x": X, "y": X**2}, {}, {"start": {"x": 1e300}}),
        ({"x": X, "y": X**2}, {"textbook": True}, {"method": {"lr": 1e9}}),
        ({"x": X, "z": X**3, "y": X**2}, {"textbook": True}, {"method": {"lr": 1e200}}),
        ({"x": X, "y": X**2}, {"model": "a ln(x - b)", "textbook": True}, {"start": {"b": 0}}),
        ({"x": X, "y": X**2}, {"model": "exp(b x)", "textbook": True}, {"method": {"lr": 9}}),
        ({"x": X, "z": -X, "y": X**2}, {"model": "a x^b + z"}, {"method": {"optimizer": "bfgs"}}),
        ({f"a long name {at} " * 5: X**at for at in range(-8, 9)}, {}, {"max_steps": 9}),
        ({"x": np.arange(9000), "y": np.arange(9000) % 7}, {}, {}),
    ],
)
def test_awkward_scenes_draw(user, table, problem, plan):
    scene = FittingScene(FitProblem(Table(table), **problem), FitOptions(**plan))
    wild = FittingView(axes=(9, 0), box=(0, 0, 1e300, -1e300), data_box=(1, 1, 5e-324, 0), step=1)
    user.window.resize(1280, 690)
    for tab, view in enumerate((FittingView(), wild)):
        user.window.open(Document("regression", scene, view))
        user.page.details.setCurrentIndex(tab)
        user.settle()
        assert not user.editor.error
        assert user.result.scene == scene
        assert len(user.canvas.chart_grid.plots) == 2
        assert not user.page.sidebar.horizontalScrollBar().maximum()
        for plot in user.canvas.chart_grid.plots:
            user.mouse("hover", user.canvas, plot.area.center())


def test_huber_turns_into_least_squares_as_delta_grows(user):
    user.choose("scene.problem.loss", "huber")
    user.type("scene.problem.delta", "0.1")
    assert list(user.result.fit.exact.values()) != pytest.approx(np.polyfit(*columns(user), 1))
    user.type("scene.problem.delta", "100")
    assert_answer_is_current(user)
    assert user.result.fit.reached
